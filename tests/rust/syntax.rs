use std::env::join_paths;
use std::path::PathBuf;

use ferroloader::syntax::{canonical_paths, expand_sorted};

use crate::support::Scratch;

#[test]
fn a_wildcard_stands_for_the_jars_directly_in_its_folder() {
    let scratch = Scratch::new();
    for name in ["b.jar", "a.JAR", "c.Jar", "d.zip", "sub/e.jar"] {
        scratch.file(&format!("lib/{name}"), "");
    }
    let jars = expand_sorted(&scratch.path("lib/*")).unwrap();
    assert_eq!(
        jars,
        ["lib/a.JAR", "lib/b.jar"].map(|name| scratch.path(name))
    );
}

#[test]
fn elements_keep_their_order_and_an_empty_one_is_the_working_directory() {
    let scratch = Scratch::new();
    scratch.file("lib/a.jar", "");
    let text = join_paths([scratch.path("z.jar"), PathBuf::new(), scratch.path("lib/*")]).unwrap();
    assert_eq!(
        canonical_paths(&text),
        [
            scratch.path("z.jar"),
            dunce::canonicalize(".").unwrap(),
            scratch.path("lib/a.jar")
        ]
    );
}

#[test]
fn other_patterns_and_wildcards_in_missing_folders_stay_as_they_are() {
    let scratch = Scratch::new();
    scratch.file("lib/a.jar", "");
    let paths = ["lib/*.jar", "gone/*"].map(|name| scratch.path(name));
    assert_eq!(canonical_paths(&join_paths(&paths).unwrap()), paths);
}
