//! Exports behind Java's `NativeStream`.

use std::io::Read;
use std::sync::{Mutex, PoisonError};

use jni::objects::{JByteArray, JClass, JObject};
use jni::sys::{jint, jlong};
use jni::{EnvUnowned, jni_mangle};

use super::convert::{copy_into, unpack};
use super::guard::guard;
use super::handle::Handle;
use crate::{ClassPath, Error, Hit};

/// The most that one read delivers.
const CHUNK: usize = 64 << 10;

pub struct Stream {
    content: Box<dyn Read + Send>,
    buffer: Vec<u8>,
}

/// Streams an entry or, for a hit with no record, the element's jar itself.
#[jni_mangle("ferroloader.bridge.NativeIndex")]
pub fn open_stream<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    class_path: Handle<ClassPath>,
    hit: jlong,
) -> Handle<Mutex<Stream>> {
    guard(env, |_| {
        let hit = unpack(hit);
        let element = class_path.element(hit.element)?;
        let content: Box<dyn Read + Send> = match hit.record {
            Hit::NO_RECORD => Box::new(element.archive()?.region().reader()),
            record => Box::new(element.archive()?.stream(record)?),
        };
        Ok(Handle::new(Mutex::new(Stream {
            content,
            buffer: vec![0; CHUNK],
        })))
    })
}

/// The number of bytes read, which is zero only at the end.
#[jni_mangle("ferroloader.bridge.NativeStream")]
pub fn read_into<'local>(
    env: EnvUnowned<'local>,
    _: JObject<'local>,
    stream: Handle<Mutex<Stream>>,
    target: JByteArray<'local>,
    offset: jint,
    length: jint,
) -> jint {
    guard(env, |env| {
        let Stream { content, buffer } =
            &mut *stream.lock().unwrap_or_else(PoisonError::into_inner);
        let count = content
            .read(&mut buffer[..CHUNK.min(length as usize)])
            .map_err(Error::from)?;
        copy_into(env, &target, offset, &buffer[..count])?;
        Ok(count as jint)
    })
}

#[jni_mangle("ferroloader.bridge.NativeStream", "free")]
pub fn free_stream<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    stream: Handle<Mutex<Stream>>,
) {
    guard(env, |_| {
        stream.free();
        Ok(())
    });
}
