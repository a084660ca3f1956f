//! Searches of made-up heaps, which are walked in HotSpot's order.

use std::cell::Cell;
use std::collections::VecDeque;
use std::convert::Infallible;

use super::*;

const HOST: usize = 0;
const PLUGIN: usize = 1;
const NODE: usize = 2;
const ARRAY: usize = 3;
const REFERENCE: usize = 4;
const WEAK: usize = 5;
const SOFT: usize = 6;
const CONSTANTS: usize = 7;
const CLASSES: usize = 8;
const THE_LOADER: usize = CLASSES;
const MOST_TAGS: usize = 40_000;

fn classes() -> Vec<Class> {
    let class = |name: &str, superclass, fields: &[&str]| Class {
        name: name.into(),
        definer: Definer::Permanent,
        superclass,
        interfaces: Vec::new(),
        fields: fields
            .iter()
            .map(|&name| Field::new(name.into(), "Ljava/lang/Object;", false))
            .collect(),
    };
    vec![
        class("Host", None, &["first", "second"]),
        Class {
            definer: Definer::Suspect,
            ..class("Plugin", None, &[])
        },
        class("Node", None, &["next", "item"]),
        class("Object[]", None, &[]),
        class("java.lang.ref.Reference", None, &["referent", "discovered"]),
        Class {
            interfaces: vec![CONSTANTS],
            ..class("Entry", Some(REFERENCE), &["value"])
        },
        class("java.lang.ref.SoftReference", Some(REFERENCE), &[]),
        class("Constants", None, &["ONE", "TWO"]),
    ]
}

struct Thing {
    class: Tag,
    tag: Cell<Tag>,
    references: Vec<(Link, usize)>,
}

/// Its first things are the classes and the loader.
struct FakeHeap {
    things: Vec<Thing>,
    walks: usize,
}

impl FakeHeap {
    fn new() -> Self {
        let thing = |tag| Thing {
            class: 0,
            tag: Cell::new(tag),
            references: Vec::new(),
        };
        let things = (0..CLASSES)
            .map(class_tag)
            .chain([LOADER])
            .map(thing)
            .collect();
        Self { things, walks: 0 }
    }

    fn add(&mut self, class: usize, references: &[(Link, usize)]) -> usize {
        let references = [&[(Link::Unnamed, class)], references].concat();
        self.things.push(Thing {
            class: class_tag(class),
            tag: Cell::new(0),
            references,
        });
        self.things.len() - 1
    }

    fn link(&mut self, from: usize, link: Link, to: usize) {
        self.things[from].references.push((link, to));
    }

    /// Nodes linked by `next`, the last of which has `item`.
    fn chain(&mut self, length: usize, item: usize) -> usize {
        let last = self.add(NODE, &[(Link::Field(1), item)]);
        (1..length).fold(last, |next, _| self.add(NODE, &[(Link::Field(0), next)]))
    }

    fn table(&mut self, size: usize) -> usize {
        let nodes: Vec<_> = (0..size)
            .map(|_| (Link::Unnamed, self.add(NODE, &[])))
            .collect();
        self.add(ARRAY, &nodes)
    }

    fn object(&self, thing: usize) -> Object<'_> {
        let Thing { class, tag, .. } = &self.things[thing];
        Object { class: *class, tag }
    }

    fn search(&mut self) -> (Verdict, String) {
        let mut search = Search::new(classes());
        search.most_tags = MOST_TAGS;
        let Ok(Retention { verdict, steps }) = search.run(self);
        (verdict, steps.join(" -> "))
    }

    fn tag_count(&self) -> usize {
        self.things
            .iter()
            .filter(|thing| thing.tag.get() != 0)
            .count()
    }
}

impl Heap for FakeHeap {
    type Error = Infallible;

    fn walk(&mut self, search: &mut Search) -> Result<(), Infallible> {
        self.walks += 1;
        let mut is_visited = vec![false; self.things.len()];
        let mut pending: Vec<_> = (0..CLASSES)
            .filter(|&class| search.enters(self.object(class)))
            .collect();
        while let Some(from) = pending.pop() {
            if !std::mem::replace(&mut is_visited[from], true) {
                for &(link, to) in &self.things[from].references {
                    if search.reference(self.object(from), link, self.object(to)) {
                        pending.push(to);
                    }
                }
            }
        }
        Ok(())
    }

    fn thread_name(&mut self, _: Tag) -> Option<String> {
        None
    }

    fn method_name(&mut self, _: usize) -> Option<String> {
        None
    }
}

#[test]
fn the_shorter_of_two_paths_is_named_after_one_walk() {
    let mut heap = FakeHeap::new();
    let plugin = heap.add(PLUGIN, &[]);
    let (short, long) = (heap.chain(1, plugin), heap.chain(3, THE_LOADER));
    heap.link(HOST, Link::Static(0), short);
    heap.link(HOST, Link::Static(1), long);
    let path = "static Host.first -> Node.item -> Plugin -> its loader";
    assert_eq!(heap.search(), (Verdict::Strong, path.into()));
    assert_eq!(heap.walks, 1);
}

