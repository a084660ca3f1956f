//! The central directory, kept compactly: 32 bytes an entry, plus the part of its name that does
//! not repeat the folder of the entries before it.

use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord};

use super::{Entry, Method, Name, Region};
use crate::{Result, limits};

const CENTRAL_HEADER_LEN: u64 = 46;
/// A name, an extra field and a comment, each as long as the format allows.
const LONGEST_CENTRAL_HEADER: u64 = CENTRAL_HEADER_LEN + 3 * 0xFFFF;
/// The most entries that room is made for on the end record's word alone.
const TRUSTED_ENTRIES: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
struct Record {
    /// Where `is_wide`, an index into `Catalog::wide` instead.
    header_offset: u32,
    compressed_size: u32,
    size: u32,
    crc: u32,
    folder_start: u32,
    leaf_start: u32,
    folder_len: u16,
    leaf_len: u16,
    /// Zero, except in a record that offers a versioned entry under its base name.
    release: u16,
    method: Method,
    is_wide: bool,
}

/// The entries of an archive, numbered in the order of its central directory.
#[derive(Clone, Default, PartialEq)]
pub struct Catalog {
    records: Vec<Record>,
    names: Vec<u8>,
    /// The offset, compressed size and size of entries where one of them needs 64 bits.
    wide: Vec<[u64; 3]>,
}

impl Catalog {
    pub(super) fn read(
        archive: &ZipArchive<Region>,
        mut visit: impl FnMut(u32, &[u8]),
    ) -> Result<Self> {
        limits::ENTRIES.check(archive.entries_hint())?;
        let directory_len = archive
            .eocd_offset()
            .saturating_sub(archive.directory_offset());
        let expected = archive.entries_hint().min(TRUSTED_ENTRIES) as usize;
        let mut catalog = Self::default();
        catalog.records.try_reserve_exact(expected)?;
        catalog.names.try_reserve(expected * 40)?;
        let buffer_len = directory_len.clamp(CENTRAL_HEADER_LEN, LONGEST_CENTRAL_HEADER);
        let mut buffer = vec![0; buffer_len as usize];
        let mut headers = archive.entries(&mut buffer);
        while let Some(header) = headers.next_entry()? {
            let record = catalog.len();
            limits::ENTRIES.check(u64::from(record) + 1)?;
            limits::NAME_BYTES.check(catalog.names.len() as u64)?;
            let name = header.file_path();
            catalog.records.try_reserve(1)?;
            catalog.names.try_reserve(name.as_ref().len())?;
            catalog.push(&header, name.as_ref());
            visit(record, name.as_ref());
        }
        catalog.names.shrink_to_fit();
        Ok(catalog)
    }

    fn push(&mut self, header: &ZipFileHeaderRecord<'_>, name: &[u8]) {
        let Name { folder, leaf } = Name::of(name);
        let folder_start = match self.records.last() {
            Some(last) if self.name_of(last).folder == folder => last.folder_start,
            _ => self.store(folder),
        };
        let leaf_start = self.store(leaf);
        let numbers = [
            header.local_header_offset(),
            header.compressed_size_hint(),
            header.uncompressed_size_hint(),
        ];
        let is_wide = numbers.iter().any(|&number| number > u64::from(u32::MAX));
        let [mut header_offset, compressed_size, size] = numbers.map(|number| number as u32);
        if is_wide {
            header_offset = self.wide.len() as u32;
            self.wide.push(numbers);
        }
        self.records.push(Record {
            header_offset,
            compressed_size,
            size,
            crc: header.crc32(),
            folder_start,
            leaf_start,
            folder_len: folder.len() as u16,
            leaf_len: leaf.len() as u16,
            release: 0,
            method: match header.compression_method() {
                _ if header.flags().is_encrypted() => Method::Encrypted,
                CompressionMethod::STORE => Method::Stored,
                CompressionMethod::DEFLATE => Method::Deflated,
                _ => Method::Unsupported,
            },
            is_wide,
        });
    }

    fn store(&mut self, text: &[u8]) -> u32 {
        let start = self.names.len() as u32;
        self.names.extend_from_slice(text);
        start
    }

    /// Offers entries below `META-INF/versions/RELEASE/` under their base names too, as new records.
    pub(crate) fn add_base_names(&mut self, versioned: &[(u16, u32)]) -> Result<()> {
        self.records.try_reserve_exact(versioned.len())?;
        for &(release, real) in versioned {
            let mut record = self.records[real as usize];
            let prefix_len = versions_folder(release).len() as u16;
            record.folder_start += u32::from(prefix_len);
            record.folder_len -= prefix_len;
            record.release = release;
            self.records.push(record);
        }
        Ok(())
    }

    /// The number of records.
    pub fn len(&self) -> u32 {
        self.records.len() as u32
    }

    /// Whether the archive has no entries.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The name that a record answers to.
    pub fn name(&self, record: u32) -> Name<'_> {
        self.name_of(&self.records[record as usize])
    }

    fn name_of(&self, record: &Record) -> Name<'_> {
        let text = |start: u32, len: u16| &self.names[start as usize..][..usize::from(len)];
        Name {
            folder: text(record.folder_start, record.folder_len),
            leaf: text(record.leaf_start, record.leaf_len),
        }
    }

    /// Whether a record stands for a versioned entry, under that entry's base name.
    pub fn is_base_name(&self, record: u32) -> bool {
        self.records[record as usize].release != 0
    }

    /// The name that a record's entry has in the archive.
    pub fn real_name(&self, record: u32) -> String {
        match self.records[record as usize].release {
            0 => self.name(record).to_string(),
            release => format!("{}{}", versions_folder(release), self.name(record)),
        }
    }

    /// Where a record's bytes are, and what they should be.
    pub fn entry(&self, record: u32) -> Entry {
        let record = &self.records[record as usize];
        let [header_offset, compressed_size, size] = if record.is_wide {
            self.wide[record.header_offset as usize]
        } else {
            [record.header_offset, record.compressed_size, record.size].map(u64::from)
        };
        Entry {
            header_offset,
            compressed_size,
            size,
            crc: record.crc,
            method: record.method,
            name_len: usize::from(record.folder_len) + usize::from(record.leaf_len),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.records.capacity() * size_of::<Record>() + self.names.capacity()
    }
}

fn versions_folder(release: u16) -> String {
    format!("META-INF/versions/{release}/")
}
