//! Finds the central directory behind what real files put around an archive: a launch script in
//! front, padding behind, and comments that look like an end record.

use rawzip::{ReaderAt, ZipArchive, ZipLocator};

use super::{Entry, Region};
use crate::{Error, Result};

const END_LEN: u64 = 22;
const ZIP64_END_LEN: usize = 56;
const ZIP64_LOCATOR_LEN: usize = 20;
const LONGEST_COMMENT: u64 = 0xFFFF;
/// How far from the end of the file the end record may lie.
const SEARCH_SPACE: u64 = (1 << 20) + END_LEN + LONGEST_COMMENT;

/// The archive in `whole`, over a region that starts where its offsets count from.
pub fn central_directory(whole: &Region) -> Result<ZipArchive<Region>> {
    let earliest = whole.len().saturating_sub(SEARCH_SPACE);
    let mut before = whole.len();
    while before > earliest {
        let (end_record, located) = match last_end_record(whole, before, before - earliest) {
            Ok(located) => (located.eocd_offset(), Some(located)),
            Err(error) => match (error.eocd_offset(), error.kind()) {
                (_, rawzip::ErrorKind::IO(cause))
                    if cause.kind() != std::io::ErrorKind::UnexpectedEof =>
                {
                    return Err(error.into());
                }
                (Some(offset), _) => (offset, None),
                (None, _) => break,
            },
        };
        if let Some(archive) = confirm(whole, end_record, located)? {
            return Ok(archive);
        }
        before = end_record;
    }
    Err(Error::corrupt(
        "not a zip archive, or cut short: it has no end record",
    ))
}

fn last_end_record(
    region: &Region,
    before: u64,
    search_space: u64,
) -> std::result::Result<ZipArchive<Region>, rawzip::Error> {
    ZipLocator::new()
        .max_search_space(search_space)
        .locate_in_reader(region.clone(), &mut [0; 1024], before)
        .map_err(|(_, error)| error)
}

/// The archive that ends at `end_record`, if that is the file's real end record.
fn confirm(
    whole: &Region,
    end_record: u64,
    located: Option<ZipArchive<Region>>,
) -> Result<Option<ZipArchive<Region>>> {
    let Some(prefix) = prefix_len(whole, end_record)? else {
        return Ok(None);
    };
    let located = if prefix == 0 {
        located
    } else {
        let archive = whole.part(prefix, whole.len() - prefix);
        archive.and_then(|part| last_end_record(&part, end_record + END_LEN - prefix, END_LEN).ok())
    };
    let Some(archive) = located else {
        return Ok(None);
    };
    let trailing = archive.get_ref().len().saturating_sub(archive.end_offset());
    if trailing == 0 {
        return Ok(Some(archive));
    }
    let mut signature = [0; 4];
    archive
        .get_ref()
        .read_at(&mut signature, archive.directory_offset())?;
    let has_entries = &signature == b"PK\x01\x02";
    // A fat jar that is cut short still holds the end records of its nested jars.
    Ok((has_entries && !starts_an_entry(whole, prefix)?).then_some(archive))
}

/// How many bytes stand in front of the archive without being counted in its offsets: the distance
/// from where the central directory claims to end to where it does. `None` if that is negative.
fn prefix_len(whole: &Region, end_record: u64) -> Result<Option<u64>> {
    const ZIP64_LEN: usize = ZIP64_END_LEN + ZIP64_LOCATOR_LEN;
    if end_record + END_LEN > whole.len() {
        return Ok(None);
    }
    let mut records = [0; ZIP64_LEN + END_LEN as usize];
    let before = end_record.min(ZIP64_LEN as u64);
    whole.read_exact_at(
        &mut records[ZIP64_LEN - before as usize..],
        end_record - before,
    )?;
    let (zip64_end, rest) = records.split_at(ZIP64_END_LEN);
    let (locator, end) = rest.split_at(ZIP64_LOCATOR_LEN);
    Ok(if !locator.starts_with(b"PK\x06\x07") {
        end_record.checked_sub(number(&end[12..16]) + number(&end[16..20]))
    } else if zip64_end.starts_with(b"PK\x06\x06") {
        (end_record - before).checked_sub(number(&locator[8..16]))
    } else {
        // The zip64 end record has an extension, so only the locator tells where it starts.
        Some(0)
    })
}

/// Whether a local header ends exactly at `offset`.
fn starts_an_entry(whole: &Region, offset: u64) -> Result<bool> {
    const USUAL_HEADER_LEN: u64 = 4096;
    let mut before = vec![0; offset.min(USUAL_HEADER_LEN) as usize];
    let start = offset - before.len() as u64;
    whole.read_exact_at(&mut before, start)?;
    let mut tails = (0..before.len()).map(|start| &before[start..]);
    Ok(tails.any(|tail| Entry::local_header_len(tail) == Some(tail.len())))
}

fn number(little_endian: &[u8]) -> u64 {
    let bytes = little_endian.iter().rev();
    bytes.fold(0, |number, &byte| number << 8 | u64::from(byte))
}
