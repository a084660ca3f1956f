//! The `ferroloader` command: questions about a class path, answered without a JVM.

mod argument_file;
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
use ferroloader::inspect;
use opened::Opened;
use report::print;
use terminal::shortened;

/// The question could not be answered. 1 is a finding, and clap exits with 2 on a usage error.
const FAILURE: u8 = 3;

fn main() -> ExitCode {
    run(&Arguments::of_process()).unwrap_or_else(|error| {
        terminal::error(&error.to_string());
        ExitCode::from(FAILURE)
    })
}

fn run(arguments: &Arguments) -> ferroloader::Result<ExitCode> {
    let opened = Opened::open(&arguments.paths(), arguments.release);
    let (class_path, as_json) = (&opened.class_path, arguments.json);
    for sentence in inspect::ignored_manifest_lines(class_path)? {
        terminal::warning(shortened(&sentence));
    }
    match &arguments.command {
        Command::Which { name, .. } => {
            warn_of_skipped(&opened)?;
            print(&which::Which::of(class_path, name)?, as_json)
        }
        Command::List { prefix, .. } => {
            warn_of_skipped(&opened)?;
            print(&list::List::of(class_path, prefix)?, as_json)
        }
        Command::Conflicts { ignore, .. } => {
            let obstacles = conflicts::obstacles(&opened)?;
            if obstacles.is_empty() {
                return print(&conflicts::Conflicts::of(class_path, ignore)?, as_json);
            }
            obstacles.iter().for_each(|cause| terminal::error(cause));
            Ok(ExitCode::from(FAILURE))
        }
        Command::Verify { .. } => print(&verify::Verify::of(&opened)?, as_json),
    }
}

fn warn_of_skipped(opened: &Opened) -> ferroloader::Result<()> {
    for cause in opened.skipped()? {
        terminal::warning(&format!("skipped {}", shortened(&cause)));
    }
    Ok(())
}
