//! What opening the elements brought to light.

use crate::manifest::MainSection;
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
    let mut sentences: Vec<_> = jars.filter_map(|jar| jar.flaw.clone()).collect();
    // An application's classes and its root are one jar.
    sentences.dedup();
    Ok(sentences)
}

/// Whether [`ClassPath::add_application`] might see more than a plain jar in one that was added.
pub fn may_hold_application(class_path: &ClassPath) -> Result<bool> {
    for element in class_path.elements()? {
        let Some(jar) = element.jar() else { continue };
        let catalog = &jar.archive.catalog;
        let [classes] = MainSection::read(&jar.manifest()?, ["Spring-Boot-Classes"]).values;
        let has_parts = (0..catalog.len())
            .any(|record| super::files::is_in_application_part(catalog.name(record)));
        if has_parts || classes.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
