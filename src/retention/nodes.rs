//! The graph's nodes: the loader, then each class followed by its crowd, then the tagged objects.

use super::classes::{Classes, Definer};

/// A node's number, which is also the tag of the object that it stands for. No node has 0.
pub type Tag = u32;

pub const LOADER: Tag = 1;

/// The tag of the `Class` object at a position in the list of classes.
pub fn class_tag(class: usize) -> Tag {
    2 + 2 * class as Tag
}

/// The reverse of [`class_tag`].
pub fn class_position(tag: Tag) -> Option<usize> {
    (tag as usize / 2).checked_sub(1)
}

pub fn crowd(class: usize) -> Tag {
    class_tag(class) + 1
}

/// Each number is the position of a class.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Node {
    Loader,
    Class(usize),
    Crowd(usize),
    Instance(usize),
}

pub struct Nodes {
    pub classes: Classes,
    /// The class of each tagged instance.
    instances: Vec<u32>,
}

impl Nodes {
    pub fn new(classes: Classes) -> Self {
        Self {
            classes,
            instances: Vec::new(),
        }
    }

    /// One more than the highest tag.
    pub fn len(&self) -> usize {
        self.first_instance() as usize + self.instances.len()
    }

    pub fn instance_count(&self) -> usize {
        self.instances.len()
    }

    pub fn add_instance(&mut self, class: usize) -> Tag {
        self.instances.push(class as u32);
        self.len() as Tag - 1
    }

    pub fn get(&self, tag: Tag) -> Node {
        match tag.checked_sub(self.first_instance()) {
            Some(instance) => Node::Instance(self.instances[instance as usize] as usize),
            None if tag <= LOADER => Node::Loader,
            None if tag.is_multiple_of(2) => Node::Class(tag as usize / 2 - 1),
            None => Node::Crowd(tag as usize / 2 - 1),
        }
    }

    /// The position of the class whose `Class` object has this tag, if it has any.
    pub fn class_of(&self, tag: Tag) -> usize {
        match self.get(tag) {
            Node::Class(class) => class,
            _ => self.classes.len() - 1,
        }
    }

    /// Whether a path may end here.
    pub fn is_goal(&self, tag: Tag) -> bool {
        match self.get(tag) {
            Node::Loader => true,
            Node::Class(class) | Node::Crowd(class) | Node::Instance(class) => {
                self.classes.get(class).definer == Definer::Suspect
            }
        }
    }

    /// Whether a path that enters the node can really leave by any of its edges.
    pub fn is_exact(&self, tag: Tag) -> bool {
        !matches!(self.get(tag), Node::Crowd(_)) || self.is_goal(tag)
    }

    fn first_instance(&self) -> Tag {
        class_tag(self.classes.len())
    }
}
