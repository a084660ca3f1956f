//! The process's supply of file descriptors, of which each open jar takes one.

pub use system::{grow_table, grow_table_in_background, is_affordable, is_shortage};

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use rustix::io::Errno;
    use rustix::process::{Resource, getrlimit};

    /// The rest of the process is left a quarter of the descriptors, or this many if that is less.
    const MOST_SPARE: u64 = 4096;
    /// Takes 32 KiB of the kernel's memory.
    const GROWN_TABLE: u64 = 4096;

    static IS_GROWN: AtomicBool = AtomicBool::new(!cfg!(target_os = "linux"));

    fn most_kept() -> u64 {
        let limit = getrlimit(Resource::Nofile).current;
        limit.map_or(u64::MAX, |limit| limit - (limit / 4).min(MOST_SPARE))
    }

    /// Whether a file that was just opened may stay open. A new descriptor has the lowest free number,
    /// so its number counts those in use below it.
    pub fn is_affordable(newest: &File) -> bool {
        (newest.as_raw_fd() as u64) < most_kept()
    }

    /// Whether `error` says that no descriptor is free.
    pub fn is_shortage(error: &io::Error) -> bool {
        matches!(
            Errno::from_io_error(error),
            Some(Errno::MFILE | Errno::NFILE)
        )
    }

    /// Makes room for many descriptors in one step. Linux doubles its table from 64 up, and once a
    /// process has threads each doubling stalls for 8 to 30 ms, longer than indexing 200 jars takes.
    pub fn grow_table() {
        IS_GROWN.store(true, Relaxed);
        let highest = most_kept().min(GROWN_TABLE - 1);
        let _ = rustix::io::fcntl_dupfd_cloexec(io::stderr(), highest as i32);
    }

    /// Has a thread of its own sit out that stall, once for the process.
    pub fn grow_table_in_background() {
        if !IS_GROWN.swap(true, Relaxed) {
            let _ = std::thread::Builder::new().spawn(grow_table);
        }
    }
}

/// A process may hold millions of handles.
#[cfg(windows)]
mod system {
    const ERROR_TOO_MANY_OPEN_FILES: i32 = 4;

    pub fn is_affordable(_newest: &std::fs::File) -> bool {
        true
    }

    pub fn is_shortage(error: &std::io::Error) -> bool {
        error.raw_os_error() == Some(ERROR_TOO_MANY_OPEN_FILES)
    }

    /// Does nothing here.
    pub fn grow_table() {}

    pub fn grow_table_in_background() {}
}
