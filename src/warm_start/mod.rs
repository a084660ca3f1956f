//! A warm start: records the classes that a run reads, and reads them ahead in the next.

mod cores;
mod profile;
mod read_ahead;

use std::sync::Arc;

use once_cell::sync::OnceCell;
pub use profile::Profile;
use read_ahead::ReadAhead;

use crate::ClassPath;
use crate::jar::Jar;

/// One class path's use of a profile, which others may share.
pub struct WarmStart {
    pub profile: Arc<Profile>,
    /// Started by the first class, when the class path is complete.
    reader: OnceCell<Option<Arc<ReadAhead>>>,
}

impl WarmStart {
    pub fn new(profile: Arc<Profile>) -> Self {
        let reader = OnceCell::new();
        Self { profile, reader }
    }

    fn start(&self, class_path: &ClassPath) -> Option<&Arc<ReadAhead>> {
        let start = || ReadAhead::start(&self.profile, class_path.twin_of_jars().ok()?);
        self.reader.get_or_init(start).as_ref()
    }

    /// Notes that a lookup of the class file `name` has found `record`, and returns the bytes of
    /// that very entry if they are ready.
    pub fn take(
        &self,
        class_path: &ClassPath,
        name: &str,
        jar: &Jar,
        record: u32,
    ) -> Option<Vec<u8>> {
        self.profile.record(name);
        self.start(class_path)?.take(name, jar, record)
    }

    /// Ends the reading ahead.
    pub fn stop(&self) {
        if let Some(reader) = self.reader.get_or_init(|| None) {
            reader.stop();
        }
    }
}
