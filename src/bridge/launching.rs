//! Exports for what `java` works out from its arguments.

use std::ffi::OsStr;
use std::path::Path;

use jni::objects::{JByteArray, JClass, JString};
use jni::{EnvUnowned, jni_mangle};

use super::convert::{Packet, text};
use super::guard::guard;
use crate::manifest::MainSection;
use crate::url::url_path;
use crate::{application, syntax};

/// The paths in a class path as `java` makes them: canonical, and a directory's ending in a slash.
#[jni_mangle("ferroloader.bridge.Applications")]
pub fn canonical_paths<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    class_path: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let paths = syntax::canonical_paths(OsStr::new(&text(env, &class_path)?));
        let write = |packet: &mut Packet, path: &std::path::PathBuf| {
            let mut bytes = url_path(path);
            if path.is_dir() && !bytes.ends_with(b"/") {
                bytes.push(b'/');
            }
            packet.text(&String::from_utf8_lossy(&bytes));
        };
        Packet::default().list(&paths, write).send(env)
    })
}

#[jni_mangle("ferroloader.bridge.Applications")]
pub fn expand_wildcards<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    class_path: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let paths = syntax::expand_all(OsStr::new(&text(env, &class_path)?));
        let paths: Vec<_> = paths.iter().map(|path| path.display()).collect();
        Packet::default().texts(&paths).send(env)
    })
}

/// An optional text for each of the headers, whose names come between spaces.
#[jni_mangle("ferroloader.bridge.Applications")]
pub fn main_headers<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    path: JString<'local>,
    headers: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let manifest = application::manifest_of(Path::new(&text(env, &path)?))?;
        let mut packet = Packet::default();
        for header in text(env, &headers)?.split(' ') {
            let [value] = MainSection::read(&manifest, [header]).values;
            packet.optional_text(value.as_deref());
        }
        packet.send(env)
    })
}
