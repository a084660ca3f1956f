use super::{Outcome, command, run};
use crate::support::{Jar, Scratch, assert_mentions};

#[test]
fn the_option_has_the_spellings_of_java_and_may_stand_on_either_side() {
    let scratch = Scratch::new();
    scratch.tagged("a.jar");
    for line in [
        "list -cp a.jar",
        "-classpath a.jar list",
        "list --class-path a.jar",
        "list r --class-path=a.jar",
    ] {
        run(&scratch, line).assert_prints(0, &["r.txt\ta.jar"]);
    }
}

#[test]
fn the_option_beats_the_environment_variable() {
    let scratch = Scratch::new();
    scratch.tagged("a.jar").tagged("b.jar");
    let run = |line| Outcome::of(command(&scratch, line).env("CLASSPATH", "a.jar"));
    run("list").assert_prints(0, &["r.txt\ta.jar"]);
    run("list -cp b.jar").assert_prints(0, &["r.txt\tb.jar"]);
}

#[test]
fn bare_paths_follow_the_option_and_replace_the_environment_variable() {
    let scratch = Scratch::new();
    scratch.tagged("a.jar").tagged("b.jar").tagged("c.jar");
    let run = |line: &str| Outcome::of(command(&scratch, line).env("CLASSPATH", "c.jar"));
    for paths in ["a.jar b.jar", "a.jar:b.jar", "b.jar -cp a.jar"] {
        run(&format!("which r.txt {paths}"))
            .assert_prints(0, &["r.txt", "  wins    a.jar", "  hidden  b.jar"]);
    }
    run("verify a.jar b.jar").assert_prints(0, &["2 entries checked, 0 faults."]);
}

#[test]
fn list_tells_a_bare_path_from_a_prefix() {
    let scratch = Scratch::new();
    scratch.jar("a.jar", Jar::new().file("p/a", "").file("q", ""));
    scratch.tagged("b.jar").file("p/own", "");
    let everything = ["p/a\ta.jar", "q\ta.jar", "r.txt\tb.jar"];
    run(&scratch, "list a.jar b.jar").assert_prints(0, &everything);
    run(&scratch, "list -cp a.jar b.jar").assert_prints(0, &everything);
    run(&scratch, "list q a.jar b.jar").assert_prints(0, &["q\ta.jar"]);
    run(&scratch, "list p").assert_prints(0, &["own\tp"]);
    run(&scratch, "list p -cp a.jar").assert_prints(0, &["p/a\ta.jar"]);
}

#[cfg(unix)]
#[test]
fn the_class_path_header_of_a_linked_jar_is_read_from_where_the_jar_really_is() {
    let scratch = Scratch::new();
    scratch.linking("real/app.jar", "lib.jar");
    scratch.tagged("real/lib.jar").tagged("lib.jar");
    std::os::unix::fs::symlink("real/app.jar", scratch.path("app.jar")).unwrap();
    let expected = ["r.txt", "  wins    real/app.jar", "  hidden  real/lib.jar"];
    run(&scratch, "which r.txt app.jar").assert_prints(0, &expected);
}

#[test]
fn wildcards_directories_and_applications_keep_their_order() {
    let scratch = Scratch::new();
    let library = Jar::new().file("r.txt", "").bytes();
    let application = Jar::new()
        .file("BOOT-INF/classes/r.txt", "")
        .stored("BOOT-INF/lib/x.jar", library);
    scratch
        .tagged("lib/a.jar")
        .jar("app.jar", application)
        .file("classes/r.txt", "")
        .file("exploded/BOOT-INF/classes/r.txt", "");
    let expected = [
        "r.txt",
        "  wins    lib/a.jar",
        "  hidden  app.jar!/BOOT-INF/classes",
        "  hidden  app.jar!/BOOT-INF/lib/x.jar",
        "  hidden  classes",
        "  hidden  exploded/BOOT-INF/classes",
    ];
    run(&scratch, "which r.txt -cp lib/*:app.jar:classes:exploded").assert_prints(0, &expected);
}

#[test]
fn an_application_is_recognised_by_its_manifest_alone() {
    let scratch = Scratch::new();
    scratch.jar(
        "app.jar",
        Jar::new()
            .manifest("Spring-Boot-Classes: own/")
            .file("own/r.txt", ""),
    );
    run(&scratch, "list r -cp app.jar").assert_prints(0, &["r.txt\tapp.jar!/own"]);
}

#[test]
fn unusable_elements_are_named_on_standard_error_and_stop_no_search() {
    let scratch = Scratch::new();
    scratch
        .file("bad.jar", "text")
        .tagged("a.jar")
        .jar("app.jar", Jar::new().file("BOOT-INF/classes/x", ""));
    for question in ["which r.txt", "list"] {
        for last in ["a.jar", "app.jar:a.jar"] {
            let outcome = run(
                &scratch,
                &format!("{question} -cp gone.jar:bad.jar:gone/*:{last}"),
            );
            assert_mentions(
                outcome.stderr.replace(std::path::MAIN_SEPARATOR, "/"),
                &[
                    "skipped gone.jar: ",
                    "skipped bad.jar: not a zip",
                    "skipped gone/*: ",
                ],
            );
            assert_eq!((outcome.code, outcome.stderr.lines().count()), (0, 3));
        }
    }
}

#[test]
fn a_malformed_manifest_line_is_a_warning() {
    let scratch = Scratch::new();
    scratch.jar("a.jar", Jar::new().manifest("Class-Path:b.jar"));
    assert_mentions(
        run(&scratch, "verify -cp a.jar").stderr,
        &["warning: a.jar", "Class-Path:b.jar"],
    );
}

#[test]
fn the_release_is_17_unless_given_and_a_copy_for_a_later_one_is_pointed_out() {
    let scratch = Scratch::new();
    let jar = Jar::new()
        .manifest("Multi-Release: true")
        .file("META-INF/versions/17/r", "")
        .file("META-INF/versions/18/r", "");
    scratch.jar("a.jar", jar);
    let note = "  note    Java 18 gets another copy";
    run(&scratch, "which r -cp a.jar")
        .assert_prints(0, &["r", "  wins    a.jar (META-INF/versions/17/r)", note]);
    run(&scratch, "which r -cp a.jar --release 21")
        .assert_prints(0, &["r", "  wins    a.jar (META-INF/versions/18/r)"]);
}

#[test]
fn a_usage_error_exits_with_2_and_names_its_cause() {
    let cases = [
        ("verify", "CLASSPATH"),
        ("which -cp .", "<NAME>"),
        ("list -cp", "--class-path"),
        ("list -cp . --release 1.8", "--release"),
        ("list -cp . --release 7", "--release"),
        ("conflict -cp .", "conflicts"),
    ];
    for (line, cause) in cases {
        let outcome = run(&Scratch::new(), line);
        outcome.assert_prints(2, &[]);
        assert_mentions(outcome.stderr, &[cause]);
    }
}
