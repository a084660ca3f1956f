//! The opened part of a class path, and the merged index over its jars.

use std::sync::Arc;

use super::element::{Element, Kind};
use crate::names::{self, NameTable};
use crate::{Error, Hit};

/// An element that could not be opened, and so is left out of the search.
#[derive(Debug, Clone)]
pub struct Skipped {
    /// Names the file and the reason.
    pub error: Error,
    /// Which of the added places it is; `None` if a manifest named it.
    pub given: Option<u32>,
}

/// What a search does next.
pub enum Step {
    Found(Hit),
    /// Ask this element, which comes before any jar that has the name.
    Probe(u32, Arc<Element>),
    /// None of this many elements has the name, but more wait to be opened.
    OpenMore(u32),
    Absent,
}

#[derive(Default)]
pub struct Index {
    /// In search order. Only ever grows.
    pub elements: Vec<Arc<Element>>,
    /// The elements that are not in `table`, in order.
    probed: Vec<u32>,
    pub table: NameTable,
    /// Files that are there but unusable.
    pub damaged: Vec<Skipped>,
    /// Files that the caller named and that are not there.
    pub missing: Vec<Skipped>,
    pub has_unopened: bool,
}

impl Index {
    pub fn len(&self) -> u32 {
        self.elements.len() as u32
    }

    pub fn push(&mut self, element: Element, hashes: &[u32]) {
        if !matches!(element.kind, Kind::Jar(_)) {
            self.probed.push(self.len());
        }
        self.table.push(hashes);
        self.elements.push(Arc::new(element));
    }

    /// The next step of the search for `name` in the elements behind `after`.
    pub fn step(&self, name: &str, after: Option<Hit>) -> Step {
        let from = after.map_or(0, |hit| hit.element + 1);
        let candidates = self.table.candidates(name.as_bytes(), after);
        let in_jar = names::first_match(name.as_bytes(), candidates, |element| {
            let jar = self.elements[element as usize].jar();
            &jar.expect("only jars are in the table").archive.catalog
        });
        let probed = self
            .probed
            .get(self.probed.partition_point(|&element| element < from));
        match (probed.copied(), in_jar) {
            (Some(element), _) if in_jar.is_none_or(|hit| element < hit.element) => {
                Step::Probe(element, Arc::clone(&self.elements[element as usize]))
            }
            (_, Some(hit)) => Step::Found(hit),
            _ if self.has_unopened => Step::OpenMore(self.len()),
            _ => Step::Absent,
        }
    }

    /// The record of the entry that is really called `name` in one element.
    pub fn real_entry(&self, element: u32, name: &str) -> Option<u32> {
        match &self.elements.get(element as usize)?.kind {
            Kind::Jar(jar) => {
                names::real_entry(&self.table, element, &jar.archive.catalog, name.as_bytes())
            }
            Kind::Folder { container, .. } => container.entry(name),
            Kind::Directory(_) | Kind::Foreign => None,
        }
    }

    pub fn jars(&self) -> impl Iterator<Item = &crate::jar::Jar> {
        self.elements
            .iter()
            .filter_map(|element| match &element.kind {
                Kind::Jar(jar) => Some(&**jar),
                _ => None,
            })
    }
}
