//! Any bytes, as a manifest: no panic, and the same headers from both readers and with any line ending.

#![no_main]

use ferroloader::manifest::{MainSection, PACKAGE_HEADERS, Packages};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let main = MainSection::read(bytes, PACKAGE_HEADERS);
    let packages = Packages::read(bytes);
    assert_eq!(packages.of("no section has this name"), main.values);
    for value in packages.of("p/").iter().flatten() {
        assert!(!value.contains(['\r', '\n']));
    }
    if !bytes.contains(&b'\r') {
        let lines: Vec<_> = bytes.split(|&byte| byte == b'\n').collect();
        for ending in ["\r\n", "\r"] {
            let respelt = lines.join(ending.as_bytes());
            let again = MainSection::read(&respelt, PACKAGE_HEADERS);
            assert_eq!(again.values, main.values);
            assert_eq!(again.ignored_line, main.ignored_line);
            assert_eq!(Packages::read(&respelt).of("p/"), packages.of("p/"));
        }
    }
});
