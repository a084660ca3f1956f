//! A class path as it is written after `java -cp`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::application::jars_in;
use crate::directory::canonical;

/// What stands between the elements.
pub const SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// The jars that `folder/*` stands for, in the file system's order as with `java`. Any other path,
/// and a file that is really called `*`, stands for itself.
fn expand(path: &Path) -> Result<Vec<PathBuf>> {
    let is_wildcard = path.file_name() == Some(OsStr::new("*")) && !path.exists();
    let Some(folder) = path.parent().filter(|_| is_wildcard) else {
        return Ok(vec![path.to_owned()]);
    };
    let names = jars_in(if folder == Path::new("") {
        Path::new(".")
    } else {
        folder
    })?;
    // `java` keeps a slash, where `join` would put Windows' own separator.
    let mut folder = folder.to_owned();
    if folder.parent().is_some() && path.as_os_str().as_encoded_bytes().ends_with(b"/*") {
        folder.as_mut_os_string().push("/");
    }
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// The elements of a class path, with its wildcards expanded. One that stands for no jar stays.
pub fn expand_all(class_path: &OsStr) -> Vec<PathBuf> {
    let expanded = std::env::split_paths(class_path).flat_map(|path| {
        expand(&path)
            .ok()
            .filter(|jars| !jars.is_empty())
            .unwrap_or_else(|| vec![path])
    });
    expanded.collect()
}

/// The paths that `java` searches for a class path: absolute and with their links resolved, so that
/// a `Class-Path` is read from where its jar really is. An empty element is the working directory.
pub fn canonical_paths(class_path: &OsStr) -> Vec<PathBuf> {
    let resolved = |path: &PathBuf| canonical(path);
    expand_all(class_path).iter().map(resolved).collect()
}

/// Whether a class path names nothing, as when the variables that it was made of were not set.
pub fn is_empty(class_path: &OsStr) -> bool {
    std::env::split_paths(class_path).all(|path| path.as_os_str().is_empty())
}

/// The jars that `folder/*` stands for, sorted by name so that which copy of a class wins is the same
/// on every machine. Any other path stands for itself.
pub fn expand_sorted(path: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = expand(path)?;
    paths.sort_unstable();
    Ok(paths)
}