#[test]
fn a_weak_reference_holds_by_its_own_fields_alone() {
    let value = "static Host.first -> Entry.value -> the loader";
    for (index, verdict, path) in [
        (2, Verdict::Unknown, ""),
        (3, Verdict::Unknown, ""),
        (4, Verdict::Strong, value),
    ] {
        let mut heap = FakeHeap::new();
        let entry = heap.add(WEAK, &[(Link::Field(index), THE_LOADER)]);
        heap.link(HOST, Link::Static(0), entry);
        assert_eq!(heap.search(), (verdict, path.into()));
    }
}

#[test]
fn a_soft_path_counts_only_when_there_is_no_strong_one() {
    for has_strong in [false, true] {
        let mut heap = FakeHeap::new();
        let soft = heap.add(SOFT, &[(Link::Field(0), THE_LOADER)]);
        heap.link(HOST, Link::Static(0), soft);
        let mut wanted = (
            Verdict::Soft,
            "static Host.first -> java.lang.ref.SoftReference.referent -> the loader",
        );
        if has_strong {
            let chain = heap.chain(30_000, THE_LOADER);
            heap.link(HOST, Link::Static(1), chain);
            wanted = (
                Verdict::Strong,
                "static Host.second -> Node.next (29999 times) -> Node.item -> the loader",
            );
        }
        assert_eq!(heap.search(), (wanted.0, wanted.1.into()));
    }
}

#[test]
fn a_huge_collection_takes_few_tags_and_does_not_hide_a_small_one() {
    let mut heap = FakeHeap::new();
    let (small, huge) = (heap.chain(40, THE_LOADER), heap.table(200_000));
    let holder = heap.add(ARRAY, &[(Link::Unnamed, small)]);
    heap.link(HOST, Link::Static(0), holder);
    heap.link(HOST, Link::Static(1), huge);
    let path = "static Host.first -> Object[] -> Node.next (39 times) -> Node.item -> the loader";
    assert_eq!(heap.search(), (Verdict::Strong, path.into()));
    assert_eq!(heap.walks, 2);
    assert!(heap.tag_count() < 2000);
}

#[test]
fn one_entry_of_a_huge_collection_is_found_in_two_walks() {
    let mut heap = FakeHeap::new();
    let huge = heap.table(200_000);
    heap.link(huge - 100_000, Link::Field(1), THE_LOADER);
    heap.link(HOST, Link::Static(0), huge);
    let path = "static Host.first -> Object[] -> Node.item -> the loader";
    assert_eq!(heap.search(), (Verdict::Strong, path.into()));
    assert_eq!(heap.walks, 2);
}

#[test]
fn a_chain_past_the_limits_gives_its_end_and_no_verdict() {
    let mut heap = FakeHeap::new();
    let chain = heap.chain(MOST_TAGS + 1000, THE_LOADER);
    heap.link(HOST, Link::Static(0), chain);
    let (verdict, path) = heap.search();
    assert_eq!(verdict, Verdict::Unknown);
    assert!(
        path.starts_with("... -> Node.") && path.ends_with("Node.item -> the loader"),
        "{path}"
    );
    assert!(heap.tag_count() <= MOST_TAGS + CLASSES + 1);
}

#[test]
fn random_heaps_give_the_length_that_a_plain_search_gives() {
    let mut needed_more_walks = 0;
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut heap = FakeHeap::new();
        let table = heap.table(20_000);
        let nodes = CLASSES + 1..table;
        heap.things[table].references.truncate(3000);
        heap.link(HOST, Link::Static(0), table);
        for node in nodes.clone() {
            for field in 0..random.u32(0..=2) {
                heap.link(node, Link::Field(field), random.usize(nodes.clone()));
            }
        }
        for _ in 0..3 {
            heap.link(random.usize(nodes.clone()), Link::Field(1), THE_LOADER);
        }

        let mut depths = vec![None; heap.things.len()];
        let mut pending = VecDeque::from([(HOST, 0)]);
        while let Some((thing, depth)) = pending.pop_front() {
            if depths[thing].is_none() {
                depths[thing] = Some(depth);
                pending.extend(
                    heap.things[thing]
                        .references
                        .iter()
                        .map(|&(_, to)| (to, depth + 1)),
                );
            }
        }

        let (verdict, path) = heap.search();
        let times = |step: &str| {
            step.split(['(', ' '])
                .find_map(|word| word.parse().ok())
                .unwrap_or(1)
        };
        let length =
            (verdict == Verdict::Strong).then(|| path.split(" -> ").map(times).sum::<usize>() - 1);
        assert_eq!(length, depths[THE_LOADER], "seed {seed}: {path}");
        needed_more_walks += usize::from(heap.walks > 1);
    }
    assert!(needed_more_walks > 10);
}

#[test]
fn signatures_are_named_as_in_source_code() {
    assert_eq!(
        Class::name_of("[[Ljava/util/Map$Entry;"),
        "java.util.Map$Entry[][]"
    );
    assert_eq!(Class::name_of("[I"), "int[]");
    assert_eq!(Class::name_of("Lp/A$$Lambda.0x01;"), "p.A$$Lambda/0x01");
}
