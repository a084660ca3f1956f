//! A profile on disk: UTF-8 text, with [`HEADER`] and then one binary class name on each line.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use foldhash::HashSet;

use crate::directory::{canonical, read_file};
use crate::exit::{self, AtExit};
use crate::scratch::is_older;
use crate::sync::lock;
use crate::{ClassPath, Error, ErrorKind, Result, class_file, file_names, limits, printable};

/// The number is the format's version.
const HEADER: &str = "ferroloader-profile 1";
/// No save takes this long, so an older staged file was left by a killed one.
const ABANDONED: Duration = Duration::from_secs(60);

pub struct Profile {
    path: PathBuf,
    /// The only class path that uses it, if one does. Names that it no longer has are dropped.
    owner: Option<Weak<ClassPath>>,
    /// This run's class files, each with a line break. `None` once saved.
    recorded: Mutex<Option<String>>,
    /// Held while the file is read or replaced, since Windows replaces no open file.
    file: Mutex<()>,
}

impl Profile {
    pub fn new(path: &Path, owner: Option<&Arc<ClassPath>>) -> Arc<Self> {
        exit::register(Self {
            path: file_names::absolute(path),
            owner: owner.map(Arc::downgrade),
            recorded: Mutex::new(Some(String::new())),
            file: Mutex::default(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_owner(&self) -> bool {
        self.owner.is_some()
    }

    /// What earlier runs have saved; nothing if that is unreadable.
    pub fn text(&self) -> String {
        let _file = lock(&self.file);
        read(&self.path).unwrap_or_default()
    }

    pub fn record(&self, class_file: &str) {
        if let Some(recorded) = lock(&self.recorded).as_mut()
            && (recorded.len() as u64) < limits::PROFILE_SIZE.most / 4
            && !class_file.contains(['\r', '\n'])
        {
            recorded.push_str(class_file.trim_end_matches(".class"));
            recorded.push('\n');
        }
    }

    /// Adds this run's classes to the file. Only the first call counts.
    pub fn save(&self) -> Result<()> {
        // Held throughout, so that the end of the process waits for a save that is under way.
        let mut recorded = lock(&self.recorded);
        let Some(recorded) = recorded.take().map(|files| files.replace('/', ".")) else {
            return Ok(());
        };
        let _file = lock(&self.file);
        let target = canonical(&self.path);
        remove_abandoned(&target);
        // Read again, because another JVM may have added to it.
        let earlier = read(&self.path)?;
        let known: HashSet<&str> = names(&earlier).collect();
        if self.path.exists() && recorded.lines().all(|name| known.contains(name)) {
            return Ok(());
        }
        let owner = self.owner.as_ref().and_then(Weak::upgrade);
        let jars = owner.map(|owner| owner.twin_of_jars()).transpose()?;
        let is_gone = |name: &str| match &jars {
            Some(jars) => matches!(jars.find(&class_file(name), None), Ok(None)),
            None => name.contains(|c: char| c.is_control() || "/;[ \u{fffd}".contains(c)),
        };
        let mut seen = HashSet::default();
        let all = names(&earlier).filter(|name| !is_gone(name));
        let all = all
            .chain(recorded.lines())
            .filter(|name| seen.insert(*name));
        write(&target, all).map_err(|error| Error::from(error).at(file_names::decode(&self.path)))
    }
}

impl AtExit for Profile {
    fn at_exit(&self) {
        if let Err(error) = self.save() {
            // No logger can run any more.
            let error = error.to_string();
            let _ = writeln!(
                io::stderr(),
                "ferroloader: The profile was not saved: {}",
                printable(&error)
            );
        }
    }
}

/// The text of a profile; none for a missing or empty file. Fails for any other file, which must then
/// not be overwritten.
fn read(path: &Path) -> Result<String> {
    let refused = |reason: String| Error::new(ErrorKind::Io, reason).at(file_names::decode(path));
    if !path.exists() {
        return Ok(String::new());
    } else if !path.is_file() {
        return Err(refused("not a regular file".to_owned()));
    }
    let text = String::from_utf8(read_file(path, limits::PROFILE_SIZE)?)
        .unwrap_or_else(|damaged| String::from_utf8_lossy(damaged.as_bytes()).into_owned());
    let first = lines(text.trim_start_matches('\u{feff}')).next();
    match first {
        None | Some(HEADER) => Ok(text),
        Some(_) => Err(refused(format!(
            "it does not start with \"{HEADER}\"; delete it to start afresh"
        ))),
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\r', '\n']).map(str::trim);
    lines.filter(|line| !line.is_empty())
}

pub fn names(text: &str) -> impl Iterator<Item = &str> {
    lines(text).skip(1)
}

/// A staged file is called `NAME.UNIQUE.tmp`.
fn staged_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default();
    format!("{}.", name.to_string_lossy())
}

/// Replaces the file in one step, so that other JVMs see the old one or the new one.
fn write<'a>(target: &Path, names: impl Iterator<Item = &'a str>) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder)?;
    let prefix = format!("{}{}-", staged_prefix(target), std::process::id());
    let mut builder = tempfile::Builder::new();
    let create = |path: &Path| fs::File::create_new(path);
    let staged = builder
        .prefix(&prefix)
        .suffix(".tmp")
        .make_in(folder, create)?;
    let mut out = BufWriter::new(staged);
    let mut room = limits::PROFILE_SIZE.most as usize;
    for line in [HEADER].into_iter().chain(names) {
        let Some(left) = room.checked_sub(line.len() + 1) else {
            break;
        };
        room = left;
        writeln!(out, "{line}")?;
    }
    Ok(out.into_inner()?.into_temp_path().persist(target)?)
}

fn remove_abandoned(target: &Path) {
    let prefix = staged_prefix(target);
    let siblings = target.parent().and_then(|folder| folder.read_dir().ok());
    for sibling in siblings.into_iter().flatten().flatten() {
        let name = sibling.file_name();
        let unique = name.to_str().and_then(|name| name.strip_prefix(&prefix));
        let unique = unique.and_then(|rest| rest.strip_suffix(".tmp")?.split_once('-'));
        if unique.is_some_and(|(process, _)| process.parse::<u32>().is_ok())
            && sibling.metadata().is_ok_and(|it| is_older(&it, ABANDONED))
        {
            let _ = fs::remove_file(sibling.path());
        }
    }
}
