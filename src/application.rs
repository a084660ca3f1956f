//! The layout of a Spring Boot application, packed or exploded.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use crate::directory::read_file;
use crate::jar::{Jar, is_jar_name};
use crate::manifest::MainSection;
use crate::url::FileUrl;
use crate::{ErrorKind, Result, file_names, limits};

pub const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// The parts of a packed application. Its root counts too, between the two, because Boot's packer
/// leaves most of an application's `META-INF` there.
pub struct Application {
    /// A folder, which ends in a slash.
    pub classes: String,
    /// Names and records, in search order.
    pub libraries: Vec<(String, u32)>,
}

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
fn sort_by_index<T>(libraries: &mut [(String, T)], index: &[u8]) {
    let index = String::from_utf8_lossy(index);
    let mut places = HashMap::new();
    for (place, line) in index.split(['\r', '\n']).enumerate() {
        let name = line
            .trim_start_matches(['\u{feff}', '-', ' '])
            .trim_end()
            .trim_matches('"');
        places.entry(name).or_insert(place);
    }
    libraries
        .sort_by_cached_key(|(name, _)| places.get(name.as_str()).copied().unwrap_or(usize::MAX));
}

/// `None` for a jar that is no application.
pub fn packed(jar: &Jar) -> Result<Option<Application>> {
    let catalog = &jar.archive.catalog;
    let is_in = |record, folder: &str| catalog.name(record).folder.starts_with(folder.as_bytes());
    let has_folder = |folder: &str| (0..catalog.len()).any(|record| is_in(record, folder));
    let Some(layout) = Layout::of(&jar.manifest()?, has_folder) else {
        return Ok(None);
    };
    let is_library = |&record: &u32| {
        layout.libraries.iter().any(|folder| is_in(record, folder))
            && is_jar_name(catalog.name(record).leaf)
    };
    let libraries = (0..catalog.len()).filter(is_library);
    let mut libraries = Vec::from_iter(libraries.map(|it| (catalog.name(it).to_string(), it)));
    if let Some(index) = jar.entry(&layout.index)? {
        let index = jar.archive.read(index, limits::MANIFEST_SIZE)?;
        sort_by_index(&mut libraries, &index);
    }
    let classes = layout.classes;
    Ok(Some(Application { classes, libraries }))
}

/// The class path of an exploded application, in the same order as that of a packed one.
pub fn exploded(root: &Path) -> Result<Option<Vec<FileUrl>>> {
    let manifest = read_if_present(&root.join(MANIFEST))?;
    let Some(layout) = Layout::of(&manifest, |folder| root.join(folder).is_dir()) else {
        return Ok(None);
    };
    let mut libraries = Vec::new();
    for folder in &layout.libraries {
        let path = root.join(folder);
        if path.is_dir() {
            let named = |name| {
                (
                    format!("{folder}{}", file_names::decode(&name)),
                    path.join(name),
                )
            };
            libraries.extend(jars_in(&path)?.into_iter().map(named));
        }
    }
    libraries.sort_unstable();
    sort_by_index(&mut libraries, &read_if_present(&root.join(&layout.index))?);
    let folders = [&root.join(&layout.classes), root].map(|path| FileUrl::of(path, true));
    let jars = libraries.iter().map(|(_, path)| FileUrl::of(path, false));
    Ok(Some(folders.into_iter().chain(jars).collect()))
}

/// The names of the jars in a folder, in the file system's order.
pub fn jars_in(folder: &Path) -> Result<Vec<OsString>> {
    let list = || -> std::io::Result<Vec<OsString>> {
        let entries = fs::read_dir(file_names::absolute(folder))?;
        let mut names = entries
            .map(|entry| Ok(entry?.file_name()))
            .collect::<std::io::Result<Vec<_>>>()?;
        names.retain(|name| is_jar_name(name.as_encoded_bytes()));
        Ok(names)
    };
    list().map_err(|error| crate::Error::from(error).at(file_names::decode(folder)))
}

fn read_if_present(path: &Path) -> Result<Vec<u8>> {
    match read_file(path, limits::MANIFEST_SIZE) {
        Err(error) if error.kind() == ErrorKind::Missing => Ok(Vec::new()),
        result => result,
    }
}
