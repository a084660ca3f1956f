//! What the user typed.

use std::ffi::{OsStr, OsString};

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand, value_parser};

const EXIT_CODES: &str =
    "Exit status: 1 absent, a conflict or a fault; 2 usage; 3 could not finish.";

/// Answers questions about a Java class path, without a JVM.
#[derive(Parser)]
#[command(name = "ferroloader", version, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// As for java, Boot jars too; also -cp
    #[arg(
        long,
        global = true,
        value_name = "PATH",
        env = "CLASSPATH",
        hide_env_values = true
    )]
    class_path: Option<OsString>,

    /// The Java release to answer for
    #[arg(long, global = true, value_name = "N", default_value_t = 17, value_parser = value_parser!(u16).range(8..))]
    pub release: u16,

    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the winning copy of a class or resource, and the hidden ones
    Which {
        /// A class (com.example.Main) or a resource (config/app.properties)
        #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
        name: String,
    },
    /// Print file names, and where each comes from
    List {
        /// The start of the names (com/example/), or a package (com.example)
        #[arg(default_value = "", hide_default_value = true)]
        prefix: String,
    },
    /// Print the classes with differing copies, grouped by jars
    Conflicts,
    /// Read every entry of every jar, and print the unreadable ones
    Verify,
}

impl Arguments {
    /// Ends the process on a usage error.
    pub fn of_process() -> Self {
        let mut are_options_over = false;
        // clap would take Java's spellings for runs of one-letter options.
        Self::parse_from(std::env::args_os().map(|argument| {
            are_options_over |= argument == "--";
            if !are_options_over && (argument == "-cp" || argument == "-classpath") {
                return "--class-path".into();
            }
            argument
        }))
    }

    /// Ends the process if there is none. `java` would search the working directory, but a check
    /// that passes because it looked at no jar is worse than an error.
    pub fn class_path(&self) -> &OsStr {
        self.class_path.as_deref().unwrap_or_else(|| {
            let message = "no class path: pass --class-path (or -cp), or set CLASSPATH";
            Self::command()
                .error(ErrorKind::MissingRequiredArgument, message)
                .exit()
        })
    }
}
