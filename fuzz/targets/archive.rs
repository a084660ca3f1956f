//! Any bytes, as an archive: no panic, and no content that differs from what its header claims.

#![no_main]

use std::io::Read;

use ferroloader::archive::{Archive, Region};
use ferroloader::limits;

/// Many headers may share one well-compressed entry, so the work for one input is bounded.
const MOST_ENTRIES: u32 = 16;
const MOST_BYTES: u64 = 2 << 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut names = Vec::new();
    let region = Region::of_bytes(bytes.to_vec());
    let archive = match Archive::open("x.jar".into(), &region, |_, name| names.push(name.to_vec()))
    {
        Ok(archive) => archive,
        Err(error) => return assert!(error.to_string().starts_with("x.jar: ")),
    };
    assert_eq!(names.len(), archive.catalog.len() as usize);
    for (record, name) in (0..MOST_ENTRIES).zip(names) {
        assert!(archive.catalog.name(record).is(&name));
        check_entry(&archive, record);
    }
});

fn check_entry(archive: &Archive, record: u32) {
    let entry = archive.catalog.entry(record);
    let streamed = archive.stream(record).ok().and_then(|stream| {
        let mut content = Vec::new();
        stream.take(MOST_BYTES).read_to_end(&mut content).ok()?;
        Some(content)
    });
    if entry.size >= MOST_BYTES && streamed.is_some() {
        return;
    }
    let whole = archive.read(record, limits::CLASS_SIZE);
    for content in whole.iter().chain(&streamed) {
        assert_eq!(content.len() as u64, entry.size);
        assert_eq!(libdeflater::crc32(content), entry.crc);
    }
    if let Err(error) = whole {
        assert!(streamed.is_none(), "only the stream could read it: {error}");
        assert!(error.to_string().starts_with(&archive.place(record)));
    }
}
