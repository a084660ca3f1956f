//! What makes an archive a jar: its manifest, its versions and its signatures.

use std::path::Path;

use once_cell::sync::OnceCell;

use crate::archive::{Archive, Region};
use crate::manifest::{MainSection, PackageHeaders, Packages};
use crate::names::{self, NameTable};
use crate::{Result, limits};

const META_INF: &[u8] = b"META-INF/";
/// The headers that change what a search finds.
const SEARCH_HEADERS: [&str; 2] = ["Class-Path", "Multi-Release"];
/// The JDK honours `versions/8`, though the specification starts at 9.
const FIRST_RELEASE: u16 = 8;

pub struct Jar {
    pub archive: Archive,
    manifest: Option<u32>,
    pub is_signed: bool,
    pub is_multi_release: bool,
    /// The manifest's `Class-Path`.
    pub class_path: Option<String>,
    /// Something in the manifest that has no effect, though its author meant it to.
    pub flaw: Option<String>,
    /// Read when the first class is defined: most jars never get that far.
    packages: OnceCell<Packages>,
}

/// The hash of each record's name, made while the names pass by and dropped once they are indexed.
pub type Hashes = Vec<u32>;

/// What the names below `META-INF/` tell.
#[derive(Default)]
struct MetaInf {
    manifest: Option<u32>,
    has_signature_file: bool,
    has_signature_block: bool,
    /// The release and record of each versioned file.
    versioned: Vec<(u16, u32)>,
}

impl MetaInf {
    fn note(&mut self, record: u32, name: &[u8]) {
        let Some((folder, rest)) = name.split_at_checked(META_INF.len()) else {
            return;
        };
        if !folder.eq_ignore_ascii_case(META_INF) {
            return;
        }
        if let Some((release, _)) = split_versioned(name) {
            self.versioned.push((release, record));
        } else if !rest.contains(&b'/') {
            let rest = rest.to_ascii_uppercase();
            let blocks: [&[u8]; 3] = [b".RSA", b".DSA", b".EC"];
            self.has_signature_file |= rest.ends_with(b".SF");
            self.has_signature_block |= blocks.iter().any(|ending| rest.ends_with(ending));
            if rest == b"MANIFEST.MF" {
                self.manifest = Some(record);
            }
        }
    }
}

/// The release and the base name of a file that a multi-release jar would offer under that name.
pub fn split_versioned(name: &[u8]) -> Option<(u16, &[u8])> {
    let rest = name.strip_prefix(b"META-INF/versions/")?;
    let (digits, base) = rest.split_at(memchr::memchr(b'/', rest)?);
    let base = &base[1..];
    let release: u16 = str::from_utf8(digits).ok()?.parse().ok()?;
    let is_canonical = matches!(digits[0], b'1'..=b'9');
    let is_file = !name.ends_with(b"/") && !base.starts_with(META_INF);
    (is_canonical && is_file && release >= FIRST_RELEASE).then_some((release, base))
}

impl Jar {
    pub fn open_file(path: &Path, release: u16) -> Result<(Self, Hashes)> {
        Self::open(path.display().to_string(), &Region::of_file(path)?, release)
    }

    /// Opens a jar as Java `release` sees it.
    pub fn open(label: String, region: &Region, release: u16) -> Result<(Self, Hashes)> {
        let mut hashes = Hashes::new();
        let mut meta = MetaInf::default();
        let mut archive = Archive::open(label, region, |record, name| {
            hashes.push(names::hash(name));
            meta.note(record, name);
        })?;
        let manifest = read_manifest(&archive, meta.manifest)?;
        let main = MainSection::read(&manifest, SEARCH_HEADERS);
        let flaw = flaw_in(&manifest, &main).map(|reason| {
            format!(
                "{}: ignored a manifest line, because {reason}",
                archive.label()
            )
        });
        let [class_path, multi_release] = main.values;
        let is_multi_release =
            multi_release.is_some_and(|value| value.eq_ignore_ascii_case("true"));
        if is_multi_release {
            // The last record of a name wins, so the highest release goes last.
            meta.versioned.sort_unstable();
            for (version, record) in meta
                .versioned
                .into_iter()
                .filter(|found| found.0 <= release)
            {
                let added = archive.catalog.add_base_name(record, version);
                hashes.push(names::hash(&archive.catalog.name(added).to_vec()));
            }
        }
        let jar = Self {
            archive,
            manifest: meta.manifest,
            is_signed: meta.has_signature_file && meta.has_signature_block,
            is_multi_release,
            class_path,
            flaw,
            packages: OnceCell::new(),
        };
        Ok((jar, hashes))
    }

    pub fn has_manifest(&self) -> bool {
        self.manifest.is_some()
    }

    /// The manifest's bytes; empty if there is none.
    pub fn manifest(&self) -> Result<Vec<u8>> {
        read_manifest(&self.archive, self.manifest)
    }

    /// What the manifest says of the package in `folder`, such as `p/q/`.
    pub fn package(&self, folder: &str) -> Result<PackageHeaders> {
        let read = || self.manifest().map(|manifest| Packages::read(&manifest));
        Ok(self.packages.get_or_try_init(read)?.of(folder))
    }
}

/// The JDK passes over the last two of these in silence, and we must answer as it does.
fn flaw_in(manifest: &[u8], main: &MainSection<2>) -> Option<String> {
    if let Some(line) = &main.ignored_line {
        return Some(format!("it is not \"Name: value\": {line}"));
    }
    let is_unterminated = !matches!(manifest.last(), None | Some(b'\r' | b'\n'));
    if is_unterminated
        && MainSection::read(&[manifest, b"\n"].concat(), SEARCH_HEADERS).values != main.values
    {
        return Some("the last line has no line break".to_owned());
    }
    let [_, multi_release] = &main.values;
    let is_padded =
        |value: &String| value.len() > "true".len() && value.trim().eq_ignore_ascii_case("true");
    multi_release
        .as_ref()
        .is_some_and(is_padded)
        .then(|| "Multi-Release has spaces around its value".to_owned())
}

fn read_manifest(archive: &Archive, record: Option<u32>) -> Result<Vec<u8>> {
    record.map_or(Ok(Vec::new()), |record| {
        archive.read(record, limits::MANIFEST_SIZE)
    })
}

/// A jar with a table of its own, for looking up the folders and jars inside it.
pub struct Container {
    pub jar: std::sync::Arc<Jar>,
    pub hashes: Hashes,
    table: NameTable,
}

impl Container {
    pub fn open(path: &Path, release: u16) -> Result<Self> {
        let (jar, hashes) = Jar::open_file(path, release)?;
        let mut table = NameTable::default();
        table.push(&hashes);
        Ok(Self {
            jar: jar.into(),
            hashes,
            table,
        })
    }

    /// The record of the entry called `name`.
    pub fn entry(&self, name: &str) -> Option<u32> {
        names::real_entry(&self.table, 0, &self.jar.archive.catalog, name.as_bytes())
    }
}
