//! What the file system says of a file's version.

use std::fs::{self, File, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::{Error, ErrorKind, Result};

/// A device, and a file on it.
pub type Identity = (u64, u64);

#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    identity: Identity,
    pub len: u64,
    pub modified: Option<SystemTime>,
    /// Since the epoch. Every write sets it, and unlike `modified` no program can set it back.
    changed: Option<Duration>,
}

impl Stamp {
    /// Opens nothing, so a pipe cannot make it wait.
    pub fn of_path(path: &Path) -> Result<Self> {
        Self::of(&fs::metadata(path)?)
    }

    pub fn of_file(file: &File) -> Result<Self> {
        Self::of(&file.metadata()?)
    }

    fn of(metadata: &Metadata) -> Result<Self> {
        if !metadata.is_file() {
            let reason = if metadata.is_dir() {
                "a directory, whose URL must end in a slash"
            } else {
                "not a regular file"
            };
            return Err(Error::new(ErrorKind::Io, reason));
        }
        let (identity, changed) = identify(metadata);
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
fn identify(metadata: &Metadata) -> (Identity, Option<Duration>) {
    use std::os::unix::fs::MetadataExt;

    // Some file systems keep no such time, and report none.
    let seconds = u64::try_from(metadata.ctime()).ok().filter(|&it| it > 0);
    let changed = seconds.map(|seconds| Duration::new(seconds, metadata.ctime_nsec() as u32));
    ((metadata.dev(), metadata.ino()), changed)
}

#[cfg(windows)]
fn identify(metadata: &Metadata) -> (Identity, Option<Duration>) {
    use std::os::windows::fs::MetadataExt;

    ((0, metadata.creation_time()), None)
}
