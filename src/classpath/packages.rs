//! The merged table of a class path: for each package that has been asked for, who may have it.
//!
//! It is filled by lookups, not by opening, so a class path over open jars costs nearly nothing.

use std::sync::Arc;

use hashbrown::HashTable;

use super::element::{Element, Kind};
use crate::memory::Charge;
use crate::names::{Query, Sketch};

/// Past this the table starts afresh, so that made-up names cannot make it grow.
const MOST_BYTES: usize = 4 << 20;
const ENTRY_BYTES: usize = 112;

/// In search order.
pub type Holders = Arc<Vec<Arc<Element>>>;

struct Package {
    name: Box<[u8]>,
    hash: u64,
    /// How many elements have been considered.
    considered: usize,
    holders: Holders,
}

#[derive(Default)]
pub struct Packages {
    table: HashTable<Package>,
    /// One for each element.
    sketches: Vec<Sketch>,
    /// Shared by the packages that nobody has.
    nobody: Holders,
    charge: Charge,
}

impl Packages {
    /// Those of `elements`, which only ever grows, that may have a name in the query's package.
    pub fn holders(&mut self, query: &Query<'_>, elements: &[Arc<Element>]) -> Holders {
        if self.charge.bytes() > MOST_BYTES {
            *self = Self::default();
        }
        let sketch = |element: &Arc<Element>| match &element.kind {
            Kind::Jar(jar) => jar.sketch(),
            _ => Sketch::OF_ANYTHING,
        };
        self.sketches
            .extend(elements[self.sketches.len()..].iter().map(sketch));
        let is_asked = |package: &Package| *package.name == *query.package;
        let entry = self
            .table
            .entry(query.package_hash, is_asked, |package| package.hash);
        let mut entry = entry.or_insert_with(|| {
            self.charge.add(ENTRY_BYTES + query.package.len());
            Package {
                name: query.package.into(),
                hash: query.package_hash,
                considered: 0,
                holders: Arc::clone(&self.nobody),
            }
        });
        let package = entry.get_mut();
        let sketches = &self.sketches[package.considered..];
        for (element, sketch) in elements[package.considered..].iter().zip(sketches) {
            if sketch.may_hold(query) && element.may_hold(query) {
                self.charge.add(size_of::<Arc<Element>>());
                Arc::make_mut(&mut package.holders).push(Arc::clone(element));
            }
        }
        package.considered = elements.len();
        Arc::clone(&package.holders)
    }

    /// Stops asking the elements at `positions`, which are sorted, for the query's package.
    pub fn strike(&mut self, query: &Query<'_>, positions: &[u32]) {
        let is_asked = |package: &Package| *package.name == *query.package;
        if let Some(package) = self.table.find_mut(query.package_hash, is_asked) {
            Arc::make_mut(&mut package.holders)
                .retain(|element| positions.binary_search(&element.position).is_err());
        }
    }

    pub fn memory(&self) -> usize {
        self.charge.bytes()
    }
}
