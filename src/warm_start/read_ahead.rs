//! A thread that inflates and checks a profile's classes just ahead of the program.
//!
//! It searches a twin of the class path, so the program's own searches open and find what they would
//! without it. Bytes are served only for the very entry that they came from.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::{Profile, cores};
use crate::classpath::Found;
use crate::jar::Jar;
use crate::sync::{lock, wait};
use crate::{ClassPath, class_file};

/// The most that is ready at a time, give or take one class.
const BUDGET: usize = 4 << 20;
/// What each ready class takes beside its bytes.
const OVERHEAD: usize = 128;
/// The most lines of a profile that are used, which keeps their table within 5 MiB.
const MOST_CLASSES: usize = 200_000;
/// The most threads in the process, when many loaders share one profile.
const MOST_READERS: usize = 4;
/// A class is given up once the program has taken one that is listed this much later.
const OVERTAKEN: usize = 128;
/// The thread ends when the program has made no room for this long.
const IDLE: Duration = Duration::from_secs(20);
/// How long stopping waits for a file, which may be on a dead mount.
const PATIENCE: Duration = Duration::from_secs(2);

static READERS: AtomicUsize = AtomicUsize::new(0);

/// The address of a jar's catalog, which the twin keeps from being used again, and a record in it.
type Entry = (usize, u32);

fn entry(jar: &Jar, record: u32) -> Entry {
    (Arc::as_ptr(&jar.archive.catalog).addr(), record)
}

/// Two files with one hash only lose their turn, since the entry decides.
fn key(class_file: &str) -> u64 {
    FixedState::default().hash_one(class_file)
}

#[derive(Default)]
pub struct ReadAhead {
    shelf: Mutex<Shelf>,
    changed: Condvar,
}

#[derive(Default)]
struct Shelf {
    /// Where the profile lists each class file, by its hash, until the program asks for it.
    places: HashMap<u64, usize>,
    ready: BTreeMap<usize, (Entry, Vec<u8>)>,
    bytes: usize,
    /// The thread sleeps until no more than this is ready.
    wakes_at: Option<usize>,
    /// Where the program last asked from.
    core: usize,
    is_stopped: bool,
    has_ended: bool,
}

impl Shelf {
    fn remove(&mut self, place: usize) -> Option<(Entry, Vec<u8>)> {
        let (entry, bytes) = self.ready.remove(&place)?;
        self.bytes -= bytes.len() + OVERHEAD;
        Some((entry, bytes))
    }
}

impl ReadAhead {
    pub fn start(profile: &Arc<Profile>, twin: ClassPath) -> Option<Arc<Self>> {
        let enter = |readers| (readers < MOST_READERS).then_some(readers + 1);
        READERS.fetch_update(Relaxed, Relaxed, enter).ok()?;
        let reader = Arc::new(Self::default());
        let (running, profile) = (Running(Arc::clone(&reader)), Arc::clone(profile));
        let thread = thread::Builder::new().name("ferroloader-read".to_owned());
        let read = move || {
            running.0.read(&twin, &profile.text());
            running.0.clear();
            drop(twin);
            drop(running);
        };
        thread.spawn(read).ok().map(|_| reader)
    }

    fn read(&self, twin: &ClassPath, text: &str) {
        let files = || {
            super::profile::names(text)
                .take(MOST_CLASSES)
                .map(class_file)
                .enumerate()
        };
        let mut places = HashMap::default();
        for (place, file) in files() {
            places.entry(key(&file)).or_insert(place);
        }
        lock(&self.shelf).places = places;
        for (place, file) in files() {
            let is_wanted = |shelf: &Shelf| shelf.places.get(&key(&file)) == Some(&place);
            if !is_wanted(&lock(&self.shelf)) {
                continue;
            }
            let found = twin.locate(&file, 0).ok().flatten();
            let read = found.and_then(|Found { element, record }| {
                let jar = element.jar().filter(|_| !element.is_signed())?;
                Some((entry(jar, record), jar.archive.read_if_small(record).ok()??))
            });
            let mut shelf = lock(&self.shelf);
            if let Some((entry, bytes)) = read.filter(|_| is_wanted(&shelf)) {
                shelf.bytes += bytes.len() + OVERHEAD;
                shelf.ready.insert(place, (entry, bytes));
            }
            let (is_full, is_stopped, core) = (shelf.bytes > BUDGET, shelf.is_stopped, shelf.core);
            drop(shelf);
            cores::leave(core);
            if is_stopped || is_full && !self.sleep_until(BUDGET / 2) {
                return;
            }
        }
        self.sleep_until(0);
    }

    /// False if the program has stopped asking.
    fn sleep_until(&self, bytes: usize) -> bool {
        let mut shelf = lock(&self.shelf);
        shelf.wakes_at = Some(bytes);
        let is_waiting = |shelf: &mut Shelf| !shelf.is_stopped && shelf.bytes > bytes;
        let shelf = wait(&self.changed, shelf, IDLE, is_waiting);
        !shelf.is_stopped && shelf.bytes <= bytes
    }

    fn clear(&self) {
        *lock(&self.shelf) = Shelf::default();
    }

    /// The bytes of the class file `name`, if they are ready and came from this very record.
    pub fn take(&self, name: &str, jar: &Jar, record: u32) -> Option<Vec<u8>> {
        let mut shelf = lock(&self.shelf);
        shelf.core = cores::current();
        let place = shelf.places.remove(&key(name))?;
        let ready = shelf.remove(place);
        // Two at a time, so that a single early request does not empty the shelf.
        for _ in 0..2 {
            if let Some((&oldest, _)) = shelf.ready.first_key_value()
                && oldest + OVERTAKEN < place
                && shelf.wakes_at.is_some()
            {
                shelf.remove(oldest);
            }
        }
        if shelf.wakes_at.is_some_and(|bytes| shelf.bytes <= bytes) {
            shelf.wakes_at = None;
            self.changed.notify_all();
        }
        let (source, bytes) = ready?;
        (source == entry(jar, record)).then_some(bytes)
    }

    /// Returns once the thread holds no file.
    pub fn stop(&self) {
        let mut shelf = lock(&self.shelf);
        shelf.is_stopped = true;
        self.changed.notify_all();
        drop(wait(&self.changed, shelf, PATIENCE, |shelf| {
            !shelf.has_ended
        }));
    }
}

/// Dropped when the thread ends, or fails to start.
struct Running(Arc<ReadAhead>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.clear();
        lock(&self.0.shelf).has_ended = true;
        self.0.changed.notify_all();
        READERS.fetch_sub(1, Relaxed);
    }
}
