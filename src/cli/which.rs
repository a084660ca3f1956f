//! `which`: the copies of one class or resource.

use std::io::{self, Write};

use ferroloader::inspect::{self, Explanation};
use ferroloader::{ClassPath, Result, class_file, printable};
use serde::Serialize;

use crate::json::Place;
use crate::report::Report;
use crate::terminal::{BAD, DOUBTFUL, GOOD, STRONG, shortened, whereabouts};

#[derive(Serialize)]
pub struct Which {
    name: String,
    winner: Option<Place>,
    hidden: Vec<Place>,
    notes: Vec<String>,
}

impl Which {
    pub fn of(class_path: &ClassPath, name: &str) -> Result<Self> {
        let Explanation { copies, notes } = explain_likeliest(class_path, name)?;
        let mut copies = copies.into_iter().map(Place::from);
        let winner = copies.next();
        Ok(Self {
            name: name.to_owned(),
            winner,
            hidden: copies.collect(),
            notes,
        })
    }
}

/// The explanation of the first reading that has a copy, or else the notes on all of them.
fn explain_likeliest(class_path: &ClassPath, name: &str) -> Result<Explanation> {
    let readings = readings(name);
    let mut absent = Explanation::default();
    for reading in &readings {
        let mut explanation = inspect::explain(class_path, reading)?;
        if !explanation.copies.is_empty() {
            return Ok(explanation);
        }
        explanation
            .notes
            .retain(|note| !absent.notes.contains(note));
        absent.notes.extend(explanation.notes);
    }
    if readings[0].starts_with("java/") {
        absent.notes =
            vec!["the java packages come from the JDK, which is not searched".to_owned()];
    }
    Ok(absent)
}

/// The files that `name` may mean, likeliest first. People paste names from source code and from
/// error messages, which spell a class `p.A.B`, `p.A$B`, `p/A$B` or `p.A$B.class`.
fn readings(name: &str) -> Vec<String> {
    let class = name.strip_suffix(".class").unwrap_or(name);
    match name.strip_prefix('/') {
        Some(from_root) => vec![name.to_owned(), from_root.to_owned()],
        None if name.contains('/') => vec![name.to_owned(), format!("{class}.class")],
        None => vec![
            class_file(class),
            name.to_owned(),
            class_file(&as_nested(class)),
        ],
    }
}

/// `p.A$B` for `p.A.B`, going by the custom that only classes start with a capital.
fn as_nested(class: &str) -> String {
    let parts = class.split_inclusive('.');
    let package: String = parts
        .take_while(|part| !part.starts_with(char::is_uppercase))
        .collect();
    format!("{package}{}", class[package.len()..].replace('.', "$"))
}

impl Report for Which {
    fn is_finding(&self) -> bool {
        self.winner.is_none()
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        if let Some(winner) = &self.winner {
            writeln!(out, "{STRONG}{}{STRONG:#}", printable(&winner.name))?;
            writeln!(out, "  {GOOD}wins{GOOD:#}    {}", whereabouts(winner))?;
        } else {
            writeln!(
                out,
                "{BAD}{} is not on the class path{BAD:#}",
                printable(&self.name)
            )?;
        }
        for hidden in &self.hidden {
            writeln!(
                out,
                "  {DOUBTFUL}hidden{DOUBTFUL:#}  {}",
                whereabouts(hidden)
            )?;
        }
        for note in &self.notes {
            writeln!(out, "  note    {}", printable(shortened(note)))?;
        }
        Ok(())
    }
}
