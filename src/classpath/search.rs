//! One lookup: through the opened elements, and on into those that it has to open.

use std::sync::Arc;
use std::time::Duration;

use super::element::{Element, Kind, Request, Role};
use super::packages::{Holders, Packages};
use super::{ClassPath, Hit, State, queue};
use crate::address::Address;
use crate::directory::is_plain;
use crate::jar::Jar;
use crate::names::Query;
use crate::sync::{lock, wait};
use crate::watcher::Watcher;
use crate::{ErrorKind, Result};

/// A search indexes this many jars by itself before other threads help, and only if as many remain.
const INDEXED_ALONE: usize = 3;
/// The most places that helpers are given at a time.
const BATCH: usize = 512;
/// Watching takes milliseconds to end, so it starts only with this many directories
const MANY_DIRECTORIES: usize = 8;
/// and once this many probes of them have failed.
const MANY_PROBES: usize = 2000;
/// An element, its request and its address in the queue.
const ELEMENT_BYTES: usize = 512;

/// A record, and the element that has it.
pub struct Found {
    pub element: Arc<Element>,
    pub record: u32,
}

impl Found {
    /// The jar that has the record, if there is one.
    pub fn jar(&self) -> Option<&Arc<Jar>> {
        self.element.jar().filter(|_| self.record != Hit::NO_RECORD)
    }
}

/// What a class path knows of its directories.
#[derive(Default)]
pub(super) struct Directories {
    count: usize,
    failed_probes: usize,
    /// With its epoch, for which the table of packages holds.
    watcher: Option<(Arc<Watcher>, u64)>,
}

/// What one pass over the opened elements works with, outside the lock.
struct View {
    holders: Holders,
    opened: u32,
    has_unopened: bool,
    watcher: Option<(Arc<Watcher>, u64)>,
}

pub(super) struct Search<'a> {
    class_path: &'a ClassPath,
    indexed: usize,
    /// How many more places are opened before helpers get new work; `None` if they never had any.
    helped_for: Option<usize>,
}

impl<'a> Search<'a> {
    pub fn new(class_path: &'a ClassPath) -> Self {
        Self {
            class_path,
            indexed: 0,
            helped_for: None,
        }
    }

    /// The first element from position `from` on that has `name`.
    pub fn find(mut self, name: &str, mut from: u32) -> Result<Option<Found>> {
        let (query, is_plain) = (Query::new(name), is_plain(name));
        while let Some(view) = self.view(&query, is_plain) {
            if let Some(found) = self.probe(&view, &query, is_plain, from)? {
                return Ok(Some(found));
            }
            from = from.max(view.opened);
            let has_unopened = view.has_unopened;
            drop(view);
            if !has_unopened || !self.open_past(from)? {
                break;
            }
        }
        Ok(None)
    }

    fn view(&self, query: &Query<'_>, is_plain: bool) -> Option<View> {
        let mut state = lock(&self.class_path.state);
        let state = state.as_mut()?;
        if let Some((watcher, epoch)) = &mut state.directories.watcher
            && std::mem::replace(epoch, watcher.epoch()) != *epoch
        {
            state.packages = Packages::default();
        }
        Some(View {
            // Dots may lead from a package that an element lacks to one that it has.
            holders: if is_plain {
                state.packages.holders(query, &state.elements)
            } else {
                state.elements.clone().into()
            },
            opened: state.elements.len() as u32,
            has_unopened: state.queue.len() > 0,
            watcher: state.directories.watcher.clone().filter(|_| is_plain),
        })
    }

    fn probe(
        &self,
        view: &View,
        query: &Query<'_>,
        is_plain: bool,
        from: u32,
    ) -> Result<Option<Found>> {
        let start = view.holders.partition_point(|held| held.position < from);
        let (mut found, mut lacking, mut failed_probes) = (None, Vec::new(), 0);
        for element in &view.holders[start..] {
            let record = match (&element.kind, &view.watcher) {
                (Kind::Directory(directory), Some((watcher, _)))
                    if watcher.lacks(&directory.root, query.package) =>
                {
                    lacking.push(element.position);
                    continue;
                }
                // Boot has its own way with such names.
                _ if !is_plain && element.request.role == Role::Boot => Some(Hit::NO_RECORD),
                _ if !is_plain && !element.may_hold(query) => None,
                _ => element.probe(query)?,
            };
            if let Some(record) = record {
                let element = Arc::clone(element);
                found = Some(Found { element, record });
                break;
            }
            failed_probes += usize::from(matches!(element.kind, Kind::Directory(_)));
        }
        let has_news = !lacking.is_empty() || failed_probes > 0 && view.watcher.is_none();
        if has_news && let Some(state) = lock(&self.class_path.state).as_mut() {
            let epoch = |watcher: &Option<(_, u64)>| watcher.as_ref().map(|(_, epoch)| *epoch);
            if !lacking.is_empty() && epoch(&state.directories.watcher) == epoch(&view.watcher) {
                state.packages.strike(query, &lacking);
            }
            state.directories.note(failed_probes);
        }
        Ok(found)
    }

