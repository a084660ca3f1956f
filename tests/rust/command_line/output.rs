use super::{Outcome, command, run};
use crate::support::{Jar, Scratch, assert_mentions};

const NAME: &str = "p/\u{1b}[2J\n\u{7f}\u{9b}é\".class";

#[test]
fn control_characters_from_a_jar_never_reach_the_output() {
    let scratch = Scratch::new();
    scratch.jar(
        "a.jar",
        Jar::new()
            .file(NAME, "one")
            .alter(|entry| entry.crc ^= 1)
            .manifest("\u{9b}"),
    );
    scratch.jar("b.jar", Jar::new().file(NAME, "two"));
    for question in ["list", "conflicts", "verify"] {
        let outcome = run(&scratch, &format!("{question} -cp a.jar:b.jar"));
        assert_mentions(outcome.stdout, &[r"\u{1b}[2J\n\u{7f}\u{9b}é"]);
        assert_mentions(outcome.stderr, &[r"\u{9b}"]);
    }
    let outcome = Outcome::of(command(&scratch, "which -cp b.jar").arg(NAME));
    assert_mentions(outcome.stdout, &[r"\u{1b}[2J\n"]);
}

#[test]
fn json_escapes_every_control_character_and_keeps_the_name() {
    let scratch = Scratch::new();
    let outcome = run(
        scratch.jar("a.jar", Jar::new().file(NAME, "")),
        "list -cp a.jar --json",
    );
    assert!(!outcome.stdout.trim_end().contains(char::is_control));
    assert_eq!(outcome.json()["files"][0]["name"], NAME);
}

#[test]
fn bidirectional_controls_are_escaped_and_right_to_left_letters_are_not() {
    let name = "א\u{202e}\u{2066}\u{200f}\u{61c}";
    let scratch = Scratch::new();
    scratch.jar("a.jar", Jar::new().file(name, ""));
    run(&scratch, "list a.jar").assert_prints(0, &["א\\u{202e}\\u{2066}\\u{200f}\\u{61c}\ta.jar"]);
    let outcome = run(&scratch, "list a.jar --json");
    assert_mentions(&outcome.stdout, &[r"א\u202e\u2066\u200f\u061c"]);
    assert_eq!(outcome.json()["files"][0]["name"], name);
}

#[test]
fn a_pipe_gets_colour_only_when_it_is_forced() {
    let scratch = Scratch::new();
    let mut which = command(scratch.tagged("a.jar"), "which r.txt -cp a.jar");
    assert!(!Outcome::of(&mut which).stdout.contains('\u{1b}'));
    let forced = which.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    assert!(Outcome::of(forced).stdout.contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_ends_it_quietly_with_the_usual_status() {
    let scratch = Scratch::new();
    scratch.tagged("a.jar");
    for (question, code) in [("list", 0), ("list --json", 0), ("which Absent", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome =
            Outcome::of(command(&scratch, &format!("{question} -cp a.jar")).stdout(writer));
        assert_eq!((outcome.code, outcome.stderr.as_str()), (code, ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let scratch = Scratch::new();
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let outcome = Outcome::of(command(scratch.tagged("a.jar"), "list -cp a.jar").stdout(full));
    assert_eq!(outcome.code, 3);
    assert_mentions(outcome.stderr, &["error: standard output"]);
}
