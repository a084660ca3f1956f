//! Spellings of names.

use std::borrow::Cow;

/// The resource that holds a class: `p/A.class` for `p.A`.
pub fn class_file(binary_name: &str) -> String {
    let mut path = String::with_capacity(binary_name.len() + ".class".len());
    for (index, part) in binary_name.split('.').enumerate() {
        if index > 0 {
            path.push('/');
        }
        path.push_str(part);
    }
    path + ".class"
}

/// Text from a jar, safe for a terminal or a log: control characters become escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}
