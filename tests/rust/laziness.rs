use crate::support::{Ask, Jar, Scratch};

#[test]
fn a_hit_opens_no_later_jar() {
    let scratch = Scratch::new();
    let class_path = scratch
        .tagged("a.jar")
        .file("bad.jar", "text")
        .open(&["a.jar", "bad.jar"]);
    assert_eq!(class_path.text("r.txt").unwrap(), "a.jar");
    assert!(class_path.damaged().is_empty());
    assert_eq!(class_path.text("absent"), None);
    assert_eq!(class_path.damaged().len(), 1);
}

#[test]
fn a_jar_is_read_as_it_is_when_a_search_reaches_it_even_if_it_was_opened_ahead() {
    let scratch = Scratch::new();
    let names: Vec<_> = (0..40).map(|number| format!("{number}.jar")).collect();
    for name in &names {
        scratch.jar(name, Jar::new().file(name, "old"));
    }
    let class_path = scratch.open(&names.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(class_path.text("20.jar").unwrap(), "old");
    for name in &names[21..] {
        scratch.jar(name, Jar::new().file(name, "a newer one"));
    }
    for name in &names[21..] {
        assert_eq!(class_path.text(name).unwrap(), "a newer one");
    }
}

#[cfg(unix)]
#[test]
fn a_jar_replaced_by_rename_is_still_read_in_its_first_version() {
    let scratch = Scratch::new();
    let class_path = scratch.tagged("a.jar").tagged("new.jar").open(&["a.jar"]);
    class_path.open_all().unwrap();
    std::fs::rename(scratch.path("new.jar"), scratch.path("a.jar")).unwrap();
    assert_eq!(class_path.text("r.txt").unwrap(), "a.jar");
    assert_eq!(scratch.open(&["a.jar"]).text("r.txt").unwrap(), "new.jar");
}

#[test]
fn require_fails_only_for_an_element_in_its_range() {
    let scratch = Scratch::new();
    let class_path = scratch
        .tagged("a.jar")
        .file("bad.jar", "text")
        .open(&["a.jar", "bad.jar"]);
    class_path.require(0..1).unwrap();
    let error = class_path.require(1..2).unwrap_err();
    assert!(error.to_string().starts_with(&scratch.label("bad.jar")));
}
