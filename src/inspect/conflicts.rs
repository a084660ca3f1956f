//! Classes that are on the class path more than once, with different bytes.

use std::cell::LazyCell;
use std::convert::Infallible;
use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::fast::RandomState;
use hashbrown::{HashMap, HashSet};
use rawzip::ReaderAt;

use super::Location;
use super::files::{self, File};
use crate::archive::{Archive, Name};
use crate::classpath::element::Element;
use crate::{ClassPath, Hit, Result, limits, parallel};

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

/// Every conflict, sorted by class name. Identical copies, `module-info` and `package-info` are none.
pub fn conflicts(class_path: &ClassPath) -> Result<Vec<Conflict>> {
    let elements = class_path.elements()?;
    let suspects = suspects(&elements);
    let duplicates = Vec::from_iter(duplicates(&suspects));
    let compare = |(name, hits): &(Name<'_>, Vec<Hit>)| {
        conflict(class_path, &elements, &name.to_string(), hits)
    };
    let mut conflicts = Vec::new();
    let ControlFlow::Continue(()) =
        parallel::in_order(&duplicates, usize::MAX, compare, |_, found| {
            conflicts.extend(found);
            ControlFlow::<Infallible>::Continue(())
        });
    conflicts.sort_unstable_by(|one, other| one.class_name.cmp(&other.class_name));
    Ok(conflicts)
}

/// Whether [`conflicts`] has anything to look at.
pub fn has_classes(class_path: &ClassPath) -> Result<bool> {
    let has_class = |element: &Arc<Element>| !files::matching(element, is_compared).is_empty();
    Ok(class_path.elements()?.iter().any(has_class))
}

/// Each jar of a split package has a `package-info` of its own, and no code links to it.
fn is_compared(name: Name<'_>) -> bool {
    name.is_class() && name.leaf != b"package-info.class"
}

/// The conflict among the copies of one class file, if their bytes differ.
fn conflict(
    class_path: &ClassPath,
    elements: &[Arc<Element>],
    name: &str,
    hits: &[Hit],
) -> Option<Conflict> {
    let (&winner, others) = hits.split_first()?;
    let element = |hit: Hit| &*elements[hit.element as usize];
    let archive = |hit| Some((&element(hit).jar()?.archive, hit.record));
    let bytes = |hit| class_path.read(hit, name, limits::CLASS_SIZE).ok();
    let winning_bytes = LazyCell::new(|| bytes(winner));
    let differs = |&hit: &Hit| {
        let both = archive(winner).zip(archive(hit));
        let verdict = both.and_then(|(one, other)| differ_uninflated([one, other]));
        verdict.unwrap_or_else(|| *winning_bytes != bytes(hit))
    };
    let location = |hit: Hit| Location::new(element(hit), hit.record, name.to_owned());
    let hidden: Vec<_> = others
        .iter()
        .copied()
        .filter(differs)
        .map(location)
        .collect();
    (!hidden.is_empty()).then(|| Conflict {
        class_name: name[..name.len() - ".class".len()].replace('/', "."),
        winner: location(winner),
        hidden,
    })
}

/// Whether two entries differ, if that shows without inflating them. It nearly always does, since
/// most tools compress the same bytes alike.
fn differ_uninflated(copies: [(&Archive, u32); 2]) -> Option<bool> {
    let [one, other] = copies.map(|(archive, record)| archive.catalog.entry(record));
    if (one.size, one.crc) != (other.size, other.crc) {
        return Some(true);
    }
    let len = one.compressed_size;
    if (one.method, len) != (other.method, other.compressed_size) || len > limits::WHOLE_READ.most {
        return None;
    }
    let [one, other] = copies.map(|(archive, record)| {
        let mut data = vec![0; len as usize];
        let region = archive.stored_region(record).ok()?;
        region.read_exact_at(&mut data, 0).ok().map(|()| data)
    });
    (one? == other?).then_some(false)
}

/// For each element, the classes whose names hash like another's. Few do, and a table of hashes is
/// a tenth the size of one of names.
fn suspects(elements: &[Arc<Element>]) -> Vec<Vec<File<'_>>> {
    let hasher = RandomState::default();
    let hash = |name: Name<'_>| hasher.hash_one(name) as u32;
    let [mut seen, mut repeated] = [(); 2].map(|()| HashSet::with_hasher(RandomState::default()));
    for element in elements {
        files::matching(element, |name| {
            if is_compared(name) && !seen.insert(hash(name)) {
                repeated.insert(hash(name));
            }
            false
        });
    }
    let is_suspect = |name: Name<'_>| is_compared(name) && repeated.contains(&hash(name));
    elements
        .iter()
        .map(|element| files::matching(element, is_suspect))
        .collect()
}

/// The classes that several elements have, each with its copies in search order.
fn duplicates<'a>(files: &'a [Vec<File<'_>>]) -> HashMap<Name<'a>, Vec<Hit>, RandomState> {
    let count = files.iter().map(Vec::len).sum();
    let mut firsts = HashMap::with_capacity_and_hasher(count, RandomState::default());
    let mut duplicates = HashMap::<_, Vec<Hit>, _>::default();
    for (element, files) in (0..).zip(files) {
        // Backwards, because within an element the last of a name is the one that counts.
        for file in files.iter().rev() {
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
