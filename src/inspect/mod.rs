//! Questions about a whole class path. Each opens every element, and passes over those that only a
//! JVM can read.

mod conflicts;
mod elements;
mod explain;
mod files;
mod verify;

use std::collections::BTreeMap;

pub use conflicts::{Conflict, conflicts, has_classes};
pub use elements::{ignored_manifest_lines, skipped};
pub use explain::{Explanation, explain};
pub use verify::{Progress, verify};

use crate::classpath::element::{Element, Kind};
use crate::{ClassPath, Result};

/// Where one copy of a resource is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location {
    /// The name that it is asked for by.
    pub name: String,
    /// The jar or directory; `app.jar!/lib/x.jar` if it is nested.
    pub element: String,
    /// Its own name in there, which differs from `name` in a multi-release jar.
    pub entry: String,
}

impl Location {
    fn new(element: &Element, record: u32, name: String) -> Self {
        let entry = match &element.kind {
            Kind::Jar(jar) => jar.archive.catalog.real_name(record),
            _ => name.clone(),
        };
        Self {
            name,
            element: element.label(),
            entry,
        }
    }
}

/// The winning copy of each file whose name starts with `prefix`, sorted by name.
pub fn list(class_path: &ClassPath, prefix: &str) -> Result<Vec<Location>> {
    let elements = class_path.elements()?;
    let mut winners = BTreeMap::new();
    // Backwards, so that what wins a search is inserted last.
    for element in elements.iter().rev() {
        for file in files::under(element, prefix) {
            winners.insert(file.name().to_string(), (element, file.record));
        }
    }
    let locations = winners
        .into_iter()
        .map(|(name, (element, record))| Location::new(element, record, name));
    Ok(locations.collect())
}
