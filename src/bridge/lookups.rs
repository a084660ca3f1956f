//! Native methods that find a name and read it.

use std::borrow::Cow;

use jni::Env;
use jni::strings::JNIStr;

use super::convert::{Bytes, Class, Object, Text, record};
use super::guard::Answer;
use super::handle::Handle;
use super::log_queue;
use super::searches::Search;
use crate::classpath::Found;
use crate::classpath::element::{Kind, Role};
use crate::{Hit, bytecode, limits};

/// What Java's `Hit` unpacks: these flags, an element in 29 bits, and a length if the entry has been
/// read or else its record. Each further crossing would cost as much as the lookup.
const IS_FOUND: i64 = 1 << 61;
const IS_READ: i64 = 1 << 62;
const HAS_LOG: i64 = 1 << 63;

/// The most reasons that a miss carries.
const MOST_REASONS: usize = 8;

pub fn find_class(
    env: &mut Env<'_>,
    search: Handle<Search>,
    name: Text,
    is_file_name: bool,
    from: u32,
    buffer: Bytes,
) -> Answer<i64> {
    let name = name.name(env, !is_file_name);
    find(env, &search, name, from, Some(buffer), true)
}

pub fn find_resource(
    env: &mut Env<'_>,
    search: Handle<Search>,
    name: Text,
    from: u32,
    buffer: Option<Bytes>,
) -> Answer<i64> {
    find(env, &search, name.name(env, false), from, buffer, false)
}

/// Also reads the entry into `buffer`, if it is a sound one of an unsigned jar and fits.
fn find(
    env: &Env<'_>,
    search: &Handle<Search>,
    name: Option<String>,
    from: u32,
    buffer: Option<Bytes>,
    is_class: bool,
) -> Answer<i64> {
    let (Ok(search), Some(name)) = (search.get(), name) else {
        return Ok(0);
    };
    let found = search.class_path.locate(&name, from)?;
    let flags = if log_queue::is_waiting() { HAS_LOG } else { 0 };
    let Some(Found { element, record }) = found else {
        return Ok(flags);
    };
    let hit = flags | IS_FOUND | i64::from(element.position) << 32;
    let unread = hit | i64::from(record);
    let jar = element.jar().filter(|_| record != Hit::NO_RECORD);
    let (Some(jar), Some(buffer)) = (jar.filter(|_| !element.is_signed()), buffer) else {
        return Ok(unread);
    };
    if jar.archive.catalog.entry(record).size > buffer.len(env) as u64 {
        return Ok(unread);
    }
    let deliver = |bytes: Cow<'_, [u8]>| {
        buffer.write(env, 0, &bytes)?;
        Ok(hit | IS_READ | bytes.len() as i64)
    };
    let warm_start = search.warm_start.get().filter(|_| is_class);
    match warm_start.and_then(|start| start.take(&search.class_path, &name, jar, record)) {
        Some(bytes) => deliver(bytes.into()),
        // Whoever then reads the entry by itself is told what is wrong with it.
        None => (jar.archive.read_with(record, limits::CLASS_SIZE, deliver)).unwrap_or(Ok(unread)),
    }
}

/// A class that [`find_class`] has found and not read.
pub fn read_class(
    _: &mut Env<'_>,
    search: Handle<Search>,
    element: u32,
    record: u32,
    file: String,
) -> Answer<Vec<u8>> {
    let search = search.get()?;
    let class_path = &search.class_path;
    if let Some(start) = search.warm_start.get()
        && let Some(jar) = class_path.element(element)?.jar()
        && let Some(bytes) = start.take(class_path, &file, jar, record)
    {
        return Ok(bytes);
    }
    Ok(class_path.read(Hit { element, record }, &file, limits::CLASS_SIZE)?)
}

/// Null for a directory's file that is to be streamed instead.
pub fn read_file(
    _: &mut Env<'_>,
    search: Handle<Search>,
    element: u32,
    name: String,
) -> Answer<Option<Vec<u8>>> {
    Ok(match &search.get()?.class_path.element(element)?.kind {
        Kind::Directory(directory) => directory.read_if_small(&name, limits::WHOLE_READ)?,
        _ => None,
    })
}

pub fn name_in_url(
    _: &mut Env<'_>,
    search: Handle<Search>,
    element: u32,
    record: u32,
    name: String,
) -> Answer<Option<String>> {
    let element = search.get()?.class_path.element(element)?;
    Ok(element.name_in_url(record, &name))
}

pub fn describe_element(
    env: &mut Env<'_>,
    search: Handle<Search>,
    position: u32,
    class: Class,
) -> Answer<Object> {
    let element = search.get()?.class_path.element(position)?;
    let given = element.request.given.map_or(-1, u32::cast_signed);
    let url = element.request.address.to_string();
    let is_directory = matches!(element.kind, Kind::Directory(_));
    let is_jar = element.jar().is_some();
    let is_folder_in_jar = matches!(element.kind, Kind::Folder { .. });
    let is_boots = element.request.role == Role::Boot;
    let has_manifest = element.has_manifest();
    record(
        env,
        class,
        &[
            &given,
            &url,
            &is_directory,
            &is_jar,
            &is_folder_in_jar,
            &is_boots,
            &has_manifest,
        ],
    )
}

/// Why files were skipped; null if none were, or the class path is closed.
pub fn damage(_: &mut Env<'_>, search: Handle<Search>) -> Answer<Option<Vec<String>>> {
    let search = search.get().ok();
    let damaged = search.filter(|search| search.class_path.has_damage());
    Ok(damaged.map(|search| {
        let (mut reasons, count) = search.class_path.damage(MOST_REASONS);
        let more = count - reasons.len();
        reasons.extend((more > 0).then(|| format!("{more} more damaged files")));
        reasons
    }))
}

/// Binary names, in the order that the JVM loads them; none for a malformed class.
pub fn supertypes(env: &mut Env<'_>, class_file: Bytes, len: u32) -> Answer<Vec<String>> {
    let bytes = class_file.read(env, len)?;
    let names = bytecode::Class::parse(&bytes).and_then(|class| class.supertypes());
    let binary_name = |name: &[u8]| {
        let name = std::ffi::CString::new(name).ok()?;
        Some(JNIStr::from_cstr(&name)?.to_str().replace('/', "."))
    };
    Ok(names
        .into_iter()
        .flatten()
        .filter_map(binary_name)
        .collect())
}
