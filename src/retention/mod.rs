//! Finds the shortest chain of references that keeps a class loader alive.
//!
//! A walk of the heap reports every reference once, and tells two objects apart only if they carry
//! tags. Tagging a gigabyte of objects would take minutes and gigabytes. So most objects stay
//! untagged, and those of one class count as one node, the class's *crowd*. Every real path is also a
//! path in that graph, so its shortest path is a lower bound. When a path through tagged objects
//! alone meets the bound, that is the answer. Otherwise the next walk leaves out whatever cannot
//! lead to the loader, and tags more of what can.

mod classes;
mod graph;
mod nodes;
mod search;
#[cfg(test)]
mod tests;
mod wording;

pub use classes::{Class, Definer, Field};
pub use graph::{Frame, Link, Root};
pub use nodes::{LOADER, Tag, class_position, class_tag};
pub use search::{Object, Search};

/// What a search needs of a JVM.
pub trait Heap {
    type Error;

    /// Tells `search` of each root, and of each reference in the objects that it asks to enter.
    fn walk(&mut self, search: &mut Search) -> Result<(), Self::Error>;

    fn thread_name(&mut self, thread: Tag) -> Option<String>;

    /// The class and name of a [`Frame`]'s method.
    fn method_name(&mut self, method: usize) -> Option<String>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Strong,
    /// Every path has a soft reference in it.
    Soft,
    /// There is no path, or the search met its limits and knows at most the end of one.
    Unknown,
}

#[derive(Debug)]
pub struct Retention {
    pub verdict: Verdict,
    /// From the root to the loader, in words.
    pub steps: Vec<String>,
}
