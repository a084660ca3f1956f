//! The references that one walk saw, and the shortest routes along them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

use super::nodes::{LOADER, Nodes, Tag};

const MOST_EDGES: usize = 3_000_000;

/// A count of references, in which a soft one outweighs any number of strong ones.
pub type Length = u64;
pub const SOFT: Length = 1 << 32;
pub const NO_ROUTE: Length = Length::MAX;

/// How one object refers to another. Fields have JVMTI's indexes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Field(u32),
    Static(u32),
    /// A field of a `Class` object itself, by its position among those that `Class` declares.
    ClassField(u32),
    /// An array's element, an object's class, or a class's loader, supertype or constant.
    Unnamed,
    SoftReferent,
    /// The object was in a crowd for part of the walk, so either may have the other's references.
    Same,
}

impl Link {
    fn length(self) -> Length {
        match self {
            Self::SoftReferent => SOFT,
            Self::Same => 0,
            _ => 1,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    pub thread: Tag,
    pub method: usize,
}

/// Why an object is alive in itself. Between routes of one length, the earlier kind tells more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    /// A class, one of whose methods is running.
    Running(Frame),
    PermanentClass,
    Thread,
    JniGlobal,
    Variable(Frame),
    Jvm,
}

impl Root {
    fn length(self) -> Length {
        match self {
            Self::Running(_) | Self::PermanentClass | Self::Thread => 0,
            Self::JniGlobal | Self::Variable(_) | Self::Jvm => 1,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub from: Tag,
    pub to: Tag,
    pub link: Link,
}

#[derive(Clone, Default)]
pub struct Graph {
    roots: HashMap<Tag, Root>,
    edges: Vec<Edge>,
    known: HashSet<(Tag, Tag, bool)>,
    /// Some edges did not fit, so the lack of a route proves nothing.
    pub is_partial: bool,
}

pub struct Path {
    pub root: Root,
    pub edges: Vec<Edge>,
    pub goal: Tag,
    pub length: Length,
}

pub struct Routes {
    /// From each node to the loader.
    pub lengths: Vec<Length>,
    pub shortest: Option<Path>,
}

impl Routes {
    pub fn length(&self) -> Length {
        self.shortest.as_ref().map_or(NO_ROUTE, |path| path.length)
    }
}

impl Graph {
    pub fn add_root(&mut self, root: Root, tag: Tag) {
        let best = self.roots.entry(tag).or_insert(root);
        *best = root.min(*best);
    }

    pub fn add_edge(&mut self, from: Tag, link: Link, to: Tag) {
        let key = (from, to, link == Link::SoftReferent);
        if from == to || self.known.contains(&key) {
            return;
        }
        if self.edges.len() < MOST_EDGES
            && self.edges.try_reserve(1).is_ok()
            && self.known.try_reserve(1).is_ok()
        {
            self.known.insert(key);
            self.edges.push(Edge { from, to, link });
        } else {
            self.is_partial = true;
        }
    }

    /// Dijkstra's search, backwards from the goals, over the nodes that `admits` accepts.
    pub fn routes(&mut self, nodes: &Nodes, admits: impl Fn(Tag) -> bool) -> Routes {
        self.edges.sort_unstable_by_key(|edge| (edge.to, edge.from));
        let mut lengths = vec![NO_ROUTE; nodes.len()];
        let mut onward: Vec<Option<&Edge>> = vec![None; nodes.len()];
        let mut pending = BinaryHeap::new();
        for goal in (LOADER..nodes.len() as Tag).filter(|&tag| nodes.is_goal(tag)) {
            lengths[goal as usize] = Length::from(goal != LOADER);
            pending.push(Reverse((lengths[goal as usize], goal)));
        }
        while let Some(Reverse((length, to))) = pending.pop() {
            if length > lengths[to as usize] {
                continue;
            }
            let first = self.edges.partition_point(|edge| edge.to < to);
            for edge in self.edges[first..].iter().take_while(|edge| edge.to == to) {
                let (from, length) = (edge.from as usize, length + edge.link.length());
                if length < lengths[from] && admits(edge.from) {
                    (lengths[from], onward[from]) = (length, Some(edge));
                    pending.push(Reverse((length, edge.from)));
                }
            }
        }

        let starts = self
            .roots
            .iter()
            .filter(|&(&tag, _)| lengths[tag as usize] != NO_ROUTE);
        let best = starts
            .map(|(&tag, &root)| (root.length() + lengths[tag as usize], root, tag))
            .min();
        let shortest = best.map(|(length, root, mut goal)| {
            let mut edges = Vec::new();
            while let Some(&edge) = onward[goal as usize] {
                edges.push(edge);
                goal = edge.to;
            }
            Path {
                root,
                edges,
                goal,
                length,
            }
        });
        Routes { lengths, shortest }
    }
}
