//! Knows which package folders a directory lacks, without asking the file system each time.

#[cfg(target_os = "linux")]
mod inotify;

#[cfg(target_os = "linux")]
pub use inotify::Watcher;

/// Other systems report a change some time after it, so there every lookup probes.
#[cfg(not(target_os = "linux"))]
pub enum Watcher {}

#[cfg(not(target_os = "linux"))]
impl Watcher {
    pub fn shared() -> Option<std::sync::Arc<Self>> {
        None
    }

    pub fn epoch(&self) -> u64 {
        match *self {}
    }

    pub fn lacks(&self, _root: &std::path::Path, _package: &[u8]) -> bool {
        match *self {}
    }
}
