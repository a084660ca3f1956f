use ferroloader::{ClassPath, inspect};

use crate::support::{Jar, Scratch, assert_mentions, class, with_file};

fn names_under(class_path: &ClassPath, prefix: &str) -> Vec<String> {
    let files = inspect::list(class_path, prefix).unwrap();
    files.into_iter().map(|file| file.name).collect()
}

fn only_conflict(class_path: &ClassPath) -> inspect::Conflict {
    let [conflict] = inspect::conflicts(class_path).unwrap().try_into().unwrap();
    conflict
}

#[test]
fn a_listing_is_sorted_and_has_each_file_once_and_no_directories() {
    let scratch = Scratch::new();
    scratch.jar(
        "a.jar",
        Jar::new()
            .stored("p/", "")
            .file("p/z", "")
            .file("p/q/b", "")
            .file("pq/c", ""),
    );
    scratch
        .file("classes/p/z", "")
        .file("classes/p/a", "")
        .file("classes/r", "");
    let class_path = scratch.open(&["a.jar", "classes"]);
    assert_eq!(names_under(&class_path, "p/"), ["p/a", "p/q/b", "p/z"]);
    assert_eq!(
        names_under(&class_path, "p"),
        ["p/a", "p/q/b", "p/z", "pq/c"]
    );
    assert_eq!(
        inspect::list(&class_path, "p/z").unwrap()[0].element,
        scratch.label("a.jar")
    );
}

#[cfg(unix)]
#[test]
fn a_listing_survives_a_loop_of_links() {
    let scratch = Scratch::new();
    scratch.file("classes/p/r.txt", "");
    std::os::unix::fs::symlink(scratch.path("classes"), scratch.path("classes/p/loop")).unwrap();
    assert_eq!(names_under(&scratch.open(&["classes"]), ""), ["p/r.txt"]);
}

#[test]
fn a_conflict_names_the_winner_and_only_the_copies_that_differ() {
    let scratch = Scratch::new();
    scratch
        .jar("a.jar", Jar::new().file("p/A.class", "one"))
        .jar("same.jar", Jar::new().stored("p/A.class", "one"));
    scratch.jar("other.jar", Jar::new().file("p/A.class", "two"));
    scratch
        .file("same/p/A.class", "one")
        .file("other/p/A.class", "two");
    let conflict =
        only_conflict(&scratch.open(&["a.jar", "same.jar", "other", "same", "other.jar"]));
    assert_eq!(conflict.class_name, "p.A");
    assert_eq!(conflict.winner.element, scratch.label("a.jar"));
    let hidden: Vec<_> = conflict
        .hidden
        .into_iter()
        .map(|copy| copy.element)
        .collect();
    assert_eq!(hidden, [scratch.label("other"), scratch.label("other.jar")]);
}

#[test]
fn copies_with_one_size_and_checksum_are_still_compared() {
    let (one, other) = ("plumless", "buckeroo");
    assert_eq!(
        libdeflater::crc32(one.as_bytes()),
        libdeflater::crc32(other.as_bytes())
    );
    let scratch = Scratch::new();
    scratch
        .jar("a.jar", Jar::new().file("A.class", one))
        .jar("b.jar", Jar::new().file("A.class", other));
    assert_eq!(
        only_conflict(&scratch.open(&["a.jar", "b.jar"])).class_name,
        "A"
    );
}

#[test]
fn resources_descriptors_and_unused_versions_are_no_conflicts() {
    let scratch = Scratch::new();
    for name in ["a.jar", "b.jar"] {
        let files = [
            "r.txt",
            "module-info.class",
            "p/package-info.class",
            "META-INF/versions/21/A.class",
            "META-INF/versions/9/module-info.class",
        ];
        let jar = Jar::new().manifest("Multi-Release: true");
        scratch.jar(
            name,
            files.iter().fold(jar, |jar, file| jar.file(file, name)),
        );
    }
    assert_eq!(
        inspect::conflicts(&scratch.open(&["a.jar", "b.jar"])).unwrap(),
        []
    );
    let conflict = only_conflict(&scratch.open_as(21, &["a.jar", "b.jar"]));
    assert_eq!(conflict.winner.entry, "META-INF/versions/21/A.class");
}

