//! `which`: the copies of one class or resource.

use std::io::{self, Write};

use ferroloader::{ClassPath, Result, class_file, inspect, printable};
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
        let readings = readings(name);
        let mut copies = Vec::new();
        for reading in &readings {
            copies = inspect::copies(class_path, reading)?;
            if !copies.is_empty() {
                break;
            }
        }
        let mut copies = copies.into_iter().map(Place::from);
        let winner = copies.next();
        let notes = match &winner {
            Some(winner) => caveats(class_path, &winner.name)?,
            None => reasons_for_absence(class_path, &readings)?,
        };
        Ok(Self {
            name: name.to_owned(),
            winner,
            hidden: copies.collect(),
            notes,
        })
    }
}

/// The files that `name` may mean, likeliest first. People paste names from source code and from
/// error messages, which spell a class `p.A.B`, `p.A$B`, `p/A$B` or `p.A$B.class`.
fn readings(name: &str) -> Vec<String> {
    let class = name.strip_suffix(".class").unwrap_or(name);
    let mut readings = match name.strip_prefix('/') {
        Some(from_root) => vec![name.to_owned(), from_root.to_owned()],
        None if name.contains('/') => vec![name.to_owned(), format!("{class}.class")],
        None => vec![
            class_file(class),
            name.to_owned(),
            class_file(&as_nested(class)),
        ],
    };
    readings.retain({
        let mut seen = std::collections::HashSet::new();
        move |reading| seen.insert(reading.clone())
    });
    readings
}

/// `p.A$B` for `p.A.B`, going by the custom that only classes start with a capital.
fn as_nested(class: &str) -> String {
    let parts = class.split_inclusive('.');
    let package: String = parts
        .take_while(|part| !part.starts_with(char::is_uppercase))
        .collect();
    format!("{package}{}", class[package.len()..].replace('.', "$"))
}

fn caveats(class_path: &ClassPath, name: &str) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    if name.ends_with(".class") {
        notes.extend(inspect::why_unloadable(class_path, name)?);
    }
    if let Some(release) = inspect::next_release_of(class_path, name)? {
        notes.push(format!(
            "Java {release} gets another copy: see --release {release}"
        ));
    }
    Ok(notes)
}

fn reasons_for_absence(class_path: &ClassPath, readings: &[String]) -> Result<Vec<String>> {
    if readings[0].starts_with("java/") {
        return Ok(vec![
            "the java packages come from the JDK, which is not searched".to_owned(),
        ]);
    }
    let mut notes = Vec::new();
    for reading in readings {
        notes.extend(inspect::near_misses(class_path, reading)?);
    }
    Ok(notes)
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
