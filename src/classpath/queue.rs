//! The part of a class path that no search has reached yet.

use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::element::{Element, Kind, Request};
use super::index::Skipped;
use super::opener::Opener;
use super::shared_index::SharedIndex;
use crate::address::Address;
use crate::jar::{Hashes, Jar};
use crate::{Error, ErrorKind, Result, descriptors, limits, parallel};

/// A search opens this many elements by itself before other threads help, and only if as many remain.
const OPENED_ALONE: usize = 4;
/// With the descriptors that a JVM has of its own, this many nearly fill a new process's table.
const MANY_FILES: usize = 48;
/// The most elements in one round of work ahead.
const BATCH: usize = 512;
/// Merging into the index is serial, so more threads than this only wait.
const THREADS: usize = 4;

/// Tells from a new element and the hashes of its names whether the search may be over.
pub type Wanted<'a> = &'a dyn Fn(&Element, &[u32]) -> bool;

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Arc<Request>>,
    /// An address is searched once, however often it is named.
    seen: HashSet<Address>,
    /// Logged only once it is over: a logger that starts without descriptors breaks the JDK for good.
    shortage: Option<Error>,
    given_count: u32,
    file_count: usize,
}

impl Queue {
    pub fn push(&mut self, address: Address, is_application_part: bool) {
        let given = Some(self.given_count);
        self.given_count += 1;
        self.expect(&address);
        self.waiting.push_back(Arc::new(Request {
            address,
            given,
            is_application_part,
        }));
    }

    fn expect(&mut self, address: &Address) {
        self.file_count += usize::from(!matches!(address, Address::Nested { .. }));
        if self.file_count == MANY_FILES {
            descriptors::grow_table_in_background();
        }
    }

    /// Opens elements in order until one is `wanted` or none is left. Work done ahead never outlives
    /// the call, so each file is read as it is when a search reaches it.
    pub fn open_until(
        &mut self,
        opener: &Opener,
        index: &SharedIndex,
        wanted: Wanted<'_>,
    ) -> Result<()> {
        let mut search = Search {
            queue: self,
            opener,
            index,
            wanted,
        };
        let mut count = 0;
        let mut progress = Continue(());
        while progress.is_continue() && !search.queue.waiting.is_empty() {
            let is_alone = count < OPENED_ALONE || search.queue.waiting.len() < OPENED_ALONE;
            progress = if is_alone {
                search.open_next(None)
            } else {
                search.open_batch()
            };
            count += 1;
        }
        index.change(|index| index.has_unopened = !self.waiting.is_empty())?;
        progress.break_value().unwrap_or(Ok(()))
    }
}

type Opened = Result<(Kind, Hashes)>;
/// Breaks when the search is over, or cannot go on.
type Progress = ControlFlow<Result<()>>;

struct Search<'a> {
    queue: &'a mut Queue,
    opener: &'a Opener,
    index: &'a SharedIndex,
    wanted: Wanted<'a>,
}

