//! A path in words: classes, fields, methods and threads, and never a value.

use super::graph::{Edge, Frame, Link, Path, Root, SOFT};
use super::nodes::{LOADER, Node, Nodes, Tag};
use super::{Heap, Retention, Verdict};
use crate::printable;

pub fn whole(path: &Path, nodes: &Nodes, heap: &mut impl Heap) -> Retention {
    let verdict = if path.length < SOFT {
        Verdict::Strong
    } else {
        Verdict::Soft
    };
    let start = match path.root {
        Root::PermanentClass | Root::Thread => None,
        Root::Running(frame) => Some(format!(
            "{} running {}",
            thread(frame.thread, heap),
            method(frame, heap)
        )),
        Root::Variable(frame) => Some(format!(
            "a variable of {} in {}",
            method(frame, heap),
            thread(frame.thread, heap)
        )),
        Root::JniGlobal => Some("a JNI global reference".into()),
        Root::Jvm => Some("the JVM".into()),
    };
    Retention {
        verdict,
        steps: steps(start, &path.edges, path.goal, nodes, heap),
    }
}

/// What is certain of a path that goes through crowds: the part from the last of them.
pub fn end(path: Option<&Path>, nodes: &Nodes, heap: &mut impl Heap) -> Retention {
    let steps = path.map_or_else(Vec::new, |path| {
        let last_crowd = path
            .edges
            .iter()
            .rposition(|edge| !nodes.is_exact(edge.from));
        let edges = &path.edges[last_crowd.unwrap_or(0)..];
        steps(Some("...".into()), edges, path.goal, nodes, heap)
    });
    Retention {
        verdict: Verdict::Unknown,
        steps,
    }
}

fn steps(
    start: Option<String>,
    edges: &[Edge],
    goal: Tag,
    nodes: &Nodes,
    heap: &mut impl Heap,
) -> Vec<String> {
    let mut steps = Vec::from_iter(start);
    let links = edges
        .iter()
        .filter(|edge| edge.link != Link::Same)
        .map(|edge| (edge.from, edge.link));
    for (tag, link) in links.chain([(goal, Link::Unnamed)]) {
        if matches!(nodes.get(tag), Node::Instance(class) if nodes.classes.extends(class, "java.lang.Thread"))
        {
            steps.push(thread(tag, heap));
        }
        steps.push(step(nodes.get(tag), link, nodes));
    }
    if goal != LOADER {
        steps.push("its loader".into());
    }
    let runs = steps.chunk_by(|one, next| one == next);
    runs.map(|run| match run.len() {
        1 => printable(&run[0]).into_owned(),
        times => format!("{} ({times} times)", printable(&run[0])),
    })
    .collect()
}

fn step(node: Node, link: Link, nodes: &Nodes) -> String {
    let (class, suffix) = match node {
        Node::Loader => return "the loader".into(),
        Node::Class(class) => (class, ".class"),
        Node::Crowd(class) | Node::Instance(class) => (class, ""),
    };
    let name = &nodes.classes.get(class).name;
    let field = match link {
        Link::Field(index) | Link::Static(index) => nodes.classes.field_name(class, index),
        Link::ClassField(position) => nodes.classes.class_field_name(position),
        Link::SoftReferent => Some("referent"),
        Link::Unnamed | Link::Same => None,
    };
    match (link, field) {
        (Link::Static(_), Some(field)) => format!("static {name}.{field}"),
        (_, Some(field)) => format!("{name}{suffix}.{field}"),
        (_, None) => format!("{name}{suffix}"),
    }
}

fn thread(tag: Tag, heap: &mut impl Heap) -> String {
    heap.thread_name(tag)
        .map_or("a thread".into(), |name| format!("thread \"{name}\""))
}

fn method(frame: Frame, heap: &mut impl Heap) -> String {
    heap.method_name(frame.method)
        .unwrap_or("native code".into())
}
