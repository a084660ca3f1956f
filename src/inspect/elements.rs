//! What opening the elements brought to light.

use crate::{ClassPath, Error, Result};

/// Why each element that searches pass over is unusable: the damaged ones, then the missing ones.
pub fn skipped(class_path: &ClassPath) -> Result<Vec<Error>> {
    class_path.open_all()?;
    let skipped = class_path.damaged().into_iter().chain(class_path.missing());
    Ok(skipped.map(|skipped| skipped.error).collect())
}

/// One sentence for each jar whose manifest has a line without the effect that was meant.
pub fn ignored_manifest_lines(class_path: &ClassPath) -> Result<Vec<String>> {
    let elements = class_path.elements()?;
    let jars = elements.iter().filter_map(|element| element.jar());
    let mut sentences: Vec<_> = jars.filter_map(|jar| jar.flaw()).collect();
    // An application's classes and its root are one jar.
    sentences.dedup();
    Ok(sentences)
}
