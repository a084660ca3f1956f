//! A class path: its order, its lazy opening, and the search through it.

pub(crate) mod element;
mod index;
mod opener;
mod queue;
mod shared_index;
pub mod syntax;

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use element::{Element, Kind};
pub use index::Skipped;
use index::Step;
use opener::Opener;
use queue::Queue;
use shared_index::SharedIndex;

use crate::address::Address;
use crate::limits::Limit;
pub use crate::names::Hit;
use crate::url::FileUrl;
use crate::{Error, ErrorKind, Result, application, names};

/// Directories and jars, searched in order. Any number of threads may use one at once.
///
/// A jar is opened when a search first reaches it, and is then read in that version until
/// [`close`](Self::close). Directories are asked afresh each time.
pub struct ClassPath {
    release: u16,
    index: SharedIndex,
    /// Held while elements are opened. Taken before the index's lock, never after.
    queue: Mutex<Queue>,
    opener: Opener,
}

/// How much a class path holds.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Footprint {
    pub jars: usize,
    pub bytes: usize,
}

impl ClassPath {
    /// An empty class path that reads multi-release jars as Java `release` does.
    pub fn new(release: u16) -> Self {
        Self {
            release,
            index: SharedIndex::new(),
            queue: Mutex::default(),
            opener: Opener::new(release),
        }
    }

    /// The Java release whose versioned entries are used.
    pub fn release(&self) -> u16 {
        self.release
    }

    /// Appends a `java.net.URL`, given its parts. Nothing is opened yet.
    pub fn add_url(&self, protocol: &str, host: &str, file: &str) {
        self.append([Address::of_url(protocol, host, file)], false);
    }

    /// Appends a directory or a jar, as the file system tells, and returns its URL.
    pub fn add_path(&self, path: &Path) -> Result<String> {
        let address = Address::File(existing(path)?);
        let url = address.to_string();
        self.append([address], false);
        Ok(url)
    }

    /// Appends the parts of a Spring Boot application, packed or exploded, and returns their URLs.
    /// Any other jar or directory is appended as it is.
    pub fn add_application(&self, path: &Path) -> Result<Vec<String>> {
        let url = existing(path)?;
        let absolute = url.to_path().unwrap_or_default();
        let parts = if url.is_directory() {
            application::exploded(&absolute)?
        } else {
            application::packed(&*self.opener.container(&absolute)?, &url)?
        };
        let Some(parts) = parts else {
            self.opener.forget(&absolute);
            return Ok(vec![self.add_path(path)?]);
        };
        let urls = parts.iter().map(Address::to_string).collect();
        self.append(parts, true);
        Ok(urls)
    }

    fn append(&self, addresses: impl IntoIterator<Item = Address>, are_application_parts: bool) {
        let mut queue = self.queue();
        if self.index.change(|index| index.has_unopened = true).is_ok() {
            addresses
                .into_iter()
                .for_each(|address| queue.push(address, are_application_parts));
        }
    }

    /// The first element behind `after`, which must be an earlier hit for the same name, that has
    /// `name`. Finds nothing once closed. Fails only if the process is out of descriptors or memory.
    pub fn find(&self, name: &str, mut after: Option<Hit>) -> Result<Option<Hit>> {
        loop {
            match self
                .index
                .view(|index| index.step(name, after))
                .unwrap_or(Step::Absent)
            {
                Step::Found(hit) => return Ok(Some(hit)),
                Step::Absent => return Ok(None),
                Step::Probe(element, probed) => match probed.probe(name) {
                    Some(record) => return Ok(Some(Hit { element, record })),
                    None => after = Some(Hit::at(element)),
                },
                Step::OpenMore(searched) => match self.open_for(name, searched) {
                    Err(error) if error.kind() != ErrorKind::Closed => return Err(error),
                    _ => {}
                },
            }
        }
    }

