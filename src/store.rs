//! The open jars of the process. Each version of a file is opened and indexed once, and freed by its
//! last user.

use std::path::Path;
use std::sync::{Arc, Mutex, Weak};
use std::time::SystemTime;

use foldhash::HashMap;
use once_cell::sync::Lazy;

use crate::archive::{Identity, Method, Region, Stamp};
use crate::jar::Jar;
use crate::sync::lock;
use crate::{Result, file_names, limits};

#[derive(PartialEq, Eq, Hash)]
enum Key {
    File { file: Identity, release: u16 },
    Nested { outer: u64, record: u32 },
}

/// Locked while its jar is indexed, so that whoever comes second waits for that jar alone.
#[derive(Default)]
struct Slot {
    /// One version, under each path that it has been opened by.
    jars: Vec<Weak<Jar>>,
    /// While the file has this stamp, it is that version.
    proof: Option<Stamp>,
}

#[derive(Default)]
struct Store {
    slots: HashMap<Key, Arc<Mutex<Slot>>>,
    /// Slots that nobody uses are dropped when there are this many in all.
    sweep_at: usize,
}

static STORE: Lazy<Mutex<Store>> = Lazy::new(Mutex::default);

fn slot(key: Key) -> Arc<Mutex<Slot>> {
    let mut store = lock(&STORE);
    if store.slots.len() >= store.sweep_at {
        let is_used =
            |slot: &Arc<Mutex<Slot>>| Arc::strong_count(slot) > 1 || lock(slot).any().is_some();
        store.slots.retain(|_, slot| is_used(slot));
        store.sweep_at = 2 * store.slots.len() + 256;
    }
    Arc::clone(store.slots.entry(key).or_default())
}

impl Slot {
    fn any(&self) -> Option<Arc<Jar>> {
        self.jars.iter().find_map(Weak::upgrade)
    }

    fn keep(&mut self, jar: Jar) -> Arc<Jar> {
        let jar = Arc::new(jar);
        self.jars.retain(|jar| jar.strong_count() > 0);
        self.jars.push(Arc::downgrade(&jar));
        jar
    }

    /// The open version, under the name that this user knows it by.
    fn share(&mut self, path: &Path) -> Option<Arc<Jar>> {
        let mut open = self.jars.iter().filter_map(Weak::upgrade);
        open.find(|jar| jar.path.as_os_str() == path).or_else(|| {
            let label = file_names::decode(path).into_owned();
            Some(self.keep(self.any()?.known_as(path, label)))
        })
    }
}

/// The jar at `path` as it is now, and as Java `release` sees it.
pub fn open(path: &Path, release: u16) -> Result<Arc<Jar>> {
    let label = || file_names::decode(path).into_owned();
    let stamp = Stamp::of_path(path).map_err(|error| error.at(label()))?;
    let file = stamp.identity();
    let slot = slot(Key::File { file, release });
    let mut slot = lock(&slot);
    if slot.proof == Some(stamp)
        && let Some(jar) = slot.share(path)
    {
        return Ok(jar);
    }
    let started = SystemTime::now();
    let region = Region::of_file(path)?;
    let fresh = Jar::open(path, label(), &region, release)?;
    if region.stamp() != Some(stamp) {
        return Ok(Arc::new(fresh));
    }
    slot.proof = stamp.is_settled(started).then_some(stamp);
    // Where times prove nothing, the central directory, with its checksums, does.
    if slot.any().is_none_or(|open| !open.is_version_of(&fresh)) {
        slot.jars.clear();
    }
    Ok(slot.share(path).unwrap_or_else(|| slot.keep(fresh)))
}

/// A jar inside another. A stored one is read where it lies, and a deflated one from memory.
pub fn open_nested(outer: &Arc<Jar>, record: u32) -> Result<Arc<Jar>> {
    let slot = slot(Key::Nested {
        outer: outer.id,
        record,
    });
    let mut slot = lock(&slot);
    if let Some(jar) = slot.any() {
        return Ok(jar);
    }
    let archive = &outer.archive;
    let region = if archive.catalog.entry(record).method == Method::Stored {
        archive.stored_region(record)?
    } else {
        let refused = |error: crate::Error| error.at(archive.place(record));
        outer.check_deflated_jars().map_err(refused)?;
        Region::of_bytes(archive.read(record, limits::INFLATED_JARS)?)
    };
    let mut jar = Jar::open(&outer.path, archive.place(record), &region, outer.release)?;
    jar.outer = Some(Arc::clone(outer));
    Ok(slot.keep(jar))
}
