//! Turns an address into an element. Any thread may do so, ahead of the search.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::element::{Kind, Request};
use crate::address::{Address, NESTED_SEPARATOR};
use crate::application::is_jar_name;
use crate::archive::{Archive, Method, Region};
use crate::directory::Directory;
use crate::jar::{Container, Hashes, Jar};
use crate::url::{self, FileUrl};
use crate::{Error, ErrorKind, Result, limits};

pub struct Opener {
    release: u16,
    containers: Mutex<Containers>,
}

/// Jars that hold several elements. Each is opened once, so all its parts are of one version.
#[derive(Default)]
struct Containers {
    by_path: HashMap<PathBuf, Arc<Container>>,
    /// For each container that has needed it, the memory set aside for all its deflated jars.
    inflated: HashMap<PathBuf, u64>,
}

impl Opener {
    pub fn new(release: u16) -> Self {
        let containers = Mutex::default();
        Self {
            release,
            containers,
        }
    }

    pub fn open(&self, request: &Request) -> Result<(Kind, Hashes)> {
        let Some(url) = request.address.file() else {
            return Ok((Kind::Foreign, Hashes::new()));
        };
        let path = local_path(url)?;
        let (jar, hashes) = match &request.address {
            Address::File(_) if url.is_directory() => {
                return Ok((Kind::Directory(Directory::new(&path, url)), Hashes::new()));
            }
            Address::InJar { folder, .. } if !folder.is_empty() => {
                let (container, prefix) = (self.container(&path)?, url::unescape(folder));
                return Ok((Kind::Folder { container, prefix }, Hashes::new()));
            }
            Address::Nested { entry, .. } => self.open_nested(&path, entry)?,
            Address::File(_) if request.is_application_part && self.is_container(&path) => {
                let root = self.container(&path)?;
                return Ok((Kind::Jar(Arc::clone(&root.jar)), root.hashes.clone()));
            }
            _ => Jar::open_file(&path, self.release)?,
        };
        Ok((Kind::Jar(Arc::new(jar)), hashes))
    }

    fn is_container(&self, path: &Path) -> bool {
        self.lock().by_path.contains_key(path)
    }

    pub fn container(&self, path: &Path) -> Result<Arc<Container>> {
        let mut containers = self.lock();
        if let Some(container) = containers.by_path.get(path) {
            return Ok(Arc::clone(container));
        }
        let container = Arc::new(Container::open(path, self.release)?);
        containers
            .by_path
            .insert(path.to_owned(), Arc::clone(&container));
        Ok(container)
    }

    fn open_nested(&self, outer: &Path, escaped_entry: &str) -> Result<(Jar, Hashes)> {
        let entry = url::unescape(escaped_entry);
        let label = format!("{}!/{entry}", outer.display());
        let depth = escaped_entry.split(NESTED_SEPARATOR).count() as u64;
        limits::NESTING
            .check(depth)
            .map_err(|error| error.at(&label))?;
        let container = self.container(outer)?;
        let missing = || Error::new(ErrorKind::Missing, "no such entry").at(&label);
        let record = container.entry(&entry).ok_or_else(missing)?;
        let archive = &container.jar.archive;
        let region = if archive.catalog.entry(record).method == Method::Stored {
            archive.stored_region(record)?
        } else {
            self.reserve_memory(outer, archive)
                .map_err(|error| error.at(&label))?;
            Region::of_bytes(archive.read(record, limits::INFLATED_JARS)?)
        };
        Jar::open(label, &region, self.release)
    }

    /// Counts all of a container's deflated jars at once, so that too much is refused before any is
    /// inflated, and whichever thread comes first.
    fn reserve_memory(&self, path: &Path, outer: &Archive) -> Result<()> {
        let inflated = &mut self.lock().inflated;
        if inflated.contains_key(path) {
            return Ok(());
        }
        let catalog = &outer.catalog;
        let deflated = (0..catalog.len()).filter(|&record| {
            catalog.entry(record).method == Method::Deflated
                && is_jar_name(&String::from_utf8_lossy(catalog.name(record).leaf))
        });
        let size = |record: u32| catalog.entry(record).size;
        let needed = deflated.clone().map(size).fold(0, u64::saturating_add);
        let total = needed.saturating_add(inflated.values().sum());
        limits::INFLATED_JARS.check(total).map_err(|error| {
            let largest = deflated.rev().max_by_key(|&record| size(record));
            let largest = catalog.name(largest.unwrap_or_default());
            Error::new(error.kind(), format!("{error}; the largest is {largest}"))
        })?;
        inflated.insert(path.to_owned(), needed);
        Ok(())
    }

    /// Lets go of a container that turned out to hold no application.
    pub fn forget(&self, path: &Path) {
        self.lock().by_path.remove(path);
    }

    pub fn close(&self) {
        *self.lock() = Containers::default();
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, Containers> {
        self.containers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

fn local_path(url: &FileUrl) -> Result<PathBuf> {
    let elsewhere = || Error::new(ErrorKind::Missing, "the file is on another host").at(url);
    url.to_path().ok_or_else(elsewhere)
}
