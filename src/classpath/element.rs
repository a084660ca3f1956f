//! One opened place on the class path.

use std::sync::Arc;

use crate::address::Address;
use crate::archive::Archive;
use crate::directory::Directory;
use crate::jar::{Container, Jar};
use crate::{Error, ErrorKind, Hit, Result, url};

/// A place that has been named but perhaps not opened yet.
pub struct Request {
    pub address: Address,
    /// Which of the URLs that the caller added this is; `None` if a manifest named it.
    pub given: Option<u32>,
    pub is_application_part: bool,
}

pub enum Kind {
    /// Found through the merged index.
    Jar(Arc<Jar>),
    /// A folder in a jar. Asked in turn, because its names may hold dots and lead out of it.
    Folder {
        container: Arc<Container>,
        prefix: String,
    },
    /// Asked in turn, because it may change.
    Directory(Directory),
    /// Only the JDK can tell what it holds, so every name is a hit that the caller must confirm.
    Foreign,
}

pub struct Element {
    pub request: Arc<Request>,
    pub kind: Kind,
}

impl Element {
    /// The jar that the element's records belong to.
    pub fn jar(&self) -> Option<&Jar> {
        match &self.kind {
            Kind::Jar(jar) => Some(jar),
            Kind::Folder { container, .. } => Some(&container.jar),
            Kind::Directory(_) | Kind::Foreign => None,
        }
    }

    /// The archive that the element's records belong to.
    pub fn archive(&self) -> Result<&Archive> {
        let elsewhere = || Error::new(ErrorKind::Io, "not a local jar").at(self.label());
        self.jar().map(|jar| &jar.archive).ok_or_else(elsewhere)
    }

    /// The jar whose manifest describes the element's packages. The JDK gives a folder in a jar none;
    /// Boot gives an application's classes the application's.
    pub fn jar_with_manifest(&self) -> Option<&Jar> {
        let applies = matches!(self.kind, Kind::Jar(_)) || self.request.is_application_part;
        self.jar().filter(|jar| applies && jar.has_manifest())
    }

    /// Asks an element that is not in the merged index for the record of `name`.
    pub fn probe(&self, name: &str) -> Option<u32> {
        match &self.kind {
            Kind::Jar(_) => None,
            Kind::Folder { container, prefix } => container.entry(&entry_name(prefix, name)),
            Kind::Directory(directory) => directory.contains(name).then_some(Hit::NO_RECORD),
            Kind::Foreign => Some(Hit::NO_RECORD),
        }
    }

    /// The entry that the URL of a hit spells out, unless that is the name that was asked for.
    pub fn name_in_url(
        &self,
        record: u32,
        asked: impl FnOnce() -> Option<String>,
    ) -> Option<String> {
        match &self.kind {
            Kind::Jar(jar) if jar.is_multi_release => {
                let catalog = &jar.archive.catalog;
                let may_differ =
                    catalog.is_base_name(record) || catalog.name(record).leaf.is_empty();
                may_differ.then(|| catalog.real_name(record))
            }
            Kind::Folder { prefix, .. } => Some(entry_name(prefix, &asked()?)),
            _ => None,
        }
    }

    /// How reports name the element.
    pub fn label(&self) -> String {
        match &self.kind {
            Kind::Jar(jar) => jar.archive.label().to_owned(),
            Kind::Folder { container, prefix } => {
                format!(
                    "{}!/{}",
                    container.jar.archive.label(),
                    prefix.trim_end_matches('/')
                )
            }
            Kind::Directory(directory) => directory.path.display().to_string(),
            Kind::Foreign => self.request.address.to_string(),
        }
    }
}

/// The entry that `name` leads to from a folder, as in a relative `jar:` URL.
fn entry_name(prefix: &str, name: &str) -> String {
    if !name.starts_with(['/', '.']) && !name.contains("/.") {
        return [prefix, name].concat();
    }
    let path = match name.strip_prefix('/') {
        Some(from_root) => url::resolve("/", &format!("./{from_root}")),
        None => url::resolve(&format!("/{prefix}"), name),
    };
    path[1..].trim_start_matches("../").to_owned()
}
