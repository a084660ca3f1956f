//! One opened place on the class path.

use std::sync::Arc;

use crate::address::Address;
use crate::archive::Archive;
use crate::directory::Directory;
use crate::jar::Jar;
use crate::names::Query;
use crate::{Error, ErrorKind, Hit, Result, file_names, url};

/// A place that has been named but perhaps not opened yet.
pub struct Request {
    pub address: Address,
    /// Which of the URLs that the caller added this is; `None` if a manifest named it.
    pub given: Option<u32>,
    pub role: Role,
    /// How messages name it, if it was unpacked from somewhere.
    pub origin: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Its `Class-Path` is followed.
    Plain,
    /// An application's own list of libraries is complete, and its classes have its manifest.
    ApplicationPart,
    /// Such a part, under a URL that Spring Boot opens.
    Boot,
}

pub enum Kind {
    Jar(Arc<Jar>),
    /// A folder in a jar. Its names may hold dots and lead out of it.
    Folder {
        jar: Arc<Jar>,
        prefix: String,
    },
    Directory(Directory),
    /// Only the JDK can tell what it holds, so every name is a hit that the caller must confirm.
    Foreign,
}

pub struct Element {
    /// Its place in the search order.
    pub position: u32,
    pub request: Arc<Request>,
    pub kind: Kind,
}

impl Element {
    /// The jar that the element's records belong to.
    pub fn jar(&self) -> Option<&Arc<Jar>> {
        match &self.kind {
            Kind::Jar(jar) | Kind::Folder { jar, .. } => Some(jar),
            Kind::Directory(_) | Kind::Foreign => None,
        }
    }

    /// The archive that the element's records belong to.
    pub fn archive(&self) -> Result<&Archive> {
        let elsewhere = || Error::new(ErrorKind::Io, "not a local jar").at(self.label());
        self.jar().map(|jar| &jar.archive).ok_or_else(elsewhere)
    }

    pub fn is_application_part(&self) -> bool {
        self.request.role != Role::Plain
    }

    /// Whether the JDK must read its entries, to verify them. Boot verifies nothing that is nested.
    pub fn is_signed(&self) -> bool {
        self.request.role != Role::Boot && self.jar().is_some_and(|jar| jar.is_signed)
    }

    /// Whether a manifest describes the element's packages. The JDK gives a folder in a jar none;
    /// Boot gives an application's classes the application's.
    pub fn has_manifest(&self) -> bool {
        let applies = matches!(self.kind, Kind::Jar(_)) || self.is_application_part();
        applies && self.jar().is_some_and(|jar| jar.has_manifest())
    }

    /// False only if the element never has a name in the query's package. Touches no file.
    pub fn may_hold(&self, query: &Query<'_>) -> bool {
        match &self.kind {
            Kind::Jar(jar) => jar.may_hold(query),
            _ => true,
        }
    }

    /// The record that answers to a name.
    pub fn probe(&self, query: &Query<'_>) -> Result<Option<u32>> {
        Ok(match &self.kind {
            Kind::Jar(jar) => jar.find(query)?,
            Kind::Folder { jar, prefix } => jar.entry(&entry_name(prefix, query.name))?,
            Kind::Directory(directory) => directory.contains(query.name).then_some(Hit::NO_RECORD),
            Kind::Foreign => Some(Hit::NO_RECORD),
        })
    }

    /// How the URL of a hit spells its entry, unless that is just as it was asked for.
    pub fn name_in_url(&self, record: u32, asked: &str) -> Option<String> {
        let other = match &self.kind {
            _ if self.request.role == Role::Boot => None,
            Kind::Jar(jar) if jar.is_multi_release => {
                let catalog = &jar.archive.catalog;
                let may_differ =
                    catalog.is_base_name(record) || catalog.name(record).leaf.is_empty();
                may_differ.then(|| catalog.real_name(record))
            }
            Kind::Folder { prefix, .. } => Some(entry_name(prefix, asked)),
            // Without the dot, the start of "a:b.txt" would be taken for a scheme.
            Kind::Directory(_) if asked.contains(':') && !asked.starts_with('/') => {
                Some(format!("./{asked}"))
            }
            _ => None,
        };
        let spelled = url::escape_as_loaders_do(other.as_deref().unwrap_or(asked));
        (spelled != asked).then(|| spelled.into_owned())
    }

    /// How reports name the element.
    pub fn label(&self) -> String {
        match &self.kind {
            Kind::Jar(jar) => jar.archive.label().to_owned(),
            Kind::Folder { jar, prefix } => {
                format!("{}!/{}", jar.archive.label(), prefix.trim_end_matches('/'))
            }
            Kind::Directory(directory) => file_names::decode(&directory.path).into_owned(),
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
