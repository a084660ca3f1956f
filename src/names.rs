//! The index of one archive: which packages it has, and which record answers to a name.
//!
//! It keeps no names, only hashes and record numbers: about 7 bytes a record, and only once a
//! search has reached one of the archive's packages.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::hash_table::{Entry, HashTable};
use once_cell::sync::{Lazy, OnceCell};

use crate::Result;
use crate::archive::{Catalog, Name};
use crate::memory::Charge;

static SEED: Lazy<RandomState> = Lazy::new(RandomState::default);

/// A name, hashed once for all the archives that are asked for it.
pub struct Query<'a> {
    pub name: &'a str,
    /// The folder that holds it, up to and including the slash.
    pub package: &'a [u8],
    pub package_hash: u64,
    hash: u64,
}

impl<'a> Query<'a> {
    pub fn new(name: &'a str) -> Self {
        let Name { folder, leaf } = filed_under(name.as_bytes());
        let package_hash = SEED.hash_one(folder);
        Self {
            name,
            package: folder,
            package_hash,
            hash: hash_in(package_hash, leaf),
        }
    }
}

/// `p` and `p/` are filed together, because a lookup of the first finds the second.
fn filed_under(name: &[u8]) -> Name<'_> {
    Name::of(name.strip_suffix(b"/").unwrap_or(name))
}

/// `hashbrown` takes the bucket from the low bits and a tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn hash_in(package_hash: u64, leaf: &[u8]) -> u64 {
    SEED.hash_one(leaf) ^ package_hash
}

/// Shows `visit` each record with the hash of its package, whether that differs from the last
/// record's, and the rest of its name.
fn for_each_record(catalog: &Catalog, mut visit: impl FnMut(u32, u64, bool, &[u8])) {
    let mut last = None::<(&[u8], u64)>;
    for record in 0..catalog.len() {
        let name = catalog.name(record);
        let Name { folder, leaf } = match name.leaf {
            [] => filed_under(name.folder),
            _ => name,
        };
        let known = last.filter(|(known, _)| std::ptr::eq(*known, folder));
        let (_, hash) = *last.insert(known.unwrap_or_else(|| (folder, SEED.hash_one(folder))));
        visit(record, hash, known.is_none(), leaf);
    }
}

/// Which packages an archive may have, in one cache line. A search for a new package looks at
/// every jar's, and most need no closer look.
#[derive(Clone, Copy)]
pub struct Sketch([u64; 8]);

impl Sketch {
    pub const OF_ANYTHING: Self = Self([u64::MAX; 8]);

    /// Three bits of one word.
    fn place(hash: u32) -> (usize, u64) {
        let bit = |shift: u32| 1 << (hash >> shift & 63);
        (hash as usize & 7, bit(3) | bit(9) | bit(15))
    }

    pub fn may_hold(&self, query: &Query<'_>) -> bool {
        let (word, bits) = Self::place(query.package_hash as u32);
        self.0[word] & bits == bits
    }
}

pub struct Names {
    pub sketch: Sketch,
    /// Their hashes.
    packages: HashTable<u32>,
    records: OnceCell<(HashTable<u32>, Charge)>,
}

impl Names {
    pub fn of(catalog: &Catalog) -> Self {
        let mut packages = HashTable::new();
        for_each_record(catalog, |_, hash, is_new, _| {
            let hash = hash as u32;
            if is_new {
                let is_same = |&other: &u32| other == hash;
                let entry = packages.entry(widen(hash), is_same, |&it| widen(it));
                entry.or_insert(hash);
            }
        });
        let mut sketch = Sketch([0; 8]);
        for (word, bits) in packages.iter().copied().map(Sketch::place) {
            sketch.0[word] |= bits;
        }
        Self {
            sketch,
            packages,
            records: OnceCell::new(),
        }
    }

    /// False only if no name in the query's package is here.
    pub fn may_hold(&self, query: &Query<'_>) -> bool {
        let hash = query.package_hash as u32;
        self.packages.find(widen(hash), |&it| it == hash).is_some()
    }

    /// The record that answers to a name, among those that `counts`. The last of equal names wins,
    /// and an entry `p` beats an entry `p/`.
    pub fn find(
        &self,
        catalog: &Catalog,
        query: &Query<'_>,
        counts: impl Fn(u32) -> bool,
    ) -> Result<Option<u32>> {
        let (records, _) = self.records.get_or_try_init(|| table(catalog))?;
        let name = query.name.as_bytes();
        let rank = |&record: &u32| {
            let candidate = catalog.name(record);
            let is_exact = candidate.is(name);
            let answers = is_exact || candidate.is_directory_named(name) && !name.ends_with(b"/");
            (answers && counts(record)).then_some((is_exact, record))
        };
        let best = records.iter_hash(query.hash).filter_map(rank).max();
        Ok(best.map(|(_, record)| record))
    }

    pub fn memory(&self) -> usize {
        self.packages.allocation_size() + self.records.get().map_or(0, |(_, charge)| charge.bytes())
    }
}

fn table(catalog: &Catalog) -> Result<(HashTable<u32>, Charge)> {
    let never_grows = |_: &u32| unreachable!("there is room for every record");
    let mut table = HashTable::new();
    table
        .try_reserve(catalog.len() as usize + 1, never_grows)
        .map_err(|_| std::io::Error::from(std::io::ErrorKind::OutOfMemory))?;
    let identity = |record| (catalog.name(record), catalog.is_base_name(record));
    for_each_record(catalog, |record, package_hash, _, leaf| {
        let is_same = |&other: &u32| identity(other) == identity(record);
        match table.entry(hash_in(package_hash, leaf), is_same, never_grows) {
            Entry::Occupied(mut earlier) => *earlier.get_mut() = record,
            Entry::Vacant(vacant) => drop(vacant.insert(record)),
        }
    });
    let charge = Charge::of(table.allocation_size());
    Ok((table, charge))
}
