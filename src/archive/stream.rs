//! An entry of any size, inflated and verified by the `zip` crate as it is read.

use std::io::{self, Chain, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rawzip::{RangeReader, ReaderAt};
use self_cell::{MutBorrow, self_cell};
use zip::read::{ZipFile, ZipReadOptions, read_zipfile_from_stream_with_options};

use super::disk_file::CHANGED;
use super::entry::LOCAL_HEADER_LEN;
use super::{Entry, Method, Region};
use crate::{Error, ErrorKind, Result};

/// A shorter way is read, since that keeps the checksum going.
const SHORTEST_JUMP: u64 = 256 << 10;

/// A local header and the data behind it.
struct Input {
    bytes: Chain<Cursor<[u8; LOCAL_HEADER_LEN]>, RangeReader<Region>>,
    /// `zip` reads an entry to its end when it is dropped; this makes that end come at once.
    abandoned: Arc<AtomicBool>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.abandoned.load(Relaxed) {
            return Ok(0);
        }
        self.bytes.read(buffer)
    }
}

type Content<'a> = ZipFile<'a, Input>;

self_cell!(
    struct Decoder {
        owner: MutBorrow<Input>,
        #[not_covariant]
        dependent: Content,
    }
);

/// The content of one entry. The read that would deliver the last byte fails instead if the size or
/// the checksum is wrong, so even a caller who never asks for the end is told.
pub struct EntryStream {
    decoder: Decoder,
    abandoned: Arc<AtomicBool>,
    archive: Region,
    place: String,
    entry: Entry,
    remaining: u64,
    /// A stored entry's data, once a skip has left the decoder behind.
    jumped: Option<Region>,
    failure: Option<Error>,
}

impl EntryStream {
    pub(super) fn open(archive: &Region, entry: &Entry, place: String) -> Result<Self> {
        let abandoned = Arc::default();
        match decoder(archive, entry, Arc::clone(&abandoned)) {
            Ok(decoder) => Ok(Self {
                decoder,
                abandoned,
                archive: archive.clone(),
                place,
                entry: *entry,
                remaining: entry.size,
                jumped: None,
                failure: None,
            }),
            Err(error) => Err(explain(error, archive, &place)),
        }
    }

    /// Everything not yet read. Memory grows with the bytes that arrive, not with the size claimed.
    pub fn read_rest(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_to_end(&mut bytes)?;
        bytes.shrink_to_fit();
        Ok(bytes)
    }

    /// Skips up to `count` bytes. In a stored entry they are read only if the stream goes on to its
    /// last byte, where the checksum is due.
    pub fn skip(&mut self, count: u64) -> Result<u64> {
        let Entry { method, size, .. } = self.entry;
        let is_stored = method == Method::Stored && size == self.entry.compressed_size;
        if !is_stored || !(SHORTEST_JUMP..self.remaining).contains(&count) {
            return Ok(io::copy(&mut self.take(count), &mut io::sink())?);
        }
        let data = self.entry.data_in(&self.archive);
        self.jumped = Some(data.map_err(|error| error.at(&self.place))?);
        self.remaining -= count;
        Ok(count)
    }

    /// Reads what the decoder has not seen, now that the rest has been delivered.
    fn catch_up(&mut self) -> io::Result<()> {
        let mut buffer = vec![0; 64 << 10];
        while self.decode(&mut buffer)? > 0 {}
        Ok(())
    }

    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder
            .with_dependent_mut(|_, content| content.read(buffer))
    }

    fn read_checked(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let wanted = self.remaining.min(buffer.len() as u64) as usize;
        let count = if wanted == 0 {
            0
        } else if let Some(data) = &self.jumped {
            let count = data.read_at(&mut buffer[..wanted], self.entry.size - self.remaining)?;
            if count as u64 == self.remaining {
                self.catch_up()?;
            }
            count
        } else {
            self.decode(&mut buffer[..wanted])?
        };
        if count == 0 && wanted > 0 {
            return Err(Error::new(
                ErrorKind::Truncated,
                "shorter than its declared size",
            ));
        }
        self.remaining -= count as u64;
        if self.remaining == 0 && self.decode(&mut [0])? > 0 {
            return Err(Error::corrupt("longer than its declared size"));
        }
        Ok(count)
    }
}

impl Read for EntryStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone().into());
        }
        self.read_checked(buffer).map_err(|error| {
            let failure = explain(error, &self.archive, &self.place);
            self.failure.insert(failure).clone().into()
        })
    }
}

impl Drop for EntryStream {
    fn drop(&mut self) {
        self.abandoned.store(true, Relaxed);
    }
}

fn decoder(archive: &Region, entry: &Entry, abandoned: Arc<AtomicBool>) -> Result<Decoder> {
    let bytes = Cursor::new(plain_header(entry)?).chain(entry.data_in(archive)?.reader());
    let options = ZipReadOptions::new()
        .override_compressed_size(entry.compressed_size)
        .override_uncompressed_size(entry.size)
        .override_crc(entry.crc);
    Decoder::try_new(MutBorrow::new(Input { bytes, abandoned }), |input| {
        let content = read_zipfile_from_stream_with_options(input.borrow_mut(), options);
        content
            .map_err(io::Error::from)?
            .ok_or_else(|| Error::corrupt("no local header"))
    })
}

/// A local header that defers to the central directory in everything. The JVM believes only the
/// central directory, so real jars get away with local fields that `zip` would obey or refuse.
fn plain_header(entry: &Entry) -> Result<[u8; LOCAL_HEADER_LEN]> {
    const SIZES_GIVEN_ELSEWHERE: u8 = 1 << 3;
    let mut header = [0; LOCAL_HEADER_LEN];
    header[..4].copy_from_slice(b"PK\x03\x04");
    header[6] = SIZES_GIVEN_ELSEWHERE;
    header[8] = match entry.method {
        Method::Deflated if entry.compressed_size > 0 => 8,
        Method::Stored | Method::Deflated => 0,
        Method::Encrypted => return Err(Error::corrupt("the entry is encrypted")),
        Method::Unsupported => {
            return Err(Error::corrupt(
                "the compression method is neither store nor deflate",
            ));
        }
    };
    Ok(header)
}

fn explain(error: Error, archive: &Region, place: &str) -> Error {
    let is_damage = matches!(error.kind(), ErrorKind::Corrupt | ErrorKind::Truncated);
    if is_damage && archive.has_changed() {
        return error.at(CHANGED).at(place);
    }
    error.at(place)
}
