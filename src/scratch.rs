//! A private folder that goes with its owner, or with the process.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::exit::{self, AtExit};
use crate::{Error, Result, file_names};

const PREFIX: &str = "ferroloader-files-";
/// Locked for as long as the folder is in use, so that others can tell when a process was killed.
const LOCK: &str = "lock";
/// Longer than it takes to lock a new folder.
const SURELY_LOCKED: Duration = Duration::from_secs(60);

pub struct Scratch {
    folder: PathBuf,
    content: PathBuf,
    lock: File,
}

impl Scratch {
    pub fn create(parent: &Path) -> Result<Arc<Self>> {
        let create = || -> std::io::Result<Self> {
            remove_abandoned(parent)?;
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let folder = builder.prefix(PREFIX).tempdir_in(parent)?;
            let content = folder.path().join("content");
            fs::create_dir(&content)?;
            let lock = File::create(folder.path().join(LOCK))?;
            // Where the file system has no locks, nobody else can take this one either.
            let _ = lock.try_lock();
            Ok(Self {
                folder: folder.keep(),
                content,
                lock,
            })
        };
        let refused = |error| {
            let place = format!("no private folder in {}", file_names::decode(parent));
            Error::from(error).at(place)
        };
        create().map(exit::register).map_err(refused)
    }

    /// Empty at first.
    pub fn path(&self) -> &Path {
        &self.content
    }
}

impl AtExit for Scratch {
    fn at_exit(&self) {
        let _ = self.lock.unlock();
        remove(&self.folder);
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.at_exit();
    }
}

/// The lock stays with anything that Windows will not let go yet, for a later sweep.
fn remove(folder: &Path) {
    let content = folder.join("content");
    if fs::remove_dir_all(&content).is_ok() || !content.exists() {
        let _ = fs::remove_dir_all(folder);
    }
}

fn remove_abandoned(parent: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(parent)?.flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        let lock = entry.path().join(LOCK);
        if is_ours
            && fs::symlink_metadata(&lock).is_ok_and(|lock| is_older(&lock, SURELY_LOCKED))
            && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            remove(&entry.path());
        }
    }
    Ok(())
}

/// Whether this is a regular file that has not been written for that long.
pub fn is_older(file: &fs::Metadata, age: Duration) -> bool {
    let elapsed = file.modified().ok().and_then(|time| time.elapsed().ok());
    file.is_file() && elapsed.is_some_and(|elapsed| elapsed > age)
}
