use crate::support::{Ask, Jar, Scratch, with_file};

const AWKWARD: [&str; 7] = [
    "with space",
    "100%",
    "%20",
    "a#b",
    "a+b",
    "wow!",
    "日本語🦀",
];

#[test]
fn awkward_characters_in_paths_and_names_stay_themselves() {
    let scratch = Scratch::new();
    for name in AWKWARD {
        let jar = format!("{name}/{name}.jar");
        scratch
            .jar(&jar, Jar::new().file(name, "jar"))
            .file(&format!("{name}/{name}"), "directory");
        assert_eq!(
            scratch.open(&[&jar, name]).texts(name),
            ["jar", "directory"]
        );
    }
}

#[test]
fn a_name_in_a_jar_must_match_exactly() {
    with_file(Jar::new().file("p/r.txt", "").bytes(), |jar| {
        assert!(jar.text("p/r.txt").is_some());
        for name in [
            "P/r.txt",
            "/p/r.txt",
            "p//r.txt",
            "./p/r.txt",
            "p\\r.txt",
            "p/r.txt/",
            "p/r.txt\0",
            "p",
            "",
        ] {
            assert_eq!(jar.text(name), None, "{name:?}");
        }
    });
}

#[test]
fn a_directory_entry_answers_without_its_slash_unless_a_file_has_that_name() {
    let jar = Jar::new()
        .stored("p/", "p/")
        .stored("q", "q")
        .stored("q/", "q/");
    with_file(jar.bytes(), |jar| {
        assert_eq!(jar.texts("p"), ["p/"]);
        assert_eq!(jar.texts("q"), ["q"]);
        assert_eq!(jar.texts("q/"), ["q/"]);
    });
}

#[test]
fn a_name_that_is_not_utf8_matches_nothing_and_spoils_nothing() {
    with_file(
        Jar::new()
            .file(b"caf\xE9", "")
            .file("r.txt", "text")
            .bytes(),
        |jar| {
            assert_eq!(jar.text("caf\u{FFFD}"), None);
            assert_eq!(jar.text("r.txt").unwrap(), "text");
        },
    );
}

#[test]
fn a_name_may_be_as_long_as_the_format_allows() {
    let name = "p/".repeat(0x7FFF) + "r";
    let found = with_file(Jar::new().file(&name, "text").bytes(), |jar| {
        jar.text(&name)
    });
    assert_eq!(found.unwrap(), "text");
}
