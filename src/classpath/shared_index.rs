//! The index as threads share it.

use std::sync::{PoisonError, RwLock};

use super::index::Index;
use crate::{Error, ErrorKind, Result};

/// The lock is held for a hash lookup or a merge, never while a file is read. Empty once closed.
pub struct SharedIndex(RwLock<Option<Index>>);

impl SharedIndex {
    pub fn new() -> Self {
        Self(RwLock::new(Some(Index::default())))
    }

    pub fn view<T>(&self, look: impl FnOnce(&Index) -> T) -> Result<T> {
        let index = self.0.read().unwrap_or_else(PoisonError::into_inner);
        index.as_ref().map(look).ok_or_else(closed)
    }

    pub fn change<T>(&self, edit: impl FnOnce(&mut Index) -> T) -> Result<T> {
        let mut index = self.0.write().unwrap_or_else(PoisonError::into_inner);
        index.as_mut().map(edit).ok_or_else(closed)
    }

    pub fn close(&self) {
        let index = self
            .0
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        drop(index);
    }
}

fn closed() -> Error {
    Error::new(ErrorKind::Closed, "the class path is closed")
}
