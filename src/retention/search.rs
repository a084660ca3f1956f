//! Decides, walk by walk, which objects to enter and which to tag.

use std::cell::Cell;

use super::classes::{Class, Classes, Definer, Shape};
use super::graph::{Frame, Graph, Length, Link, NO_ROUTE, Root, Routes, SOFT};
use super::nodes::{Node, Nodes, Tag, class_tag, crowd};
use super::{Heap, Retention, wording};

const MOST_TAGS: usize = 1_000_000;
const MOST_WALKS: usize = 24;
/// No walk starts after this many references, which take about a minute.
const MOST_REFERENCES: u64 = 400_000_000;
/// Nor after this many, if it could only shorten a path that is already known.
const MOST_REFERENCES_TO_SHORTEN: u64 = 60_000_000;

/// One end of a reference. The two ends may be one object, so the tag is in a cell.
#[derive(Clone, Copy)]
pub struct Object<'walk> {
    /// The tag of its class.
    pub class: Tag,
    pub tag: &'walk Cell<Tag>,
}

/// How many objects a walk may tag on the chance that they matter.
#[derive(Clone, Copy, Default)]
struct Allowance {
    /// Of each class, wherever they are.
    of_any_class: u32,
    /// Beyond those: of one class, in one family, and in all.
    of_one_class: u32,
    of_one_family: u32,
    in_all: u32,
}

impl Allowance {
    const FIRST: Self = Self {
        of_any_class: 128,
        of_one_class: 8192,
        of_one_family: 1024,
        in_all: 200_000,
    };

    fn widened(self) -> Self {
        Self {
            of_one_class: self.of_one_class.saturating_mul(8),
            of_one_family: self.of_one_family.saturating_mul(8),
            ..self
        }
    }
}

/// How many objects a walk may tag because they are known to lead to the loader.
const REFERRERS_IN_A_WALK: u32 = 20_000;

#[derive(Clone, Copy, Default)]
struct ClassTally {
    tagged: u32,
    has_crowd: bool,
}

/// An array with its elements is a family, and so are objects of one class that link to each other.
/// A limit for each keeps one huge collection from using up the tags that small ones need.
#[derive(Clone, Copy, Default)]
struct Family {
    head: Option<Tag>,
    size: u32,
}

#[derive(Default)]
struct Walk {
    graph: Graph,
    allowance: Allowance,
    classes: Vec<ClassTally>,
    families: Vec<Family>,
    tagged: u32,
    referrers: u32,
}

pub struct Search {
    nodes: Nodes,
    /// What walks do not report.
    given: Graph,
    walk: Walk,
    pub(super) most_tags: usize,
    references: u64,
    /// From the last walk: each node's least conceivable distance to the loader, its distance
    /// through exact nodes, and the length to beat.
    at_least: Vec<Length>,
    at_most: Vec<Length>,
    best: Length,
}

impl Search {
    /// Each class's `Class` object must get its [`class_tag`], and the loader [`super::LOADER`].
    pub fn new(classes: Vec<Class>) -> Self {
        let classes = Classes::new(classes);
        let mut given = Graph::default();
        for class in
            (0..classes.len()).filter(|&class| classes.get(class).definer == Definer::Permanent)
        {
            given.add_root(Root::PermanentClass, class_tag(class));
        }
        Self {
            nodes: Nodes::new(classes),
            given,
            walk: Walk::default(),
            most_tags: MOST_TAGS,
            references: 0,
            at_least: Vec::new(),
            at_most: Vec::new(),
            best: NO_ROUTE,
        }
    }

    /// A tag for an object that must be told apart from the start, given the tag of its class.
    pub fn new_tag(&mut self, class: Tag) -> Tag {
        self.nodes.add_instance(self.nodes.class_of(class))
    }

    /// Adds a method on a thread's stack, with the position of its class.
    pub fn give_running_method(&mut self, frame: Frame, class: usize) {
        if self.nodes.classes.get(class).definer != Definer::Permanent {
            self.given.add_root(Root::Running(frame), class_tag(class));
        }
    }

    /// Adds a reference that walks do not report. They must still reach its end, by [`Self::enters`].
    pub fn give_reference(&mut self, from: Tag, link: Link, to: Tag) {
        self.given.add_edge(from, link, to);
    }

    pub fn run<H: Heap>(mut self, heap: &mut H) -> Result<Retention, H::Error> {
        let mut allowance = Allowance::FIRST;
        let mut walks = 0;
        loop {
            let (exact, bound) = self.walk_once(heap, allowance)?;
            walks += 1;
            let is_strong = exact.length() < SOFT;
            let has_verdict = is_strong || (exact.shortest.is_some() && bound.length() >= SOFT);
            let most = if has_verdict {
                MOST_REFERENCES_TO_SHORTEN
            } else {
                MOST_REFERENCES
            };
            let is_partial = self.walk.graph.is_partial;
            let is_stuck = is_partial || (self.walk.tagged == 0 && self.is_out_of_tags());
            let is_spent = walks == MOST_WALKS || self.references > most;
            if exact.length() == bound.length() || is_stuck || is_spent {
                let is_proven = is_strong || (has_verdict && !is_partial);
                return Ok(match exact.shortest.filter(|_| is_proven) {
                    Some(path) => wording::whole(&path, &self.nodes, heap),
                    None => wording::end(bound.shortest.as_ref(), &self.nodes, heap),
                });
            }
            allowance = if has_verdict {
                Allowance::default()
            } else {
                allowance.widened()
            };
            self.best = exact.length();
            (self.at_most, self.at_least) = (exact.lengths, bound.lengths);
        }
    }

