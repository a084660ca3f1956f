//! A class path: its order, its lazy opening, and the search through it.

mod ahead;
pub(crate) mod element;
mod opener;
mod packages;
mod places;
mod queue;
mod search;
pub mod syntax;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};

use ahead::Ahead;
use element::{Element, Kind, Role};
use opener::Opener;
use packages::Packages;
use queue::Queue;
pub use queue::Skipped;
pub(crate) use search::Found;
use search::{Directories, Search};

use crate::address::Address;
use crate::limits::Limit;
use crate::memory::Charge;
use crate::scratch::Scratch;
use crate::sync::lock;
use crate::{Error, Result};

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
}

/// Directories and jars, searched in order. Any number of threads may use one at once.
///
/// A jar is taken from the store when a search first reaches it, and is then read in that version
/// until [`close`](Self::close). Directories always answer as they are now.
pub struct ClassPath {
    /// Never locked while a file is touched. Empty once closed.
    state: Mutex<Option<State>>,
    /// Told of each place that has been opened or skipped.
    progress: Condvar,
    opener: Opener,
    ahead: Arc<Ahead>,
    has_damage: AtomicBool,
    /// Logs nothing and starts no thread.
    is_quiet: bool,
}

#[derive(Default)]
struct State {
    /// In search order. Only ever grows.
    elements: Vec<Arc<Element>>,
    packages: Packages,
    directories: Directories,
    queue: Queue,
    /// Whether a search is opening the queue's first place.
    is_opening: bool,
    charge: Charge,
    /// Dropped last, once the files in them are closed.
    scratch: Vec<Arc<Scratch>>,
}

impl ClassPath {
    /// An empty class path that reads multi-release jars as Java `release` does.
    pub fn new(release: u16) -> Self {
        Self {
            state: Mutex::new(Some(State::default())),
            progress: Condvar::new(),
            opener: Opener::new(release),
            ahead: Arc::default(),
            has_damage: AtomicBool::new(false),
            is_quiet: false,
        }
    }

    /// Another over the same jars, whose searches leave this one as it is.
    pub(crate) fn twin_of_jars(&self) -> Result<Self> {
        let mut twin = Self::new(self.release());
        twin.is_quiet = true;
        for request in self.with(|state| state.queue.given.clone())? {
            let file = request.address.file();
            if file.is_some_and(|url| !url.is_directory()) {
                twin.append(request.address.clone(), request.role, None);
            }
        }
        Ok(twin)
    }

    /// The Java release whose versioned entries are used.
    pub fn release(&self) -> u16 {
        self.opener.release
    }

    fn with<T>(&self, use_state: impl FnOnce(&mut State) -> T) -> Result<T> {
        let mut state = lock(&self.state);
        state.as_mut().map(use_state).ok_or_else(Error::closed)
    }

    fn append(&self, address: Address, role: Role, origin: Option<String>) {
        let _ = self.with(|state| state.queue.push(address, role, origin));
    }

    /// The first element behind `after` that has `name`. Finds nothing once closed. Fails only if
    /// the process is out of descriptors or memory.
    pub fn find(&self, name: &str, after: Option<Hit>) -> Result<Option<Hit>> {
        let found = self.locate(name, after.map_or(0, |hit| hit.element + 1))?;
        Ok(found.map(|Found { element, record }| Hit {
            element: element.position,
            record,
        }))
    }

    /// Like [`find`](Self::find), from a position on.
    pub(crate) fn locate(&self, name: &str, from: u32) -> Result<Option<Found>> {
        Search::new(self).find(name, from)
    }

    /// Opens every element now.
    pub fn open_all(&self) -> Result<()> {
        Search::new(self).open_past(u32::MAX)?;
        self.with(|_| ())
    }

    /// Opens the added places up to the end of `given`, and fails if one in that range is unusable.
    pub fn require(&self, given: Range<u32>) -> Result<()> {
        let mut search = Search::new(self);
        let reached = |state: &mut State| {
            let last = state.elements.last().and_then(|last| last.request.given);
            let is_done = last.is_some_and(|place| place + 1 >= given.end);
            (!is_done).then_some(state.elements.len() as u32)
        };
        while let Some(opened) = self.with(reached)?
            && search.open_past(opened)?
        {}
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
        self.with(|state| state.queue.damaged.clone())
            .unwrap_or_default()
    }

    /// Why the first `most` of them are, and how many there are.
    pub(crate) fn damage(&self, most: usize) -> (Vec<String>, usize) {
        let summary = self.with(|state| {
            let first = state.queue.damaged.iter().take(most);
            let reasons = first.map(|skipped| skipped.error.to_string());
            (reasons.collect(), state.queue.damaged.len())
        });
        summary.unwrap_or_default()
    }

    /// Asked after every miss, so it takes no lock.
    pub(crate) fn has_damage(&self) -> bool {
        self.has_damage.load(Relaxed)
    }

    fn note_damage(&self, state: &State) {
        let has_damage = !state.queue.damaged.is_empty();
        self.has_damage.store(has_damage, Relaxed);
    }

    /// The added files that searches have so far found not to exist.
    pub fn missing(&self) -> Vec<Skipped> {
        self.with(|state| state.queue.missing.clone())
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
        self.with(|state| Arc::clone(&state.elements[position as usize]))
    }

    /// Every element, opened, in search order.
    pub(crate) fn elements(&self) -> Result<Vec<Arc<Element>>> {
        self.open_all()?;
        self.with(|state| state.elements.clone())
    }

    /// The number of open jars, and the bytes of memory that they and the merged table take.
    pub(crate) fn footprint(&self) -> (usize, usize) {
        let measure = |state: &mut State| {
            let jars = state.elements.iter().filter_map(|held| match &held.kind {
                Kind::Jar(jar) => Some(jar.memory()),
                _ => None,
            });
            let bytes = jars.clone().sum::<usize>() + state.packages.memory();
            (jars.count(), bytes)
        };
        self.with(measure).unwrap_or_default()
    }

    /// Lets go of each jar, as soon as the reads under way in it have ended.
    pub fn close(&self) {
        let state = lock(&self.state).take();
        self.progress.notify_all();
        self.ahead.close();
        self.opener.close();
        drop(state);
    }
}

impl Drop for ClassPath {
    fn drop(&mut self) {
        self.close();
    }
}
