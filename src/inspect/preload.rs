//! Which classes can be loaded ahead of a program without changing any answer that it gets.

use std::collections::HashMap;
use std::sync::Arc;

use super::files;
use crate::archive::Name;
use crate::classpath::element::{Element, Kind};
use crate::{ClassPath, Result};

/// When a class may be loaded ahead. The numbers cross to Java.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Never = 0,
    /// Its package is split, and the first class loaded decides the package's attributes.
    OnceItsPackageIsDefined = 1,
    AnyTime = 2,
}

pub struct Survey {
    /// For each folder that jars have classes in, what those jars allow.
    packages: HashMap<Vec<u8>, Timing>,
    /// The elements whose content can change or is unknown, and their places.
    unsettled: Vec<(u32, Arc<Element>)>,
}

impl Survey {
    pub fn of(class_path: &ClassPath) -> Result<Self> {
        let mut survey = Self {
            packages: HashMap::new(),
            unsettled: Vec::new(),
        };
        for (place, element) in (0..).zip(class_path.elements()?) {
            let Some(jar) = element.jar() else {
                survey.unsettled.push((place, element));
                continue;
            };
            let classes = files::matching(&element, |name| name.is_class());
            let mut folders: Vec<_> = classes.iter().map(|file| file.name().folder).collect();
            folders.dedup();
            folders.sort_unstable();
            folders.dedup();
            for folder in folders {
                let timing = match survey.packages.get(folder) {
                    Some(Timing::Never) => Timing::Never,
                    // The first class of a package also decides its signers.
                    _ if jar.is_signed => Timing::Never,
                    Some(_) => Timing::OnceItsPackageIsDefined,
                    None => Timing::AnyTime,
                };
                survey.packages.insert(folder.to_vec(), timing);
            }
        }
        Ok(survey)
    }

    /// When the class file `name` may be loaded ahead.
    pub fn timing(&self, class_path: &ClassPath, name: &str) -> Result<Timing> {
        // A directory in front may yet be given a copy of its own.
        let first_unsettled = self.unsettled.first().map_or(u32::MAX, |(place, _)| *place);
        if class_path
            .find(name, None)?
            .is_none_or(|hit| hit.element >= first_unsettled)
        {
            return Ok(Timing::Never);
        }
        let folder = Name::of(name.as_bytes()).folder;
        let may_share = |(_, element): &(u32, Arc<Element>)| match &element.kind {
            Kind::Directory(directory) => directory.contains(&name[..folder.len()]),
            _ => true,
        };
        Ok(match self.packages.get(folder) {
            Some(Timing::AnyTime) if self.unsettled.iter().any(may_share) => {
                Timing::OnceItsPackageIsDefined
            }
            timing => timing.copied().unwrap_or(Timing::Never),
        })
    }
}