    /// The routes through exact nodes, and those through all.
    fn walk_once<H: Heap>(
        &mut self,
        heap: &mut H,
        allowance: Allowance,
    ) -> Result<(Routes, Routes), H::Error> {
        self.walk = Walk {
            graph: self.given.clone(),
            allowance,
            classes: vec![ClassTally::default(); self.nodes.classes.len()],
            families: vec![Family::default(); self.nodes.len()],
            ..Walk::default()
        };
        heap.walk(self)?;
        let (graph, nodes) = (&mut self.walk.graph, &self.nodes);
        Ok((
            graph.routes(nodes, |tag| nodes.is_exact(tag)),
            graph.routes(nodes, |_| true),
        ))
    }

    /// Whether the walk should go into an object. It never goes into the loader's own: a shortest
    /// path ends at the first of them.
    pub fn enters(&self, object: Object<'_>) -> bool {
        let node = self.node(object);
        self.may_matter(node) && !self.nodes.is_goal(node)
    }

    /// Notes a root, and says whether to enter it.
    pub fn root(&mut self, root: Root, object: Object<'_>) -> bool {
        if let Some(node) = self.meet(None, object) {
            self.walk.graph.add_root(root, node);
        }
        self.enters(object)
    }

    /// Notes a reference, and says whether to enter its end.
    pub fn reference(&mut self, from: Object<'_>, link: Link, to: Object<'_>) -> bool {
        self.references += 1;
        let class = self.nodes.class_of(from.class);
        let Some(link) = as_held(link, self.nodes.classes.shape(class)) else {
            return false;
        };
        let Some(end) = self.meet(Some(self.node(from)), to) else {
            return self.enters(to);
        };
        if from.tag.get() == 0
            && self.leads_to_loader(end)
            && self.walk.referrers < REFERRERS_IN_A_WALK
        {
            self.walk.referrers += 1;
            self.tag(from);
        }
        self.walk.graph.add_edge(self.node(from), link, end);
        !self.nodes.is_goal(end)
    }

    fn node(&self, object: Object<'_>) -> Tag {
        match object.tag.get() {
            0 => crowd(self.nodes.class_of(object.class)),
            tag => tag,
        }
    }

    fn may_matter(&self, node: Tag) -> bool {
        let is_leaf = matches!(self.nodes.get(node), Node::Crowd(class) if self.nodes.classes.shape(class) == Shape::Leaf);
        let at_least = self.at_least.get(node as usize);
        !is_leaf && at_least.is_none_or(|&length| length != NO_ROUTE && length <= self.best)
    }

    fn leads_to_loader(&self, node: Tag) -> bool {
        self.nodes.is_goal(node)
            || self
                .at_most
                .get(node as usize)
                .is_some_and(|&length| length < self.best)
    }

    /// The object's node, tagged now if there is room; or none if no shortest path comes this way.
    fn meet(&mut self, from: Option<Tag>, object: Object<'_>) -> Option<Tag> {
        let node = self.node(object);
        match self.nodes.get(node) {
            Node::Class(class) if self.nodes.classes.get(class).definer == Definer::Permanent => {
                None
            }
            _ if !self.may_matter(node) => None,
            Node::Crowd(class) if !self.nodes.is_goal(node) => {
                let head = from.and_then(|from| self.family_head(from, class));
                if self.has_room(from, class, head) && self.tag(object) {
                    self.walk.families[object.tag.get() as usize].head = head;
                    if let Some(head) = head {
                        self.walk.families[head as usize].size += 1;
                    }
                } else {
                    self.walk.classes[class].has_crowd = true;
                }
                Some(self.node(object))
            }
            _ => Some(node),
        }
    }

    /// The head of the family that an object joins when `from` refers to it.
    fn family_head(&self, from: Tag, class: usize) -> Option<Tag> {
        match self.nodes.get(from) {
            Node::Instance(above) if self.nodes.classes.shape(above) == Shape::Array => Some(from),
            Node::Instance(above) if above == class => {
                self.walk.families[from as usize].head.or(Some(from))
            }
            _ => None,
        }
    }

    fn has_room(&self, from: Option<Tag>, class: usize, head: Option<Tag>) -> bool {
        let Walk {
            allowance,
            classes,
            families,
            tagged,
            ..
        } = &self.walk;
        classes[class].tagged < allowance.of_any_class
            || (classes[class].tagged < allowance.of_one_class
                && *tagged < allowance.in_all
                && from.is_none_or(|from| self.nodes.is_exact(from))
                && head.is_none_or(|head| families[head as usize].size < allowance.of_one_family))
    }

    fn is_out_of_tags(&self) -> bool {
        self.nodes.instance_count() >= self.most_tags
    }

    /// False if the tags have run out.
    fn tag(&mut self, object: Object<'_>) -> bool {
        if self.is_out_of_tags() {
            return false;
        }
        let class = self.nodes.class_of(object.class);
        let (tag, walk) = (self.nodes.add_instance(class), &mut self.walk);
        object.tag.set(tag);
        walk.families.push(Family::default());
        walk.tagged += 1;
        walk.classes[class].tagged += 1;
        if walk.classes[class].has_crowd {
            walk.graph.add_edge(crowd(class), Link::Same, tag);
            walk.graph.add_edge(tag, Link::Same, crowd(class));
        }
        true
    }
}

/// The link as the collector sees it: none for a weak reference, or for its own bookkeeping.
fn as_held(link: Link, shape: Shape) -> Option<Link> {
    match (link, shape) {
        (
            Link::Field(index),
            Shape::Reference {
                is_soft, referent, ..
            },
        ) if Some(index) == referent => is_soft.then_some(Link::SoftReferent),
        (Link::Field(index), Shape::Reference { discovered, .. }) if Some(index) == discovered => {
            None
        }
        _ => Some(link),
    }
}
