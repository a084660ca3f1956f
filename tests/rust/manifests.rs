use ferroloader::inspect::ignored_manifest_lines;
use ferroloader::manifest::{Line, MainSection, lines};

use crate::support::{Ask, Jar, Scratch, with_file};

fn key(manifest: impl AsRef<[u8]>) -> Option<String> {
    let [value] = MainSection::read(manifest.as_ref(), ["Key"]).values;
    value
}

#[test]
fn every_line_ending_is_read() {
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(
            key("A: 1\nKey: one\n  two\nB: 2\n".replace('\n', ending)).unwrap(),
            "one two"
        );
    }
}

#[test]
fn a_character_may_be_split_between_lines() {
    assert_eq!(key(b"Key: caf\xC3\n \xA9\n").unwrap(), "café");
}

#[test]
fn names_ignore_case_and_the_last_of_a_repeated_header_wins() {
    assert_eq!(key("Key: 1\nKEY: 2\nKeys: 3\n").unwrap(), "2");
}

#[test]
fn a_last_line_without_a_line_break_does_not_count_as_in_the_jdk() {
    assert_eq!(key("Key: 1\nKey: 2").unwrap(), "1");
}

#[test]
fn a_byte_order_mark_does_not_hide_the_first_header() {
    assert_eq!(key("\u{feff}Key: 1\n").unwrap(), "1");
}

#[test]
fn a_line_may_be_of_any_length() {
    let value = "x".repeat(100_000);
    assert_eq!(key(format!("Key: {value}\n")).unwrap(), value);
}

#[test]
fn a_malformed_line_is_reported_and_the_rest_is_read() {
    let main = MainSection::read(b"Class-Path:a.jar\nKey: 1\n", ["Class-Path", "Key"]);
    assert_eq!(main.values, [None, Some("1".to_owned())]);
    assert_eq!(main.ignored_line.unwrap(), "Class-Path:a.jar");
}

#[test]
fn a_header_that_the_jdk_would_drop_in_silence_is_reported_if_it_matters() {
    let report = |manifest: &str| {
        let jar = Jar::new().file("META-INF/MANIFEST.MF", manifest);
        with_file(jar.bytes(), |class_path| {
            ignored_manifest_lines(class_path).unwrap().concat()
        })
    };
    assert!(
        report("Class-Path: b.jar")
            .ends_with("x.jar: ignored a manifest line, because the last line has no line break")
    );
    assert!(
        report("Multi-Release: true \n").ends_with("Multi-Release has spaces around its value")
    );
    assert_eq!(report("Multi-Release: true\nCreated-By: hand"), "");
}

#[test]
fn headers_belong_to_the_section_before_them_and_a_nameless_section_is_dropped() {
    let manifest = b"A: 1\nbroken\n\nName: p/\nB: 2\n\nC: 3\nD: 4\n\n\nName: q/A.class\nE: 5\n";
    let header = |name: &str, value: &str| Line::Header(name.to_owned(), value.to_owned());
    let section = |name: &str| Line::Section(name.to_owned());
    assert_eq!(
        Vec::from_iter(lines(manifest)),
        [
            header("A", "1"),
            section("p/"),
            header("B", "2"),
            section("q/A.class"),
            header("E", "5")
        ]
    );
}

#[test]
fn the_manifest_is_found_in_any_case_and_place() {
    let scratch = Scratch::new();
    let jar = Jar::new()
        .file("first", "")
        .file("meta-inf/manifest.mf", "Class-Path: b.jar\n");
    scratch.jar("a.jar", jar).tagged("b.jar");
    assert_eq!(scratch.open(&["a.jar"]).texts("r.txt"), ["b.jar"]);
}
