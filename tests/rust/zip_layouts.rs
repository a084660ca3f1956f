use ferroloader::{ErrorKind, inspect};

use crate::support::{Ask, Jar, assert_mentions, with_file};

const SCRIPT: &[u8] = b"#!/bin/sh\nexec java -jar \"$0\" \"$@\"\n";

/// The same two entries, with 32-bit records and with zip64 ones.
fn samples() -> [Jar; 2] {
    let jar = Jar::new().stored("stored", "one").file("deflated", "two");
    [jar.clone(), jar.zip64()]
}

#[track_caller]
fn assert_sample(bytes: Vec<u8>) {
    with_file(bytes, |jar| {
        assert_eq!(jar.bytes("stored").unwrap(), b"one");
        assert_eq!(jar.bytes("deflated").unwrap(), b"two");
    });
}

#[test]
fn a_script_in_front_may_be_counted_in_the_offsets_or_not() {
    for jar in samples() {
        assert_sample(jar.bytes());
        assert_sample([SCRIPT, &jar.bytes()].concat());
        assert_sample(jar.counted_prefix(SCRIPT).bytes());
    }
}

#[test]
fn padding_behind_the_end_record_is_ignored() {
    for jar in samples() {
        for len in [1, 512, 100_000] {
            assert_sample([jar.bytes(), vec![0; len]].concat());
        }
        assert_sample([SCRIPT, &jar.bytes(), &[0; 512]].concat());
    }
}

#[test]
fn a_comment_may_be_as_long_as_the_format_allows() {
    for jar in samples() {
        assert_sample(jar.comment([b'c'; 0xFFFF]).bytes());
    }
}

#[test]
fn a_false_end_record_in_the_comment_is_passed_over() {
    let empty_archive_then_text = [&Jar::new().bytes()[..], b"more"].concat();
    let signature_then_noise = [&b"PK\x05\x06"[..], &[0xEE; 30]].concat();
    for comment in [
        empty_archive_then_text,
        signature_then_noise,
        b"PK\x05\x06".to_vec(),
    ] {
        for jar in samples() {
            assert_sample(jar.comment(&comment).bytes());
        }
    }
}

#[test]
fn of_two_archives_in_a_row_the_last_is_read() {
    let first = Jar::new().file("stored", "another").bytes();
    assert_sample([first, samples()[0].bytes()].concat());
}

#[test]
fn sizes_may_follow_the_data() {
    let jar = Jar::new()
        .stored("stored", "one")
        .with_descriptor()
        .file("deflated", "two")
        .with_descriptor();
    assert_sample(jar.bytes());
}

#[test]
fn a_local_extra_field_may_differ_from_the_central_one() {
    for len in [1, 96, 97, 0xFFFF] {
        let [jar, _] = samples();
        assert_sample(jar.alter(|entry| entry.local_extra = vec![0; len]).bytes());
    }
}

#[test]
fn entries_past_the_count_in_the_end_record_are_found() {
    let add = |jar: Jar, number: u32| jar.stored(number.to_string(), "x");
    // Sixteen bits hold 4 of 65,540.
    with_file((0..65_540).fold(Jar::new(), add).bytes(), |jar| {
        assert_eq!(jar.text("65539").unwrap(), "x");
    });
}

#[test]
fn an_empty_archive_is_sound() {
    with_file(Jar::new().bytes(), |jar| {
        assert!(inspect::skipped(jar).unwrap().is_empty())
    });
}

#[test]
fn entries_of_awkward_sizes_arrive_byte_for_byte() {
    let mut random = fastrand::Rng::with_seed(1);
    let sizes = [1, 4 << 10, 64 << 10, 256 << 10, 1 << 20];
    for size in sizes
        .into_iter()
        .flat_map(|size| [size - 1, size, size + 1])
    {
        let content: Vec<_> = (0..size).map(|_| random.u8(..16)).collect();
        let jar = Jar::new()
            .stored("stored", &content)
            .file("deflated", &content);
        with_file(jar.bytes(), |jar| {
            assert!(jar.bytes("stored").unwrap() == content, "{size} stored");
            assert!(jar.bytes("deflated").unwrap() == content, "{size} deflated");
        });
    }
}

/// Cuts a fat jar at every length behind its first entry, a stored jar.
fn assert_never_passes_for_its_nested_jar(prefix: &[u8]) {
    let nested = Jar::new().stored("inner.txt", "inner").bytes();
    let fat = Jar::new()
        .stored("lib/x.jar", &nested)
        .stored("outer.txt", "outer");
    let bytes = [prefix, &fat.bytes()].concat();
    let nested_start = bytes
        .windows(nested.len())
        .position(|window| window == nested);
    // Cut exactly at its end, the file is a sound archive behind a prefix.
    for len in nested_start.unwrap() + nested.len() + 1..bytes.len() {
        with_file(&bytes[..len], |jar| {
            assert_eq!(jar.text("inner.txt"), None, "cut at {len}");
            assert_eq!(jar.only_skipped().kind(), ErrorKind::Corrupt);
            assert_mentions(jar.only_skipped(), &["x.jar", "cut short"]);
        });
    }
}

#[test]
fn a_fat_jar_that_is_cut_short_does_not_pass_for_its_nested_jar() {
    assert_never_passes_for_its_nested_jar(b"");
}

#[test]
fn an_executable_fat_jar_that_is_cut_short_does_not_pass_for_its_nested_jar() {
    assert_never_passes_for_its_nested_jar(SCRIPT);
}
