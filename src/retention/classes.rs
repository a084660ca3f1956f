//! The loaded classes, and what follows from their fields.

use std::collections::BTreeSet;
use std::iter::successors;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Definer {
    /// The class can never be unloaded, so a path may start at its static fields.
    Permanent,
    /// The loader in question. A path ends at such a class, or at an instance of it.
    Suspect,
    #[default]
    Other,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    /// Whether it is an instance field that can hold more than a string or primitives.
    pub leads_on: bool,
}

impl Field {
    pub fn new(name: String, signature: &str, is_static: bool) -> Self {
        let element = signature.trim_start_matches('[');
        let leads_on = !is_static && element.starts_with('L') && element != "Ljava/lang/String;";
        Self { name, leads_on }
    }
}

/// Other classes are named by their positions in the list of all.
#[derive(Debug, Clone, Default)]
pub struct Class {
    /// As in source code: `java.lang.Object[]`.
    pub name: String,
    pub definer: Definer,
    pub superclass: Option<usize>,
    pub interfaces: Vec<usize>,
    /// Those that it declares, static ones too, in JVMTI's order.
    pub fields: Vec<Field>,
}

/// What a walk must know of a class's instances.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// They lead nowhere.
    Leaf,
    Array,
    /// Subclasses of `java.lang.ref.Reference`, with the indexes of the fields that hold nothing.
    Reference {
        is_soft: bool,
        referent: Option<u32>,
        discovered: Option<u32>,
    },
    Plain,
}

pub struct Classes {
    all: Vec<Class>,
    shapes: Vec<Shape>,
}

impl Classes {
    /// Adds a last class, which stands for any that is loaded during the search.
    pub fn new(mut all: Vec<Class>) -> Self {
        let name = "an object of a new class".into();
        all.push(Class {
            name,
            ..Class::default()
        });
        let mut classes = Self {
            all,
            shapes: Vec::new(),
        };
        classes.shapes = (0..classes.len())
            .map(|class| classes.find_shape(class))
            .collect();
        classes
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn get(&self, class: usize) -> &Class {
        &self.all[class]
    }

    pub fn shape(&self, class: usize) -> Shape {
        self.shapes[class]
    }

    pub fn extends(&self, class: usize, name: &str) -> bool {
        self.lineage(class).any(|above| above.name == name)
    }

    pub fn field_name(&self, class: usize, index: u32) -> Option<&str> {
        let (_, field) = self.numbered_fields(class).find(|&(at, _)| at == index)?;
        Some(&field.name)
    }

    /// A field of `java.lang.Class`, by its position among those declared.
    pub fn class_field_name(&self, position: u32) -> Option<&str> {
        let class = self
            .all
            .iter()
            .find(|class| class.name == "java.lang.Class")?;
        Some(&class.fields.get(position as usize)?.name)
    }

    fn find_shape(&self, class: usize) -> Shape {
        let Class { name, definer, .. } = self.get(class);
        let is_permanent = *definer == Definer::Permanent;
        if let Some(element) = name.strip_suffix("[]") {
            let is_primitive = PRIMITIVES.iter().any(|&(_, name)| name == element);
            return if is_primitive {
                Shape::Leaf
            } else {
                Shape::Array
            };
        }
        if self.extends(class, "java.lang.ref.Reference") {
            let index = |name| {
                Some(
                    self.numbered_fields(class)
                        .find(|(_, field)| field.name == name)?
                        .0,
                )
            };
            return Shape::Reference {
                is_soft: self.extends(class, "java.lang.ref.SoftReference"),
                referent: index("referent"),
                discovered: index("discovered"),
            };
        }
        let mut fields = self.lineage(class).flat_map(|above| &above.fields);
        if is_permanent && !fields.any(|field| field.leads_on) {
            Shape::Leaf
        } else {
            Shape::Plain
        }
    }

    fn lineage(&self, class: usize) -> impl Iterator<Item = &Class> {
        successors(Some(self.get(class)), |below| {
            Some(self.get(below.superclass?))
        })
    }

    /// JVMTI counts the fields of all interfaces first, then those of each class from `Object` down.
    fn numbered_fields(&self, class: usize) -> impl Iterator<Item = (u32, &Field)> {
        let lineage: Vec<_> = self.lineage(class).collect();
        let mut pending: Vec<_> = lineage.iter().flat_map(|above| &above.interfaces).collect();
        let mut interfaces = BTreeSet::new();
        while let Some(&interface) = pending.pop() {
            if interfaces.insert(interface) {
                pending.extend(&self.get(interface).interfaces);
            }
        }
        let first: usize = interfaces
            .iter()
            .map(|&interface| self.get(interface).fields.len())
            .sum();
        (first as u32..).zip(lineage.into_iter().rev().flat_map(|above| &above.fields))
    }
}

const PRIMITIVES: [(&str, &str); 8] = [
    ("Z", "boolean"),
    ("B", "byte"),
    ("C", "char"),
    ("S", "short"),
    ("I", "int"),
    ("J", "long"),
    ("F", "float"),
    ("D", "double"),
];

impl Class {
    /// The name for a JVMTI signature, in which a hidden class has a dot where its name has a slash.
    pub fn name_of(signature: &str) -> String {
        let element = signature.trim_start_matches('[');
        let name: String = match PRIMITIVES.iter().find(|&&(letter, _)| letter == element) {
            Some(&(_, name)) => name.into(),
            None => {
                let swap = |character| match character {
                    '/' => '.',
                    '.' => '/',
                    other => other,
                };
                element
                    .trim_end_matches(';')
                    .chars()
                    .skip(1)
                    .map(swap)
                    .collect()
            }
        };
        name + &"[]".repeat(signature.len() - element.len())
    }
}
