//! Where a class or resource comes from, or why it is not where it was expected.

use std::collections::BTreeSet;

use super::{Location, files, skipped};
use crate::archive::Name;
use crate::classpath::element::Kind;
use crate::jar::split_versioned;
use crate::{ClassPath, Result, limits};

/// More classes of one simple name than this are only counted.
const MOST_NAMESAKES: usize = 5;
/// A class file's major version is its Java release plus this.
const MAJOR_VERSION_OFFSET: u16 = 44;

/// What a class path has under one name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Explanation {
    /// The winner, then the copies that it hides.
    pub copies: Vec<Location>,
    /// The likely reasons that there is no copy, or what speaks against the winner; a sentence each.
    pub notes: Vec<String>,
}

/// Explains the resource `name`, which for a class is its [file](crate::class_file).
pub fn explain(class_path: &ClassPath, name: &str) -> Result<Explanation> {
    let copies = copies(class_path, name)?;
    let mut notes = Vec::new();
    if copies.is_empty() {
        notes.extend(near_misses(class_path, name)?);
        let skipped = skipped(class_path)?;
        notes.extend(skipped.iter().map(|error| format!("skipped {error}")));
    } else {
        if name.ends_with(".class") {
            notes.extend(why_unloadable(class_path, name)?);
        }
        let release = next_release_of(class_path, name)?;
        notes.extend(release.map(|release| format!("Java {release} gets another copy")));
    }
    Ok(Explanation { copies, notes })
}

fn copies(class_path: &ClassPath, name: &str) -> Result<Vec<Location>> {
    let mut copies = Vec::new();
    let mut last = None;
    while let Some(hit) = class_path.find(name, last)? {
        let element = class_path.element(hit.element)?;
        if !matches!(element.kind, Kind::Foreign) {
            copies.push(Location::new(&element, hit.record, name.to_owned()));
        }
        last = Some(hit);
    }
    Ok(copies)
}

/// The files that are almost the absent resource `name`, one sentence each: those for another Java
/// release, then those in another package.
fn near_misses(class_path: &ClassPath, name: &str) -> Result<Vec<String>> {
    let wanted = Name::of(name.as_bytes());
    let mut reasons = Vec::new();
    let mut namesakes = BTreeSet::new();
    for element in class_path.elements()? {
        for file in files::matching(&element, |found| found.leaf == wanted.leaf) {
            let (label, found) = (element.label(), file.name().to_string());
            match split_versioned(found.as_bytes()) {
                Some((_, base)) if !wanted.is(base) => {}
                Some((release, _)) if element.jar().is_some_and(|jar| jar.is_multi_release) => {
                    reasons.push(format!("{label} has it only for Java {release} and later"));
                }
                Some(_) => reasons.push(format!(
                    "{label} has it as {found}, but is not a multi-release jar"
                )),
                None if found == name => {}
                None => drop(namesakes.insert(format!(
                    "{label} has {}, with the same simple name",
                    spelling(&found)
                ))),
            }
        }
    }
    let unnamed = namesakes.len().saturating_sub(MOST_NAMESAKES);
    reasons.extend(namesakes.into_iter().take(MOST_NAMESAKES));
    if unnamed > 0 {
        reasons.push(format!("{unnamed} more have the same simple name"));
    }
    Ok(reasons)
}

fn spelling(resource: &str) -> String {
    resource
        .strip_suffix(".class")
        .map_or(resource.to_owned(), |class| class.replace('/', "."))
}

/// The lowest Java release above the class path's own that gets another copy of `name` from the
/// winning jar.
fn next_release_of(class_path: &ClassPath, name: &str) -> Result<Option<u16>> {
    let Some(hit) = class_path.find(name, None)? else {
        return Ok(None);
    };
    let element = class_path.element(hit.element)?;
    if !element.jar().is_some_and(|jar| jar.is_multi_release) {
        return Ok(None);
    }
    let release_of = |file: &files::File<'_>| {
        let entry = file.name().to_vec();
        let (release, base) = split_versioned(&entry)?;
        (base == name.as_bytes() && release > class_path.release()).then_some(release)
    };
    let versioned = files::under(&element, "META-INF/versions/");
    Ok(versioned.iter().filter_map(release_of).min())
}

/// Why the winning copy of the class file `name` would not load, if that shows without a JVM.
fn why_unloadable(class_path: &ClassPath, name: &str) -> Result<Option<String>> {
    let Some(hit) = class_path.find(name, None)? else {
        return Ok(None);
    };
    if class_path
        .element(hit.element)?
        .request
        .address
        .file()
        .is_none()
    {
        return Ok(None);
    }
    Ok(
        match class_path.read(hit, name, limits::CLASS_SIZE).as_deref() {
            Ok(&[0xCA, 0xFE, 0xBA, 0xBE, _, _, high, low, ..]) => {
                let release = u16::from_be_bytes([high, low]).saturating_sub(MAJOR_VERSION_OFFSET);
                (release > class_path.release())
                    .then(|| format!("it is compiled for Java {release} and later"))
            }
            Ok(_) => Some("it is not a class file".to_owned()),
            Err(error) => Some(format!("it cannot be read: {error}")),
        },
    )
}
