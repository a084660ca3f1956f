use std::fs;
use std::io::Read;

use ferroloader::archive::{Archive, Region};
use ferroloader::{ClassPath, ErrorKind, inspect};

use crate::support::{Ask, Jar, Scratch, assert_mentions, with_file};

const CONTENT: &str = "some content, some content, some content";

fn stored_and_deflated() -> [Jar; 2] {
    [
        Jar::new().stored("p/r.txt", CONTENT),
        Jar::new().file("p/r.txt", CONTENT),
    ]
}

#[track_caller]
fn assert_refused(jar: Jar, reason: &str) {
    let error = with_file(jar.bytes(), |jar| jar.bytes("p/r.txt").unwrap_err());
    assert_mentions(error, &["x.jar!/p/r.txt: ", reason]);
}

#[test]
fn a_flipped_bit_is_refused_naming_jar_and_entry() {
    let [stored, deflated] = stored_and_deflated();
    assert_refused(stored.alter(|entry| entry.data[5] ^= 1), "checksum");
    assert_refused(deflated.alter(|entry| entry.crc ^= 1), "checksum");
}

#[test]
fn a_false_size_is_refused() {
    for jar in stored_and_deflated() {
        assert_refused(
            jar.clone().alter(|entry| entry.size += 1),
            "shorter than its declared size",
        );
        assert_refused(jar.alter(|entry| entry.size -= 1), "than its declared");
    }
}

#[test]
fn a_false_offset_is_refused() {
    for offset in [1, 1 << 40, u64::MAX - 1] {
        let [jar, _] = stored_and_deflated();
        assert_refused(
            jar.alter(|entry| entry.claimed_offset = Some(offset))
                .zip64(),
            "no local header",
        );
    }
}

#[test]
fn what_no_jvm_reads_is_refused_by_name() {
    let [jar, _] = stored_and_deflated();
    assert_refused(jar.clone().alter(|entry| entry.flags |= 1), "encrypted");
    assert_refused(jar.alter(|entry| entry.method = 12), "compression method");
}

#[test]
fn a_damaged_entry_leaves_its_neighbours_readable() {
    let jar = Jar::new()
        .file("bad", CONTENT)
        .alter(|entry| entry.data.fill(0xFF))
        .file("good", "text");
    with_file(jar.bytes(), |jar| {
        assert_eq!(jar.bytes("bad").unwrap_err().kind(), ErrorKind::Corrupt);
        assert_eq!(jar.text("good").unwrap(), "text");
    });
}

#[test]
fn a_stream_withholds_the_last_byte_of_a_damaged_entry_and_keeps_failing() {
    let [jar, _] = stored_and_deflated();
    let region = Region::of_bytes(jar.alter(|entry| entry.data[0] ^= 1).bytes());
    let archive = Archive::open("x.jar".into(), &region, |_, _| {}).unwrap();
    let mut stream = archive.stream(0).unwrap();
    stream.read_exact(&mut [0; CONTENT.len() - 1]).unwrap();
    for _ in 0..2 {
        assert_mentions(stream.read(&mut [0]).unwrap_err(), &["x.jar!/p/r.txt"]);
    }
}

#[test]
fn a_file_that_is_no_archive_is_skipped_and_the_search_goes_on() {
    for content in ["", "PK", "<html>404 Not Found</html>"] {
        let scratch = Scratch::new();
        let class_path = scratch
            .file("bad.jar", content)
            .tagged("b.jar")
            .open(&["bad.jar", "b.jar"]);
        assert_eq!(class_path.texts("r.txt"), ["b.jar"]);
        assert_mentions(class_path.only_skipped(), &["bad.jar: not a zip archive"]);
    }
}

#[test]
fn a_jar_deleted_before_a_search_reaches_it_is_missing_and_not_damaged() {
    let scratch = Scratch::new();
    let class_path = scratch.tagged("a.jar").open(&["a.jar"]);
    fs::remove_file(scratch.path("a.jar")).unwrap();
    assert_eq!(class_path.only_skipped().kind(), ErrorKind::Missing);
    assert!(class_path.damaged().is_empty());
}

#[test]
fn a_jar_overwritten_in_place_gives_an_error_that_says_so() {
    let other = Jar::new()
        .stored("p/r.txt", CONTENT.to_uppercase())
        .stored("more", "");
    for replacement in [Vec::new(), other.bytes()] {
        let scratch = Scratch::new();
        let [jar, _] = stored_and_deflated();
        let class_path = scratch.jar("x.jar", jar).open(&["x.jar"]);
        class_path.open_all().unwrap();
        scratch.file("x.jar", replacement);
        assert_mentions(
            class_path.bytes("p/r.txt").unwrap_err(),
            &["x.jar!/p/r.txt", "has changed"],
        );
    }
}

#[test]
fn no_changed_byte_in_an_application_gives_a_panic_or_other_content() {
    let library = Jar::new()
        .manifest("Multi-Release: true")
        .file("META-INF/versions/9/r.txt", CONTENT);
    let application = Jar::new()
        .file("BOOT-INF/classes/r.txt", CONTENT)
        .stored("BOOT-INF/lib/x.jar", library.zip64().bytes());
    let (scratch, sound) = (Scratch::new(), application.bytes());
    let mut random = fastrand::Rng::with_seed(2);
    let mut reads = 0;
    for position in 0..sound.len() {
        let mut bytes = sound.clone();
        bytes[position] ^= random.u8(1..);
        let class_path = ClassPath::new(17);
        if class_path
            .add_application(&scratch.file("x.jar", bytes).path("x.jar"))
            .is_err()
        {
            continue;
        }
        inspect::verify(&class_path, |_| {}).unwrap();
        if let Some(Ok(content)) = class_path
            .find("r.txt", None)
            .unwrap()
            .map(|_| class_path.bytes("r.txt"))
        {
            assert_eq!(content, CONTENT.as_bytes(), "byte {position}");
            reads += 1;
        }
    }
    assert!(reads > sound.len() / 2);
}
