//! The layouts that plugins are shipped in.

use std::fs;
use std::path::{Path, PathBuf};

use crate::application::jars_in;
use crate::jar::{Jar, is_jar_name};
use crate::{Error, ErrorKind, Result};

const CLASSES: &str = "classes";
const LIBRARIES: &str = "lib";
const MACOS_ATTRIBUTES: &str = "__MACOSX";

/// Whether an archive is to be unpacked, and not searched as it is.
pub fn is_bundle(jar: &Jar) -> bool {
    let catalog = &jar.archive.catalog;
    let names = || (0..catalog.len()).map(|record| catalog.name(record).to_string());
    let is_in_classes = |name: &String| {
        let mut folders = name.split(['/', '\\']).filter(|part| *part != ".").take(2);
        folders.any(|folder| folder == CLASSES)
    };
    // A class anywhere else shows that `classes` is only the name of a package.
    let is_stray = |name: String| {
        name.ends_with(".class") && !is_in_classes(&name) && !name.starts_with(MACOS_ATTRIBUTES)
    };
    !is_jar_name(jar.path.as_os_str().as_encoded_bytes())
        && (names().any(|name| is_jar_name(name.as_bytes()))
            || (names().any(|name| is_in_classes(&name)) && !names().any(is_stray)))
}

/// A folder's `classes/`, its own jars, and those in its `lib/`; or, if it has none of them, those of
/// the one folder in it.
pub fn parts(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut parts = parts_at(folder)?;
    if parts.is_empty() {
        let entries = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
        let folders = Vec::from_iter(entries.filter(|path| path.is_dir() && !is_litter(path)));
        if let [only] = &folders[..] {
            parts = parts_at(only)?;
        }
    }
    if parts.is_empty() {
        let reason = "no plugin: it has no jars, and no classes/ or lib/ with jars";
        return Err(Error::new(ErrorKind::Io, reason));
    }
    Ok(parts)
}

fn parts_at(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut parts = Vec::from_iter(Some(folder.join(CLASSES)).filter(|path| path.is_dir()));
    for folder in [folder.to_owned(), folder.join(LIBRARIES)] {
        if folder.is_dir() {
            let mut jars = Vec::from_iter(jars_in(&folder)?.iter().map(|name| folder.join(name)));
            jars.retain(|jar| !is_litter(jar));
            jars.sort_unstable();
            parts.extend(jars);
        }
    }
    Ok(parts)
}

/// What macOS and other tools leave beside people's files.
fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name == MACOS_ATTRIBUTES.as_bytes()
}
