//! The `ferroloader` command: questions about a class path, answered without a JVM.

mod arguments;
mod conflicts;
mod json;
mod list;
mod opened;
mod report;
mod terminal;
mod verify;
mod which;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use opened::Opened;
use report::print;

/// The question could not be answered. 1 is a finding, and clap exits with 2 on a usage error.
const FAILURE: u8 = 3;

fn main() -> ExitCode {
    run(&Arguments::of_process()).unwrap_or_else(|error| {
        terminal::error(&error.to_string());
        ExitCode::from(FAILURE)
    })
}

fn run(arguments: &Arguments) -> ferroloader::Result<ExitCode> {
    let opened = Opened::open(arguments.class_path(), arguments.release)?;
    let class_path = &opened.class_path;
    if !matches!(arguments.command, Command::Verify) {
        for error in &opened.skipped()? {
            terminal::warning(&format!(
                "skipped {}",
                terminal::shortened(&error.to_string())
            ));
        }
    }
    for sentence in ferroloader::inspect::ignored_manifest_lines(class_path)? {
        terminal::warning(terminal::shortened(&sentence));
    }
    match &arguments.command {
        Command::Which { name } => print(&which::Which::of(class_path, name)?, arguments.json),
        Command::List { prefix } => print(&list::List::of(class_path, prefix)?, arguments.json),
        Command::Conflicts => print(&conflicts::Conflicts::of(class_path)?, arguments.json),
        Command::Verify => print(&verify::Verify::of(&opened)?, arguments.json),
    }
}
