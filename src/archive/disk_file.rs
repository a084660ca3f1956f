//! One version of a file, read by position.
//!
//! The file is never mapped: a mapped jar that a rebuild truncates kills the process.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use once_cell::sync::OnceCell;

use crate::{Error, ErrorKind, Result, descriptors};

/// Says why a file no longer gives the bytes that its index promises.
pub const CHANGED: &str = "the file has changed since it was opened";

/// A file that keeps its descriptor, and so its version, unless the process is short of descriptors.
pub struct DiskFile {
    path: PathBuf,
    version: Version,
    /// Empty while descriptors are scarce: then each read opens the file again.
    descriptor: OnceCell<File>,
}

#[derive(PartialEq)]
struct Version {
    len: u64,
    modified: Option<SystemTime>,
    inode: (u64, u64),
}

impl Version {
    fn of(metadata: &Metadata) -> Self {
        Self {
            len: metadata.len(),
            modified: metadata.modified().ok(),
            inode: system::inode(metadata),
        }
    }
}

impl DiskFile {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            let message = "a directory, whose URL must end in a slash";
            return Err(Error::new(ErrorKind::Io, message));
        }
        let opened = Self {
            path: path.to_owned(),
            version: Version::of(&metadata),
            descriptor: OnceCell::new(),
        };
        opened.keep_if_affordable(file);
        Ok(opened)
    }

    pub fn len(&self) -> u64 {
        self.version.len
    }

    pub fn modified(&self) -> Option<SystemTime> {
        self.version.modified
    }

    /// Whether the path still leads to the version that was opened.
    pub fn is_current(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|now| Version::of(&now) == self.version)
    }

    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        if let Some(file) = self.descriptor.get() {
            return system::read_at(file, buffer, offset);
        }
        let file = File::open(&self.path)?;
        if Version::of(&file.metadata()?) != self.version {
            return Err(Error::new(ErrorKind::Io, CHANGED).into());
        }
        let count = system::read_at(&file, buffer, offset);
        self.keep_if_affordable(file);
        count
    }

    fn keep_if_affordable(&self, file: File) {
        if descriptors::is_affordable(&file) {
            // A racing reader may have set it already, to the same version.
            let _ = self.descriptor.set(file);
        }
    }
}

#[cfg(unix)]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::unix::fs::MetadataExt;

    pub fn inode(metadata: &Metadata) -> (u64, u64) {
        (metadata.dev(), metadata.ino())
    }

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        Ok(rustix::io::retry_on_intr(|| {
            rustix::io::pread(file, &mut *buffer, offset)
        })?)
    }
}

#[cfg(windows)]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::windows::fs::{FileExt, MetadataExt};

    pub fn inode(metadata: &Metadata) -> (u64, u64) {
        (0, metadata.creation_time())
    }

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        file.seek_read(buffer, offset)
    }
}
