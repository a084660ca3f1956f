//! The `ferroloader` binary, run in a scratch folder.

mod argument_files;
mod class_path;
mod commands;
mod guarding;
mod output;

use std::process::Command;

use serde_json::Value;

use crate::support::Scratch;

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    fn assert_prints(&self, code: i32, lines: &[&str]) {
        let portable = |line: &str| line.replace(std::path::MAIN_SEPARATOR, "/");
        let printed = Vec::from_iter(self.stdout.lines().map(portable));
        let expected = Vec::from_iter(lines.iter().copied().map(portable));
        assert_eq!(printed, expected, "{}", self.stderr);
        assert_eq!(self.code, code);
    }
}

/// `line` is split at spaces, and its colons become this system's class path separator.
fn command(scratch: &Scratch, line: &str) -> Command {
    let line = line.replace(':', if cfg!(windows) { ";" } else { ":" });
    // The variable names a binary that was built for shipping.
    let program = std::env::var_os("FERROLOADER_CLI");
    let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_ferroloader").into()));
    command
        .args(line.split_whitespace())
        .current_dir(scratch.root());
    command.env_remove("CLASSPATH").env_remove("CLICOLOR_FORCE");
    command
}

fn run(scratch: &Scratch, line: &str) -> Outcome {
    Outcome::of(&mut command(scratch, line))
}
