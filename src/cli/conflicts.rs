//! `conflicts`: classes with differing copies, grouped by the jars involved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use ferroloader::inspect::{self, Conflict};
use ferroloader::{ClassPath, Result, printable};
use serde::Serialize;
use wildmatch::WildMatch;

use crate::opened::Opened;
use crate::report::Report;
use crate::terminal::{DOUBTFUL, FAINT, GOOD, STRONG, counted, shortened, warning};

#[derive(Serialize)]
pub struct Conflicts {
    /// Largest first.
    groups: Vec<Group>,
    /// How many classes `--ignore` has kept out of the groups.
    ignored: usize,
}

#[derive(Serialize)]
struct Group {
    winner: String,
    hidden: Vec<String>,
    classes: Vec<String>,
}

/// Why finding no conflict would not mean that there is none.
pub fn obstacles(opened: &Opened) -> Result<Vec<String>> {
    let skipped = opened.skipped()?;
    if skipped.is_empty() && !inspect::has_classes(&opened.class_path)? {
        return Ok(vec!["the class path holds no class".to_owned()]);
    }
    let sentence = |cause: &String| format!("cannot check {}", shortened(cause));
    Ok(skipped.iter().map(sentence).collect())
}

/// Drops each hidden copy whose class, jar or winning jar matches, and the conflicts left with none.
fn drop_accepted(conflicts: &mut Vec<Conflict>, patterns: &[String]) {
    let mut patterns: Vec<_> = patterns
        .iter()
        .map(|text| (WildMatch::new(text), false))
        .collect();
    conflicts.retain_mut(|conflict| {
        conflict.hidden.retain(|copy| {
            let jars = [&conflict.winner.element, &copy.element].map(|jar| file_name(jar));
            let mut is_accepted = false;
            for (pattern, is_used) in &mut patterns {
                if pattern.matches(&conflict.class_name)
                    || jars.iter().flatten().any(|jar| pattern.matches(jar))
                {
                    (is_accepted, *is_used) = (true, true);
                }
            }
            !is_accepted
        });
        !conflict.hidden.is_empty()
    });
    for (pattern, _) in patterns.iter().filter(|(_, is_used)| !is_used) {
        warning(&format!("--ignore {pattern} matches no conflict"));
    }
}

/// A jar's file name. A directory has none, since `classes` would say nothing.
fn file_name(element: &str) -> Option<&str> {
    let name = Path::new(element).file_name()?.to_str()?;
    name.ends_with(".jar").then_some(name)
}

impl Conflicts {
    pub fn of(class_path: &ClassPath, ignore: &[String]) -> Result<Self> {
        let mut conflicts = inspect::conflicts(class_path)?;
        let found = conflicts.len();
        drop_accepted(&mut conflicts, ignore);
        let ignored = found - conflicts.len();
        let mut by_elements = BTreeMap::<_, Vec<_>>::new();
        for conflict in conflicts {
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
        Ok(Self { groups, ignored })
    }

    /// For each element, a jar's file name, unless another in the report has the same one.
    fn labels(&self) -> BTreeMap<&str, &str> {
        let elements = self
            .groups
            .iter()
            .flat_map(|group| group.hidden.iter().chain([&group.winner]));
        let mut by_file_name = BTreeMap::<_, BTreeSet<&str>>::new();
        for element in elements {
            let jar_name = file_name(element);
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
        let ignored = match self.ignored {
            0 => String::new(),
            count => format!(", besides {count} ignored"),
        };
        if self.groups.is_empty() {
            return writeln!(out, "No class has differing copies{ignored}.");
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
            "{FAINT}{total} differing copies{ignored}; --json names every one.{FAINT:#}"
        )
    }
}
