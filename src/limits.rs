//! Limits on input, each far above real use.

use crate::{Error, Result};

/// The most of something that is accepted.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    what: &'static str,
    /// The largest amount that passes.
    pub most: u64,
}

impl Limit {
    const fn new(what: &'static str, most: u64) -> Self {
        Self { what, most }
    }

    pub(crate) fn check(self, amount: u64) -> Result<()> {
        if amount > self.most {
            return Err(Error::past_limit(self.what, amount, self.most));
        }
        Ok(())
    }
}

/// Bytes in a class file.
pub const CLASS_SIZE: Limit = Limit::new("the size of the class file in bytes", 256 << 20);
/// Bytes in a manifest or a `classpath.idx`.
pub const MANIFEST_SIZE: Limit = Limit::new("the size in bytes", 64 << 20);
/// Entries in one jar.
pub const ENTRIES: Limit = Limit::new("the number of entries", 16_000_000);
/// Bytes in all the entry names of one jar.
pub const NAME_BYTES: Limit = Limit::new("the size of all entry names in bytes", 2 << 30);
/// Names in one manifest's `Class-Path`.
pub const CLASS_PATH_NAMES: Limit = Limit::new("the number of Class-Path names", 65_536);
/// Bytes that the deflated nested jars of one jar take once inflated.
pub const INFLATED_JARS: Limit =
    Limit::new("the memory for deflated nested jars in bytes", 1 << 30);
/// Bytes in the files that an application or a plugin is unpacked to.
pub const UNPACKED_SIZE: Limit = Limit::new("the size of all unpacked files in bytes", 4 << 30);
/// The number of those files.
pub const UNPACKED_FILES: Limit = Limit::new("the number of unpacked files", 500_000);
/// Bytes in a profile.
pub const PROFILE_SIZE: Limit = Limit::new("the size in bytes", 64 << 20);
/// Bytes in a resource that is read in one piece. A larger one is no error: it is streamed.
pub const WHOLE_READ: Limit = Limit::new("the size in bytes", 256 << 10);
