//! Holds `log` records until Java fetches them. A Java logger may load classes, so none is called
//! from here, where a class-loading lock is usually held.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use jni::objects::{JByteArray, JClass, JString};
use jni::sys::jboolean;
use jni::{EnvUnowned, jni_mangle};
use log::{Level, LevelFilter, Log, Metadata, Record};

use super::convert::{Packet, text};
use super::guard::guard;
use crate::printable;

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
        let mut queue = QUEUE.lock().unwrap_or_else(PoisonError::into_inner);
        if queue.records.len() < CAPACITY {
            queue.records.push((record.level(), message));
        } else {
            queue.dropped += 1;
        }
        HAS_RECORDS.store(true, Relaxed);
    }

    fn flush(&self) {}
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn start_logging<'local>(env: EnvUnowned<'local>, _: JClass<'local>, level: JString<'local>) {
    guard(env, |env| {
        // Fails only where a reloaded jar finds the library still in memory, with this logger set.
        let _ = log::set_logger(&Logger);
        let level = text(env, &level)?;
        log::set_max_level(level.parse().unwrap_or(LevelFilter::Warn));
        if level.parse::<LevelFilter>().is_err() {
            log::warn!("Ignored -Dferroloader.log={level}: use off, warn or debug");
        }
        Ok(())
    });
}

/// Asked after every search, so it takes no lock. It cannot fail.
#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn has_log_records<'local>(_: EnvUnowned<'local>, _: JClass<'local>) -> jboolean {
    HAS_RECORDS.load(Relaxed)
}

#[jni_mangle("ferroloader.bridge.Log")]
pub fn take_records<'local>(env: EnvUnowned<'local>, _: JClass<'local>) -> JByteArray<'local> {
    guard(env, |env| {
        let Queue {
            mut records,
            dropped,
        } = {
            let mut queue = QUEUE.lock().unwrap_or_else(PoisonError::into_inner);
            HAS_RECORDS.store(false, Relaxed);
            std::mem::replace(&mut *queue, EMPTY)
        };
        if dropped > 0 {
            records.push((
                Level::Warn,
                format!("{dropped} more records came too fast to be kept"),
            ));
        }
        let write = |packet: &mut Packet, (level, message): &(Level, String)| {
            packet.number(*level <= Level::Warn).text(message);
        };
        Packet::default().list(&records, write).send(env)
    })
}
