//! `file:` URLs as `java.net.URL` treats them. Its rules are older than the URL standards, and the
//! text must come out the same, so no URL library can stand in.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

/// What `Path.toUri()` escapes.
const ESCAPED: &AsciiSet = &all_but(b"-_.!~*'():@&=+$,;");
const ESCAPED_BY_LOADERS: &AsciiSet = &all_but(b"-_.!~*'():@&+$,");

const fn all_but(kept: &[u8]) -> AsciiSet {
    let (mut set, mut index) = (NON_ALPHANUMERIC.remove(b'/'), 0);
    while index < kept.len() {
        set = set.remove(kept[index]);
        index += 1;
    }
    set
}

/// A `file:` URL in the spelling that it was given in.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FileUrl {
    pub host: String,
    /// Still escaped.
    pub path: String,
}

impl FileUrl {
    /// A URL as given, unless its percent signs cannot all be escapes: `File.toURL()` leaves them as
    /// they are, and the JDK fails on the result. That URL is replaced by one that opens.
    pub fn new(host: &str, path: &str) -> Self {
        let with = |path| Self {
            host: host.to_owned(),
            path,
        };
        let decoded = Cow::from(percent_decode_str(path));
        let is_escape =
            |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
        if path.split('%').skip(1).all(is_escape) && str::from_utf8(&decoded).is_ok() {
            return with(path.to_owned());
        }
        let partly_escaped = with(escape(&decoded));
        if partly_escaped.to_path().is_some_and(|path| path.exists()) {
            return partly_escaped;
        }
        with(path.replace('%', "%25"))
    }

    /// The URL of an absolute path.
    pub fn of(path: &Path, is_directory: bool) -> Self {
        let mut path = escape(&system::url_path(path));
        if is_directory && !path.ends_with('/') {
            path.push('/');
        }
        Self {
            host: String::new(),
            path,
        }
    }

    /// Parses what follows `file:`.
    pub fn parse(rest: &str) -> Self {
        let with_host = rest
            .strip_prefix("//")
            .filter(|rest| !rest.starts_with("//"));
        let (host, path) = match with_host {
            Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            None => ("", rest),
        };
        Self::new(host, path)
    }

    /// The slash decides, not the file system.
    pub fn is_directory(&self) -> bool {
        self.path.ends_with('/')
    }

    /// Resolves one name of a `Class-Path`. `None` if it has a scheme other than `file`.
    pub fn join(&self, reference: &str) -> Option<Self> {
        let reference = reference.replace(std::path::MAIN_SEPARATOR, "/");
        let reference = reference.split('#').next().unwrap_or_default();
        let reference = match split_scheme(reference) {
            Some((scheme, rest)) => scheme.eq_ignore_ascii_case("file").then_some(rest)?,
            None => reference,
        };
        if reference.starts_with("//") {
            return Some(Self::parse(reference));
        }
        Some(Self::new(&self.host, &resolve(&self.path, reference)))
    }

    /// The file that the URL stands for. `None` for a jar on another host, which only Windows reaches.
    pub fn to_path(&self) -> Option<PathBuf> {
        let is_local = self.host.is_empty() || self.host.eq_ignore_ascii_case("localhost");
        // The JDK reads a directory from this machine whatever the host.
        let host = (!is_local && !self.is_directory()).then_some(self.host.as_str());
        system::file_path(host, &Cow::from(percent_decode_str(&self.path)))
    }
}

impl fmt::Display for FileUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slashes = if self.host.is_empty() { "" } else { "//" };
        write!(formatter, "file:{slashes}{}{}", self.host, self.path)
    }
}

pub fn escape(text: &[u8]) -> String {
    percent_encode(text, ESCAPED).to_string()
}

/// As the JDK's class loaders spell a name, which is in lower-case hexadecimal.
pub fn escape_as_loaders_do(name: &str) -> Cow<'_, str> {
    let pieces = percent_encode(name.as_bytes(), ESCAPED_BY_LOADERS);
    if pieces.clone().next() == Some(name) {
        return name.into();
    }
    let lower = |piece: &str| match piece.starts_with('%') {
        true => piece.to_ascii_lowercase(),
        false => piece.to_owned(),
    };
    String::from_iter(pieces.map(lower)).into()
}

pub fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn split_scheme(reference: &str) -> Option<(&str, &str)> {
    reference.split_once(':').filter(|(scheme, _)| {
        let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '.' | '+' | '-');
        scheme.starts_with(char::is_alphabetic) && scheme.chars().all(is_allowed)
    })
}

/// The path that `reference` leads to from `base`. Only a relative reference has its dots removed,
/// and a `..` that has nothing to cancel stays.
pub fn resolve(base: &str, reference: &str) -> String {
    // Two slashes are an empty host and an empty path.
    if reference.is_empty() || reference == "//" {
        return base.to_owned();
    }
    if reference.starts_with('/') {
        return reference.to_owned();
    }
    let folder = &base[..base.rfind('/').map_or(0, |slash| slash + 1)];
    let joined = [folder, reference].concat();
    let mut kept: Vec<&str> = Vec::new();
    let mut ends_in_dots = false;
    for segment in joined.split('/') {
        let cancels = segment == ".." && kept.len() > 1 && kept.last() != Some(&"..");
        ends_in_dots = cancels || segment == "." && !kept.is_empty();
        if cancels {
            kept.pop();
        } else if !ends_in_dots {
            kept.push(segment);
        }
    }
    if ends_in_dots {
        kept.push("");
    }
    let path = kept.join("/");
    match path.strip_prefix("./") {
        Some(rest) if !rest.is_empty() => rest.to_owned(),
        _ => path,
    }
}

pub use system::url_path;

#[cfg(unix)]
mod system {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::path::{Path, PathBuf};

    use crate::file_names::{decode, encode};

    /// An absolute path as a URL has it, before escaping: in UTF-8, unless it is no text.
    pub fn url_path(path: &Path) -> Vec<u8> {
        let text = decode(path);
        if encode(&text) == path.as_os_str() {
            return text.into_owned().into_bytes();
        }
        path.as_os_str().as_bytes().to_vec()
    }

    pub fn file_path(host: Option<&str>, path: &[u8]) -> Option<PathBuf> {
        let path = str::from_utf8(path).map_or(OsStr::from_bytes(path).into(), encode);
        host.is_none().then(|| path.into_owned().into())
    }
}

#[cfg(windows)]
mod system {
    use std::path::{Path, PathBuf};

    /// An absolute path as a URL has it, before escaping.
    pub fn url_path(path: &Path) -> Vec<u8> {
        let path = path.to_string_lossy().replace('\\', "/");
        let path = path.replacen("//?/UNC/", "//", 1).replacen("//?/", "", 1);
        let slashes = if path.starts_with("//") { "//" } else { "/" };
        [slashes, &path].concat().into_bytes()
    }

    pub fn file_path(host: Option<&str>, path: &[u8]) -> Option<PathBuf> {
        let path = String::from_utf8_lossy(path);
        let bare = path.trim_start_matches('/');
        let path = match host {
            Some(host) => format!("//{host}/{bare}"),
            None if bare.get(1..2) == Some(":") => bare.to_owned(),
            None if path.starts_with("//") => format!("//{bare}"),
            None => path.to_string(),
        };
        Some(path.replace('/', "\\").into())
    }
}
