//! Any bytes, as a manifest: no panic, and the same headers from both readers and with any line ending.

#![no_main]

use ferroloader::manifest::{Line, MainSection, lines};

const HEADERS: [&str; 2] = ["Class-Path", "Sealed"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let main = MainSection::read(bytes, HEADERS);
    let all = Vec::from_iter(lines(bytes));
    let in_main = all.iter().map_while(|line| match line {
        Line::Header(name, value) => Some((name, value)),
        Line::Section(_) => None,
    });
    for (header, expected) in HEADERS.iter().zip(&main.values) {
        let named = in_main
            .clone()
            .filter(|(name, _)| name.eq_ignore_ascii_case(header));
        assert_eq!(named.last().map(|(_, value)| value), expected.as_ref());
        assert!(!expected.iter().any(|value| value.contains(['\r', '\n'])));
    }
    if !bytes.contains(&b'\r') {
        let pieces: Vec<_> = bytes.split(|&byte| byte == b'\n').collect();
        for ending in ["\r\n", "\r"] {
            let respelt = pieces.join(ending.as_bytes());
            let again = MainSection::read(&respelt, HEADERS);
            assert_eq!(again.values, main.values);
            assert_eq!(again.ignored_line, main.ignored_line);
            assert_eq!(Vec::from_iter(lines(&respelt)), all);
        }
    }
});
