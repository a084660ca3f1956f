//! One version of a file, read by position.
//!
//! The file is never mapped: a mapped jar that a rebuild truncates kills the process.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use super::Stamp;
use crate::{Error, ErrorKind, Result, descriptors};

/// Says why a file no longer gives the bytes that its index promises.
pub const CHANGED: &str = "the file has changed since it was opened";

/// A file that keeps its descriptor, and so its version, unless the process is short of descriptors.
pub struct DiskFile {
    path: PathBuf,
    pub stamp: Stamp,
    /// Empty while descriptors are scarce: then each read opens the file again.
    descriptor: OnceCell<File>,
}

impl DiskFile {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let opened = Self {
            path: path.to_owned(),
            stamp: Stamp::of_file(&file)?,
            descriptor: OnceCell::new(),
        };
        opened.keep_if_affordable(file);
        Ok(opened)
    }

    /// Whether the path still leads to the version that was opened.
    pub fn is_current(&self) -> bool {
        self.stamp.resembles_file(&self.path)
    }

    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        if let Some(file) = self.descriptor.get() {
            return read_at(file, buffer, offset);
        }
        let file = File::open(&self.path)?;
        if !Stamp::of_file(&file)?.resembles(&self.stamp) {
            return Err(Error::new(ErrorKind::Io, CHANGED).into());
        }
        let count = read_at(&file, buffer, offset);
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
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    Ok(rustix::io::retry_on_intr(|| {
        rustix::io::pread(file, &mut *buffer, offset)
    })?)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
}