impl Search<'_> {
    fn open_batch(&mut self) -> Progress {
        // Jars that name each other make most of the queue repeats, which need no opening.
        let Queue { waiting, seen, .. } = &mut *self.queue;
        let mut in_batch = HashSet::new();
        let mut batch = Vec::new();
        while batch.len() < BATCH
            && let Some(request) = waiting.pop_front()
        {
            if !seen.contains(&request.address) && in_batch.insert(request.address.clone()) {
                batch.push(request);
            }
        }
        batch
            .iter()
            .rev()
            .for_each(|request| waiting.push_front(Arc::clone(request)));
        let opener = self.opener;
        let work = |request: &Arc<Request>| opener.open(request);
        let stopped = parallel::in_order(&batch, THREADS, work, |request, opened| {
            // What a `Class-Path` has put in front comes first. A long one deserves its own batch.
            let is_request = |waiting: &Arc<Request>| Arc::ptr_eq(waiting, request);
            while !self.queue.waiting.front().is_some_and(is_request) {
                if !self.queue.waiting.iter().take(BATCH / 8).any(is_request) {
                    return Break(Continue(()));
                }
                self.open_next(None).map_break(Break)?;
            }
            self.open_next(Some(opened)).map_break(Break)
        });
        stopped.break_value().unwrap_or(Continue(()))
    }

    /// Moves the first waiting element into the index, given what opening it ahead came to, if anything.
    fn open_next(&mut self, ahead: Option<Opened>) -> Progress {
        let Some(request) = self.queue.waiting.pop_front() else {
            return Continue(());
        };
        let outcome = if self.queue.seen.contains(&request.address) {
            Ok(false)
        } else {
            let opened = ahead.unwrap_or_else(|| self.opener.open(&request));
            opened.and_then(|(kind, hashes)| self.admit(&request, kind, &hashes))
        };
        let is_wanted = match outcome {
            Ok(is_wanted) => is_wanted,
            Err(error) if matches!(error.kind(), ErrorKind::Exhausted | ErrorKind::Closed) => {
                // Nothing is wrong with the file. Skipping it would let a later copy of a class win.
                self.queue.waiting.push_front(request);
                self.queue.shortage = Some(error.clone());
                return Break(Err(error));
            }
            Err(error) => {
                self.skip(
                    &request,
                    Skipped {
                        error,
                        given: request.given,
                    },
                );
                false
            }
        };
        if is_wanted {
            Break(Ok(()))
        } else {
            Continue(())
        }
    }

    fn admit(&mut self, request: &Arc<Request>, kind: Kind, hashes: &[u32]) -> Result<bool> {
        let mut linked = Vec::new();
        if let Kind::Jar(jar) = &kind {
            let label = jar.archive.label();
            linked = linked_from(jar, request).map_err(|error| error.at(label))?;
            let total = self.index.view(|index| index.table.len())? + hashes.len();
            limits::INDEX_ENTRIES
                .check(total as u64)
                .map_err(|error| error.at(label))?;
            if let Some(shortage) = self.queue.shortage.take() {
                log::warn!("Earlier searches stopped short at {shortage}");
            }
            log::debug!("Opened {label}: {} entries", hashes.len());
            if let Some(flaw) = &jar.flaw {
                log::warn!("{flaw}");
            }
        }
        let element = Element {
            request: Arc::clone(request),
            kind,
        };
        let is_wanted = (self.wanted)(&element, hashes);
        self.index.change(|index| index.push(element, hashes))?;
        self.queue.seen.insert(request.address.clone());
        for address in linked.into_iter().rev() {
            self.queue.expect(&address);
            let request = Request {
                address,
                given: None,
                is_application_part: false,
            };
            self.queue.waiting.push_front(Arc::new(request));
        }
        Ok(is_wanted)
    }

    fn skip(&mut self, request: &Request, skipped: Skipped) {
        if skipped.error.kind() != ErrorKind::Missing {
            log::warn!("Skipped {}", skipped.error);
            self.queue.seen.insert(request.address.clone());
            let _ = self.index.change(|index| index.damaged.push(skipped));
        } else if request.given.is_some() {
            log::debug!("Skipped {}", skipped.error);
            let _ = self.index.change(|index| index.missing.push(skipped));
        }
    }
}

/// What a jar's `Class-Path` names. An application's own list of libraries is complete.
fn linked_from(jar: &Jar, request: &Request) -> Result<Vec<Address>> {
    let is_followed =
        !request.is_application_part && !matches!(request.address, Address::Nested { .. });
    let (Some(class_path), Some(base), true) =
        (&jar.class_path, request.address.file(), is_followed)
    else {
        return Ok(Vec::new());
    };
    let names = class_path.split_ascii_whitespace();
    limits::CLASS_PATH_NAMES.check(names.clone().count() as u64)?;
    Ok(names
        .filter_map(|name| base.join(name))
        .map(Address::File)
        .collect())
}