    fn open_for(&self, name: &str, searched: u32) -> Result<()> {
        let mut queue = self.queue();
        if self.index.view(index::Index::len)? > searched {
            return Ok(());
        }
        let hash = names::hash(name.as_bytes());
        let wanted = |element: &Element, hashes: &[u32]| {
            !matches!(element.kind, Kind::Jar(_)) || hashes.contains(&hash)
        };
        queue.open_until(&self.opener, &self.index, &wanted)
    }

    /// Opens every element now.
    pub fn open_all(&self) -> Result<()> {
        self.queue()
            .open_until(&self.opener, &self.index, &|_, _| false)
    }

    /// Opens the added places up to the end of `given`, and fails if one in that range is unusable.
    pub fn require(&self, given: Range<u32>) -> Result<()> {
        let is_last = |element: &Element, _: &[u32]| {
            element
                .request
                .given
                .is_some_and(|place| place + 1 >= given.end)
        };
        self.queue()
            .open_until(&self.opener, &self.index, &is_last)?;
        let is_required =
            |skipped: &Skipped| skipped.given.is_some_and(|place| given.contains(&place));
        let skipped = self.missing().into_iter().chain(self.damaged());
        skipped
            .filter(is_required)
            .min_by_key(|skipped| skipped.given)
            .map_or(Ok(()), |first| Err(first.error))
    }

    /// The files that searches have so far found unusable.
    pub fn damaged(&self) -> Vec<Skipped> {
        self.index
            .view(|index| index.damaged.clone())
            .unwrap_or_default()
    }

    pub(crate) fn damaged_count(&self) -> usize {
        self.index
            .view(|index| index.damaged.len())
            .unwrap_or_default()
    }

    /// The added files that searches have so far found not to exist.
    pub fn missing(&self) -> Vec<Skipped> {
        self.index
            .view(|index| index.missing.clone())
            .unwrap_or_default()
    }

    /// All the bytes of a hit for `name`, checked against the jar's checksum.
    pub fn read(&self, hit: Hit, name: &str, limit: Limit) -> Result<Vec<u8>> {
        let element = self.element(hit.element)?;
        match &element.kind {
            Kind::Directory(directory) => directory.read(name, limit),
            _ => element.archive()?.read(hit.record, limit),
        }
    }

    pub(crate) fn element(&self, position: u32) -> Result<Arc<Element>> {
        self.index
            .view(|index| Arc::clone(&index.elements[position as usize]))
    }

    /// Every element, opened, in search order.
    pub(crate) fn elements(&self) -> Result<Vec<Arc<Element>>> {
        self.open_all()?;
        self.index.view(|index| index.elements.clone())
    }

    /// The entry that is really called `name` in the jar of one element.
    pub(crate) fn real_entry(&self, element: u32, name: &str) -> Result<Option<Hit>> {
        let record = self.index.view(|index| index.real_entry(element, name))?;
        Ok(record.map(|record| Hit { element, record }))
    }

    pub(crate) fn footprint(&self) -> Footprint {
        let measure = |index: &index::Index| {
            let archives = index.jars().map(|jar| &jar.archive);
            let bytes: usize = archives
                .map(|archive| archive.catalog.memory() + archive.region().memory())
                .sum();
            Footprint {
                jars: index.jars().count(),
                bytes: bytes + index.table.memory(),
            }
        };
        self.index.view(measure).unwrap_or_default()
    }

    /// Frees the index and closes each file, as soon as the reads under way in it have ended.
    pub fn close(&self) {
        self.index.close();
        *self.queue() = Queue::default();
        self.opener.close();
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The URL of a file or of a directory that can be listed.
fn existing(path: &Path) -> Result<FileUrl> {
    let inspect = || {
        let path = std::path::absolute(Path::new(".").join(path))?;
        let is_directory = fs::metadata(&path)?.is_dir();
        if is_directory {
            fs::read_dir(&path)?;
        }
        Ok(FileUrl::of(&path, is_directory))
    };
    inspect().map_err(|error: Error| error.at(path.display()))
}
