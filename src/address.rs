//! The kinds of place that a class path can name, and their URLs.

use std::fmt;

use crate::url::{self, FileUrl};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Address {
    /// A directory or a jar.
    File(FileUrl),
    /// `jar:file:x.jar!/folder/`; the whole jar if `folder`, which is still escaped, is empty.
    InJar { jar: FileUrl, folder: String },
    /// A jar or a folder inside a jar, whichever `entry`, which is still escaped, turns out to be.
    Nested { outer: FileUrl, entry: String },
    /// A URL that only the JDK can read.
    Foreign(String),
}

impl Address {
    /// The address of a `jar:` URL that has the JDK's handler, from what follows the scheme.
    pub fn of_jar_url(file: &str) -> Option<Self> {
        let (jar, folder) = file.split_once("!/")?;
        let jar = FileUrl::parse(jar.strip_prefix("file:")?);
        let is_folder = folder.is_empty() || folder.ends_with('/') && !folder.contains("!/");
        let folder = folder.to_owned();
        (is_folder && !jar.is_directory()).then_some(Self::InJar { jar, folder })
    }

    /// The same for one that has Spring Boot's: `nested:/app.jar/!lib/x.jar!/` from Boot 3.2 on,
    /// and `file:/app.jar!/lib/x.jar!/` before.
    pub fn of_boot_url(file: &str) -> Option<Self> {
        let inside = file.strip_suffix("!/")?;
        let (outer, entry) = match inside.strip_prefix("nested:") {
            Some(location) => location.rsplit_once("/!")?,
            None => match inside.strip_prefix("file:")?.split_once("!/") {
                Some(parts) => parts,
                None => return Self::of_jar_url(file),
            },
        };
        let (outer, entry) = (FileUrl::parse(outer), entry.to_owned());
        (!entry.contains("!/")).then_some(Self::Nested { outer, entry })
    }

    /// The address of the jar called `entry` in `outer`.
    pub fn nested(outer: &FileUrl, entry: &str) -> Self {
        let (outer, entry) = (outer.clone(), url::escape(entry.as_bytes()));
        Self::Nested { outer, entry }
    }

    /// The address of `folder` in `jar`.
    pub fn folder(jar: &FileUrl, folder: &str) -> Self {
        let (jar, folder) = (jar.clone(), url::escape(folder.as_bytes()));
        Self::InJar { jar, folder }
    }

    /// The file on disk.
    pub fn file(&self) -> Option<&FileUrl> {
        match self {
            Self::File(url) | Self::InJar { jar: url, .. } | Self::Nested { outer: url, .. } => {
                Some(url)
            }
            Self::Foreign(_) => None,
        }
    }
}

/// The URL of the file on disk, or all of a foreign one.
impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(url) | Self::InJar { jar: url, .. } | Self::Nested { outer: url, .. } => {
                url.fmt(formatter)
            }
            Self::Foreign(text) => formatter.write_str(text),
        }
    }
}
