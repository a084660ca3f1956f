//! The files in one element, whatever its kind.

use std::borrow::Cow;

use walkdir::WalkDir;

use crate::Hit;
use crate::archive::{Catalog, Name};
use crate::classpath::element::{Element, Kind};
use crate::directory::Directory;

pub struct File<'a> {
    folder: Cow<'a, [u8]>,
    leaf: Cow<'a, [u8]>,
    pub record: u32,
}

impl File<'_> {
    pub fn name(&self) -> Name<'_> {
        Name {
            folder: &self.folder,
            leaf: &self.leaf,
        }
    }
}

/// The files whose names start with `prefix`. Of two with one name, the later one wins.
pub fn under<'a>(element: &'a Element, prefix: &str) -> Vec<File<'a>> {
    select(element, prefix, |name| {
        prefix.is_empty() || name.starts_with(prefix.as_bytes())
    })
}

/// The files whose names `is_wanted` accepts, in the same order as [`under`].
pub fn matching(element: &Element, is_wanted: impl FnMut(Name<'_>) -> bool) -> Vec<File<'_>> {
    select(element, "", is_wanted)
}

/// `prefix` only spares the walk through folders of a directory that hold nothing wanted.
fn select<'a>(
    element: &'a Element,
    prefix: &str,
    mut is_wanted: impl FnMut(Name<'_>) -> bool,
) -> Vec<File<'a>> {
    // An application's root holds its other parts, which are elements of their own.
    let mut is_kept = |name: Name<'_>| {
        !(element.is_application_part() && is_in_application_part(name)) && is_wanted(name)
    };
    match &element.kind {
        Kind::Jar(jar) => in_catalog(&jar.archive.catalog, b"", is_kept),
        Kind::Folder {
            jar,
            prefix: folder,
        } => {
            let catalog = &jar.archive.catalog;
            let mut files = in_catalog(catalog, folder.as_bytes(), is_kept);
            files.retain(|file| !catalog.is_base_name(file.record));
            files
        }
        Kind::Directory(directory) => {
            let mut files = in_directory(directory, prefix);
            files.retain(|file| is_kept(file.name()));
            files
        }
        Kind::Foreign => Vec::new(),
    }
}

fn is_in_application_part(name: Name<'_>) -> bool {
    name.folder.starts_with(b"BOOT-INF/") || name.folder.starts_with(b"WEB-INF/")
}

/// An empty `root` is not compared: `memcmp` on its dangling address took a quarter of `conflicts`.
fn in_catalog<'a>(
    catalog: &'a Catalog,
    root: &[u8],
    mut is_kept: impl FnMut(Name<'_>) -> bool,
) -> Vec<File<'a>> {
    let file = |record| {
        let Name { folder, leaf } = catalog.name(record);
        let folder = if root.is_empty() {
            folder
        } else {
            folder.strip_prefix(root)?
        };
        let is_listed = !leaf.is_empty() && is_kept(Name { folder, leaf });
        is_listed.then(|| File {
            folder: folder.into(),
            leaf: leaf.into(),
            record,
        })
    };
    (0..catalog.len()).filter_map(file).collect()
}

fn in_directory(directory: &Directory, prefix: &str) -> Vec<File<'static>> {
    let name_of = |entry: &walkdir::DirEntry| {
        let relative = entry
            .path()
            .strip_prefix(&directory.root)
            .unwrap_or(entry.path());
        relative
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
    };
    let may_match = |entry: &walkdir::DirEntry| {
        let name = name_of(entry);
        name.starts_with(prefix) || entry.file_type().is_dir() && prefix.starts_with(&name)
    };
    // What cannot be read, such as a dangling link, cannot be loaded either.
    let entries = WalkDir::new(&directory.root)
        .follow_links(true)
        .into_iter()
        .filter_entry(may_match)
        .flatten();
    let files = entries
        .filter(|entry| entry.depth() > 0 && entry.file_type().is_file())
        .map(|entry| {
            let name = name_of(&entry);
            let Name { folder, leaf } = Name::of(name.as_bytes());
            File {
                folder: folder.to_vec().into(),
                leaf: leaf.to_vec().into(),
                record: Hit::NO_RECORD,
            }
        });
    files.collect()
}
