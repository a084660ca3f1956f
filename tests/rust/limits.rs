use ferroloader::{ClassPath, Error, ErrorKind, inspect, limits};

use crate::support::{Ask, Jar, Scratch, assert_mentions, with_file};

#[track_caller]
fn assert_past_limit(error: Error, place: &str) {
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    assert_mentions(error, &[place, "limit"]);
}

fn claiming(name: &str, size: u64) -> Jar {
    Jar::new()
        .file(name, "small")
        .alter(|entry| entry.size = size)
        .zip64()
}

#[test]
fn a_class_past_the_limit_is_refused() {
    for size in [limits::CLASS_SIZE.most + 1, u64::MAX - 1] {
        let error = with_file(claiming("A.class", size).bytes(), |jar| {
            jar.bytes("A.class")
        });
        assert_past_limit(error.unwrap_err(), "x.jar!/A.class");
    }
}

#[test]
fn a_class_at_the_limit_is_read_until_its_size_proves_false() {
    let jar = claiming("A.class", limits::CLASS_SIZE.most);
    let error = with_file(jar.bytes(), |jar| jar.bytes("A.class")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Truncated);
}

#[test]
fn a_class_file_in_a_directory_has_the_same_limit() {
    let scratch = Scratch::new();
    let class_path = scratch.file("classes/A.class", "").open(&["classes"]);
    let sparse = std::fs::File::create(scratch.path("classes/A.class")).unwrap();
    sparse.set_len(limits::CLASS_SIZE.most + 1).unwrap();
    assert_past_limit(class_path.bytes("A.class").unwrap_err(), "A.class");
}

#[test]
fn a_jar_with_a_manifest_past_the_limit_is_skipped() {
    let jar = claiming("META-INF/MANIFEST.MF", limits::MANIFEST_SIZE.most + 1);
    assert_past_limit(
        with_file(jar.bytes(), Ask::only_skipped),
        "x.jar!/META-INF/MANIFEST.MF",
    );
}

#[test]
fn a_jar_that_claims_too_many_entries_is_skipped() {
    let jar = Jar::new()
        .file("r.txt", "")
        .zip64()
        .claimed_count(limits::ENTRIES.most + 1);
    assert_past_limit(with_file(jar.bytes(), Ask::only_skipped), "x.jar");
}

#[test]
fn a_class_path_header_may_have_as_many_names_as_the_limit_and_no_more() {
    let linking = |count: u64| {
        let names = " x.jar".repeat(count as usize);
        Jar::new().manifest(&format!("Class-Path:{names}")).bytes()
    };
    let most = limits::CLASS_PATH_NAMES.most;
    assert!(
        with_file(linking(most), inspect::skipped)
            .unwrap()
            .is_empty()
    );
    assert_past_limit(with_file(linking(most + 1), Ask::only_skipped), "x.jar");
}

#[test]
fn deflated_nested_jars_are_refused_by_their_total_size() {
    let size = limits::INFLATED_JARS.most / 2 + 1;
    let jar = claiming("BOOT-INF/lib/a.jar", size)
        .file("BOOT-INF/lib/b.jar", "small")
        .alter(|entry| entry.size = size);
    let scratch = Scratch::new();
    let skipped = inspect::skipped(&scratch.jar("app.jar", jar).open_application("app.jar"));
    let [first, second] = skipped.unwrap().try_into().unwrap();
    assert_past_limit(first, "app.jar!/BOOT-INF/lib/a.jar");
    assert_past_limit(second, "app.jar!/BOOT-INF/lib/b.jar");
}

#[test]
fn a_jar_nested_two_deep_is_left_to_boot() {
    let scratch = Scratch::new();
    let inner = Jar::new().file("r.txt", "inner").bytes();
    let middle = Jar::new().stored("b.jar", inner).file("r.txt", "middle");
    scratch.jar("app.jar", Jar::new().stored("a.jar", middle.bytes()));
    let url = ClassPath::new(17).add_path(&scratch.path("app.jar"));
    let url = url.unwrap();
    let class_path = ClassPath::new(17);
    class_path.add_url("boot", "", &format!("{url}!/a.jar!/"));
    class_path.add_url("boot", "", &format!("{url}!/a.jar!/b.jar!/"));
    let first = class_path.find("r.txt", None).unwrap().unwrap();
    let second = class_path.find("r.txt", Some(first)).unwrap().unwrap();
    let bytes = class_path.read(first, "r.txt", limits::CLASS_SIZE);
    assert_eq!(bytes.unwrap(), b"middle");
    assert_eq!(second.record, ferroloader::Hit::NO_RECORD);
}
