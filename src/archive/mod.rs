//! The zip format: where the entries of an archive are, and their verified bytes.

mod catalog;
mod disk_file;
mod entry;
mod locate;
mod name;
mod region;
mod stamp;
mod stream;
mod whole;

use std::borrow::Cow;
use std::sync::Arc;

pub use catalog::Catalog;
pub use entry::{Entry, Method};
pub use name::Name;
pub use region::Region;
pub(crate) use stamp::{Identity, Stamp};
pub use stream::EntryStream;

use crate::limits::{Limit, WHOLE_READ};
use crate::{Error, Result};

/// A zip archive whose central directory has been read.
#[derive(Clone)]
pub struct Archive {
    /// How messages name it: its path, or `app.jar!/lib/x.jar`.
    label: String,
    /// From the point that the archive's offsets count from.
    region: Region,
    /// The entries.
    pub catalog: Arc<Catalog>,
}

impl Archive {
    /// Reads the central directory, and shows `visit` each entry's number and name on the way.
    pub fn open(label: String, whole: &Region, visit: impl FnMut(u32, &[u8])) -> Result<Self> {
        let located = locate::central_directory(whole).map_err(|error| error.at(&label))?;
        let catalog = Catalog::read(&located, visit).map_err(|error| error.at(&label))?;
        Ok(Self {
            label,
            region: located.into_inner(),
            catalog: catalog.into(),
        })
    }

    /// How messages name the archive.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn relabel(&mut self, label: String) {
        self.label = label;
    }

    /// The bytes of the archive itself.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// All the bytes of an entry, checked against its size and checksum.
    pub fn read(&self, record: u32, limit: Limit) -> Result<Vec<u8>> {
        self.read_with(record, limit, |bytes| bytes.into_owned())
    }

    /// Like [`read`](Self::read), but lends the bytes where that saves allocating them.
    pub fn read_with<T>(
        &self,
        record: u32,
        limit: Limit,
        take: impl FnOnce(Cow<'_, [u8]>) -> T,
    ) -> Result<T> {
        let entry = self.checked_entry(record, limit)?;
        let mut reader = whole::Reader::lease();
        Ok(take(match reader.read(&self.region, &entry) {
            Some(bytes) => Cow::Borrowed(bytes),
            None => Cow::Owned(self.stream(record)?.read_rest()?),
        }))
    }

    /// An entry whose declared size is within `limit`.
    pub(crate) fn checked_entry(&self, record: u32, limit: Limit) -> Result<Entry> {
        let entry = self.catalog.entry(record);
        let checked = limit.check(entry.size).map(|()| entry);
        checked.map_err(|error| error.at(self.place(record)))
    }

    /// All the bytes of an entry, unless it is large enough to be streamed.
    pub fn read_if_small(&self, record: u32) -> Result<Option<Vec<u8>>> {
        let is_small = self.catalog.entry(record).size <= WHOLE_READ.most;
        is_small.then(|| self.read(record, WHOLE_READ)).transpose()
    }

    /// An entry's bytes a piece at a time. The stream keeps the file open by itself.
    pub fn stream(&self, record: u32) -> Result<EntryStream> {
        EntryStream::open(
            &self.region,
            &self.catalog.entry(record),
            self.place(record),
        )
    }

    /// The bytes of a stored entry, in place and unchecked.
    pub fn stored_region(&self, record: u32) -> Result<Region> {
        let data = self.catalog.entry(record).data_in(&self.region);
        data.map_err(|error: Error| error.at(self.place(record)))
    }

    /// How messages name an entry.
    pub fn place(&self, record: u32) -> String {
        format!("{}!/{}", self.label, self.catalog.real_name(record))
    }
}
