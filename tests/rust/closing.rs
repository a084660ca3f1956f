use std::sync::Barrier;
use std::thread;

use ferroloader::{ErrorKind, inspect, limits};

use crate::support::{Ask, Scratch};

#[test]
fn a_closed_class_path_finds_nothing_and_refuses_reads() {
    let scratch = Scratch::new();
    let class_path = scratch.tagged("a.jar").open(&["a.jar"]);
    let hit = class_path.find("r.txt", None).unwrap().unwrap();
    class_path.close();
    class_path.close();
    class_path.add_path(&scratch.path("a.jar")).unwrap();
    assert_eq!(class_path.text("r.txt"), None);
    let read = class_path.read(hit, "r.txt", limits::CLASS_SIZE);
    assert_eq!(read.unwrap_err().kind(), ErrorKind::Closed);
    assert_eq!(
        inspect::list(&class_path, "").unwrap_err().kind(),
        ErrorKind::Closed
    );
}

#[test]
fn closing_one_class_path_leaves_another_on_the_same_jar_open() {
    let scratch = Scratch::new();
    let [one, other] = [(); 2].map(|()| scratch.tagged("a.jar").open(&["a.jar"]));
    assert_eq!(one.texts("r.txt"), other.texts("r.txt"));
    one.close();
    assert_eq!(other.texts("r.txt"), ["a.jar"]);
}

#[test]
fn readers_under_a_close_get_the_right_bytes_or_are_told_it_is_closed() {
    const READERS: usize = 4;
    let scratch = Scratch::new();
    let names = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];
    for name in names {
        scratch.tagged(name);
    }
    for _ in 0..50 {
        let (class_path, has_read) = (scratch.open(&names), Barrier::new(READERS + 1));
        let read_until_closed = || {
            let mut hit = class_path.find("r.txt", None).unwrap();
            has_read.wait();
            while let Some(found) = hit {
                match class_path.read(found, "r.txt", limits::CLASS_SIZE) {
                    Ok(bytes) => assert_eq!(bytes, names[found.element as usize].as_bytes()),
                    Err(error) => assert_eq!(error.kind(), ErrorKind::Closed),
                }
                let next = class_path.find("r.txt", hit).unwrap();
                hit = next.or_else(|| class_path.find("r.txt", None).unwrap());
            }
        };
        thread::scope(|scope| {
            for _ in 0..READERS {
                scope.spawn(read_until_closed);
            }
            has_read.wait();
            class_path.close();
        });
    }
}

#[cfg(target_os = "linux")]
#[test]
fn close_gives_every_descriptor_back() {
    use crate::support::Jar;

    let scratch = Scratch::new();
    let descriptors = || {
        let all = std::fs::read_dir("/proc/self/fd").unwrap().flatten();
        let files = all.flat_map(|descriptor| descriptor.path().read_link());
        files
            .filter(|file| file.starts_with(scratch.root()))
            .count()
    };
    scratch.tagged("a.jar").jar(
        "app.jar",
        Jar::new().stored("BOOT-INF/lib/x.jar", Jar::new().bytes()),
    );
    let class_path = scratch.open_application("app.jar");
    class_path.add_path(&scratch.path("a.jar")).unwrap();
    class_path.open_all().unwrap();
    assert_eq!(descriptors(), 2);
    class_path.close();
    assert_eq!(descriptors(), 0);
}
