//! Our Java classes, renamed into `java.base`.
//!
//! There they can extend the JDK's `URLClassPath`, and no program can see them or take them for those
//! of a Ferroloader that it bundles. The bootstrap loader cannot fetch them when they are needed, so
//! all that the engine's class refers to are read at once.

use std::ffi::CStr;
use std::path::Path;

use foldhash::HashSet;

use crate::bytecode::Class;
use crate::{ClassPath, Error, ErrorKind, Result, file_names, limits};

/// The folder of our classes, unless they have been relocated.
pub const ROOT: &str = "ferroloader/";
pub const MAIN_CLASS: &CStr = c"jdk/internal/loader/Ferroloader$launch$Engine";
pub const NATIVE_CLASS: &CStr = c"jdk/internal/loader/Ferroloader$bridge$Native";
pub const BINDER_CLASS: &CStr = c"Ferroloader$Binder";
const BINDER: &str = "launch/Binder";
const MAIN: &str = "launch/Engine";
const HOME: &str = "jdk/internal/loader/";
/// Classes here only describe the JDK's to the compiler.
const OUTLINES: &str = "launch/jdk/";

pub struct Engine {
    /// Supertypes first.
    pub classes: Vec<Vec<u8>>,
}

struct Reader<'a> {
    location: &'a Path,
    class_path: ClassPath,
    root: &'a str,
    seen: HashSet<String>,
    wanted: Vec<String>,
    classes: Vec<Vec<u8>>,
}

impl Engine {
    pub fn read(location: &Path, root: &str) -> Result<Self> {
        let mut reader = Reader {
            location,
            class_path: ClassPath::new(0),
            root,
            seen: HashSet::default(),
            wanted: vec![MAIN.to_owned(), BINDER.to_owned()],
            classes: Vec::new(),
        };
        reader.class_path.add_path(location)?;
        reader.class_path.require(0..1)?;
        while let Some(name) = reader.wanted.pop() {
            reader.read(&name)?;
        }
        let classes = reader.classes;
        Ok(Self { classes })
    }
}

impl Reader<'_> {
    /// `name` is below the root.
    fn read(&mut self, name: &str) -> Result<()> {
        if name.starts_with(OUTLINES) || !self.seen.insert(name.to_owned()) {
            return Ok(());
        }
        let (root, location) = (self.root, self.location);
        let file = format!("{root}{name}.class");
        let unusable = || {
            let reason = format!("not Ferroloader's jar: it has no sound {file}");
            Error::new(ErrorKind::Corrupt, reason).at(file_names::decode(location))
        };
        let hit = self.class_path.find(&file, None)?.ok_or_else(unusable)?;
        let bytes = self.class_path.read(hit, &file, limits::CLASS_SIZE)?;
        let class = Class::parse(&bytes).ok_or_else(unusable)?;
        for supertype in class.supertypes().ok_or_else(unusable)? {
            if let Some(ours) = supertype.strip_prefix(root.as_bytes()) {
                self.read(&String::from_utf8_lossy(ours))?;
            }
        }
        self.classes.push(class.renaming(root, |ours| {
            self.wanted.push(ours.to_owned());
            match ours.strip_prefix(OUTLINES) {
                Some(jdks) => format!("{HOME}{jdks}"),
                None if ours == BINDER => BINDER_CLASS.to_string_lossy().into_owned(),
                None => format!("{HOME}Ferroloader${}", ours.replace('/', "$")),
            }
        }));
        Ok(())
    }
}
