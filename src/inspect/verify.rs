//! Reads every entry of every jar against its checksum.

use std::convert::Infallible;
use std::io;
use std::ops::{ControlFlow, Range};

use super::skipped;
use crate::archive::Archive;
use crate::classpath::element::Kind;
use crate::{ClassPath, Error, Result, parallel};

/// Entries in one piece of work: small enough that one large jar is shared among the cores.
const CHUNK: u32 = 256;

/// How far a check has come, in entries.
#[derive(Debug, Clone, Copy, Default)]
pub struct Progress {
    /// Entries read so far.
    pub done: u64,
    /// Entries in all.
    pub total: u64,
}

/// Every jar that is missing or cannot be opened, then every entry that cannot be read. Uses all cores.
pub fn verify(class_path: &ClassPath, mut report: impl FnMut(Progress)) -> Result<Vec<Error>> {
    let elements = class_path.elements()?;
    let mut chunks = Vec::new();
    let mut progress = Progress::default();
    for element in &elements {
        let is_covered_by_root =
            matches!(element.kind, Kind::Folder { .. }) && element.is_application_part();
        if let Some(jar) = element.jar().filter(|_| !is_covered_by_root) {
            let count = jar.archive.catalog.len();
            let starts = (0..count).step_by(CHUNK as usize);
            chunks.extend(starts.map(|start| (&jar.archive, start..count.min(start + CHUNK))));
            progress.total += u64::from(count);
        }
    }
    let skipped = skipped(class_path)?;
    let mut faults = skipped.clone();
    // A nested jar that cannot be inflated has been reported once already.
    let is_new = |fault: &Error| {
        skipped
            .iter()
            .all(|old| old.to_string() != fault.to_string())
    };
    let work = |(archive, records): &(&Archive, Range<u32>)| faults_in(archive, records.clone());
    let ControlFlow::Continue(()) =
        parallel::in_order(&chunks, usize::MAX, work, |(_, records), found| {
            faults.extend(found.into_iter().filter(is_new));
            progress.done += records.len() as u64;
            report(progress);
            ControlFlow::<Infallible>::Continue(())
        });
    Ok(faults)
}

fn faults_in(archive: &Archive, records: Range<u32>) -> Vec<Error> {
    let check = |record| -> Result<()> {
        if archive.read_if_small(record)?.is_none() {
            io::copy(&mut archive.stream(record)?, &mut io::sink())?;
        }
        Ok(())
    };
    let real = records.filter(|&record| !archive.catalog.is_base_name(record));
    real.filter_map(|record| check(record).err()).collect()
}