#[test]
fn absence_is_put_down_to_versions_namesakes_and_skipped_jars() {
    let scratch = Scratch::new();
    let versioned = Jar::new().file("META-INF/versions/21/p/A.class", "");
    scratch
        .jar(
            "newer.jar",
            versioned.clone().manifest("Multi-Release: true"),
        )
        .jar("shaded.jar", versioned);
    scratch
        .file("classes/q/A.class", "")
        .file("classes/q/NotA.class", "")
        .file("bad.jar", "text");
    let class_path = scratch.open(&["newer.jar", "shaded.jar", "classes", "bad.jar"]);
    let reasons = inspect::explain(&class_path, "p/A.class").unwrap().notes;
    let [newer, shaded, namesake, skipped] = reasons.try_into().unwrap();
    assert_mentions(newer, &["newer.jar", "only for Java 21"]);
    assert_mentions(shaded, &["shaded.jar", "not a multi-release jar"]);
    assert_mentions(namesake, &["q.A", "same simple name"]);
    assert_mentions(skipped, &["skipped", "bad.jar"]);
}

#[test]
fn namesakes_past_five_are_only_counted() {
    let jar = (0..8).fold(Jar::new(), |jar, number| {
        jar.file(format!("p{number}/A.class"), "")
    });
    let reasons = with_file(jar.bytes(), |jar| inspect::explain(jar, "A.class"))
        .unwrap()
        .notes;
    assert_eq!(reasons[5..], ["3 more have the same simple name"]);
}

#[test]
fn a_class_that_would_not_load_says_why() {
    let jar = Jar::new()
        .file("Fine.class", class(17, ""))
        .file("New.class", class(18, ""))
        .file("Text.class", "plain text");
    let jar = jar
        .file("Bad.class", class(17, ""))
        .alter(|entry| entry.crc ^= 1);
    with_file(jar.bytes(), |jar| {
        let why = |name| inspect::explain(jar, name).unwrap().notes.pop();
        assert_eq!(why("Fine.class"), None);
        assert_mentions(why("New.class").unwrap(), &["Java 18"]);
        assert_mentions(why("Text.class").unwrap(), &["not a class file"]);
        assert_mentions(
            why("Bad.class").unwrap(),
            &["cannot be read", "x.jar!/Bad.class"],
        );
    });
}

#[test]
fn verify_reads_every_entry_and_reports_faults_in_order() {
    let jar = (0..1000).fold(Jar::new(), |jar, number| {
        let jar = jar.stored(number.to_string(), "text");
        jar.alter(|entry| entry.crc ^= u32::from(number % 333 == 0))
    });
    let jar = jar
        .stored("large", vec![0; 2 << 20])
        .alter(|entry| entry.data[1 << 20] = 1);
    let mut last = inspect::Progress::default();
    let faults = with_file(jar.bytes(), |jar| {
        inspect::verify(jar, |progress| last = progress)
    })
    .unwrap();
    assert_eq!((faults.len(), last.done, last.total), (5, 1001, 1001));
    for (fault, entry) in faults
        .iter()
        .zip(["!/0:", "!/333:", "!/666:", "!/999:", "!/large:"])
    {
        assert_mentions(fault, &[entry]);
    }
}

#[test]
fn verify_reports_each_fault_of_an_application_once() {
    let flawed = |name| Jar::new().file(name, "text").alter(|entry| entry.crc ^= 1);
    let jar =
        flawed("BOOT-INF/classes/A.class").stored("BOOT-INF/lib/a.jar", flawed("B.class").bytes());
    let jar = jar
        .file("BOOT-INF/lib/b.jar", Jar::new().bytes())
        .alter(|entry| entry.crc ^= 1);
    let scratch = Scratch::new();
    let faults = inspect::verify(
        &scratch.jar("app.jar", jar).open_application("app.jar"),
        |_| {},
    );
    let [library, own, nested] = faults.unwrap().try_into().unwrap();
    assert_mentions(library, &["app.jar!/BOOT-INF/lib/b.jar: "]);
    assert_mentions(own, &["app.jar!/BOOT-INF/classes/A.class: "]);
    assert_mentions(nested, &["app.jar!/BOOT-INF/lib/a.jar!/B.class: "]);
}
