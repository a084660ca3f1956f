//! Paths as the JVM sees them: in the locale's encoding, and relative to `user.dir`.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use once_cell::sync::OnceCell;

static ENCODING: OnceCell<&'static Encoding> = OnceCell::new();
static WORKING_DIRECTORY: OnceCell<PathBuf> = OnceCell::new();

/// Takes the JVM's settings, which never change while it runs.
pub fn configure(encoding: &str, working_directory: &str) {
    // An ASCII locale says nothing of other characters, and the web reads its label as Latin-1.
    let is_ascii = encoding.contains("ASCII") || encoding.starts_with("ANSI_X3.4");
    let label = encoding.trim_end_matches("-LINUX").as_bytes();
    if let Some(encoding) = Encoding::for_label(label).filter(|_| !is_ascii) {
        let _ = ENCODING.set(encoding);
    }
    let _ = WORKING_DIRECTORY.set(encode(working_directory).into_owned().into());
}

pub fn absolute(path: &Path) -> PathBuf {
    let base = WORKING_DIRECTORY.get().map_or(Path::new("."), |base| base);
    let path = base.join(path);
    std::path::absolute(&path).unwrap_or(path)
}

#[cfg(unix)]
pub fn encode(text: &str) -> Cow<'_, OsStr> {
    use std::ffi::OsString;
    use std::os::unix::ffi::OsStringExt;

    match ENCODING.get().map(|encoding| encoding.encode(text)) {
        Some((Cow::Owned(bytes), _, false)) => OsString::from_vec(bytes).into(),
        _ => OsStr::new(text).into(),
    }
}

#[cfg(not(unix))]
pub fn encode(text: &str) -> Cow<'_, OsStr> {
    OsStr::new(text).into()
}

pub fn decode(name: &(impl AsRef<OsStr> + ?Sized)) -> Cow<'_, str> {
    let name = name.as_ref();
    match ENCODING.get().filter(|_| cfg!(unix)) {
        Some(encoding) => {
            let bytes = name.as_encoded_bytes();
            encoding.decode_without_bom_handling(bytes).0
        }
        None => name.to_string_lossy(),
    }
}
