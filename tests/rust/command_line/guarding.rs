//! `conflicts` and `verify` as steps of a build: neither passes what it has not checked.

use super::commands::classes;
use super::{Outcome, command, run};
use crate::support::{Scratch, assert_mentions, class};

#[test]
fn a_part_that_cannot_be_checked_fails_the_check_and_is_named_with_its_cause() {
    let scratch = Scratch::new();
    scratch.jar("a.jar", classes("a", &["A"]));
    scratch.jar("lib/b.jar", classes("b", &["A"]));
    scratch.file("list.txt", "lib/b.jar").file("docs/r.txt", "");
    for (path, cause) in [
        ("lbi/*", "folder does not exist"),
        ("docs/*", "matches no jar"),
        ("lib/*.jar", "a lone *"),
        ("**/*", "a lone *"),
        ("list.txt", "not a zip"),
        ("lib", "a folder of jars"),
        ("gone.jar", "os error"),
    ] {
        let outcome = run(&scratch, &format!("conflicts -cp a.jar:{path}"));
        outcome.assert_prints(3, &[]);
        let error = format!("error: cannot check {path}: ");
        assert_mentions(outcome.stderr.replace('\\', "/"), &[&error, cause]);

        let outcome = run(&scratch, &format!("verify -cp a.jar:{path}"));
        assert_eq!(outcome.code, 1, "{path}");
        assert_mentions(outcome.stdout, &[cause]);
    }
}

#[test]
fn a_damaged_jar_that_a_manifest_names_fails_the_check() {
    let scratch = Scratch::new();
    scratch.jar("a.jar", classes("a", &["A"]).manifest("Class-Path: b.jar"));
    run(&scratch, "conflicts a.jar").assert_prints(0, &["No class has differing copies."]);
    let outcome = run(scratch.file("b.jar", "text"), "conflicts a.jar");
    outcome.assert_prints(3, &[]);
    assert_mentions(outcome.stderr, &["cannot check b.jar: not a zip"]);
}

#[test]
fn an_empty_class_path_is_a_usage_error() {
    let scratch = Scratch::new();
    scratch.file("A.class", class(17, ""));
    for outcome in [
        Outcome::of(command(&scratch, "conflicts -cp").arg("")),
        Outcome::of(command(&scratch, "conflicts").arg("")),
        Outcome::of(command(&scratch, "conflicts").env("CLASSPATH", "")),
        run(&scratch, "conflicts -cp :"),
    ] {
        outcome.assert_prints(2, &[]);
        assert_mentions(outcome.stderr, &["the class path is empty"]);
    }
}

#[test]
fn a_class_path_without_a_class_fails_the_check() {
    let scratch = Scratch::new();
    scratch.jar("dist/lib/a.jar", classes("a", &["A"]));
    let outcome = run(&scratch, "conflicts dist");
    outcome.assert_prints(3, &[]);
    assert_mentions(outcome.stderr, &["holds no class"]);
}

#[test]
fn a_folder_may_hold_jars_beside_its_classes_or_jars_that_are_named_too() {
    let scratch = Scratch::new();
    scratch.jar("lib/a.jar", classes("a", &["A"]));
    scratch.tagged("classes/agent.jar");
    scratch.file("classes/p/B.class", class(17, ""));
    run(&scratch, "conflicts classes lib lib/*")
        .assert_prints(0, &["No class has differing copies."]);
}

fn with_conflicts() -> Scratch {
    let scratch = Scratch::new();
    scratch.jar("a-1.jar", classes("a", &["p/A", "p/q/B"]));
    scratch.jar("b-1.jar", classes("b", &["p/A", "p/q/B"]));
    scratch.jar("c-1.jar", classes("c", &["p/A"]));
    scratch
}

fn ignoring(patterns: &str) -> Outcome {
    let line = format!("conflicts --ignore {patterns} a-1.jar b-1.jar c-1.jar");
    run(&with_conflicts(), &line)
}

#[test]
fn conflicts_are_accepted_by_class_package_or_jar() {
    for patterns in [
        "p.*",
        "p.A,p.q.B",
        "p.A --ignore p.q.*",
        "a-*.jar",
        "b-*,p.A",
    ] {
        let outcome = ignoring(patterns);
        outcome.assert_prints(0, &["No class has differing copies, besides 2 ignored."]);
        assert_eq!(outcome.stderr, "");
    }
}

#[test]
fn accepting_one_jar_leaves_the_conflicts_of_the_others() {
    let expected = [
        "1 class: p.A",
        "  a-1.jar hides c-1.jar",
        "1 class has differing copies, besides 1 ignored; --json names every one.",
    ];
    ignoring("b-1.jar").assert_prints(1, &expected);
    assert_eq!(ignoring("b-1.jar --json").json()["ignored"], 1);
}

#[test]
fn a_pattern_that_matches_no_conflict_accepts_none_and_gets_a_warning() {
    let outcome = ignoring("p");
    assert_eq!(outcome.code, 1);
    assert_mentions(outcome.stdout, &["2 classes have differing copies;"]);
    assert_mentions(outcome.stderr, &["warning: --ignore p matches no conflict"]);
}
