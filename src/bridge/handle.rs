//! A Rust value that a Java object owns through a `long`.

use std::marker::PhantomData;
use std::ops::Deref;

use jni::sys::jlong;

/// The owner promises two things. It passes the handle only to its own instance methods, whose
/// receiver JNI keeps reachable during the call; and it frees the handle once, when no call can follow.
#[repr(transparent)]
pub struct Handle<T: Sync>(jlong, PhantomData<T>);

impl<T: Sync> Handle<T> {
    pub fn new(value: T) -> Self {
        Self(
            Box::into_raw(Box::new(value)).expose_provenance() as jlong,
            PhantomData,
        )
    }

    fn pointer(&self) -> *mut T {
        std::ptr::with_exposed_provenance_mut(self.0 as usize)
    }

    pub fn free(self) {
        // SAFETY: the pointer came from `new`, and by the owner's second promise this is its last use.
        drop(unsafe { Box::from_raw(self.pointer()) });
    }
}

/// Returned only with an exception pending, so Java never sees it.
impl<T: Sync> Default for Handle<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T: Sync> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the pointer came from `new`, and by the owner's first promise it is not freed yet.
        unsafe { &*self.pointer() }
    }
}
