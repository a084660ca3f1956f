use ferroloader::inspect;

use crate::support::{Ask, Jar, Scratch, assert_mentions};

fn library(tag: &str) -> Vec<u8> {
    Jar::new().file("r.txt", tag).bytes()
}

/// Checks the order of `r.txt` with these files stored in a jar, deflated in one, and exploded.
#[track_caller]
fn assert_order(files: &[(&str, &[u8])], expected: &[&str]) {
    let scratch = Scratch::new();
    let (mut stored, mut deflated) = (Jar::new(), Jar::new());
    for (name, content) in files {
        (stored, deflated) = (stored.stored(name, content), deflated.file(name, content));
        scratch.file(&format!("exploded!/{name}"), content);
    }
    scratch.file(
        "with script!.jar",
        [&b"#!/bin/sh\n"[..], &stored.bytes()].concat(),
    );
    scratch
        .jar("stored.jar", stored)
        .jar("deflated.jar", deflated);
    for form in [
        "stored.jar",
        "deflated.jar",
        "with script!.jar",
        "exploded!",
    ] {
        assert_eq!(
            scratch.open_application(form).texts("r.txt"),
            expected,
            "{form}"
        );
    }
}

#[test]
fn classes_come_first_then_the_indexed_libraries_then_the_others() {
    let index =
        b"- \"BOOT-INF/lib/c.jar\"\n- \"BOOT-INF/lib/gone.jar\"\n- \"BOOT-INF/lib/b !.jar\"\n";
    let files: [(_, &[u8]); _] = [
        ("BOOT-INF/lib/a.jar", &library("a")),
        ("BOOT-INF/lib/b !.jar", &library("b")),
        ("BOOT-INF/lib/c.jar", &library("c")),
        ("BOOT-INF/classes/r.txt", b"classes"),
        ("BOOT-INF/classpath.idx", index),
    ];
    assert_order(&files, &["classes", "c", "b", "a"]);
}

#[test]
fn an_index_gives_the_same_order_with_any_line_ending() {
    for ending in ["\r\n", "\r"] {
        let index =
            "\u{feff}- \"BOOT-INF/lib/c.jar\"\n\n- \"BOOT-INF/lib/b.jar\"".replace('\n', ending);
        let files: [(_, &[u8]); _] = [
            ("BOOT-INF/lib/a.jar", &library("a")),
            ("BOOT-INF/lib/b.jar", &library("b")),
            ("BOOT-INF/lib/c.jar", &library("c")),
            ("BOOT-INF/classpath.idx", index.as_bytes()),
        ];
        assert_order(&files, &["c", "b", "a"]);
    }
}

#[test]
fn the_manifest_may_move_the_parts() {
    let manifest = b"Spring-Boot-Classes: app\nSpring-Boot-Lib: jars/\n";
    let files: [(_, &[u8]); _] = [
        ("META-INF/MANIFEST.MF", manifest),
        ("jars/a.jar", &library("a")),
        ("app/r.txt", b"classes"),
    ];
    assert_order(&files, &["classes", "a"]);
}

#[test]
fn a_war_has_its_provided_libraries_too() {
    let files: [(_, &[u8]); _] = [
        ("WEB-INF/classes/r.txt", b"classes"),
        ("WEB-INF/lib-provided/a.jar", &library("provided")),
    ];
    assert_order(&files, &["classes", "provided"]);
}

#[test]
fn a_plain_jar_or_directory_is_added_as_it_is() {
    assert_order(
        &[("r.txt", b"plain"), ("lib/a.jar", &library("a"))],
        &["plain"],
    );
}

#[test]
fn a_library_may_be_multi_release_but_its_class_path_header_is_not_followed() {
    let nested = Jar::new()
        .manifest("Multi-Release: true\r\nClass-Path: a.jar")
        .file("META-INF/versions/11/r.txt", "11");
    let scratch = Scratch::new();
    scratch.tagged("a.jar").jar(
        "app.jar",
        Jar::new().stored("BOOT-INF/lib/x.jar", nested.bytes()),
    );
    assert_eq!(scratch.open_application("app.jar").texts("r.txt"), ["11"]);
}

#[test]
fn a_damaged_library_is_skipped_under_its_nested_name() {
    let jar = Jar::new()
        .stored("BOOT-INF/lib/bad.jar", "text")
        .stored("BOOT-INF/lib/b.jar", library("b"));
    let scratch = Scratch::new();
    let class_path = scratch.jar("app.jar", jar).open_application("app.jar");
    assert_eq!(class_path.texts("r.txt"), ["b"]);
    assert_mentions(
        class_path.only_skipped(),
        &["app.jar!/BOOT-INF/lib/bad.jar: "],
    );
}

#[test]
fn a_listing_shows_the_files_of_the_parts_and_not_the_parts_themselves() {
    let jar = Jar::new()
        .stored("BOOT-INF/classes/p/A.class", "")
        .stored("BOOT-INF/lib/a.jar", library("a"));
    let scratch = Scratch::new();
    let files =
        inspect::list(&scratch.jar("app.jar", jar).open_application("app.jar"), "").unwrap();
    let found: Vec<_> = files
        .iter()
        .map(|file| format!("{} in {}", file.name, file.element))
        .collect();
    let app = scratch.label("app.jar");
    assert_eq!(
        found,
        [
            format!("p/A.class in {app}!/BOOT-INF/classes"),
            format!("r.txt in {app}!/BOOT-INF/lib/a.jar")
        ]
    );
}
