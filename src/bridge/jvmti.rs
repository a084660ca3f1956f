//! A JVMTI environment of our own. The calls are `jvmti_bindings`', whose JNI handles are the `jni`
//! crate's after a `cast()`.

use std::ops::Deref;

use jni::errors::{Error as JniError, JniError as JniCode};
use jni::sys::JavaVM;
use jvmti_bindings::env::Jvmti;
use jvmti_bindings::sys::jvmti::jvmtiError;

use super::guard::{Answer, Failure};

/// Dropping it gives up its capabilities, callbacks and tags. One whose callbacks must go on
/// being called is passed to [`std::mem::forget`].
pub struct Environment(Jvmti);

impl Environment {
    /// Works in `Agent_OnLoad`, and later on any thread that is attached to the JVM.
    ///
    /// # Safety
    /// `vm` is the running JVM, and none of the environment's callbacks runs when it is dropped.
    pub unsafe fn new(vm: *mut JavaVM) -> Answer<Self> {
        // SAFETY: the caller's promise.
        let made = unsafe { Jvmti::from_java_vm_raw(vm.cast()) };
        Ok(Self(made.map_err(failure)?))
    }
}

impl Deref for Environment {
    type Target = Jvmti;

    fn deref(&self) -> &Jvmti {
        &self.0
    }
}

impl Drop for Environment {
    fn drop(&mut self) {
        // SAFETY: this is the environment's last use, and `new`'s caller promised that no callback runs.
        let _ = unsafe { Jvmti::from_raw(self.0.raw()).dispose_environment() };
    }
}

impl From<jvmtiError> for Failure {
    fn from(error: jvmtiError) -> Self {
        match error {
            jvmtiError::OUT_OF_MEMORY => JniError::JniCall(JniCode::NoMemory).into(),
            _ => failure(error.raw()),
        }
    }
}

fn failure(code: i32) -> Failure {
    JniError::JniCall(JniCode::Other(code)).into()
}
