//! The native memory that is held on behalf of Java objects, which the collector cannot see.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static HELD: AtomicUsize = AtomicUsize::new(0);

/// The sum of all charges.
pub fn held() -> usize {
    HELD.load(Relaxed)
}

/// Bytes that count as held until this is dropped.
#[derive(Default)]
pub struct Charge(usize);

impl Charge {
    pub fn of(bytes: usize) -> Self {
        HELD.fetch_add(bytes, Relaxed);
        Self(bytes)
    }

    pub fn add(&mut self, bytes: usize) {
        HELD.fetch_add(bytes, Relaxed);
        self.0 += bytes;
    }

    pub fn bytes(&self) -> usize {
        self.0
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        HELD.fetch_sub(self.0, Relaxed);
    }
}
