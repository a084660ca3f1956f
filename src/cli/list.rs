//! `list`: the winning copy of each file under a prefix.

use std::io::{self, Write};

use ferroloader::{ClassPath, Result, inspect, printable};
use serde::Serialize;

use crate::json::Place;
use crate::report::Report;
use crate::terminal::{FAINT, whereabouts};

#[derive(Serialize)]
pub struct List {
    files: Vec<Place>,
}

impl List {
    pub fn of(class_path: &ClassPath, prefix: &str) -> Result<Self> {
        let mut files = inspect::list(class_path, prefix)?;
        let may_be_package = prefix.contains('.') && !prefix.contains('/');
        if files.is_empty() && may_be_package {
            files = inspect::list(class_path, &prefix.replace('.', "/"))?;
        }
        let files = files.into_iter().map(Place::from).collect();
        Ok(Self { files })
    }
}

impl Report for List {
    fn is_finding(&self) -> bool {
        false
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.files.iter().try_for_each(|file| {
            writeln!(
                out,
                "{}\t{FAINT}{}{FAINT:#}",
                printable(&file.name),
                whereabouts(file)
            )
        })
    }
}
