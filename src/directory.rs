//! A directory on the class path. A file written after a miss is found.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use crate::limits::Limit;
use crate::url::{self, FileUrl};
use crate::{Error, Result, file_names};

pub struct Directory {
    /// As given.
    pub path: PathBuf,
    /// With links resolved.
    pub root: PathBuf,
    /// The path of its URL, as given.
    url_path: String,
}

impl Directory {
    pub fn new(path: &Path, url: &FileUrl) -> Self {
        let (root, url_path) = (canonical(path), url.path.clone());
        let path = path.components().collect();
        Self {
            path,
            root,
            url_path,
        }
    }

    /// The file for a resource name, or `None` if the name leads outside. Links are followed out of
    /// the directory, as the JDK follows them, unless the name contains `..`.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        if !is_plain(name) {
            let resolved = url::resolve(&self.url_path, &url::escape(name.as_bytes()));
            if !resolved.starts_with(&url::resolve(&self.url_path, ".")) {
                return None;
            }
        }
        // Appended as text, because `join` would let a drive letter or a root replace the directory.
        let mut file = self.root.clone().into_os_string();
        file.push(std::path::MAIN_SEPARATOR_STR);
        file.push(file_names::encode(name.trim_end_matches('/')));
        let file = PathBuf::from(file);
        if !name.contains("..") {
            return Some(file);
        }
        // Compared as text, as the JDK does.
        let root = self.root.as_os_str().as_encoded_bytes();
        Some(canonical(&file)).filter(|file| file.as_os_str().as_encoded_bytes().starts_with(root))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.file(name).is_some_and(|file| file.exists())
    }

    /// All of a file.
    pub fn read(&self, name: &str, limit: Limit) -> Result<Vec<u8>> {
        let path = self.file(name).unwrap_or_default();
        read_file(&path, limit)
    }

    /// All of a file if it is an ordinary one within `most`, which can be read. Fails only in a
    /// shortage.
    pub fn read_if_small(&self, name: &str, most: Limit) -> Result<Option<Vec<u8>>> {
        let path = self.file(name).filter(|path| path.is_file());
        match path.map(|path| read_file(&path, most)).transpose() {
            Err(error) if !error.is_shortage() => Ok(None),
            read => read,
        }
    }
}

/// Whether a name means the same in a URL, a jar and the file system: it has no root, and no
/// segment that is empty or starts with a dot.
pub fn is_plain(name: &str) -> bool {
    let bytes = name.as_bytes();
    let is_odd_start = |at: usize| matches!(bytes.get(at), Some(b'/' | b'.'));
    !name.is_empty()
        && !is_odd_start(0)
        && !memchr::memchr_iter(b'/', bytes).any(|slash| is_odd_start(slash + 1))
}

/// All of a file, however many reads that takes.
pub fn read_file(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let len = file.metadata()?.len();
        limit.check(len)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len as usize + 1)?;
        file.take(limit.most + 1).read_to_end(&mut bytes)?;
        limit.check(bytes.len() as u64)?;
        Ok(bytes)
    };
    read().map_err(|error: Error| error.at(file_names::decode(path)))
}

/// `path` with the links resolved in as much of it as exists, and the dots removed from the rest.
pub fn canonical(path: &Path) -> PathBuf {
    let path = file_names::absolute(path);
    // Windows removes dots by their text, and up to 21 the JDK leaves links alone there. Resolving
    // them would also give a `\\?\` path, in which a slash separates nothing.
    if cfg!(windows) {
        return path.components().collect();
    }
    let existing = path
        .ancestors()
        .find_map(|start| Some((start, start.canonicalize().ok()?)));
    let Some((start, mut resolved)) = existing else {
        return path;
    };
    for component in path.components().skip(start.components().count()) {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
    }
    resolved
}
