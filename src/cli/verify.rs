//! `verify`: every jar and entry that cannot be read.

use std::io::{self, Write};

use ferroloader::{Result, inspect, printable};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::opened::Opened;
use crate::report::Report;
use crate::terminal::{BAD, GOOD, counted, shortened};

#[derive(Serialize)]
pub struct Verify {
    entries: usize,
    faults: Vec<String>,
}

impl Verify {
    pub fn of(opened: &Opened) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} entries");
        // Draws on standard error, and only if that is a terminal.
        let bar = ProgressBar::no_length().with_style(style.expect("the template is well formed"));
        let found = inspect::verify(&opened.class_path, |progress| {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
        });
        let entries = bar.position() as usize;
        bar.finish_and_clear();
        let mut faults = opened.refused.clone();
        faults.extend(found?.iter().map(ToString::to_string));
        Ok(Self { entries, faults })
    }
}

impl Report for Verify {
    fn is_finding(&self) -> bool {
        !self.faults.is_empty()
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for fault in &self.faults {
            writeln!(out, "{}", printable(shortened(fault)))?;
        }
        let style = if self.is_finding() { BAD } else { GOOD };
        let entries = counted(self.entries, "entry", "entries");
        let faults = counted(self.faults.len(), "fault", "faults");
        writeln!(out, "{style}{entries} checked, {faults}.{style:#}")
    }
}
