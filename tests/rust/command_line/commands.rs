use serde_json::json;

use super::run;
use crate::support::{Jar, Scratch, assert_mentions, class};

/// A jar whose classes differ from those of a jar with another tag.
pub fn classes(tag: &str, names: &[&str]) -> Jar {
    names.iter().fold(Jar::new(), |jar, name| {
        jar.file(format!("{name}.class"), class(17, tag))
    })
}

#[test]
fn which_takes_a_class_in_any_spelling_or_a_resource() {
    let scratch = Scratch::new();
    scratch.jar(
        "a.jar",
        classes("a", &["p/A$B", "Main"])
            .file("log4j2.xml", "")
            .file("c/x.y.txt", ""),
    );
    let cases: [(_, &[_]); _] = [
        (
            "p/A$B.class",
            &["p.A$B", "p.A.B", "p/A$B", "p/A$B.class", "p.A$B.class"],
        ),
        ("Main.class", &["Main", "Main.class"]),
        ("log4j2.xml", &["log4j2.xml", "/log4j2.xml"]),
        ("c/x.y.txt", &["c/x.y.txt"]),
    ];
    for (file, spellings) in cases {
        for spelling in spellings {
            run(&scratch, &format!("which {spelling} -cp a.jar"))
                .assert_prints(0, &[file, "  wins    a.jar"]);
        }
    }
}

#[test]
fn which_exits_with_1_and_says_why_when_the_name_is_absent() {
    let scratch = Scratch::new();
    scratch.jar("a.jar", classes("a", &["q/A"]));
    let note = "  note    a.jar has q.A, with the same simple name";
    run(&scratch, "which p.A -cp a.jar").assert_prints(1, &["p.A is not on the class path", note]);
    assert_mentions(
        run(&scratch, "which java.util.List -cp a.jar").stdout,
        &["come from the JDK"],
    );
}

#[test]
fn which_warns_of_a_class_for_a_newer_java() {
    let scratch = Scratch::new();
    scratch.file("classes/A.class", class(21, ""));
    assert_mentions(
        run(&scratch, "which A -cp classes").stdout,
        &["compiled for Java 21"],
    );
}

#[test]
fn which_as_json_has_absolute_paths_and_a_null_winner_for_absence() {
    let scratch = Scratch::new();
    scratch.tagged("a.jar").tagged("b.jar");
    let copy = |jar| json!({"name": "r.txt", "element": scratch.label(jar), "entry": "r.txt"});
    let which = |name| run(&scratch, &format!("which {name} -cp a.jar:b.jar --json")).json();
    assert_eq!(
        which("r.txt"),
        json!({"name": "r.txt", "winner": copy("a.jar"), "hidden": [copy("b.jar")], "notes": []})
    );
    assert_eq!(
        which("A"),
        json!({"name": "A", "winner": null, "hidden": [], "notes": []})
    );
}

#[test]
fn list_takes_a_prefix_or_a_package() {
    let scratch = Scratch::new();
    scratch.jar("a.jar", classes("a", &["p/q/B", "p/q/A", "p/C"]));
    for prefix in ["p/q/", "p.q"] {
        run(&scratch, &format!("list {prefix} -cp a.jar"))
            .assert_prints(0, &["p/q/A.class\ta.jar", "p/q/B.class\ta.jar"]);
    }
    run(&scratch, "list none -cp a.jar --json").assert_prints(0, &[r#"{"files":[]}"#]);
}

#[test]
fn conflicts_are_grouped_by_their_jars_with_the_largest_group_first() {
    let scratch = Scratch::new();
    scratch.jar("lib/a.jar", classes("a", &["One"]));
    scratch.jar("lib/b.jar", classes("b", &["One", "org/p/A", "org/p/q/B"]));
    scratch.jar("lib/c.jar", classes("c", &["One", "org/p/A", "org/p/q/B"]));
    let line = "conflicts -cp lib/a.jar:lib/b.jar:lib/c.jar";
    let expected = [
        "2 classes: org.p.*",
        "  b.jar hides c.jar",
        "1 class: One",
        "  a.jar hides b.jar, c.jar",
        "3 classes have differing copies; --json names every one.",
    ];
    run(&scratch, line).assert_prints(1, &expected);
    let [a, b, c] = ["lib/a.jar", "lib/b.jar", "lib/c.jar"].map(|jar| scratch.label(jar));
    let groups = json!([
        {"winner": b, "hidden": [c], "classes": ["org.p.A", "org.p.q.B"]},
        {"winner": a, "hidden": [b, c], "classes": ["One"]},
    ]);
    assert_eq!(
        run(&scratch, &format!("{line} --json")).json(),
        json!({"groups": groups, "ignored": 0})
    );
}

#[test]
fn jars_with_one_file_name_are_told_apart_by_their_paths() {
    let scratch = Scratch::new();
    scratch
        .jar("old/x.jar", classes("old", &["A"]))
        .jar("new/x.jar", classes("new", &["A"]));
    let report = run(&scratch, "conflicts -cp old/x.jar:new/x.jar").stdout;
    assert_mentions(report.replace('\\', "/"), &["old/x.jar hides new/x.jar"]);
}

#[test]
fn identical_copies_exit_with_0() {
    let scratch = Scratch::new();
    scratch
        .jar("a.jar", classes("same", &["A"]))
        .jar("b.jar", classes("same", &["A"]));
    run(&scratch, "conflicts -cp a.jar:b.jar")
        .assert_prints(0, &["No class has differing copies."]);
}

#[test]
fn verify_finds_missing_jars_damaged_jars_and_damaged_entries() {
    let scratch = Scratch::new();
    scratch.tagged("good.jar").file("bad.jar", "text");
    scratch.jar(
        "flawed.jar",
        classes("a", &["A", "B"]).alter(|entry| entry.crc ^= 1),
    );
    run(&scratch, "verify -cp good.jar").assert_prints(0, &["1 entry checked, 0 faults."]);

    let line = "verify -cp gone.jar:bad.jar:flawed.jar:good.jar";
    let outcome = run(&scratch, line);
    assert_mentions(
        &outcome.stdout,
        &[
            "gone.jar: ",
            "bad.jar: ",
            "flawed.jar!/B.class: ",
            "3 entries checked, 3 faults.",
        ],
    );
    assert_eq!((outcome.code, outcome.stderr.as_str()), (1, ""));
    let report = run(&scratch, &format!("{line} --json")).json();
    assert_eq!(report["entries"], 3);
    assert_mentions(&report["faults"][2], &["flawed.jar!/B.class: "]);
}
