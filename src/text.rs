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

/// Whether a terminal or a viewer obeys the character: a control character, a line or paragraph
/// separator, or a bidirectional control, which can make one name look like another.
pub fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

/// Text from a jar, safe for a terminal or a log: control characters become escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_control(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}
