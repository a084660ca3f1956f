use crate::support::{Ask, Jar, Scratch};

fn versioned(jar: Jar, folders: &[&str]) -> Jar {
    let add = |jar: Jar, folder| jar.file(format!("META-INF/versions/{folder}/r.txt"), folder);
    folders.iter().fold(jar, add).file("r.txt", "base")
}

fn multi_release() -> Jar {
    Jar::new().manifest("Multi-Release: true")
}

fn seen_by(release: u16, jar: Jar, name: &str) -> Vec<String> {
    Scratch::new()
        .jar("x.jar", jar)
        .open_as(release, &["x.jar"])
        .texts(name)
}

#[test]
fn the_highest_version_up_to_the_release_is_the_only_copy() {
    let jar = versioned(multi_release(), &["21", "9", "11"]);
    for (release, expected) in [(8, "base"), (9, "9"), (17, "11"), (21, "21"), (25, "21")] {
        assert_eq!(seen_by(release, jar.clone(), "r.txt"), [expected]);
    }
}

#[test]
fn versions_count_only_where_the_manifest_says_true() {
    let cases = [
        ("multi-release: TRUE", "11"),
        ("Multi-Release: false", "base"),
        ("Other: true", "base"),
    ];
    for (header, expected) in cases {
        let jar = versioned(Jar::new().manifest(header), &["11"]);
        assert_eq!(seen_by(17, jar, "r.txt"), [expected]);
    }
}

#[test]
fn a_folder_that_is_not_a_plain_release_number_is_no_version() {
    let jar = versioned(
        multi_release(),
        &["011", "+11", "7", "eleven", "", "99999999999"],
    );
    assert_eq!(seen_by(17, jar, "r.txt"), ["base"]);
}

#[test]
fn a_versioned_entry_needs_no_base_and_keeps_its_own_name() {
    let jar = multi_release().file("META-INF/versions/11/p/A.class", "11");
    assert_eq!(seen_by(17, jar.clone(), "p/A.class"), ["11"]);
    assert_eq!(seen_by(17, jar, "META-INF/versions/11/p/A.class"), ["11"]);
}

#[test]
fn meta_inf_is_never_versioned() {
    let jar = multi_release()
        .file("META-INF/versions/11/META-INF/services/s", "11")
        .file("META-INF/services/s", "base");
    assert_eq!(seen_by(17, jar, "META-INF/services/s"), ["base"]);
}

#[test]
fn a_version_does_not_beat_an_earlier_jar() {
    let scratch = Scratch::new();
    scratch
        .tagged("a.jar")
        .jar("b.jar", versioned(multi_release(), &["11"]));
    assert_eq!(
        scratch.open(&["a.jar", "b.jar"]).texts("r.txt"),
        ["a.jar", "11"]
    );
}
