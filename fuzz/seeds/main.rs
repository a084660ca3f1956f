//! Writes the first inputs of each target to `corpus/TARGET/` in the working directory.

#[path = "../../tests/rust/support/jar.rs"]
mod jar;

use std::{fs, io};

use jar::Jar;

const SCRIPT: &[u8] = b"#!/bin/sh\nexec java -jar $0\n";

fn main() -> io::Result<()> {
    write("archive", archives())?;
    write("manifest", manifests())
}

fn write(target: &str, seeds: Vec<Vec<u8>>) -> io::Result<()> {
    fs::create_dir_all(format!("corpus/{target}"))?;
    let mut numbered = seeds.iter().enumerate();
    numbered
        .try_for_each(|(number, seed)| fs::write(format!("corpus/{target}/seed-{number}"), seed))
}

/// Each kind of content in each layout.
fn archives() -> Vec<Vec<u8>> {
    let small = Jar::new().stored("p/", "").stored("p/A.class", "class");
    let contents = [
        Jar::new(),
        Jar::new().manifest("Multi-Release: true").file("empty", ""),
        Jar::new()
            .file("r.txt", "text ".repeat(200))
            .with_descriptor(),
        Jar::new().file("large", vec![0; (1 << 20) + 1]),
        Jar::new().stored("lib/x.jar", small.bytes()),
        small
            .clone()
            .alter(|entry| entry.local_extra = vec![0; 128]),
        small.clone().claimed_count(1),
        small,
    ];
    let layouts = |jar: Jar| {
        [
            jar.bytes(),
            [SCRIPT, &jar.bytes()].concat(),
            [jar.bytes(), vec![0; 32]].concat(),
            jar.clone().counted_prefix(SCRIPT).bytes(),
            jar.comment(Jar::new().bytes()).bytes(),
        ]
    };
    let widths = contents
        .into_iter()
        .flat_map(|jar| [jar.clone(), jar.zip64()]);
    widths.flat_map(layouts).collect()
}

fn manifests() -> Vec<Vec<u8>> {
    let texts = [
        "Manifest-Version: 1.0\nSealed: true\nImplementation-Title: a long\n  title\n\n",
        "Specification-Version: 1\n\nName: p/\nSpecification-Version: 2\n\nName: p/A.class\nSealed: false\n",
        "\u{feff}implementation-vendor: \u{e9}\nnot a header\nImplementation-Version: cut short",
    ];
    let endings =
        |text: &str| ["\n", "\r\n", "\r"].map(|ending| text.replace('\n', ending).into_bytes());
    texts.into_iter().flat_map(endings).collect()
}
