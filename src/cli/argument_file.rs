//! `@file`: arguments in a file, written as for `java`.

use std::fs;
use std::io;
use std::iter::Peekable;
use std::path::Path;
use std::str::Chars;

/// The arguments in a file. Having none is an error: the step that should have written it failed.
pub fn read(path: &Path) -> io::Result<Vec<String>> {
    let text = fs::read_to_string(path)?;
    let mut rest = text.trim_start_matches('\u{feff}').chars().peekable();
    let mut words = Vec::new();
    while let Some(&next) = rest.peek() {
        match next {
            '#' => skip_while(&mut rest, |next| !is_line_end(next)),
            _ if next.is_ascii_whitespace() => drop(rest.next()),
            _ => words.push(word(&mut rest)),
        }
    }
    if words.is_empty() {
        return Err(io::Error::other("the file holds no argument"));
    }
    Ok(words)
}

fn word(rest: &mut Peekable<Chars<'_>>) -> String {
    let mut word = String::new();
    while let Some(next) = rest.next_if(|next| !next.is_ascii_whitespace()) {
        match next {
            '"' | '\'' => append_quoted(rest, next, &mut word),
            _ => word.push(next),
        }
    }
    word
}

/// A backslash is special only in quotes, so that Windows paths need no doubling outside them.
fn append_quoted(rest: &mut Peekable<Chars<'_>>, quote: char, word: &mut String) {
    while let Some(next) = rest.next_if(|&next| !is_line_end(next)) {
        match next {
            '\\' => match rest.next() {
                Some('\n' | '\r') => skip_while(rest, |next| next.is_ascii_whitespace()),
                Some('n') => word.push('\n'),
                Some('r') => word.push('\r'),
                Some('t') => word.push('\t'),
                Some('f') => word.push('\u{c}'),
                other => word.extend(other),
            },
            _ if next == quote => return,
            _ => word.push(next),
        }
    }
}

fn skip_while(rest: &mut Peekable<Chars<'_>>, is_skipped: impl Fn(char) -> bool) {
    while rest.next_if(|&next| is_skipped(next)).is_some() {}
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}