    /// Sees to it that more than `opened` elements are open. False if there are no more.
    pub fn open_past(&mut self, opened: u32) -> Result<bool> {
        let class_path = self.class_path;
        let is_past = |state: &State| state.elements.len() > opened as usize;
        loop {
            let must_wait = |state: &mut Option<State>| {
                state
                    .as_ref()
                    .is_some_and(|state| state.is_opening && !is_past(state))
            };
            let guard = lock(&class_path.state);
            let mut guard = wait(&class_path.progress, guard, Duration::MAX, must_wait);
            let Some(state) = guard.as_mut() else {
                return Ok(false);
            };
            if is_past(state) {
                return Ok(true);
            }
            let Some(request) = state.queue.first() else {
                class_path.ahead.finish();
                return Ok(false);
            };
            self.ask_for_help(state);
            state.is_opening = true;
            drop(guard);
            let _turn = Turn(class_path);
            let opened = class_path.opener.open(&request).and_then(|kind| {
                let linked = queue::linked_from(&kind, &request)?;
                Ok((kind, linked))
            });
            let mut guard = lock(&class_path.state);
            let Some(state) = guard.as_mut() else {
                class_path.opener.close();
                return Ok(false);
            };
            self.settle(request, opened, state)?;
            if state.queue.len() == 0 {
                class_path.ahead.finish();
            }
        }
    }

    /// Takes the queue's first place off, as an element or as one that is skipped.
    fn settle(
        &mut self,
        request: Arc<Request>,
        opened: Result<(Kind, Vec<Address>)>,
        state: &mut State,
    ) -> Result<()> {
        match opened {
            Ok((kind, linked)) => {
                if linked.len() > INDEXED_ALONE {
                    self.helped_for = self.helped_for.map(|_| 0);
                }
                state.queue.admit(linked);
                let position = state.elements.len() as u32;
                self.admit(
                    Element {
                        position,
                        request,
                        kind,
                    },
                    state,
                );
            }
            // Nothing is wrong with the file. Skipping it would let a later copy of a class win.
            Err(error) if error.is_shortage() => return Err(error),
            Err(error) => {
                match error.kind() {
                    _ if self.class_path.is_quiet => {}
                    ErrorKind::Missing if request.given.is_none() => {}
                    ErrorKind::Missing => log::debug!("Skipped {error}"),
                    _ => log::warn!("Skipped {error}"),
                }
                state.queue.skip(error);
                self.class_path.note_damage(state);
            }
        }
        Ok(())
    }

    fn admit(&mut self, element: Element, state: &mut State) {
        match &element.kind {
            Kind::Jar(jar) => {
                self.indexed += usize::from(Arc::strong_count(jar) == 1);
                if !self.class_path.is_quiet {
                    let (label, entries) = (jar.archive.label(), jar.archive.catalog.len());
                    log::debug!("Opened {label}: {entries} entries");
                    jar.flaw().inspect(|flaw| log::warn!("{flaw}"));
                }
            }
            Kind::Directory(_) => state.directories.count += 1,
            Kind::Folder { .. } | Kind::Foreign => {}
        }
        state.charge.add(ELEMENT_BYTES);
        state.elements.push(Arc::new(element));
    }

    fn ask_for_help(&mut self, state: &State) {
        let is_worth_it = self.indexed >= INDEXED_ALONE && state.queue.len() > INDEXED_ALONE;
        match &mut self.helped_for {
            Some(places @ 1..) => *places -= 1,
            _ if is_worth_it && !self.class_path.is_quiet => {
                let (ahead, release) = (&self.class_path.ahead, self.class_path.release());
                ahead.start(state.queue.following(BATCH), release);
                self.helped_for = Some(BATCH - 1);
            }
            _ => {}
        }
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        if self.helped_for.is_some() {
            self.class_path.ahead.pause();
        }
    }
}

/// The right to open the queue's first place. Even a panic passes it on.
struct Turn<'a>(&'a ClassPath);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        if let Some(state) = lock(&self.0.state).as_mut() {
            state.is_opening = false;
        }
        self.0.progress.notify_all();
    }
}

impl Directories {
    fn note(&mut self, failed_probes: usize) {
        self.failed_probes += failed_probes;
        if self.watcher.is_none()
            && self.count >= MANY_DIRECTORIES
            && self.failed_probes >= MANY_PROBES
        {
            self.failed_probes = 0;
            self.watcher = Watcher::shared().map(|watcher| (watcher, 0));
        }
    }
}
