//! The class path that the user named, opened.

use std::path::{Path, PathBuf};

use ferroloader::{ClassPath, Result, inspect, syntax};
use walkdir::WalkDir;

pub struct Opened {
    pub class_path: ClassPath,
    /// Why each path that does not give what the user must have meant was refused or is in doubt.
    pub refused: Vec<String>,
}

impl Opened {
    pub fn open(paths: &[PathBuf], release: u16) -> Self {
        // This costs nothing while there is only one thread.
        ferroloader::grow_descriptor_table();
        let class_path = ClassPath::new(release);
        let refusal = |(path, outcome): (&PathBuf, Result<()>)| match outcome {
            Ok(()) => unsearched_jars(path, paths),
            Err(error) => Some(unmatched_wildcard(path).unwrap_or_else(|| error.to_string())),
        };
        let outcomes = paths.iter().zip(class_path.add_applications(paths));
        let refused = outcomes.filter_map(refusal).collect();
        Self {
            class_path,
            refused,
        }
    }

    /// Why each part of the class path is not searched.
    pub fn skipped(&self) -> Result<Vec<String>> {
        let skipped = inspect::skipped(&self.class_path)?;
        let skipped = skipped.iter().map(ToString::to_string);
        Ok(self.refused.iter().cloned().chain(skipped).collect())
    }
}

fn unmatched_wildcard(path: &Path) -> Option<String> {
    if path.exists() || !path.to_string_lossy().contains('*') {
        return None;
    }
    let folder = path.parent()?;
    let cause = if !path.ends_with("*") || folder.to_string_lossy().contains('*') {
        "the only wildcard is a lone * at the end, as in lib/*"
    } else if folder.is_dir() {
        "the wildcard matches no jar"
    } else {
        "the wildcard's folder does not exist"
    };
    Some(format!("{}: {cause}", path.display()))
}

/// A folder with jars and no class was meant as a wildcard, unless its jars are named as well.
fn unsearched_jars(folder: &Path, paths: &[PathBuf]) -> Option<String> {
    if !folder.is_dir() {
        return None;
    }
    let jars = syntax::canonical_paths(folder.join("*").as_os_str());
    let is_left_out = |jar: &PathBuf| jar.is_file() && !paths.contains(jar);
    let is_class = |file: walkdir::DirEntry| file.path().extension() == Some("class".as_ref());
    let mut files = WalkDir::new(folder).into_iter().flatten();
    (jars.iter().any(is_left_out) && !files.any(is_class)).then(|| {
        let folder = folder.display();
        format!("{folder}: a folder of jars, which are searched only if it is followed by /*")
    })
}
