//! Turns an address into an element.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::element::{Kind, Request, Role};
use crate::address::Address;
use crate::directory::Directory;
use crate::jar::Jar;
use crate::sync::lock;
use crate::url::{self, FileUrl};
use crate::{Error, ErrorKind, Result, store};

pub struct Opener {
    pub release: u16,
    /// Jars that hold several elements. Each is kept, so all its parts are of one version.
    containers: Mutex<HashMap<PathBuf, Arc<Jar>>>,
}

impl Opener {
    pub fn new(release: u16) -> Self {
        let containers = Mutex::default();
        Self {
            release,
            containers,
        }
    }

    pub fn open(&self, request: &Request) -> Result<Kind> {
        let Some(url) = request.address.file() else {
            return Ok(Kind::Foreign);
        };
        let path = local_path(url)?;
        Ok(match &request.address {
            Address::File(_) if url.is_directory() => Kind::Directory(Directory::new(&path, url)),
            Address::InJar { folder, .. } if !folder.is_empty() => Kind::Folder {
                jar: self.container(&path)?,
                prefix: url::unescape(folder),
            },
            Address::Nested { entry, .. } => nested(self.container(&path)?, url::unescape(entry))?,
            _ => Kind::Jar(match &request.origin {
                Some(origin) => {
                    let unpacked = store::open(&path, self.release);
                    let unpacked = unpacked.map_err(|error| error.at(origin))?;
                    Arc::new(unpacked.known_as(&path, origin.clone()))
                }
                None if request.role == Role::Plain => store::open(&path, self.release)?,
                None => self.container(&path)?,
            }),
        })
    }

    fn container(&self, path: &Path) -> Result<Arc<Jar>> {
        if let Some(jar) = lock(&self.containers).get(path) {
            return Ok(Arc::clone(jar));
        }
        Ok(self.keep(store::open(path, self.release)?))
    }

    /// Makes `jar` the version that its parts are read from, unless there is one.
    pub fn keep(&self, jar: Arc<Jar>) -> Arc<Jar> {
        let mut containers = lock(&self.containers);
        Arc::clone(containers.entry(jar.path.clone()).or_insert(jar))
    }

    pub fn close(&self) {
        lock(&self.containers).clear();
    }
}

fn nested(jar: Arc<Jar>, entry: String) -> Result<Kind> {
    let is_file = |&record: &u32| !jar.archive.catalog.name(record).leaf.is_empty();
    match jar.entry(&entry)? {
        Some(record) if is_file(&record) => Ok(Kind::Jar(store::open_nested(&jar, record)?)),
        None if !entry.ends_with('/') => Err(Error::new(ErrorKind::Missing, "no such entry")
            .at(format!("{}!/{entry}", jar.archive.label()))),
        _ => {
            let prefix = format!("{}/", entry.trim_end_matches('/'));
            Ok(Kind::Folder { jar, prefix })
        }
    }
}

fn local_path(url: &FileUrl) -> Result<PathBuf> {
    let elsewhere = || Error::new(ErrorKind::Missing, "the file is on another host").at(url);
    url.to_path().ok_or_else(elsewhere)
}
