//! What makes an archive a jar: its manifest, its versions and its signatures.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::archive::{Archive, Method, Region};
use crate::manifest::MainSection;
use crate::memory::Charge;
use crate::names::{Names, Query, Sketch};
use crate::{Error, Result, limits};

const META_INF: &[u8] = b"META-INF/";
/// The headers that change what a search finds.
const SEARCH_HEADERS: [&str; 2] = ["Class-Path", "Multi-Release"];
/// The JDK honours `versions/8`, though the specification starts at 9.
const FIRST_RELEASE: u16 = 8;

static NEXT_ID: AtomicU64 = AtomicU64::new(1);

/// One version of a jar. Get it from the [`store`](crate::store).
#[derive(Clone)]
pub struct Jar {
    /// No other jar in the process has had it.
    pub id: u64,
    /// The file on disk: for a nested jar, the outer one.
    pub path: PathBuf,
    pub outer: Option<Arc<Jar>>,
    pub release: u16,
    pub archive: Archive,
    index: Arc<(Names, Charge)>,
    manifest: Option<u32>,
    pub is_signed: bool,
    pub is_multi_release: bool,
    /// The manifest's `Class-Path`.
    pub class_path: Option<String>,
    flaw: Option<String>,
}

pub fn is_jar_name(name: &[u8]) -> bool {
    name.ends_with(b".jar") || name.ends_with(b".JAR")
}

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
    /// Indexes a jar as Java `release` sees it.
    pub fn open(path: &Path, label: String, region: &Region, release: u16) -> Result<Self> {
        let mut meta = MetaInf::default();
        let mut archive = Archive::open(label, region, |record, name| meta.note(record, name))?;
        let manifest = read_manifest(&archive, meta.manifest)?;
        let main = MainSection::read(&manifest, SEARCH_HEADERS);
        let flaw = flaw_in(manifest, &main);
        let [class_path, multi_release] = main.values;
        let is_multi_release =
            multi_release.is_some_and(|value| value.eq_ignore_ascii_case("true"));
        if is_multi_release {
            // The last record of a name wins, so the highest release goes last.
            meta.versioned.retain(|&(version, _)| version <= release);
            meta.versioned.sort_unstable();
            Arc::make_mut(&mut archive.catalog).add_base_names(&meta.versioned)?;
        }
        let names = Names::of(&archive.catalog);
        let charge = Charge::of(archive.catalog.memory() + region.memory());
        Ok(Self {
            id: NEXT_ID.fetch_add(1, Relaxed),
            path: path.to_owned(),
            outer: None,
            release,
            archive,
            index: Arc::new((names, charge)),
            manifest: meta.manifest,
            is_signed: meta.has_signature_file && meta.has_signature_block,
            is_multi_release,
            class_path,
            flaw,
        })
    }

    /// The same descriptor and index, for a user who has another name for the file.
    pub fn known_as(&self, path: &Path, label: String) -> Self {
        let mut alias = self.clone();
        alias.id = NEXT_ID.fetch_add(1, Relaxed);
        alias.path = path.to_owned();
        alias.archive.relabel(label);
        alias
    }

    pub fn is_version_of(&self, other: &Self) -> bool {
        let stamps = self.archive.region().stamp();
        let stamps = stamps.zip(other.archive.region().stamp());
        stamps.is_some_and(|(one, other)| one.resembles(&other))
            && self.archive.catalog == other.archive.catalog
    }

    /// Whether opening its path would give this jar.
    pub fn is_on_disk(&self) -> bool {
        let stamp = self.archive.region().stamp();
        self.outer.is_none() && stamp.is_some_and(|stamp| stamp.resembles_file(&self.path))
    }

    pub fn sketch(&self) -> Sketch {
        self.index.0.sketch
    }

    /// False only if no name in the query's package is here.
    pub fn may_hold(&self, query: &Query<'_>) -> bool {
        self.index.0.may_hold(query)
    }

    /// The record that answers to a name, in the best version.
    pub fn find(&self, query: &Query<'_>) -> Result<Option<u32>> {
        self.index.0.find(&self.archive.catalog, query, |_| true)
    }

    /// The record of the entry that is really called `name`, whatever the versions offer.
    pub fn entry(&self, name: &str) -> Result<Option<u32>> {
        let catalog = &*self.archive.catalog;
        let is_real = |record| !catalog.is_base_name(record);
        self.index.0.find(catalog, &Query::new(name), is_real)
    }

    pub fn has_manifest(&self) -> bool {
        self.manifest.is_some()
    }

    /// The manifest's bytes; empty if there is none.
    pub fn manifest(&self) -> Result<Vec<u8>> {
        read_manifest(&self.archive, self.manifest)
    }

    /// Something in the manifest that has no effect, though its author meant it to.
    pub fn flaw(&self) -> Option<String> {
        let (label, reason) = (self.archive.label(), self.flaw.as_ref()?);
        Some(format!(
            "{label}: ignored a manifest line, because {reason}"
        ))
    }

    /// Counts all the deflated jars in this one at once, so that too much is refused before any is
    /// inflated.
    pub fn check_deflated_jars(&self) -> Result<()> {
        let catalog = &self.archive.catalog;
        let deflated = (0..catalog.len()).filter(|&record| {
            catalog.entry(record).method == Method::Deflated
                && is_jar_name(catalog.name(record).leaf)
        });
        let size = |record: u32| catalog.entry(record).size;
        let total = deflated.clone().map(size).fold(0, u64::saturating_add);
        limits::INFLATED_JARS.check(total).map_err(|error| {
            let largest = deflated.rev().max_by_key(|&record| size(record));
            let largest = catalog.name(largest.unwrap_or_default());
            Error::new(error.kind(), format!("{error}; the largest is {largest}"))
        })
    }

    pub fn memory(&self) -> usize {
        self.index.0.memory() + self.index.1.bytes()
    }
}

/// The JDK passes over the last two of these in silence, and we must answer as it does.
fn flaw_in(mut manifest: Vec<u8>, main: &MainSection<2>) -> Option<String> {
    if let Some(line) = &main.ignored_line {
        return Some(format!("it is not \"Name: value\": {line}"));
    }
    let is_unterminated = !matches!(manifest.last(), None | Some(b'\r' | b'\n'));
    if is_unterminated && manifest.try_reserve_exact(1).is_ok() {
        manifest.push(b'\n');
        if MainSection::read(&manifest, SEARCH_HEADERS).values != main.values {
            return Some("the last line has no line break".to_owned());
        }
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
