//! Work that is due when the process ends, if its owner has not been closed by then.
//!
//! That is after Java's shutdown hooks, which may still load classes.

use std::sync::{Arc, Mutex, Weak};

use crate::sync::lock;

pub trait AtExit: Send + Sync {
    fn at_exit(&self);
}

static DUE: Mutex<Vec<Weak<dyn AtExit>>> = Mutex::new(Vec::new());

/// Keeps no hold on `owner`.
pub fn register<T: AtExit + 'static>(owner: T) -> Arc<T> {
    let owner = Arc::new(owner);
    let mut due = lock(&DUE);
    due.retain(|owner| owner.strong_count() > 0);
    due.push(Arc::<T>::downgrade(&owner));
    owner
}

/// In the order of registration, backwards: a profile reads the jars that were unpacked before it.
pub fn run() {
    let due = std::mem::take(&mut *lock(&DUE));
    let owners = due.iter().rev().filter_map(Weak::upgrade);
    owners.for_each(|owner| owner.at_exit());
}
