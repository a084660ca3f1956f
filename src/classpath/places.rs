//! The ways to add to a class path.

use std::convert::Infallible;
use std::ffi::OsStr;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::element::Role;
use super::{ClassPath, syntax};
use crate::address::Address;
use crate::application::Application;
use crate::jar::Jar;
use crate::scratch::Scratch;
use crate::url::{self, FileUrl};
use crate::{Error, Result, application, file_names, parallel, plugin, store, unpack};

/// What a path that may be an application turns out to be.
enum Parts {
    Files(Vec<FileUrl>, Role),
    Packed(Arc<Jar>, FileUrl, Application),
}

impl ClassPath {
    /// Appends a `java.net.URL`, given its parts. Nothing is opened yet. The protocol is `boot` for
    /// a `jar:` URL that Spring Boot opens, and for a foreign URL `file` is all its text.
    pub fn add_url(&self, protocol: &str, host: &str, file: &str) {
        let (address, role) = match protocol {
            "file" => (Some(Address::File(FileUrl::new(host, file))), Role::Plain),
            "jar" => (Address::of_jar_url(file), Role::Plain),
            "boot" => (Address::of_boot_url(file), Role::Boot),
            _ => (None, Role::Plain),
        };
        let address = address.unwrap_or_else(|| Address::Foreign(file.to_owned()));
        self.append(address, role, None);
    }

    /// Appends a directory or a jar, as the file system tells, and returns its URL.
    pub fn add_path(&self, path: &Path) -> Result<String> {
        Ok(self.add_file(existing(path)?.1, Role::Plain, None))
    }

    /// Appends a class path in Java's syntax, whether or not its files exist, and returns their URLs.
    pub(crate) fn add_as_java_does(&self, text: &OsStr) -> Vec<String> {
        let add = |path: &PathBuf| {
            let mut text = String::from_utf8_lossy(&url::url_path(path)).into_owned();
            if path.is_dir() && !text.ends_with('/') {
                text.push('/');
            }
            let url = FileUrl::new("", &url::escape_as_loaders_do(&text));
            self.add_file(url, Role::Plain, None)
        };
        syntax::canonical_paths(text).iter().map(add).collect()
    }

    fn add_file(&self, url: FileUrl, role: Role, origin: Option<String>) -> String {
        let text = url.to_string();
        self.append(Address::File(url), role, origin);
        text
    }

    /// Appends the parts of a Spring Boot application, packed or exploded, to be read in place. Any
    /// other jar or directory is appended as it is.
    pub fn add_application(&self, path: &Path) -> Result<()> {
        self.parts_of(path).map(|parts| self.add_in_place(parts))
    }

    /// Does so for each path, looking into them on all cores, and says how each went.
    pub fn add_applications(&self, paths: &[PathBuf]) -> Vec<Result<()>> {
        let mut outcomes = Vec::new();
        let look = |path: &PathBuf| self.parts_of(path);
        let ControlFlow::Continue(()) = parallel::in_order(paths, usize::MAX, look, |_, parts| {
            outcomes.push(parts.map(|parts| self.add_in_place(parts)));
            ControlFlow::<Infallible>::Continue(())
        });
        outcomes
    }

    fn add_in_place(&self, parts: Parts) {
        match parts {
            Parts::Files(urls, role) => drop(self.add_files(urls, role)),
            Parts::Packed(_, url, parts) => {
                let classes = Address::folder(&url, &parts.classes);
                let libraries = parts.libraries.iter();
                let libraries = libraries.map(|(name, _)| Address::nested(&url, name));
                let root = Address::File(url.clone());
                for address in [classes, root].into_iter().chain(libraries) {
                    self.append(address, Role::ApplicationPart, None);
                }
            }
        }
    }

    /// Like [`add_application`](Self::add_application), but every part is an ordinary file, in a
    /// private folder below `temporary`. Returns their URLs.
    pub fn add_unpacked_application(&self, path: &Path, temporary: &Path) -> Result<Vec<String>> {
        let (jar, url, parts) = match self.parts_of(path)? {
            Parts::Files(urls, role) => return Ok(self.add_files(urls, role)),
            Parts::Packed(jar, url, parts) => (jar, url, parts),
        };
        let scratch = self.scratch(temporary)?;
        let mut files = unpack::application(&jar, &parts, scratch.path())?.into_iter();
        let add = |(file, entry): (PathBuf, &str)| {
            let origin = format!("{}!/{}", jar.archive.label(), entry.trim_end_matches('/'));
            let url = FileUrl::of(&file, false);
            self.add_file(url, Role::ApplicationPart, Some(origin))
        };
        let mut urls = Vec::from_iter(files.next().map(add));
        urls.push(self.add_file(url, Role::ApplicationPart, None));
        urls.extend(files.map(add));
        Ok(urls)
    }

    fn add_files(&self, urls: Vec<FileUrl>, role: Role) -> Vec<String> {
        let add = |url| self.add_file(url, role, None);
        urls.into_iter().map(add).collect()
    }

    fn parts_of(&self, path: &Path) -> Result<Parts> {
        let (path, url) = existing(path)?;
        if url.is_directory() {
            if let Some(parts) = application::exploded(&path)? {
                return Ok(Parts::Files(parts, Role::ApplicationPart));
            }
        } else {
            let jar = self.opener.keep(store::open(&path, self.release())?);
            if let Some(parts) = application::packed(&jar)? {
                return Ok(Parts::Packed(jar, url, parts));
            }
        }
        Ok(Parts::Files(vec![url], Role::Plain))
    }

    /// Appends a plugin as people ship one, and returns its URLs. A zip is unpacked to a private
    /// folder below `temporary`.
    pub fn add_plugin(&self, path: &Path, temporary: &Path) -> Result<Vec<String>> {
        let (mut folder, url) = existing(path)?;
        let mut zip = None;
        if !url.is_directory() {
            let jar = store::open(&folder, self.release())?;
            if !plugin::is_bundle(&jar) {
                return Ok(vec![self.add_file(url, Role::Plain, None)]);
            }
            folder = self.scratch(temporary)?.path().to_owned();
            unpack::all(&jar, &folder)?;
            zip = Some(jar.archive.label().to_string());
        }
        let add = |part: &PathBuf| {
            let entry = file_names::decode(part.strip_prefix(&folder).unwrap_or(part));
            let origin = zip
                .as_ref()
                .map(|zip| format!("{zip}!/{}", entry.replace('\\', "/")));
            Ok(self.add_file(existing(part)?.1, Role::Plain, origin))
        };
        let parts = plugin::parts(&folder).map_err(|error| error.at(&url))?;
        parts.iter().map(add).collect()
    }

    /// A private folder below `temporary`, which goes with this class path.
    pub(crate) fn scratch(&self, temporary: &Path) -> Result<Arc<Scratch>> {
        let scratch = Scratch::create(temporary)?;
        self.with(|state| state.scratch.push(Arc::clone(&scratch)))?;
        Ok(scratch)
    }
}

/// The absolute path and the URL of a file, or of a directory that can be listed.
fn existing(path: &Path) -> Result<(PathBuf, FileUrl)> {
    let inspect = || {
        let path = file_names::absolute(path);
        let is_directory = fs::metadata(&path)?.is_dir();
        if is_directory {
            fs::read_dir(&path)?;
        }
        let url = FileUrl::of(&path, is_directory);
        Ok((path, url))
    };
    inspect().map_err(|error: Error| error.at(file_names::decode(path)))
}
