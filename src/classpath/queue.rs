//! The part of a class path that no search has reached yet, and the part that searches passed over.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashSet;

use super::element::{Kind, Request, Role};
use crate::address::Address;
use crate::{Error, ErrorKind, Result, descriptors, limits};

/// With the descriptors that a JVM has of its own, this many nearly fill a new process's table.
const MANY_FILES: usize = 48;

/// An element that could not be opened, and so is left out of the search.
#[derive(Debug, Clone)]
pub struct Skipped {
    /// Names the file and the reason.
    pub error: Error,
    /// Which of the added places it is; `None` if a manifest named it.
    pub given: Option<u32>,
}

#[derive(Default)]
pub struct Queue {
    /// All that the caller has added.
    pub given: Vec<Arc<Request>>,
    waiting: VecDeque<Arc<Request>>,
    /// An address is searched once, however often it is named.
    seen: HashSet<Address>,
    file_count: usize,
    /// Files that are there but unusable.
    pub damaged: Vec<Skipped>,
    /// Files that the caller named and that are not there.
    pub missing: Vec<Skipped>,
}

impl Queue {
    pub fn push(&mut self, address: Address, role: Role, origin: Option<String>) {
        let request = self.expect(Request {
            address,
            given: Some(self.given.len() as u32),
            role,
            origin,
        });
        self.given.push(Arc::clone(&request));
        self.waiting.push_back(request);
    }

    fn expect(&mut self, request: Request) -> Arc<Request> {
        self.file_count += usize::from(!matches!(request.address, Address::Nested { .. }));
        if self.file_count == MANY_FILES {
            descriptors::grow_table_in_background();
        }
        Arc::new(request)
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// The next place to open. It stays first until it is admitted or skipped.
    pub fn first(&mut self) -> Option<Arc<Request>> {
        while self.seen.contains(&self.waiting.front()?.address) {
            self.waiting.pop_front();
        }
        self.waiting.front().cloned()
    }

    /// Up to `most` of the places behind the first.
    pub fn following(&self, most: usize) -> VecDeque<Arc<Request>> {
        let behind = self.waiting.iter().skip(1).take(most);
        let unseen = behind.filter(|request| !self.seen.contains(&request.address));
        unseen.cloned().collect()
    }

    /// Takes the first place off, and puts what its `Class-Path` names in front.
    pub fn admit(&mut self, linked: Vec<Address>) {
        let admitted = self.waiting.pop_front();
        self.seen
            .extend(admitted.map(|request| request.address.clone()));
        for address in linked.into_iter().rev() {
            let request = self.expect(Request {
                address,
                given: None,
                role: Role::Plain,
                origin: None,
            });
            self.waiting.push_front(request);
        }
    }

    /// Takes the first place off for good.
    pub fn skip(&mut self, error: Error) {
        let given = self.waiting.front().and_then(|request| request.given);
        if error.kind() == ErrorKind::Missing {
            self.waiting.pop_front();
            self.missing.extend(given.map(|_| Skipped { error, given }));
        } else {
            self.admit(Vec::new());
            self.damaged.push(Skipped { error, given });
        }
    }
}

/// What an element's `Class-Path` names.
pub fn linked_from(kind: &Kind, request: &Request) -> Result<Vec<Address>> {
    let (Kind::Jar(jar), Some(base), Role::Plain) = (kind, request.address.file(), request.role)
    else {
        return Ok(Vec::new());
    };
    let names = jar.class_path.as_deref().unwrap_or_default();
    let names = names.split_ascii_whitespace();
    limits::CLASS_PATH_NAMES
        .check(names.clone().count() as u64)
        .map_err(|error| error.at(jar.archive.label()))?;
    let urls = names.filter_map(|name| base.join(name));
    Ok(urls.map(Address::File).collect())
}
