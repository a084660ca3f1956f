//! One hash table over the entry names of any number of archives.
//!
//! It keeps no names, only their hashes, so that adding an archive touches none of its text. The
//! records that share a hash form a ring in the order they were added, and a lookup compares their
//! names in their own catalogs. The cost is 8 bytes a record and 10 to 21 a distinct name.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::hash_table::{Entry, HashTable};
use once_cell::sync::Lazy;

use crate::archive::Catalog;

static SEED: Lazy<RandomState> = Lazy::new(RandomState::default);

/// The hash of a name. `p` and `p/` share one, because a lookup of the first finds the second.
#[inline]
pub fn hash(name: &[u8]) -> u32 {
    let mut hasher = SEED.build_hasher();
    hasher.write(name.strip_suffix(b"/").unwrap_or(name));
    let hash = hasher.finish();
    (hash ^ hash >> 32) as u32
}

/// `hashbrown` takes the bucket from the low bits and a tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// One entry of one element of a class path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hit {
    /// The element's place in the search order.
    pub element: u32,
    /// The record in the element's catalog, or [`Hit::NO_RECORD`].
    pub record: u32,
}

impl Hit {
    /// The record of a hit in an element that has no catalog.
    pub const NO_RECORD: u32 = u32::MAX;

    /// A hit that stands for the element as a whole.
    pub(crate) fn at(element: u32) -> Self {
        let record = Self::NO_RECORD;
        Self { element, record }
    }
}

struct Ring {
    hash: u32,
    last: u32,
}

struct Link {
    /// From the last link of a ring, back to the first.
    next: u32,
    element: u32,
}

#[derive(Default)]
pub struct NameTable {
    rings: HashTable<Ring>,
    /// One for each record, element after element.
    links: Vec<Link>,
    /// For each element, where its links start.
    first_links: Vec<u32>,
}

impl NameTable {
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Adds the next element, given the [`hash`] of each of its records.
    pub fn push(&mut self, hashes: &[u32]) {
        let element = self.first_links.len() as u32;
        self.first_links.push(self.links.len() as u32);
        self.links.reserve(hashes.len());
        self.rings.reserve(hashes.len(), |ring| widen(ring.hash));
        for &hash in hashes {
            let link = self.links.len() as u32;
            let is_same = |ring: &Ring| ring.hash == hash;
            let next = match self
                .rings
                .entry(widen(hash), is_same, |ring| widen(ring.hash))
            {
                Entry::Vacant(vacant) => vacant.insert(Ring { hash, last: link }).get().last,
                Entry::Occupied(mut ring) => {
                    let last = std::mem::replace(&mut ring.get_mut().last, link);
                    std::mem::replace(&mut self.links[last as usize].next, link)
                }
            };
            self.links.push(Link { next, element });
        }
    }

    /// The records that may be called `name`, in order, in the elements behind `after`.
    pub fn candidates(&self, name: &[u8], after: Option<Hit>) -> impl Iterator<Item = Hit> {
        let hash = hash(name);
        let ring = self.rings.find(widen(hash), |ring| ring.hash == hash);
        // Going on from the last hit keeps a walk over all the copies of a name linear.
        let first = match after.and_then(|hit| self.link_of(hit)) {
            Some(link) => Some(link),
            None => ring.map(|ring| self.links[ring.last as usize].next),
        };
        let links = std::iter::successors(first, |&link| {
            Some(self.links[link as usize].next).filter(|&next| next > link)
        });
        let hits = links.map(|link| {
            let element = self.links[link as usize].element;
            let record = link - self.first_links[element as usize];
            Hit { element, record }
        });
        hits.skip_while(move |hit| after.is_some_and(|after| hit.element <= after.element))
    }

    fn link_of(&self, hit: Hit) -> Option<u32> {
        let link = self
            .first_links
            .get(hit.element as usize)?
            .checked_add(hit.record)?;
        let is_indexed = self.links.get(link as usize)?.element == hit.element;
        is_indexed.then_some(link)
    }

    pub fn memory(&self) -> usize {
        self.rings.allocation_size() + self.links.capacity() * size_of::<Link>()
    }
}

/// The record that answers to `name` in the first element that has one. Within an element the last
/// of equal names wins, and an entry `p` beats an entry `p/`.
pub fn first_match<'a>(
    name: &[u8],
    candidates: impl Iterator<Item = Hit>,
    catalog_of: impl Fn(u32) -> &'a Catalog,
) -> Option<Hit> {
    let (mut exact, mut directory) = (None::<Hit>, None);
    for hit in candidates {
        if exact
            .or(directory)
            .is_some_and(|found| found.element != hit.element)
        {
            break;
        }
        let candidate = catalog_of(hit.element).name(hit.record);
        if candidate.is(name) {
            exact = Some(hit);
        } else if candidate.is_directory_named(name) && !name.ends_with(b"/") {
            directory = Some(hit);
        }
    }
    exact.or(directory)
}

/// The record of the entry that is really called `name` in one element, whatever its versions offer.
pub fn real_entry(table: &NameTable, element: u32, catalog: &Catalog, name: &[u8]) -> Option<u32> {
    let before = element.checked_sub(1).map(Hit::at);
    let own = table
        .candidates(name, before)
        .take_while(|hit| hit.element == element);
    let real = own.filter(|hit| !catalog.is_base_name(hit.record));
    first_match(name, real, |_| catalog).map(|hit| hit.record)
}
