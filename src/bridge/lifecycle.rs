//! Exports that make, fill and end a class path.

use std::path::Path;

use jni::objects::{JByteArray, JClass, JObject, JString};
use jni::sys::jint;
use jni::{EnvUnowned, jni_mangle};

use super::convert::{Packet, text};
use super::guard::guard;
use super::handle::Handle;
use crate::{ClassPath, Result, syntax};

#[jni_mangle("ferroloader.bridge.NativeLibrary")]
pub fn version<'local>(env: EnvUnowned<'local>, _: JClass<'local>) -> JString<'local> {
    guard(env, |env| {
        Ok(JString::from_str(env, env!("CARGO_PKG_VERSION"))?)
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn create<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    release: jint,
) -> Handle<ClassPath> {
    guard(env, |_| Ok(Handle::new(ClassPath::new(release as u16))))
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn close<'local>(env: EnvUnowned<'local>, _: JObject<'local>, class_path: Handle<ClassPath>) {
    guard(env, |_| {
        class_path.close();
        Ok(())
    });
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn free<'local>(env: EnvUnowned<'local>, _: JClass<'local>, class_path: Handle<ClassPath>) {
    guard(env, |_| {
        class_path.free();
        Ok(())
    });
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn add_url<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    protocol: JString<'local>,
    host: JString<'local>,
    file: JString<'local>,
) {
    guard(env, |env| {
        class_path.add_url(
            &text(env, &protocol)?,
            &text(env, &host)?,
            &text(env, &file)?,
        );
        Ok(())
    });
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn add_path<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    path: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let paths = syntax::expand_sorted(Path::new(&text(env, &path)?))?;
        let urls = paths
            .iter()
            .map(|path| class_path.add_path(path))
            .collect::<Result<Vec<_>>>()?;
        Packet::default().texts(&urls).send(env)
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn add_application<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    path: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let urls = class_path.add_application(Path::new(&text(env, &path)?))?;
        Packet::default().texts(&urls).send(env)
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn require<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    from: jint,
    to: jint,
) {
    guard(env, |_| Ok(class_path.require(from as u32..to as u32)?));
}
