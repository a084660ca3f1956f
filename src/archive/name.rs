//! The name of an entry.

use std::fmt;

/// An entry's name, which need not be valid UTF-8, in the two pieces that it is kept in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name<'a> {
    /// Up to and including the last slash.
    pub folder: &'a [u8],
    /// The rest. Empty for a directory entry.
    pub leaf: &'a [u8],
}

impl<'a> Name<'a> {
    /// Splits a name behind its last slash.
    pub fn of(name: &'a [u8]) -> Self {
        let (folder, leaf) =
            name.split_at(memchr::memrchr(b'/', name).map_or(0, |slash| slash + 1));
        Self { folder, leaf }
    }

    /// Whether a class can be loaded by this name.
    pub fn is_class(self) -> bool {
        self.leaf.ends_with(b".class")
            && self.leaf != b"module-info.class"
            && !self.folder.starts_with(b"META-INF/")
    }

    /// Whether the name starts with `prefix`.
    pub fn starts_with(self, prefix: &[u8]) -> bool {
        self.folder.starts_with(prefix)
            || prefix
                .strip_prefix(self.folder)
                .is_some_and(|rest| self.leaf.starts_with(rest))
    }

    /// Whether this is exactly `name`.
    pub fn is(self, name: &[u8]) -> bool {
        name.strip_prefix(self.folder) == Some(self.leaf)
    }

    /// Whether this is the directory entry `name/`.
    pub fn is_directory_named(self, name: &[u8]) -> bool {
        self.leaf.is_empty() && !name.is_empty() && self.folder.strip_suffix(b"/") == Some(name)
    }

    /// The name in one piece.
    pub fn to_vec(self) -> Vec<u8> {
        [self.folder, self.leaf].concat()
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(self.folder))?;
        formatter.write_str(&String::from_utf8_lossy(self.leaf))
    }
}
