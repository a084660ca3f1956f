//! Exports that describe entries and the elements that they are in.

use std::time::UNIX_EPOCH;

use jni::objects::{JByteArray, JObject, JString};
use jni::sys::{jboolean, jint, jlong};
use jni::{EnvUnowned, jni_mangle};

use super::convert::{self, Packet, text, unpack};
use super::guard::guard;
use super::handle::Handle;
use crate::ClassPath;
use crate::address::Address;
use crate::archive::Method;
use crate::classpath::element::Kind;

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn name_in_url<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    hit: jlong,
    name: JString<'local>,
) -> JString<'local> {
    guard(env, |env| {
        let hit = unpack(hit);
        let element = class_path.element(hit.element)?;
        let other = element.name_in_url(hit.record, || convert::name(env, &name, false));
        Ok(other
            .map(|other| JString::from_str(env, other))
            .transpose()?
            .unwrap_or_default())
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn describe_entry<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    hit: jlong,
) -> JByteArray<'local> {
    guard(env, |env| {
        let hit = unpack(hit);
        let element = class_path.element(hit.element)?;
        let catalog = &element.archive()?.catalog;
        let entry = catalog.entry(hit.record);
        let mut packet = Packet::default();
        packet
            .text(&catalog.real_name(hit.record))
            .number(entry.method == Method::Stored);
        packet
            .number(entry.size)
            .number(entry.compressed_size)
            .number(entry.crc)
            .send(env)
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn entry_count<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    element: jint,
) -> jint {
    guard(env, |_| {
        let element = class_path.element(element as u32)?;
        let catalog = &element.archive()?.catalog;
        Ok((0..catalog.len())
            .filter(|&record| !catalog.is_base_name(record))
            .count() as jint)
    })
}

/// The fields of Java's `Element`, in order.
#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn describe_element<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    element: jint,
) -> JByteArray<'local> {
    guard(env, |env| {
        let element = class_path.element(element as u32)?;
        let (address, jar) = (&element.request.address, element.jar());
        let modified = jar.and_then(|jar| {
            jar.archive
                .region()
                .modified()?
                .duration_since(UNIX_EPOCH)
                .ok()
        });
        let is_folder = matches!(element.kind, Kind::Folder { .. });
        let is_nested = matches!(address, Address::Nested { .. });
        let path = address
            .file()
            .and_then(|url| url.to_path())
            .unwrap_or_default();
        let mut packet = Packet::default();
        packet.number(element.request.given.map_or(-1, i64::from));
        packet
            .number(matches!(element.kind, Kind::Directory(_)))
            .number(jar.is_some());
        packet.number(is_folder).number(is_nested);
        packet.number(jar.is_some_and(|jar| jar.is_signed));
        packet.number(jar.is_some_and(|jar| jar.is_multi_release));
        packet.number(element.jar_with_manifest().is_some());
        packet.number(modified.map_or(0, |since| since.as_millis()));
        packet
            .text(&address.jar_url())
            .text(&path.to_string_lossy())
            .text(&element.label());
        packet.send(env)
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn has_changed<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    element: jint,
) -> jboolean {
    guard(env, |_| {
        Ok(class_path
            .element(element as u32)?
            .archive()?
            .region()
            .has_changed())
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn manifest<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    element: jint,
) -> JByteArray<'local> {
    guard(env, |env| {
        let element = class_path.element(element as u32)?;
        let manifest = element.jar().map(|jar| jar.manifest()).transpose()?;
        Ok(env.byte_array_from_slice(&manifest.unwrap_or_default())?)
    })
}

/// A value or null for each of `manifest::PACKAGE_HEADERS`.
#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn package_headers<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    element: jint,
    package: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let folder = text(env, &package)?.replace('.', "/") + "/";
        let element = class_path.element(element as u32)?;
        let headers = element.jar().map(|jar| jar.package(&folder)).transpose()?;
        let mut packet = Packet::default();
        for value in headers.unwrap_or_default() {
            packet.optional_text(value.as_deref());
        }
        packet.send(env)
    })
}

/// Why files were skipped, or null if Java knows all the reasons: every miss asks.
#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn damaged<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    known: jint,
) -> JByteArray<'local> {
    guard(env, |env| {
        if class_path.damaged_count() <= known as usize {
            return Ok(JByteArray::default());
        }
        let errors: Vec<_> = class_path
            .damaged()
            .into_iter()
            .map(|skipped| skipped.error)
            .collect();
        Packet::default().texts(&errors).send(env)
    })
}
