use ferroloader::{ClassPath, ErrorKind};

use crate::support::{Ask, Scratch, assert_mentions};

#[test]
fn a_directory_is_asked_afresh_each_time() {
    let scratch = Scratch::new();
    let class_path = scratch
        .file("classes/other", "")
        .tagged("a.jar")
        .open(&["classes", "a.jar"]);
    assert_eq!(class_path.texts("r.txt"), ["a.jar"]);
    scratch.file("classes/r.txt", "new");
    assert_eq!(class_path.texts("r.txt"), ["new", "a.jar"]);
}

#[test]
fn no_name_reaches_outside() {
    let scratch = Scratch::new();
    scratch
        .file("classes/p/r.txt", "inside")
        .file("outside", "")
        .file("classes-2/outside", "");
    let class_path = scratch.open(&["classes"]);
    let absolute = scratch.label("outside");
    for name in [
        "../outside",
        "p/../../outside",
        "../classes-2/outside",
        "%2e%2e/outside",
        "..\\outside",
        "..",
        &absolute,
    ] {
        assert_eq!(class_path.find(name, None).unwrap(), None, "{name}");
    }
    assert_eq!(class_path.text("p/../p/./r.txt").unwrap(), "inside");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_outside_unless_the_name_has_dots() {
    let scratch = Scratch::new();
    scratch
        .file("classes/p/other", "")
        .file("elsewhere/r.txt", "linked");
    std::os::unix::fs::symlink(scratch.path("elsewhere"), scratch.path("classes/link")).unwrap();
    let class_path = scratch.open(&["classes"]);
    assert_eq!(class_path.text("link/r.txt").unwrap(), "linked");
    assert_eq!(class_path.text("p/../link/r.txt"), None);
}

#[test]
fn the_file_system_tells_a_directory_from_a_jar() {
    let scratch = Scratch::new();
    scratch
        .file("folder.jar/r.txt", "folder.jar")
        .tagged("archive");
    let order = ["folder.jar", "archive"];
    assert_eq!(scratch.open(&order).texts("r.txt"), order);
}

#[test]
fn adding_a_missing_path_fails_and_names_it() {
    let error = ClassPath::new(17)
        .add_path(&Scratch::new().path("gone.jar"))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Missing);
    assert_mentions(error, &["gone.jar"]);
}
