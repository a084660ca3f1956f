use crate::support::{Ask, Jar, Scratch, with_file};

#[test]
fn jars_and_directories_are_searched_in_the_order_given() {
    let scratch = Scratch::new();
    scratch
        .tagged("a.jar")
        .tagged("b.jar")
        .file("c/r.txt", "c")
        .file("d/r.txt", "d");
    for order in [["a.jar", "c", "b.jar", "d"], ["d", "c", "b.jar", "a.jar"]] {
        assert_eq!(scratch.open(&order).texts("r.txt"), order);
    }
}

#[test]
fn an_element_named_twice_is_searched_once_in_its_first_place() {
    let class_path = |scratch: &Scratch| scratch.open(&["a.jar", "b.jar", "a.jar"]).texts("r.txt");
    assert_eq!(
        class_path(Scratch::new().tagged("a.jar").tagged("b.jar")),
        ["a.jar", "b.jar"]
    );
}

#[test]
fn an_element_added_after_a_miss_is_searched_last() {
    let scratch = Scratch::new();
    let class_path = scratch.tagged("a.jar").tagged("b.jar").open(&["a.jar"]);
    assert_eq!(class_path.text("absent"), None);
    class_path.add_path(&scratch.path("b.jar")).unwrap();
    assert_eq!(class_path.texts("r.txt"), ["a.jar", "b.jar"]);
}

#[test]
fn the_last_of_two_entries_with_one_name_is_the_only_copy() {
    let jar = Jar::new().file("r.txt", "first").file("r.txt", "last");
    assert_eq!(with_file(jar.bytes(), |jar| jar.texts("r.txt")), ["last"]);
}

#[test]
fn a_url_of_another_scheme_keeps_its_place_for_the_jdk_to_answer() {
    let scratch = Scratch::new();
    let class_path = scratch.tagged("a.jar").tagged("b.jar").open(&["a.jar"]);
    class_path.add_url("memory", "", "/classes/");
    class_path.add_path(&scratch.path("b.jar")).unwrap();
    let next = |after| class_path.find("r.txt", after).unwrap();
    let hits = std::iter::successors(next(None), |&hit| next(Some(hit)));
    assert_eq!(hits.map(|hit| hit.element).collect::<Vec<_>>(), [0, 1, 2]);
    assert_eq!(class_path.find("absent", None).unwrap().unwrap().element, 1);
}
