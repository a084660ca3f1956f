//! The kinds of place that a class path can name, and their URLs.

use std::fmt;

use crate::url::{self, FileUrl};

/// The scheme of a nested jar: `ferroloader:/path/app.jar/!lib/x.jar`. The separator is not `!/`
/// because the JDK's `jar:` URLs allow only one of those.
const NESTED_SCHEME: &str = "ferroloader:";
pub const NESTED_SEPARATOR: &str = "/!";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Address {
    /// A directory or a jar.
    File(FileUrl),
    /// `jar:file:x.jar!/folder/`; the whole jar if `folder`, which is still escaped, is empty.
    InJar { jar: FileUrl, folder: String },
    /// A jar inside a jar.
    Nested { outer: FileUrl, entry: String },
    /// A URL that only the JDK can read.
    Foreign(String),
}

impl Address {
    /// The address of a `java.net.URL`, from its parts. For a foreign one, `file` is all its text.
    pub fn of_url(protocol: &str, host: &str, file: &str) -> Self {
        let ours = match protocol {
            "file" => return Self::File(FileUrl::new(host, file)),
            "jar" => Self::of_jar_url(file),
            _ => None,
        };
        ours.unwrap_or_else(|| Self::Foreign(file.to_owned()))
    }

    fn of_jar_url(file: &str) -> Option<Self> {
        let (jar, folder) = file.split_once("!/")?;
        if let Some(nested) = jar.strip_prefix(NESTED_SCHEME) {
            let (outer, entry) = nested.split_once(NESTED_SEPARATOR)?;
            let (outer, entry) = (FileUrl::parse(outer), entry.to_owned());
            return folder.is_empty().then_some(Self::Nested { outer, entry });
        }
        let jar = FileUrl::parse(jar.strip_prefix("file:")?);
        let is_folder = folder.is_empty() || folder.ends_with('/') && !folder.contains("!/");
        let folder = folder.to_owned();
        (is_folder && !jar.is_directory()).then_some(Self::InJar { jar, folder })
    }

    /// The address of the jar called `entry` in `outer`.
    pub fn nested(outer: &FileUrl, entry: &[u8]) -> Self {
        let (outer, entry) = (
            without_separators(outer),
            url::escape(entry).replace('!', "%21"),
        );
        Self::Nested { outer, entry }
    }

    /// The address of `folder` in `jar`.
    pub fn folder(jar: &FileUrl, folder: &str) -> Self {
        let (jar, folder) = (without_separators(jar), url::escape(folder.as_bytes()));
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

    /// What stands between `jar:` and `!/` in the URLs of entries.
    pub fn jar_url(&self) -> String {
        match self {
            Self::File(url) | Self::InJar { jar: url, .. } => url.to_string(),
            Self::Nested { outer, entry } => {
                format!("{NESTED_SCHEME}{}{NESTED_SEPARATOR}{entry}", outer.path)
            }
            Self::Foreign(text) => text.clone(),
        }
    }
}

/// The same file, spelt so that an exclamation mark in its path cannot be taken for a separator.
fn without_separators(url: &FileUrl) -> FileUrl {
    let (host, path) = (url.host.clone(), url.path.replace('!', "%21"));
    FileUrl { host, path }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(_) | Self::Foreign(_) => formatter.write_str(&self.jar_url()),
            Self::InJar { jar, folder } => write!(formatter, "jar:{jar}!/{folder}"),
            Self::Nested { .. } => write!(formatter, "jar:{}!/", self.jar_url()),
        }
    }
}
