use ferroloader::syntax::SEPARATOR;

use super::run;
use crate::support::{Scratch, assert_mentions};

const BOTH: [&str; 3] = ["r.txt", "  wins    a.jar", "  hidden  my lib/b#1.jar"];

fn with_file(text: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.tagged("a.jar").tagged("my lib/b#1.jar");
    scratch.file("file", text.replace(':', SEPARATOR));
    scratch
}

#[test]
fn a_file_holds_options_in_the_syntax_of_java() {
    for text in [
        "-cp 'a.jar:my lib/b#1.jar'",
        "# the class path\n-classpath\ta.jar:my\" \"lib/b#1.jar # of the tests\n",
        "--class-path \"a.jar:\\\r\n    my\\ lib/b#1.jar\"\r\n",
        "-cp \"a.jar:my lib/b#1.jar\n--release 21",
    ] {
        run(&with_file(text), "which r.txt @file").assert_prints(0, &BOTH);
    }
}

#[test]
fn a_file_holds_a_class_path_or_a_path_on_each_line() {
    for text in [
        "a.jar:'my lib/b#1.jar'",
        "a.jar\n\n\"my lib/b#1.jar\"\n",
        "\u{feff}a.jar \r\n'my lib/b#1.jar'\r\n",
    ] {
        for line in ["which r.txt @file", "which -cp @file r.txt"] {
            run(&with_file(text), line).assert_prints(0, &BOTH);
        }
    }
}

#[test]
fn a_file_that_is_missing_empty_or_not_text_is_a_usage_error() {
    let scratch = with_file("# nothing\n");
    scratch.file("binary", [0xff, 0xfe, b'a', 0]);
    for (file, cause) in [
        ("@gone", ""),
        ("@file", "no argument"),
        ("@binary", "UTF-8"),
    ] {
        let outcome = run(&scratch, &format!("verify a.jar {file}"));
        outcome.assert_prints(2, &[]);
        assert_mentions(outcome.stderr, &[file, cause]);
    }
}

#[test]
fn a_name_that_starts_with_an_at_sign_can_be_asked_for() {
    let scratch = Scratch::new();
    scratch.file("classes/@r", "");
    for line in ["which @@r classes", "which -- @r classes"] {
        run(&scratch, line).assert_prints(0, &["@r", "  wins    classes"]);
    }
}
