//! The class path that the user named, opened.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ferroloader::{ClassPath, Error, Result, inspect, syntax};

pub struct Opened {
    pub class_path: ClassPath,
    /// Why each path that could not be added was left out.
    pub refused: Vec<Error>,
}

impl Opened {
    pub fn open(text: &OsStr, release: u16) -> Result<Self> {
        // This costs nothing while there is only one thread.
        ferroloader::grow_descriptor_table();
        let paths = syntax::split(text);
        // Asking a jar whether it is an application reads it on one core and then again, so jars
        // are taken as plain ones until the index shows otherwise.
        let plain = Self::of(&paths, release, Path::is_dir);
        if !inspect::may_hold_application(&plain.class_path)? {
            return Ok(plain);
        }
        drop(plain);
        Ok(Self::of(&paths, release, |_| true))
    }

    fn of(paths: &[PathBuf], release: u16, may_be_application: fn(&Path) -> bool) -> Self {
        let class_path = ClassPath::new(release);
        let refusal = |path: &PathBuf| {
            if may_be_application(path) {
                class_path.add_application(path).err()
            } else {
                class_path.add_path(path).err()
            }
        };
        let refused = paths.iter().filter_map(refusal).collect();
        Self {
            class_path,
            refused,
        }
    }

    /// Every element that is missing or damaged.
    pub fn skipped(&self) -> Result<Vec<Error>> {
        Ok([self.refused.clone(), inspect::skipped(&self.class_path)?].concat())
    }
}
