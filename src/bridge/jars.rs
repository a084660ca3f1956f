//! Native methods behind Java's `OpenJar` and its streams.

use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::UNIX_EPOCH;

use jni::Env;
use once_cell::sync::OnceCell;

use super::convert::{Bytes, Class, Object, Objects, ToJava, array_from};
use super::guard::Answer;
use super::handle::Handle;
use super::raw::find_class;
use super::records::record;
use super::searches::Search;
use crate::archive::EntryStream;
use crate::jar::Jar;
use crate::manifest::{self, Line};
use crate::memory::Charge;
use crate::scratch::Scratch;
use crate::sync::lock;
use crate::{Error, Hit, Result, store, unpack};

/// The most that one read delivers.
const CHUNK: usize = 64 << 10;
/// An inflater's window and tables, and the buffer before it.
const STREAM_BYTES: usize = 96 << 10;
const COPY: &str = "copy.jar";

pub struct Held {
    jar: Arc<Jar>,
    copy: OnceCell<Arc<Scratch>>,
}

fn held(jar: Arc<Jar>) -> Handle<Held> {
    let copy = OnceCell::new();
    Handle::new(Held { jar, copy })
}

pub fn hold(_: &mut Env<'_>, search: Handle<Search>, element: u32) -> Answer<Handle<Held>> {
    let element = search.get()?.class_path.element(element)?;
    let jar = element
        .jar()
        .expect("Java holds only elements that are jars");
    Ok(held(Arc::clone(jar)))
}

pub fn open(_: &mut Env<'_>, path: PathBuf, release: u32) -> Answer<Handle<Held>> {
    Ok(held(store::open(&path, release as u16)?))
}

pub fn describe(env: &mut Env<'_>, jar: Handle<Held>, class: Class) -> Answer<Object> {
    let jar = &jar.get()?.jar;
    let (id, label) = (jar.id.cast_signed(), jar.archive.label().to_owned());
    let modified = jar.archive.region().stamp().and_then(|it| it.modified);
    let modified = modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let last_modified = modified.map_or(0, |since| since.as_millis() as i64);
    record(
        env,
        class,
        &[&id, &jar.path, &label, &last_modified, &jar.is_signed],
    )
}

/// A file with the jar's bytes: its own while that is unchanged, else its one private copy.
/// On Windows an open `JarFile` locks its file, so one that `stays_open` always gets the copy.
pub fn file(
    _: &mut Env<'_>,
    jar: Handle<Held>,
    temporary: PathBuf,
    stays_open: bool,
) -> Answer<PathBuf> {
    let Held { jar, copy } = &*jar.get()?;
    if !(cfg!(windows) && stays_open) && jar.is_on_disk() {
        return Ok(jar.path.clone());
    }
    let make = || -> Result<_> {
        let scratch = Scratch::create(&temporary)?;
        unpack::copy(jar, &scratch.path().join(COPY))?;
        Ok(scratch)
    };
    Ok(copy.get_or_try_init(make)?.path().join(COPY))
}

/// Names and values in turn. A null name starts the section that the value names.
pub fn manifest(env: &mut Env<'_>, jar: Handle<Held>) -> Answer<Objects> {
    let bytes = jar.get()?.jar.manifest()?;
    // Parsed twice, because all of its strings at once would take many times its size.
    let len = 2 * manifest::lines(&bytes).count();
    let texts = manifest::lines(&bytes).flat_map(|line| match line {
        Line::Section(name) => [None, Some(name)],
        Line::Header(name, value) => [Some(name), Some(value)],
    });
    let class = find_class(env, c"java/lang/String")?;
    array_from(env, class, len, texts, |text| text.to_java(env).map(Object))
}

/// The record of the entry that is really called `name`, or -1.
pub fn find_entry(_: &mut Env<'_>, jar: Handle<Held>, name: String) -> Answer<u32> {
    Ok(jar.get()?.jar.entry(&name)?.unwrap_or(Hit::NO_RECORD))
}

pub fn describe_entry(
    env: &mut Env<'_>,
    jar: Handle<Held>,
    number: u32,
    class: Class,
) -> Answer<Object> {
    let catalog = &jar.get()?.jar.archive.catalog;
    let (name, entry) = (catalog.real_name(number), catalog.entry(number));
    let (size, crc) = (entry.size.cast_signed(), i64::from(entry.crc));
    record(env, class, &[&name, &size, &crc])
}

/// Null for an entry that is to be streamed instead.
pub fn read_if_small(_: &mut Env<'_>, jar: Handle<Held>, record: u32) -> Answer<Option<Vec<u8>>> {
    Ok(jar.get()?.jar.archive.read_if_small(record)?)
}

pub struct Stream {
    content: Mutex<(EntryStream, Vec<u8>)>,
    _charge: Charge,
}

/// The stream keeps the file open by itself.
pub fn open_stream(_: &mut Env<'_>, jar: Handle<Held>, record: u32) -> Answer<Handle<Stream>> {
    let content = jar.get()?.jar.archive.stream(record)?;
    Ok(Handle::new(Stream {
        content: Mutex::new((content, Vec::new())),
        _charge: Charge::of(STREAM_BYTES),
    }))
}

/// The number of bytes read, which is zero only at the end.
pub fn read_stream(
    env: &mut Env<'_>,
    stream: Handle<Stream>,
    target: Bytes,
    offset: i32,
    length: u32,
) -> Answer<u32> {
    let stream = stream.get()?;
    let (content, buffer) = &mut *lock(&stream.content);
    let length = CHUNK.min(length as usize);
    buffer.resize(buffer.len().max(length), 0);
    let count = content.read(&mut buffer[..length]).map_err(Error::from)?;
    target.write(env, offset, &buffer[..count])?;
    Ok(count as u32)
}

pub fn skip_stream(_: &mut Env<'_>, stream: Handle<Stream>, count: i64) -> Answer<i64> {
    let stream = stream.get()?;
    let skipped = lock(&stream.content).0.skip(count.cast_unsigned())?;
    Ok(skipped.cast_signed())
}
