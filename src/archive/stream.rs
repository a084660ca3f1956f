//! An entry of any size, inflated and verified by the `zip` crate as it is read.

use std::io::{self, Chain, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rawzip::RangeReader;
use self_cell::{MutBorrow, self_cell};
use zip::read::{ZipFile, ZipReadOptions, read_zipfile_from_stream_with_options};

use super::disk_file::CHANGED;
use super::entry::LOCAL_HEADER_LEN;
use super::{Entry, Method, Region};
use crate::{Error, ErrorKind, Result};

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
    remaining: u64,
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
                remaining: entry.size,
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

    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder
            .with_dependent_mut(|_, content| content.read(buffer))
    }

    fn read_checked(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let wanted = self.remaining.min(buffer.len() as u64) as usize;
        let count = if wanted == 0 {
            0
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
