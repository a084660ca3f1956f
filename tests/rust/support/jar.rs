//! Writes archives field by field, so that a test can get any of them wrong.

use libdeflater::{CompressionLvl, Compressor};

const STORED: u16 = 0;
const DEFLATED: u16 = 8;
const HAS_DESCRIPTOR: u16 = 1 << 3;

/// What is written for one entry.
#[derive(Clone)]
pub struct RawEntry {
    name: Vec<u8>,
    pub data: Vec<u8>,
    pub method: u16,
    pub flags: u16,
    pub crc: u32,
    pub size: u64,
    pub local_extra: Vec<u8>,
    /// Written to the central directory in place of the real offset.
    pub claimed_offset: Option<u64>,
}

#[derive(Clone, Default)]
pub struct Jar {
    entries: Vec<RawEntry>,
    counted_prefix: Vec<u8>,
    comment: Vec<u8>,
    is_zip64: bool,
    claimed_count: Option<u64>,
}

impl Jar {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn stored(mut self, name: impl AsRef<[u8]>, content: impl AsRef<[u8]>) -> Self {
        let content = content.as_ref();
        self.entries.push(RawEntry {
            name: name.as_ref().to_vec(),
            data: content.to_vec(),
            method: STORED,
            flags: 0,
            crc: libdeflater::crc32(content),
            size: content.len() as u64,
            local_extra: Vec::new(),
            claimed_offset: None,
        });
        self
    }

    /// Adds a deflated entry.
    pub fn file(self, name: impl AsRef<[u8]>, content: impl AsRef<[u8]>) -> Self {
        self.stored(name, content).alter(|entry| {
            let mut compressor = Compressor::new(CompressionLvl::fastest());
            let mut data = vec![0; compressor.deflate_compress_bound(entry.data.len())];
            let len = compressor.deflate_compress(&entry.data, &mut data).unwrap();
            data.truncate(len);
            (entry.data, entry.method) = (data, DEFLATED);
        })
    }

    /// Adds a manifest with one line after the version.
    pub fn manifest(self, line: &str) -> Self {
        self.file(
            "META-INF/MANIFEST.MF",
            format!("Manifest-Version: 1.0\r\n{line}\r\n\r\n"),
        )
    }

    /// Changes the entry that was added last.
    pub fn alter(mut self, change: impl FnOnce(&mut RawEntry)) -> Self {
        change(self.entries.last_mut().unwrap());
        self
    }

    /// Gives the last entry's sizes and checksum behind its data, as a streaming writer does.
    pub fn with_descriptor(self) -> Self {
        self.alter(|entry| entry.flags |= HAS_DESCRIPTOR)
    }

    /// Puts bytes in front that the offsets include, as `zip -A` leaves them.
    pub fn counted_prefix(mut self, prefix: impl AsRef<[u8]>) -> Self {
        self.counted_prefix = prefix.as_ref().to_vec();
        self
    }

    pub fn comment(mut self, comment: impl AsRef<[u8]>) -> Self {
        self.comment = comment.as_ref().to_vec();
        self
    }

    /// Moves every size, offset and count into the zip64 records.
    pub fn zip64(mut self) -> Self {
        self.is_zip64 = true;
        self
    }

    pub fn claimed_count(mut self, count: u64) -> Self {
        self.claimed_count = Some(count);
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut out = self.counted_prefix.clone();
        let mut directory = Vec::new();
        for entry in &self.entries {
            let offset = entry.claimed_offset.unwrap_or(out.len() as u64);
            self.write_central_header(&mut directory, entry, offset);
            write_local(&mut out, entry);
        }
        let (start, len) = (out.len() as u64, directory.len() as u64);
        out.append(&mut directory);
        self.write_end(&mut out, start, len);
        out
    }

    fn write_central_header(&self, out: &mut Vec<u8>, entry: &RawEntry, offset: u64) {
        let mut numbers = [entry.size, entry.data.len() as u64, offset];
        let mut extra = Vec::new();
        if self.is_zip64 {
            put::<2>(&mut extra, &[1, 24]);
            put::<8>(&mut extra, &numbers);
            numbers = [u64::MAX; 3];
        }
        let [size, compressed_size, offset] = numbers;
        out.extend(b"PK\x01\x02");
        put::<2>(
            out,
            &[45, 45, entry.flags.into(), entry.method.into(), 0, 0],
        );
        put::<4>(out, &[entry.crc.into(), compressed_size, size]);
        put::<2>(out, &[entry.name.len() as u64, extra.len() as u64, 0, 0, 0]);
        put::<4>(out, &[0, offset]);
        out.extend([&entry.name[..], &extra].concat());
    }

    fn write_end(&self, out: &mut Vec<u8>, mut start: u64, mut len: u64) {
        let mut count = self.claimed_count.unwrap_or(self.entries.len() as u64);
        if self.is_zip64 {
            let zip64_end = out.len() as u64;
            out.extend(b"PK\x06\x06");
            put::<8>(out, &[44]);
            put::<2>(out, &[45, 45, 0, 0, 0, 0]);
            put::<8>(out, &[count, count, len, start]);
            out.extend(b"PK\x06\x07\0\0\0\0");
            put::<8>(out, &[zip64_end]);
            put::<4>(out, &[1]);
            [count, start, len] = [u64::MAX; 3];
        }
        out.extend(b"PK\x05\x06");
        put::<2>(out, &[0, 0, count, count]);
        put::<4>(out, &[len, start]);
        put::<2>(out, &[self.comment.len() as u64]);
        out.extend(&self.comment);
    }
}

fn write_local(out: &mut Vec<u8>, entry: &RawEntry) {
    let claims = [entry.crc.into(), entry.data.len() as u64, entry.size];
    let has_descriptor = entry.flags & HAS_DESCRIPTOR != 0;
    out.extend(b"PK\x03\x04");
    put::<2>(out, &[20, entry.flags.into(), entry.method.into(), 0, 0]);
    put::<4>(out, if has_descriptor { &[0; 3] } else { &claims });
    put::<2>(
        out,
        &[entry.name.len() as u64, entry.local_extra.len() as u64],
    );
    out.extend([&entry.name[..], &entry.local_extra, &entry.data].concat());
    if has_descriptor {
        out.extend(b"PK\x07\x08");
        put::<4>(out, &claims);
    }
}

/// Appends the low `WIDTH` bytes of each number.
fn put<const WIDTH: usize>(out: &mut Vec<u8>, numbers: &[u64]) {
    for number in numbers {
        out.extend(&number.to_le_bytes()[..WIDTH]);
    }
}
