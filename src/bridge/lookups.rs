//! Native methods that find a name and read it.

use std::borrow::Cow;

use jni::Env;
use jni::strings::JNIStr;

use super::convert::{Bytes, Class, Object, Text};
use super::guard::Answer;
use super::handle::Handle;
use super::log_queue;
use super::records::{Component, record};
use super::searches::Search;
use crate::classpath::Found;
use crate::classpath::element::{Kind, Role};
use crate::{Hit, bytecode, limits};

/// The most reasons that a miss carries.
const MOST_REASONS: usize = 8;

/// What a hit brings along.
enum Content {
    /// An array that starts with the entry, and the entry's length.
    Read(Bytes, usize),
    /// For Java to open. With the entry as its URL spells it, unless that is the name that was asked for.
    Unread(Option<String>),
}

impl Content {
    /// In `buffer` if they fit.
    fn read(env: &Env<'_>, bytes: &[u8], buffer: Option<Bytes>) -> Answer<Self> {
        let array = match buffer.filter(|buffer| bytes.len() <= buffer.len(env)) {
            Some(buffer) => buffer,
            None => Bytes::new(env, bytes.len())?,
        };
        array.write(env, 0, bytes)?;
        Ok(Self::Read(array, bytes.len()))
    }
}

/// Finds a name, and has `fetch` say what the hit brings along. A miss is null, unless it has to
/// tell of log records.
fn find(
    env: &Env<'_>,
    search: &Handle<Search>,
    name: Option<String>,
    from: u32,
    class: Class,
    fetch: impl FnOnce(&Search, &Found, &str) -> Answer<Content>,
) -> Answer<Option<Object>> {
    let (Ok(search), Some(name)) = (search.get(), name) else {
        return Ok(None);
    };
    let found = search.class_path.locate(&name, from)?;
    let has_log = log_queue::is_waiting();
    let (element, record, content) = match found {
        Some(found) => (
            found.element.position,
            found.record,
            fetch(&search, &found, &name)?,
        ),
        None if has_log => (u32::MAX, Hit::NO_RECORD, Content::Unread(None)),
        None => return Ok(None),
    };
    let (bytes, len, spelling) = match content {
        Content::Read(bytes, len) => (Some(bytes), len as u32, None),
        Content::Unread(spelling) => (None, 0, spelling),
    };
    let components: [&dyn Component; _] = [&element, &record, &bytes, &len, &spelling, &has_log];
    // SAFETY: a search belongs to one copy of our Java classes, which has one `Hit`.
    unsafe { search.hits.make(env, class, &components) }.map(Some)
}

/// Also reads the class, unless only the JDK can.
pub fn find_class(
    env: &mut Env<'_>,
    search: Handle<Search>,
    name: Text,
    is_file_name: bool,
    from: u32,
    buffer: Option<Bytes>,
    hit: Class,
) -> Answer<Option<Object>> {
    let name = name.name(env, !is_file_name);
    let deliver = |bytes: Cow<'_, [u8]>| Content::read(env, &bytes, buffer);
    find(env, &search, name, from, hit, |search, found, file| {
        let (record, limit) = (found.record, limits::CLASS_SIZE);
        match (&found.element.kind, found.jar()) {
            (Kind::Directory(folder), _) => deliver(folder.read(file, limit)?.into()),
            (_, Some(jar)) if found.element.is_signed() => {
                jar.archive.checked_entry(record, limit)?;
                Ok(Content::Unread(None))
            }
            (_, Some(jar)) => {
                let start = search.warm_start.get();
                match start.and_then(|start| start.take(&search.class_path, file, jar, record)) {
                    Some(bytes) => deliver(bytes.into()),
                    None => jar.archive.read_with(record, limit, deliver)?,
                }
            }
            (_, None) => Ok(Content::Unread(None)),
        }
    })
}

/// If `wants_bytes`, also reads a resource that is small and sound. Whoever opens any other is told
/// what is wrong with it.
pub fn find_resource(
    env: &mut Env<'_>,
    search: Handle<Search>,
    name: Text,
    from: u32,
    wants_bytes: bool,
    hit: Class,
) -> Answer<Option<Object>> {
    let name = name.name(env, false);
    let deliver = |bytes: Cow<'_, [u8]>| Content::read(env, &bytes, None);
    find(env, &search, name, from, hit, |_, found, name| {
        let (record, limit) = (found.record, limits::WHOLE_READ);
        let read = match (&found.element.kind, found.jar()) {
            _ if !wants_bytes || found.element.is_signed() => None,
            // A URL drops ".." by its text and the file system by its links, and the JDK reads the URL.
            (Kind::Directory(folder), _) if !name.contains("..") => folder
                .read_if_small(name, limit)?
                .map(|bytes| deliver(bytes.into())),
            (_, Some(jar)) => jar.archive.read_with(record, limit, deliver).ok(),
            _ => None,
        };
        read.unwrap_or_else(|| Ok(Content::Unread(found.element.name_in_url(record, name))))
    })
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
