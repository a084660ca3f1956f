//! The quick way to a small, sound entry: one read and one call to inflate.

use libdeflater::Decompressor;
use rawzip::ReaderAt;

use super::entry::LOCAL_HEADER_LEN;
use super::{Entry, Method, Region};

/// The most that is allocated on a header's word. Larger entries grow as their bytes arrive.
const TRUSTED_SIZE: u64 = 1 << 20;
/// Room for the local extra field, whose length the central directory does not give.
const EXTRA_ALLOWANCE: usize = 96;

/// The entry's verified bytes, or `None` for anything else. The stream then reads the entry, and it
/// alone says what is wrong with one.
pub fn read(archive: &Region, entry: &Entry) -> Option<Vec<u8>> {
    if entry.size.max(entry.compressed_size) > TRUSTED_SIZE {
        return None;
    }
    let (size, compressed_size) = (entry.size as usize, entry.compressed_size as usize);
    let mut raw = vec![0; LOCAL_HEADER_LEN + entry.name_len + EXTRA_ALLOWANCE + compressed_size];
    let count = archive.read_at(&mut raw, entry.header_offset).ok()?;
    raw.truncate(count);
    let start = Entry::local_header_len(&raw)?;
    let data = raw.get(start..start + compressed_size)?;
    let bytes = match entry.method {
        Method::Stored => {
            raw.truncate(start + compressed_size);
            raw.drain(..start);
            raw
        }
        Method::Deflated => {
            let mut bytes = vec![0; size];
            let count = Decompressor::new()
                .deflate_decompress(data, &mut bytes)
                .ok()?;
            bytes.truncate(count);
            bytes
        }
        Method::Encrypted | Method::Unsupported => return None,
    };
    (bytes.len() == size && libdeflater::crc32(&bytes) == entry.crc).then_some(bytes)
}
