//! The layout of a Spring Boot application, packed or exploded.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use crate::address::Address;
use crate::directory::read_file;
use crate::jar::{Container, Jar};
use crate::manifest::MainSection;
use crate::url::FileUrl;
use crate::{ErrorKind, Result, limits};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// Where an application keeps its parts. Each folder ends in a slash.
struct Layout {
    classes: String,
    libraries: Vec<String>,
    index: String,
}

impl Layout {
    /// `None` for a jar or directory that is no Boot application.
    fn of(manifest: &[u8], has_folder: impl Fn(&str) -> bool) -> Option<Self> {
        let headers = [
            "Spring-Boot-Classes",
            "Spring-Boot-Lib",
            "Spring-Boot-Classpath-Index",
        ];
        let [classes, library, index] = MainSection::read(manifest, headers).values;
        let is_war = has_folder("WEB-INF/classes/") || has_folder("WEB-INF/lib/");
        let is_jar = has_folder("BOOT-INF/classes/") || has_folder("BOOT-INF/lib/");
        if classes.is_none() && !is_jar && !is_war {
            return None;
        }
        let home = if is_war && !is_jar {
            "WEB-INF"
        } else {
            "BOOT-INF"
        };
        let folder = |given: Option<String>, usual: &str| match given {
            Some(given) => format!("{}/", given.trim().trim_matches('/')),
            None => format!("{home}/{usual}/"),
        };
        Some(Self {
            classes: folder(classes, "classes"),
            libraries: vec![folder(library, "lib"), folder(None, "lib-provided")],
            index: index.map_or(format!("{home}/classpath.idx"), |given| {
                given.trim().to_owned()
            }),
        })
    }
}

/// Puts the libraries that `index` lists first, in its order. Its lines are `- "BOOT-INF/lib/x.jar"`.
fn sort_by_index(libraries: &mut [String], index: &[u8]) {
    let index = String::from_utf8_lossy(index);
    let mut places = HashMap::new();
    for (place, line) in index.split(['\r', '\n']).enumerate() {
        let name = line
            .trim_start_matches(['\u{feff}', '-', ' '])
            .trim_end()
            .trim_matches('"');
        places.entry(name).or_insert(place);
    }
    libraries.sort_by_cached_key(|name| places.get(name.as_str()).copied().unwrap_or(usize::MAX));
}

pub fn is_jar_name(name: &str) -> bool {
    name.ends_with(".jar") || name.ends_with(".JAR")
}

/// The class path of a packed application: its classes, its root, then its libraries. The root
/// counts because Boot's packer leaves most of an application's `META-INF` there.
pub fn packed(container: &Container, url: &FileUrl) -> Result<Option<Vec<Address>>> {
    let archive = &container.jar.archive;
    let names = || (0..archive.catalog.len()).map(|record| archive.catalog.name(record));
    let has_folder = |folder: &str| names().any(|name| name.folder.starts_with(folder.as_bytes()));
    let Some(layout) = Layout::of(&container.jar.manifest()?, has_folder) else {
        return Ok(None);
    };
    let mut libraries: Vec<String> = names()
        .filter(|name| {
            layout
                .libraries
                .iter()
                .any(|folder| name.folder.starts_with(folder.as_bytes()))
        })
        .map(|name| name.to_string())
        .filter(|name| is_jar_name(name))
        .collect();
    if let Some(index) = container.entry(&layout.index) {
        sort_by_index(&mut libraries, &archive.read(index, limits::MANIFEST_SIZE)?);
    }
    let mut parts = vec![
        Address::folder(url, &layout.classes),
        Address::File(url.clone()),
    ];
    parts.extend(
        libraries
            .iter()
            .map(|name| Address::nested(url, name.as_bytes())),
    );
    Ok(Some(parts))
}

/// The class path of an exploded application, in the same order as that of a packed one.
pub fn exploded(root: &Path) -> Result<Option<Vec<Address>>> {
    let manifest = read_if_present(&root.join(MANIFEST))?;
    let Some(layout) = Layout::of(&manifest, |folder| root.join(folder).is_dir()) else {
        return Ok(None);
    };
    let mut libraries = Vec::new();
    for folder in layout
        .libraries
        .iter()
        .filter(|folder| root.join(folder).is_dir())
    {
        let names = jars_in(&root.join(folder))?;
        libraries.extend(names.iter().map(|name| format!("{folder}{name}")));
    }
    libraries.sort();
    sort_by_index(&mut libraries, &read_if_present(&root.join(&layout.index))?);
    let address = |path: &Path, is_directory| Address::File(FileUrl::of(path, is_directory));
    let mut parts = vec![
        address(&root.join(&layout.classes), true),
        address(root, true),
    ];
    parts.extend(
        libraries
            .iter()
            .map(|name| address(&root.join(name), false)),
    );
    Ok(Some(parts))
}

/// The names of the jars in a folder, in the file system's order.
pub fn jars_in(folder: &Path) -> Result<Vec<String>> {
    let list = || -> std::io::Result<Vec<String>> {
        let names = fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        names
            .filter(|name| name.as_deref().map_or(true, is_jar_name))
            .collect()
    };
    list().map_err(|error| crate::Error::from(error).at(folder.display()))
}

/// The manifest of a jar or a directory; empty if it has none.
pub fn manifest_of(path: &Path) -> Result<Vec<u8>> {
    if path.is_dir() {
        return read_if_present(&path.join(MANIFEST));
    }
    Jar::open_file(path, 0)?.0.manifest()
}

fn read_if_present(path: &Path) -> Result<Vec<u8>> {
    match read_file(path, limits::MANIFEST_SIZE) {
        Err(error) if error.kind() == ErrorKind::Missing => Ok(Vec::new()),
        result => result,
    }
}
