//! What the user typed.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};
use ferroloader::{printable, syntax};

use crate::argument_file;

const CLASS_PATH_OPTION: &str = "--class-path";
const AFTER_HELP: &str = "@FILE stands for the arguments in that file, as for java.\n\
    Exit status: 1 absent, a conflict or a fault; 2 usage; 3 could not answer.";

/// Answers questions about a Java class path, without a JVM.
#[derive(Parser)]
#[command(name = "ferroloader", version, after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// As for java, Boot jars too; also -cp [default: $CLASSPATH]
    #[arg(long, global = true, value_name = "PATH")]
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
        #[command(flatten)]
        bare: BarePaths,
    },
    /// Print file names, and where each comes from
    List {
        /// The start of the names (com/example/), or a package (com.example)
        #[arg(default_value = "", hide_default_value = true)]
        prefix: String,
        #[command(flatten)]
        bare: BarePaths,
    },
    /// Print the classes with differing copies, grouped by jars
    Conflicts {
        /// Accept conflicts of these classes (com.example.*) or jars (old-*.jar)
        #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
        ignore: Vec<String>,
        #[command(flatten)]
        bare: BarePaths,
    },
    /// Read every entry of every jar, and print the unreadable ones
    Verify {
        #[command(flatten)]
        bare: BarePaths,
    },
}

#[derive(Args)]
pub struct BarePaths {
    /// Jars, directories or class paths, searched after those of -cp
    #[arg(value_name = "PATH")]
    paths: Vec<OsString>,
}

impl Arguments {
    /// Ends the process on a usage error.
    pub fn of_process() -> Self {
        let mut arguments = Self::parse_from(in_claps_spelling(with_files_read(env::args_os())));
        let has_class_path = arguments.class_path.is_some() || env::var_os("CLASSPATH").is_some();
        if let Command::List { prefix, bare } = &mut arguments.command
            && is_path_rather_than_prefix(prefix, has_class_path)
        {
            bare.paths.insert(0, std::mem::take(prefix).into());
        }
        arguments
    }

    /// The class path's elements. Ends the process if there are none: `java` would search the working
    /// directory, but a check that passes because it looked at no jar is worse than an error.
    pub fn paths(&self) -> Vec<PathBuf> {
        let (Command::Which { bare, .. }
        | Command::List { bare, .. }
        | Command::Conflicts { bare, .. }
        | Command::Verify { bare }) = &self.command;
        let mut texts: Vec<_> = self.class_path.iter().chain(&bare.paths).cloned().collect();
        if texts.is_empty() {
            texts.extend(env::var_os("CLASSPATH"));
        }
        if texts.is_empty() {
            refuse("no class path: name some paths, pass --class-path (or -cp), or set CLASSPATH");
        }
        if texts.iter().any(|text| syntax::is_empty(text)) {
            refuse("the class path is empty; write . for the working directory");
        }
        let paths = texts.iter().flat_map(|text| syntax::canonical_paths(text));
        paths.collect()
    }
}

/// A folder on disk is often named like a package, so it counts only if nothing else could be listed.
fn is_path_rather_than_prefix(word: &str, has_class_path: bool) -> bool {
    let is_path = |path: &PathBuf| {
        let is_jar = path.extension().is_some_and(|end| end == "jar");
        path.exists() && (is_jar || !has_class_path)
    };
    !word.is_empty() && syntax::canonical_paths(word.as_ref()).iter().any(is_path)
}

fn with_files_read(mut typed: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = Vec::new();
    for argument in typed.by_ref() {
        let are_options_over = argument == "--";
        match argument.to_str().and_then(|text| text.strip_prefix('@')) {
            Some(literal) if literal.starts_with('@') => arguments.push(literal.into()),
            Some(file) => {
                let words = argument_file::read(Path::new(file))
                    .unwrap_or_else(|error| refuse(&format!("@{file}: {error}")));
                if arguments.last().is_some_and(is_class_path_option) {
                    arguments.push(words.join(syntax::SEPARATOR).into());
                } else {
                    arguments.extend(words.into_iter().map(OsString::from));
                }
            }
            None => arguments.push(argument),
        }
        if are_options_over {
            break;
        }
    }
    arguments.extend(typed);
    arguments
}

/// clap would take Java's spellings for runs of one-letter options.
fn in_claps_spelling(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let options = arguments.iter_mut().take_while(|word| *word != "--");
    for option in options.filter(|option| is_class_path_option(option)) {
        *option = CLASS_PATH_OPTION.into();
    }
    arguments
}

fn is_class_path_option(word: &OsString) -> bool {
    word == CLASS_PATH_OPTION || word == "-cp" || word == "-classpath"
}

fn refuse(message: &str) -> ! {
    Arguments::command()
        .error(ErrorKind::InvalidValue, printable(message))
        .exit()
}
