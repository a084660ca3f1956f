//! Writes what a jar holds as ordinary files.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Component, Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::application::{Application, MANIFEST};
use crate::archive::Archive;
use crate::jar::Jar;
use crate::{Error, Result, file_names, limits, parallel};

const BUFFER: usize = 256 << 10;

/// Every entry, below `folder`.
pub fn all(jar: &Jar, folder: &Path) -> Result<()> {
    let records = Vec::from_iter(real_records(&jar.archive));
    check_size(&jar.archive, &records)?;
    extract(&jar.archive, &records, folder).map(drop)
}

/// An application's classes, as a jar that has its manifest, and then its libraries. Each file comes
/// with the name of what it was made from.
pub fn application<'a>(
    jar: &Jar,
    parts: &'a Application,
    folder: &Path,
) -> Result<Vec<(PathBuf, &'a str)>> {
    let archive = &jar.archive;
    let prefix = parts.classes.as_bytes();
    let is_class = |&record: &u32| archive.catalog.name(record).folder.starts_with(prefix);
    let classes = Vec::from_iter(real_records(archive).filter(is_class));
    let libraries = Vec::from_iter(parts.libraries.iter().map(|&(_, record)| record));
    check_size(archive, &[&classes[..], &libraries].concat())?;

    let classes_jar = folder.join("classes.jar");
    repack(jar, &classes, prefix.len(), &classes_jar)?;
    let files = extract(archive, &libraries, folder)?;
    let names = parts.libraries.iter().map(|(name, _)| name.as_str());
    let first = (classes_jar, parts.classes.as_str());
    Ok([first]
        .into_iter()
        .chain(files.into_iter().zip(names))
        .collect())
}

/// The jar itself.
pub fn copy(jar: &Jar, file: &Path) -> Result<()> {
    let mut bytes = BufReader::with_capacity(BUFFER, jar.archive.region().reader());
    let copied = File::create(file).and_then(|mut file| io::copy(&mut bytes, &mut file));
    copied.map_err(|error| Error::from(error).at(jar.archive.label()))?;
    Ok(())
}

fn real_records(archive: &Archive) -> impl Iterator<Item = u32> {
    (0..archive.catalog.len()).filter(|&record| !archive.catalog.is_base_name(record))
}

/// By the declared sizes, which no stream passes.
fn check_size(archive: &Archive, records: &[u32]) -> Result<()> {
    let sizes = records.iter().map(|&it| archive.catalog.entry(it).size);
    limits::UNPACKED_FILES
        .check(records.len() as u64)
        .and(limits::UNPACKED_SIZE.check(sizes.fold(0, u64::saturating_add)))
        .map_err(|error| error.at(archive.label()))
}

fn extract(archive: &Archive, records: &[u32], folder: &Path) -> Result<Vec<PathBuf>> {
    let target = |&record: &u32| Ok((record, folder.join(relative_path(archive, record)?)));
    let targets = records.iter().map(target).collect::<Result<Vec<_>>>()?;
    // The last of equal names wins, and no two threads write one file.
    let distinct = targets.iter().map(|(record, path)| (path, *record));
    let distinct = Vec::from_iter(distinct.collect::<std::collections::BTreeMap<_, _>>());
    let write = |&(path, record): &(&PathBuf, u32)| {
        write_entry(archive, record, path).map_err(|error| at_entry(error, archive, record))
    };
    let stop_at_error = |_: &_, written: Result<()>| match written {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => ControlFlow::Break(error),
    };
    match parallel::in_order(&distinct, 4, write, stop_at_error) {
        ControlFlow::Break(error) => Err(error),
        ControlFlow::Continue(()) => Ok(targets.into_iter().map(|(_, path)| path).collect()),
    }
}

/// An entry's name, with the backslashes that some Windows tools write taken for slashes.
fn relative_path(archive: &Archive, record: u32) -> Result<PathBuf> {
    let name = archive.catalog.real_name(record).replace('\\', "/");
    let path = PathBuf::from(file_names::encode(&name).into_owned());
    let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !path.components().all(stays) || name.get(1..2) == Some(":") {
        let reason = "the name escapes the folder that it is unpacked to";
        return Err(Error::corrupt(reason).at(archive.place(record)));
    }
    Ok(path)
}

fn write_entry(archive: &Archive, record: u32, path: &Path) -> io::Result<()> {
    let leaf = archive.catalog.name(record).leaf;
    if leaf.is_empty() || leaf.ends_with(b"\\") {
        return fs::create_dir_all(path);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    copy_entry(archive, record, &mut File::create(path)?)
}

fn copy_entry(archive: &Archive, record: u32, out: &mut impl Write) -> io::Result<()> {
    if let Some(bytes) = archive.read_if_small(record)? {
        return out.write_all(&bytes);
    }
    let mut content = BufReader::with_capacity(BUFFER, archive.stream(record)?);
    io::copy(&mut content, out).map(drop)
}

/// Our own errors name the entry already.
fn at_entry(error: io::Error, archive: &Archive, record: u32) -> Error {
    error
        .downcast()
        .unwrap_or_else(|error| Error::from(error).at(archive.place(record)))
}

fn repack(jar: &Jar, records: &[u32], prefix_len: usize, file: &Path) -> Result<()> {
    let archive = &jar.archive;
    let named = |&record: &u32| {
        (
            archive.catalog.real_name(record)[prefix_len..].to_owned(),
            record,
        )
    };
    let manifest = jar.entry(MANIFEST)?.map(|it| (MANIFEST.to_owned(), it));
    let entries = manifest.into_iter().chain(records.iter().map(named));
    let mut entries: std::collections::BTreeMap<_, _> = entries.collect();
    entries.remove("");

    let mut zip = ZipWriter::new(BufWriter::with_capacity(BUFFER, File::create(file)?));
    for (name, record) in entries {
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Stored)
            .large_file(archive.catalog.entry(record).size >= u64::from(u32::MAX));
        let written = if name.ends_with('/') {
            zip.add_directory(name, options).map_err(io::Error::from)
        } else {
            let started = zip.start_file(name, options).map_err(io::Error::from);
            started.and_then(|()| copy_entry(archive, record, &mut zip))
        };
        written.map_err(|error| at_entry(error, archive, record))?;
    }
    Ok(zip.finish().map_err(io::Error::from)?.flush()?)
}
