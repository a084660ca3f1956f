//! Exports that find entries and read them.

use jni::objects::{JByteArray, JObject, JString};
use jni::sys::{jboolean, jint, jlong};
use jni::{EnvUnowned, jni_mangle};

use super::convert::{self, pack, text, unpack};
use super::guard::guard;
use super::handle::Handle;
use crate::archive::Archive;
use crate::classpath::element::Kind;
use crate::{ClassPath, limits};

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn find<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    name: JString<'local>,
    is_class: jboolean,
    after: jlong,
) -> jlong {
    guard(env, |env| {
        let Some(name) = convert::name(env, &name, is_class) else {
            return Ok(pack(None));
        };
        Ok(pack(
            class_path.find(&name, (after >= 0).then(|| unpack(after)))?,
        ))
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn find_entry<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    element: jint,
    name: JString<'local>,
) -> jlong {
    guard(env, |env| {
        let Some(name) = convert::name(env, &name, false) else {
            return Ok(pack(None));
        };
        Ok(pack(class_path.real_entry(element as u32, &name)?))
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn read_class<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    hit: jlong,
    name: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let name = convert::name(env, &name, true).unwrap_or_default();
        Ok(env.byte_array_from_slice(&class_path.read(
            unpack(hit),
            &name,
            limits::CLASS_SIZE,
        )?)?)
    })
}

/// The length, or -1 for a class that does not fit or is not in a jar.
#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn read_class_into<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    hit: jlong,
    buffer: JByteArray<'local>,
    capacity: jint,
) -> jint {
    guard(env, |env| {
        let hit = unpack(hit);
        let element = class_path.element(hit.element)?;
        let fits = |archive: &&Archive| archive.catalog.entry(hit.record).size <= capacity as u64;
        let Some(archive) = element.jar().map(|jar| &jar.archive).filter(fits) else {
            return Ok(-1);
        };
        archive.read_with(hit.record, limits::CLASS_SIZE, |bytes| {
            convert::copy_into(env, &buffer, 0, &bytes).map(|()| bytes.len() as jint)
        })?
    })
}

/// Null for a resource that is to be streamed instead.
#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn read_if_small<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    hit: jlong,
    name: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let hit = unpack(hit);
        let element = class_path.element(hit.element)?;
        let bytes = match &element.kind {
            Kind::Directory(directory) => {
                directory.read_if_small(&text(env, &name)?, limits::WHOLE_READ)
            }
            _ => element.archive()?.read_if_small(hit.record)?,
        };
        Ok(bytes
            .map(|bytes| env.byte_array_from_slice(&bytes))
            .transpose()?
            .unwrap_or_default())
    })
}
