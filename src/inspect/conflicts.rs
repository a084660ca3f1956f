//! Classes that are on the class path more than once, with different bytes.

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::Location;
use super::files::{self, File};
use crate::archive::Name;
use crate::{ClassPath, Hit, Result, limits};

/// A class whose winning copy hides different ones.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conflict {
    /// The binary name, with dots.
    pub class_name: String,
    /// The copy that is loaded.
    pub winner: Location,
    /// The copies whose bytes differ from the winner's, in search order.
    pub hidden: Vec<Location>,
}

/// Every conflict, sorted by class name. Identical copies and `module-info` are none.
pub fn conflicts(class_path: &ClassPath) -> Result<Vec<Conflict>> {
    let elements = class_path.elements()?;
    let files: Vec<_> = elements
        .iter()
        .map(|element| files::under(element, ""))
        .collect();
    let mut conflicts = Vec::new();
    for (name, hits) in duplicates(&files) {
        let name = name.to_string();
        let location =
            |hit: &Hit| Location::new(&elements[hit.element as usize], hit.record, name.clone());
        let claim = |hit: Hit| {
            let entry = elements[hit.element as usize]
                .jar()?
                .archive
                .catalog
                .entry(hit.record);
            Some((entry.size, entry.crc))
        };
        let bytes = |hit| class_path.read(hit, &name, limits::CLASS_SIZE).ok();
        let differs = |&&hit: &&Hit| match (claim(hits[0]), claim(hit)) {
            (Some(winner), Some(other)) if winner != other => true,
            _ => bytes(hits[0]) != bytes(hit),
        };
        let hidden: Vec<_> = hits[1..].iter().filter(differs).map(location).collect();
        if !hidden.is_empty() {
            let class_name = name[..name.len() - ".class".len()].replace('/', ".");
            conflicts.push(Conflict {
                class_name,
                winner: location(&hits[0]),
                hidden,
            });
        }
    }
    conflicts.sort_unstable_by(|one, other| one.class_name.cmp(&other.class_name));
    Ok(conflicts)
}

/// The classes that several elements have, each with its copies in search order.
fn duplicates<'a>(files: &'a [Vec<File<'_>>]) -> HashMap<Name<'a>, Vec<Hit>, RandomState> {
    let count = files.iter().map(Vec::len).sum();
    let mut firsts = HashMap::with_capacity_and_hasher(count, RandomState::default());
    let mut duplicates = HashMap::<_, Vec<Hit>, _>::default();
    for (element, files) in (0..).zip(files) {
        // Backwards, because within an element the last of a name is the one that counts.
        for file in files.iter().rev().filter(|file| file.name().is_class()) {
            let hit = Hit {
                element,
                record: file.record,
            };
            let first = *firsts.entry(file.name()).or_insert(hit);
            if first.element != element {
                let hits = duplicates.entry(file.name()).or_insert_with(|| vec![first]);
                if hits.last().is_some_and(|last| last.element != element) {
                    hits.push(hit);
                }
            }
        }
    }
    duplicates
}
