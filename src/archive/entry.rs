//! Where one entry's bytes are, and what they should be.

use rawzip::ReaderAt;

use super::Region;
use crate::{Error, ErrorKind, Result};

/// The fixed part of a local file header.
pub(super) const LOCAL_HEADER_LEN: usize = 30;

/// How an entry's bytes are kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// As they are.
    Stored,
    /// Compressed with deflate.
    Deflated,
    /// Encrypted, which no JVM reads.
    Encrypted,
    /// Compressed in a way that no JVM reads.
    Unsupported,
}

/// What the central directory claims of an entry. Nothing here has been checked against the bytes.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub(super) header_offset: u64,
    /// The length of the data in the archive.
    pub compressed_size: u64,
    /// The length of the content.
    pub size: u64,
    /// The checksum of the content.
    pub crc: u32,
    /// How the content is kept.
    pub method: Method,
    pub(super) name_len: usize,
}

impl Entry {
    /// The length of a local file header, name and extra field included, from its first bytes.
    pub(super) fn local_header_len(header: &[u8]) -> Option<usize> {
        let fixed = header.first_chunk::<LOCAL_HEADER_LEN>()?;
        let field = |at: usize| usize::from(u16::from_le_bytes([fixed[at], fixed[at + 1]]));
        let is_header = fixed.starts_with(b"PK\x03\x04");
        is_header.then(|| LOCAL_HEADER_LEN + field(26) + field(28))
    }

    /// Where the entry's data lies in its archive.
    pub(super) fn data_in(&self, archive: &Region) -> Result<Region> {
        let mut header = [0; LOCAL_HEADER_LEN];
        let count = archive.read_at(&mut header, self.header_offset)?;
        let header_len = Self::local_header_len(&header[..count])
            .ok_or_else(|| Error::corrupt("no local header where the central directory puts it"))?;
        archive
            .part(self.header_offset + header_len as u64, self.compressed_size)
            .ok_or_else(|| Error::new(ErrorKind::Truncated, "the data runs past the archive's end"))
    }
}
