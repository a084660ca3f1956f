//! The quick way to a small, sound entry: one read and one call to inflate, into reused memory.

use std::sync::Mutex;

use libdeflater::Decompressor;
use rawzip::ReaderAt;

use super::entry::LOCAL_HEADER_LEN;
use super::{Entry, Method, Region};

/// The most that is allocated on a header's word. Larger entries grow as their bytes arrive.
const TRUSTED_SIZE: u64 = 1 << 20;
/// Room for the local extra field, whose length the central directory does not give.
const EXTRA_ALLOWANCE: usize = 96;
/// libdeflate changes to a slower loop this far from the end of its output.
const FAST_LOOP_MARGIN: usize = 320;
/// Buffers that have grown past this are not kept.
const MOST_KEPT_BYTES: usize = 256 << 10;
const MOST_IDLE: usize = 4;

/// Only ever tried, never waited for: a thread that finds it busy allocates. It is no thread-local,
/// which would leave memory on each of the JVM's threads.
static IDLE: Mutex<Vec<Scratch>> = Mutex::new(Vec::new());

#[derive(Default)]
struct Scratch {
    decompressor: Decompressor,
    raw: Vec<u8>,
    inflated: Vec<u8>,
}

/// Working memory, which goes back to the pool when dropped.
pub struct Reader(Option<Scratch>);

impl Reader {
    pub fn lease() -> Self {
        Self(IDLE.try_lock().ok().and_then(|mut idle| idle.pop()))
    }

    /// The entry's verified bytes, or `None` for anything else. The stream then reads the entry, and
    /// it alone says what is wrong with one.
    pub fn read(&mut self, archive: &Region, entry: &Entry) -> Option<&[u8]> {
        if entry.size.max(entry.compressed_size) > TRUSTED_SIZE {
            return None;
        }
        let Scratch {
            decompressor,
            raw,
            inflated,
        } = self.0.get_or_insert_default();
        let (size, compressed_size) = (entry.size as usize, entry.compressed_size as usize);
        let raw = room(
            raw,
            LOCAL_HEADER_LEN + entry.name_len + EXTRA_ALLOWANCE + compressed_size,
        )?;
        let count = archive.read_at(raw, entry.header_offset).ok()?;
        let raw = &raw[..count];
        let data = raw
            .get(Entry::local_header_len(raw)?..)?
            .get(..compressed_size)?;
        let bytes = match entry.method {
            Method::Stored => data,
            Method::Deflated => {
                let inflated = room(inflated, size + FAST_LOOP_MARGIN)?;
                let count = decompressor.deflate_decompress(data, inflated).ok()?;
                &inflated[..count]
            }
            Method::Encrypted | Method::Unsupported => return None,
        };
        (bytes.len() == size && libdeflater::crc32(bytes) == entry.crc).then_some(bytes)
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let is_modest =
            |scratch: &Scratch| scratch.raw.len() + scratch.inflated.len() <= MOST_KEPT_BYTES;
        if let Some(scratch) = self.0.take().filter(is_modest)
            && let Ok(mut idle) = IDLE.try_lock()
            && idle.len() < MOST_IDLE
        {
            idle.push(scratch);
        }
    }
}

fn room(buffer: &mut Vec<u8>, len: usize) -> Option<&mut [u8]> {
    if buffer.len() < len {
        buffer.try_reserve_exact(len - buffer.len()).ok()?;
        buffer.resize(len, 0);
    }
    Some(&mut buffer[..len])
}
