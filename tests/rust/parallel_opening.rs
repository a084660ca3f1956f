use std::collections::HashSet;
use std::thread;

use fastrand::Rng;
use ferroloader::ClassPath;

use crate::support::{Ask, Jar, Scratch};

const JARS: usize = 60;
const RESOURCES: usize = 12;

/// Jars that link to each other at random, some damaged and some missing, and what a search that
/// opened them one at a time would find.
struct Model {
    scratch: Scratch,
    /// For each sound jar, its resources and its `Class-Path`.
    jars: Vec<Option<(Vec<usize>, Vec<usize>)>>,
    given: Vec<usize>,
}

impl Model {
    fn new(random: &mut Rng) -> Self {
        let scratch = Scratch::new();
        let jars: Vec<_> = (0..JARS)
            .map(|number| write_jar(&scratch, number, random))
            .collect();
        let mut given = some(random, 2 * JARS, JARS);
        given.retain(|number| scratch.path(&format!("{number}.jar")).exists());
        Self {
            scratch,
            jars,
            given,
        }
    }

    fn open(&self) -> ClassPath {
        let names: Vec<_> = self
            .given
            .iter()
            .map(|number| format!("{number}.jar"))
            .collect();
        self.scratch
            .open(&names.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn copies(&self, resource: usize) -> Vec<String> {
        let (mut seen, mut copies) = (HashSet::new(), Vec::new());
        let mut waiting: Vec<_> = self.given.iter().rev().collect();
        while let Some(&number) = waiting.pop() {
            if let (true, Some((resources, links))) = (seen.insert(number), &self.jars[number]) {
                copies.extend(resources.contains(&resource).then(|| number.to_string()));
                waiting.extend(links.iter().rev());
            }
        }
        copies
    }

    fn check(&self, class_path: &ClassPath, mut random: Rng, seed: u64) {
        let mut resources: Vec<_> = (0..RESOURCES).collect();
        random.shuffle(&mut resources);
        // Winners first: each stops the opening somewhere in the middle.
        for &resource in &resources {
            let expected = self.copies(resource).into_iter().next();
            assert_eq!(
                class_path.text(&format!("r{resource}")),
                expected,
                "seed {seed}"
            );
        }
        for &resource in &resources {
            assert_eq!(
                class_path.texts(&format!("r{resource}")),
                self.copies(resource),
                "seed {seed}"
            );
        }
    }
}

fn some(random: &mut Rng, most: usize, below: usize) -> Vec<usize> {
    (0..random.usize(..=most))
        .map(|_| random.usize(..below))
        .collect()
}

fn write_jar(
    scratch: &Scratch,
    number: usize,
    random: &mut Rng,
) -> Option<(Vec<usize>, Vec<usize>)> {
    let name = format!("{number}.jar");
    if random.usize(..8) == 0 {
        if random.bool() {
            scratch.file(&name, "damaged");
        }
        return None;
    }
    let most_links = random.choice([0, 0, 0, 0, 0, 0, 2, 2, 2, 100]).unwrap();
    let (resources, links) = (some(random, 2, RESOURCES), some(random, most_links, JARS));
    let header: String = links.iter().map(|link| format!(" {link}.jar")).collect();
    let mut jar = Jar::new().manifest(&format!("Class-Path: {header}"));
    for resource in &resources {
        jar = jar.stored(format!("r{resource}"), number.to_string());
    }
    scratch.jar(&name, jar);
    Some((resources, links))
}

#[test]
fn opening_on_several_threads_gives_the_answers_of_opening_one_by_one() {
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let model = Model::new(&mut random);
        model.check(&model.open(), random, seed);
    }
}

#[test]
fn searches_that_race_to_open_the_jars_all_get_those_answers() {
    for seed in 100..115 {
        let mut random = Rng::with_seed(seed);
        let model = &Model::new(&mut random);
        let class_path = &model.open();
        thread::scope(|scope| {
            for _ in 0..4 {
                let random = random.fork();
                scope.spawn(move || model.check(class_path, random, seed));
            }
        });
    }
}
