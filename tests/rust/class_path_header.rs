use ferroloader::inspect;

use crate::support::{Ask, Jar, Scratch, assert_mentions};

#[test]
fn linked_jars_come_depth_first_before_the_next_element() {
    let scratch = Scratch::new();
    scratch
        .linking("a.jar", "b.jar d.jar")
        .linking("b.jar", "c.jar");
    scratch.tagged("c.jar").tagged("d.jar").tagged("e.jar");
    let found = scratch.open(&["a.jar", "e.jar"]).texts("r.txt");
    assert_eq!(found, ["a.jar", "b.jar", "c.jar", "d.jar", "e.jar"]);
}

#[test]
fn a_cycle_ends() {
    let scratch = Scratch::new();
    scratch
        .linking("a.jar", "./a.jar b.jar")
        .linking("b.jar", "lib/../a.jar");
    assert_eq!(scratch.open(&["a.jar"]).texts("r.txt"), ["a.jar", "b.jar"]);
}

#[test]
fn names_are_urls_relative_to_the_jar() {
    let scratch = Scratch::new();
    scratch.linking("app/a.jar", "lib/with%20space.jar\t../up.jar  conf/");
    scratch
        .tagged("app/lib/with space.jar")
        .tagged("up.jar")
        .file("app/conf/r.txt", "conf");
    let found = scratch.open(&["app/a.jar"]).texts("r.txt");
    assert_eq!(
        found,
        ["app/a.jar", "app/lib/with space.jar", "up.jar", "conf"]
    );
}

#[test]
fn a_name_may_be_wrapped_anywhere() {
    let scratch = Scratch::new();
    scratch
        .linking("a.jar", "lib\r\n rary.jar")
        .tagged("library.jar");
    assert_eq!(
        scratch.open(&["a.jar"]).texts("r.txt"),
        ["a.jar", "library.jar"]
    );
}

#[test]
fn missing_files_and_other_schemes_are_passed_over_in_silence() {
    let scratch = Scratch::new();
    let class_path = scratch
        .linking("a.jar", "gone.jar memory:b.jar c.jar")
        .tagged("b.jar")
        .tagged("c.jar")
        .open(&["a.jar"]);
    assert_eq!(class_path.texts("r.txt"), ["a.jar", "c.jar"]);
    assert!(inspect::skipped(&class_path).unwrap().is_empty());
}

#[test]
fn a_directory_named_without_a_slash_is_skipped_with_that_reason() {
    let scratch = Scratch::new();
    let class_path = scratch
        .linking("a.jar", "conf")
        .file("conf/r.txt", "conf")
        .open(&["a.jar"]);
    assert_eq!(class_path.texts("r.txt"), ["a.jar"]);
    let reason = if cfg!(unix) {
        "must end in a slash"
    } else {
        ""
    };
    assert_mentions(class_path.only_skipped(), &["conf", reason]);
}

#[test]
fn only_the_main_section_counts() {
    let scratch = Scratch::new();
    let jar = Jar::new().manifest("\r\nName: p/\r\nClass-Path: b.jar");
    scratch.jar("a.jar", jar).tagged("b.jar");
    assert_eq!(scratch.open(&["a.jar"]).text("r.txt"), None);
}
