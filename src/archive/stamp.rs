//! What the file system says of a file's version.

use std::fs::{File, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::{Error, ErrorKind, Result};

/// A device, and a file on it.
pub type Identity = (u64, u64);

/// With the time of the last change, where that can be trusted.
type Facts = (Metadata, Identity, Option<Duration>);

#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    identity: Identity,
    pub len: u64,
    pub modified: Option<SystemTime>,
    /// Since the epoch. Every write sets it, and unlike `modified` no program can set it back.
    changed: Option<Duration>,
}

impl Stamp {
    /// Opens nothing for reading, so a pipe cannot make it wait.
    pub fn of_path(path: &Path) -> Result<Self> {
        Self::of(system::of_path(path)?)
    }

    pub fn of_file(file: &File) -> Result<Self> {
        Self::of(system::of_file(file)?)
    }

    fn of((metadata, identity, changed): Facts) -> Result<Self> {
        if !metadata.is_file() {
            let reason = if metadata.is_dir() {
                "a directory, whose URL must end in a slash"
            } else {
                "not a regular file"
            };
            return Err(Error::new(ErrorKind::Io, reason));
        }
        Ok(Self {
            identity,
            len: metadata.len(),
            modified: metadata.modified().ok(),
            changed,
        })
    }

    pub fn identity(&self) -> Identity {
        self.identity
    }

    /// Whether nothing but a new link or new permissions, say, need lie between the two.
    pub fn resembles(&self, other: &Self) -> bool {
        (self.identity, self.len, self.modified) == (other.identity, other.len, other.modified)
    }

    pub fn resembles_file(&self, path: &Path) -> bool {
        Self::of_path(path).is_ok_and(|now| self.resembles(&now))
    }

    /// Whether any write after `moment` must give another stamp. Two writes in one tick of the file
    /// system's clock give the same.
    pub fn is_settled(&self, moment: SystemTime) -> bool {
        self.changed.is_some_and(|changed| {
            let is_coarse = changed.subsec_nanos() == 0;
            let tick = Duration::from_millis(if is_coarse { 3000 } else { 50 });
            let moment = moment.duration_since(UNIX_EPOCH).unwrap_or_default();
            moment.saturating_sub(changed) > tick
        })
    }
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::fs::MetadataExt;

    use super::{Duration, Facts, File, Metadata, Path};

    pub fn of_path(path: &Path) -> io::Result<Facts> {
        path.metadata().map(facts)
    }

    pub fn of_file(file: &File) -> io::Result<Facts> {
        file.metadata().map(facts)
    }

    fn facts(metadata: Metadata) -> Facts {
        // Some file systems keep no such time, and report none.
        let seconds = u64::try_from(metadata.ctime()).ok().filter(|&it| it > 0);
        let changed = seconds.map(|seconds| Duration::new(seconds, metadata.ctime_nsec() as u32));
        let identity = (metadata.dev(), metadata.ino());
        (metadata, identity, changed)
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;

    use super::{Facts, File, Path};

    /// Only a handle has an identity. One without access rights conflicts with no other, and the
    /// flag lets it be a directory's.
    pub fn of_path(path: &Path) -> io::Result<Facts> {
        let mut options = File::options();
        options.access_mode(0);
        options.custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
        of_file(&options.open(path)?)
    }

    /// Windows need not update any of a file's times while a writer has it open, and lets a program
    /// set them all. So no stamp is settled, and the store compares central directories.
    pub fn of_file(file: &File) -> io::Result<Facts> {
        let facts = winapi_util::file::information(file)?;
        let identity = (facts.volume_serial_number(), facts.file_index());
        Ok((file.metadata()?, identity, None))
    }
}
