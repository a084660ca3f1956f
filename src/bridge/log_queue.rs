//! Holds `log` records until Java fetches them. A Java logger may load classes, so none is called
//! from here, where a class-loading lock is usually held.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use jni::Env;
use log::{Level, LevelFilter, Log, Metadata, Record};

use super::convert::{Class, Objects, array};
use super::guard::Answer;
use super::records::record;
use crate::printable;
use crate::sync::lock;

/// Records beyond this are counted instead of kept.
const CAPACITY: usize = 4096;

struct Queue {
    records: Vec<(Level, String)>,
    dropped: u64,
}

const EMPTY: Queue = Queue {
    records: Vec::new(),
    dropped: 0,
};
static QUEUE: Mutex<Queue> = Mutex::new(EMPTY);
static HAS_RECORDS: AtomicBool = AtomicBool::new(false);

struct Logger;

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let message = printable(&record.args().to_string()).into_owned();
        let mut queue = lock(&QUEUE);
        if queue.records.len() < CAPACITY {
            queue.records.push((record.level(), message));
        } else {
            queue.dropped += 1;
        }
        HAS_RECORDS.store(true, Relaxed);
    }

    fn flush(&self) {}
}

pub fn start(level: &str) {
    // The engine's copy of our classes starts it a second time.
    let is_first = log::set_logger(&Logger).is_ok();
    log::set_max_level(level.parse().unwrap_or(LevelFilter::Warn));
    if is_first && level.parse::<LevelFilter>().is_err() {
        log::warn!("Ignored -Dferroloader.log={level}: use off, warn or debug");
    }
}

/// Asked after every search, so it takes no lock.
pub fn is_waiting() -> bool {
    HAS_RECORDS.load(Relaxed)
}

pub fn has_records(_: &mut Env<'_>) -> Answer<bool> {
    Ok(is_waiting())
}

pub fn take_records(env: &mut Env<'_>, class: Class) -> Answer<Objects> {
    let Queue {
        mut records,
        dropped,
    } = {
        let mut queue = lock(&QUEUE);
        HAS_RECORDS.store(false, Relaxed);
        std::mem::replace(&mut *queue, EMPTY)
    };
    if dropped > 0 {
        let message = format!("{dropped} more records came too fast to be kept");
        records.push((Level::Warn, message));
    }
    array(env, class, &records, |(level, message)| {
        record(env, class, &[&(*level <= Level::Warn), message])
    })
}
