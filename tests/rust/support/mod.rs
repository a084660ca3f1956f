//! Fixtures, and short ways to ask a class path.

mod jar;

use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use ferroloader::{ClassPath, Error, Result, inspect, limits};
pub use jar::Jar;
use tempfile::TempDir;

/// A temporary folder. Every name is relative to it.
pub struct Scratch {
    root: PathBuf,
    _removed_on_drop: TempDir,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self {
            root: dunce::canonicalize(&folder).unwrap(),
            _removed_on_drop: folder,
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name.replace('/', MAIN_SEPARATOR_STR))
    }

    /// How reports name a file here.
    pub fn label(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    /// Writes a file, in place if it exists.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn jar(&self, name: &str, jar: Jar) -> &Self {
        self.file(name, jar.bytes())
    }

    /// Writes a jar whose `r.txt` holds the jar's own name.
    pub fn tagged(&self, name: &str) -> &Self {
        self.jar(name, Jar::new().file("r.txt", name))
    }

    /// Like [`Self::tagged`], with a `Class-Path`.
    pub fn linking(&self, name: &str, links: &str) -> &Self {
        let jar = Jar::new().manifest(&format!("Class-Path: {links}"));
        self.jar(name, jar.file("r.txt", name))
    }

    /// A class path for Java 17.
    pub fn open(&self, names: &[&str]) -> ClassPath {
        self.open_as(17, names)
    }

    pub fn open_as(&self, release: u16, names: &[&str]) -> ClassPath {
        let class_path = ClassPath::new(release);
        for name in names {
            class_path.add_path(&self.path(name)).unwrap();
        }
        class_path
    }

    pub fn open_application(&self, name: &str) -> ClassPath {
        let class_path = ClassPath::new(17);
        class_path.add_application(&self.path(name)).unwrap();
        class_path
    }
}

/// Runs `ask` on a class path of one file, `x.jar`, that holds `bytes`.
pub fn with_file<T>(bytes: impl AsRef<[u8]>, ask: impl FnOnce(&ClassPath) -> T) -> T {
    ask(&Scratch::new().file("x.jar", bytes).open(&["x.jar"]))
}

/// The start of a class file for a Java release, and a tag that tells copies apart.
pub fn class(release: u8, tag: &str) -> Vec<u8> {
    [
        &[0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, release + 44],
        tag.as_bytes(),
    ]
    .concat()
}

pub trait Ask {
    /// The winning copy, which must exist.
    fn bytes(&self, name: &str) -> Result<Vec<u8>>;
    /// The content of every copy, in order.
    fn texts(&self, name: &str) -> Vec<String>;
    /// The content of the winning copy. Searches no further.
    fn text(&self, name: &str) -> Option<String>;
    /// Why the one unusable element was skipped.
    fn only_skipped(&self) -> Error;
}

impl Ask for ClassPath {
    fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        let hit = self.find(name, None)?;
        let hit = hit.unwrap_or_else(|| panic!("no {name}; damaged: {:?}", self.damaged()));
        self.read(hit, name, limits::CLASS_SIZE)
    }

    fn texts(&self, name: &str) -> Vec<String> {
        let next = |after| self.find(name, after).unwrap();
        let hits = std::iter::successors(next(None), |&hit| next(Some(hit)));
        let contents = hits.map(|hit| self.read(hit, name, limits::CLASS_SIZE).unwrap());
        contents
            .map(|bytes| String::from_utf8(bytes).unwrap())
            .collect()
    }

    fn text(&self, name: &str) -> Option<String> {
        self.find(name, None).unwrap()?;
        Some(String::from_utf8(self.bytes(name).unwrap()).unwrap())
    }

    fn only_skipped(&self) -> Error {
        let [error] = inspect::skipped(self).unwrap().try_into().unwrap();
        error
    }
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}
