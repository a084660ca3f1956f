//! A range of a file or of memory: an archive, or one entry inside it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use rawzip::{RangeReader, ReaderAt};

use super::Stamp;
use super::disk_file::DiskFile;
use crate::{Result, file_names};

/// Bytes that any number of threads read by position. Clones share the file, and the last one to be
/// dropped closes it, so a descriptor is never reused under a reader.
#[derive(Clone)]
pub struct Region {
    store: Arc<Store>,
    start: u64,
    len: u64,
}

enum Store {
    File(DiskFile),
    Memory(Vec<u8>),
}

impl Region {
    /// All of a file, as it is now.
    pub fn of_file(path: &Path) -> Result<Self> {
        let file = DiskFile::open(path).map_err(|error| error.at(file_names::decode(path)))?;
        Ok(Self::all_of(file.stamp.len, Store::File(file)))
    }

    /// Bytes in memory.
    pub fn of_bytes(bytes: Vec<u8>) -> Self {
        Self::all_of(bytes.len() as u64, Store::Memory(bytes))
    }

    fn all_of(len: u64, store: Store) -> Self {
        let store = Arc::new(store);
        Self {
            store,
            start: 0,
            len,
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    /// A part of this region, or `None` if it would reach outside.
    pub(super) fn part(&self, offset: u64, len: u64) -> Option<Self> {
        (offset.checked_add(len)? <= self.len).then(|| Self {
            store: Arc::clone(&self.store),
            start: self.start + offset,
            len,
        })
    }

    pub(crate) fn reader(&self) -> RangeReader<Self> {
        RangeReader::new(self.clone(), 0..self.len)
    }

    fn file(&self) -> Option<&DiskFile> {
        match &*self.store {
            Store::File(file) => Some(file),
            Store::Memory(_) => None,
        }
    }

    /// Whether the file's path now leads to other bytes, or to none.
    pub(crate) fn has_changed(&self) -> bool {
        self.file().is_some_and(|file| !file.is_current())
    }

    /// The file's, as of its opening.
    pub(crate) fn stamp(&self) -> Option<Stamp> {
        Some(self.file()?.stamp)
    }

    /// The bytes that the region keeps in memory.
    pub(crate) fn memory(&self) -> usize {
        match &*self.store {
            Store::File(_) => 0,
            Store::Memory(bytes) => bytes.capacity(),
        }
    }
}

impl ReaderAt for Region {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let count = self.len.saturating_sub(offset).min(buffer.len() as u64) as usize;
        if count == 0 {
            return Ok(0);
        }
        match &*self.store {
            Store::File(file) => file.read_at(&mut buffer[..count], self.start + offset),
            Store::Memory(bytes) => bytes.read_at(&mut buffer[..count], self.start + offset),
        }
    }
}
