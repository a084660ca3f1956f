//! `conflicts`: classes with differing copies, grouped by the jars involved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use ferroloader::{ClassPath, Result, inspect, printable};
use serde::Serialize;

use crate::report::Report;
use crate::terminal::{DOUBTFUL, FAINT, GOOD, STRONG, counted, shortened};

#[derive(Serialize)]
pub struct Conflicts {
    /// Largest first.
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    winner: String,
    hidden: Vec<String>,
    classes: Vec<String>,
}

impl Conflicts {
    pub fn of(class_path: &ClassPath) -> Result<Self> {
        let mut by_elements = BTreeMap::<_, Vec<_>>::new();
        for conflict in inspect::conflicts(class_path)? {
            let hidden: Vec<_> = conflict
                .hidden
                .into_iter()
                .map(|copy| copy.element)
                .collect();
            let classes = by_elements
                .entry((conflict.winner.element, hidden))
                .or_default();
            classes.push(conflict.class_name);
        }
        let mut groups: Vec<_> = by_elements
            .into_iter()
            .map(|((winner, hidden), classes)| Group {
                winner,
                hidden,
                classes,
            })
            .collect();
        groups.sort_by_key(|group| Reverse(group.classes.len()));
        Ok(Self { groups })
    }

    /// For each element, a jar's file name, unless another in the report has the same one.
    fn labels(&self) -> BTreeMap<&str, &str> {
        let elements = self
            .groups
            .iter()
            .flat_map(|group| group.hidden.iter().chain([&group.winner]));
        let mut by_file_name = BTreeMap::<_, BTreeSet<&str>>::new();
        for element in elements {
            let file_name = Path::new(element)
                .file_name()
                .and_then(|name| name.to_str());
            let jar_name = file_name.filter(|name| name.ends_with(".jar"));
            by_file_name.entry(jar_name).or_default().insert(element);
        }
        let mut labels = BTreeMap::new();
        for (jar_name, elements) in &by_file_name {
            let unique = jar_name.filter(|_| elements.len() == 1);
            labels.extend(
                elements
                    .iter()
                    .map(|&element| (element, unique.unwrap_or(shortened(element)))),
            );
        }
        labels
    }
}

impl Group {
    /// The one class, or the package that holds them all, or else the first of them.
    fn scope(&self) -> String {
        let (first, last) = (&self.classes[0], &self.classes[self.classes.len() - 1]);
        if first == last {
            return first.clone();
        }
        // The names are sorted, so what the outermost two share, all share.
        let parts = first.split_inclusive('.').zip(last.split_inclusive('.'));
        let package: String = parts
            .map_while(|(one, other)| (one == other).then_some(one))
            .collect();
        if package.matches('.').count() < 2 {
            return format!("{first}, ...");
        }
        package + "*"
    }
}

impl Report for Conflicts {
    fn is_finding(&self) -> bool {
        !self.groups.is_empty()
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        if self.groups.is_empty() {
            return writeln!(out, "No class has differing copies.");
        }
        let labels = self.labels();
        let label = |element: &String| printable(labels[element.as_str()]);
        for group in &self.groups {
            let count = counted(group.classes.len(), "class", "classes");
            writeln!(
                out,
                "{STRONG}{count}{STRONG:#}: {}",
                printable(&group.scope())
            )?;
            let (winner, hidden) = (label(&group.winner), group.hidden.iter().map(label));
            let hidden = hidden.collect::<Vec<_>>().join(", ");
            writeln!(
                out,
                "  {GOOD}{winner}{GOOD:#} hides {DOUBTFUL}{hidden}{DOUBTFUL:#}"
            )?;
        }
        let total = self.groups.iter().map(|group| group.classes.len()).sum();
        let total = counted(total, "class has", "classes have");
        writeln!(
            out,
            "{FAINT}{total} differing copies; --json names every one.{FAINT:#}"
        )
    }
}
