//! Native methods that make, fill and end a class path.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use jni::Env;
use once_cell::sync::OnceCell;

use super::guard::Answer;
use super::handle::Handle;
use super::records::Records;
use crate::warm_start::{Profile, WarmStart};
use crate::{ClassPath, Error, Result, file_names, syntax};

/// Behind Java's `Search`.
pub struct Search {
    pub class_path: Arc<ClassPath>,
    pub warm_start: OnceCell<WarmStart>,
    pub hits: Records,
}

impl Search {
    fn close(&self) {
        if let Some(warm_start) = self.warm_start.get() {
            let profile = &warm_start.profile;
            if let Some(Err(error)) = profile.has_owner().then(|| profile.save()) {
                log::warn!("The profile was not saved: {error}");
            }
            warm_start.stop();
        }
        self.class_path.close();
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.close();
    }
}

/// The profile of all the loaders that the engine serves in place. It is saved at exit.
static SHARED_PROFILE: OnceCell<Arc<Profile>> = OnceCell::new();

pub fn create(_: &mut Env<'_>, release: u32) -> Answer<Handle<Search>> {
    Ok(Handle::new(Search {
        class_path: Arc::new(ClassPath::new(release as u16)),
        warm_start: OnceCell::new(),
        hits: Records::default(),
    }))
}

pub fn close(_: &mut Env<'_>, search: Handle<Search>) -> Answer<()> {
    if let Ok(search) = search.get() {
        search.close();
    }
    Ok(())
}

pub fn add_url(
    _: &mut Env<'_>,
    search: Handle<Search>,
    protocol: String,
    host: String,
    file: String,
) -> Answer<()> {
    if let Ok(search) = search.get() {
        search.class_path.add_url(&protocol, &host, &file);
    }
    Ok(())
}

pub fn add_path(_: &mut Env<'_>, search: Handle<Search>, path: PathBuf) -> Answer<Vec<String>> {
    let class_path = &search.get()?.class_path;
    let paths = syntax::expand_sorted(&path)?;
    let urls = paths.iter().map(|path| class_path.add_path(path));
    Ok(urls.collect::<Result<_>>()?)
}

pub fn add_class_path(
    _: &mut Env<'_>,
    search: Handle<Search>,
    text: PathBuf,
) -> Answer<Vec<String>> {
    Ok(search.get()?.class_path.add_as_java_does(text.as_os_str()))
}

pub fn add_application(
    _: &mut Env<'_>,
    search: Handle<Search>,
    path: PathBuf,
    temporary: PathBuf,
) -> Answer<Vec<String>> {
    let class_path = &search.get()?.class_path;
    Ok(class_path.add_unpacked_application(&path, &temporary)?)
}

pub fn add_plugin(
    _: &mut Env<'_>,
    search: Handle<Search>,
    path: PathBuf,
    temporary: PathBuf,
) -> Answer<Vec<String>> {
    Ok(search.get()?.class_path.add_plugin(&path, &temporary)?)
}

pub fn require(_: &mut Env<'_>, search: Handle<Search>, from: u32, to: u32) -> Answer<()> {
    Ok(search.get()?.class_path.require(from..to)?)
}

pub fn use_profile(
    _: &mut Env<'_>,
    search: Handle<Search>,
    file: PathBuf,
    is_shared: bool,
) -> Answer<()> {
    let (search, file) = (search.get()?, file_names::absolute(&file));
    let shared = match is_shared {
        true => Some(SHARED_PROFILE.get_or_init(|| Profile::new(&file, None))),
        false => SHARED_PROFILE.get().filter(|shared| shared.path() == file),
    };
    let own = || Profile::new(&file, Some(&search.class_path));
    let profile = shared.map_or_else(own, Arc::clone);
    let _ = search.warm_start.set(WarmStart::new(profile));
    Ok(())
}

/// Copies a folder's files to a private one, which goes with the class path.
pub fn copy_files(
    _: &mut Env<'_>,
    search: Handle<Search>,
    folder: PathBuf,
    temporary: PathBuf,
) -> Answer<PathBuf> {
    let scratch = search.get()?.class_path.scratch(&temporary)?;
    let copy = || -> std::io::Result<()> {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            if entry.path().is_file() {
                fs::copy(entry.path(), scratch.path().join(entry.file_name()))?;
            }
        }
        Ok(())
    };
    copy().map_err(|error| Error::from(error).at(file_names::decode(&folder)))?;
    Ok(scratch.path().to_owned())
}

pub fn expand_wildcards(_: &mut Env<'_>, class_path: PathBuf) -> Answer<String> {
    let paths = syntax::expand_all(class_path.as_os_str());
    let paths = Vec::from_iter(paths.iter().map(file_names::decode));
    Ok(paths.join(syntax::SEPARATOR))
}
