//! Exports for the questions in `inspect`.

use jni::objects::{JByteArray, JClass, JObject, JString};
use jni::sys::jint;
use jni::{EnvUnowned, jni_mangle};

use super::convert::{self, Packet, text};
use super::guard::guard;
use super::handle::Handle;
use crate::inspect::preload::{Survey, Timing};
use crate::inspect::{self, Conflict, Location};
use crate::{ClassPath, class_file};

fn write_location(packet: &mut Packet, location: &Location) {
    packet
        .text(&location.name)
        .text(&location.element)
        .text(&location.entry);
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn list<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    prefix: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let locations = inspect::list(&class_path, &text(env, &prefix)?)?;
        Packet::default().list(&locations, write_location).send(env)
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn conflicts<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let write = |packet: &mut Packet, conflict: &Conflict| {
            write_location(packet.text(&conflict.class_name), &conflict.winner);
            packet.list(&conflict.hidden, write_location);
        };
        Packet::default()
            .list(&inspect::conflicts(&class_path)?, write)
            .send(env)
    })
}

/// The copies of a class, then what speaks against loading it.
#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn explain<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    class_name: JString<'local>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let name = class_file(&text(env, &class_name)?);
        let inspect::Explanation { copies, notes } = inspect::explain(&class_path, &name)?;
        Packet::default()
            .list(&copies, write_location)
            .texts(&notes)
            .send(env)
    })
}

#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn footprint<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
) -> JByteArray<'local> {
    guard(env, |env| {
        let footprint = class_path.footprint();
        Packet::default()
            .number(footprint.jars)
            .number(footprint.bytes)
            .send(env)
    })
}

#[jni_mangle("ferroloader.bridge.PreloadSurvey")]
pub fn create<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    _index: JObject<'local>,
    class_path: Handle<ClassPath>,
) -> Handle<Survey> {
    guard(env, |_| Ok(Handle::new(Survey::of(&class_path)?)))
}

#[jni_mangle("ferroloader.bridge.PreloadSurvey")]
pub fn timing<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    survey: Handle<Survey>,
    class_path: Handle<ClassPath>,
    class_name: JString<'local>,
) -> jint {
    guard(env, |env| {
        let name = convert::name(env, &class_name, true);
        let timing = name
            .map(|name| survey.timing(&class_path, &name))
            .transpose()?;
        Ok(timing.unwrap_or(Timing::Never) as jint)
    })
}

#[jni_mangle("ferroloader.bridge.PreloadSurvey", "free")]
pub fn free_survey<'local>(env: EnvUnowned<'local>, _: JClass<'local>, survey: Handle<Survey>) {
    guard(env, |_| {
        survey.free();
        Ok(())
    });
}
