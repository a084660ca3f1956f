//! JNI calls that leave a Java exception pending.
//!
//! The `jni` crate's own clear it, and look its class up through the thread's context loader, which
//! may be the very loader that is at work. A `StackOverflowError` would come out as something else.

use std::ffi::CStr;

use jni::Env;
use jni::sys::{jobject, jvalue};

use super::convert::{Class, Object};
use super::guard::Answer;

/// Calls a function of JNI 1.2, and fails if it throws. The caller vouches for the arguments.
macro_rules! jni {
    ($env:expr, $function:ident $(, $argument:expr)*) => {{
        let env = $env.get_raw();
        let result = ((**env).v1_2.$function)(env $(, $argument)*);
        if ((**env).v1_2.ExceptionCheck)(env) {
            Err($crate::bridge::guard::Failure::Jni(jni::errors::Error::JavaException))
        } else {
            Ok(result)
        }
    }};
}

/// The same for a function that cannot throw.
macro_rules! jni_infallible {
    ($env:expr, $function:ident $(, $argument:expr)*) => {{
        let env = $env.get_raw();
        ((**env).v1_2.$function)(env $(, $argument)*)
    }};
}

pub(super) use {jni, jni_infallible};

pub fn find_class(env: &Env<'_>, name: &CStr) -> Answer<Class> {
    // SAFETY: the name has a terminator.
    unsafe { jni!(env, FindClass, name.as_ptr()) }.map(Class)
}

/// Calls a static method that returns an object.
///
/// # Safety
/// `arguments` fit `descriptor`, which returns an object.
pub unsafe fn call_static(
    env: &Env<'_>,
    class: Class,
    name: &CStr,
    descriptor: &CStr,
    arguments: &[jvalue],
) -> Answer<Object> {
    let (name, descriptor) = (name.as_ptr(), descriptor.as_ptr());
    // SAFETY: the caller's promise.
    unsafe {
        let method = jni!(env, GetStaticMethodID, class.0, name, descriptor)?;
        jni!(
            env,
            CallStaticObjectMethodA,
            class.0,
            method,
            arguments.as_ptr()
        )
        .map(Object)
    }
}

/// Frees every local reference that `make` makes, except the one that it returns.
pub fn in_frame(env: &Env<'_>, make: impl FnOnce() -> Answer<jobject>) -> Answer<jobject> {
    // SAFETY: the frame is popped whatever `make` returns, which is allowed with an exception pending.
    unsafe {
        jni!(env, PushLocalFrame, 16)?;
        let made = make();
        let kept = made.as_ref().map_or(std::ptr::null_mut(), |&kept| kept);
        let kept = jni_infallible!(env, PopLocalFrame, kept);
        made.map(|_| kept)
    }
}
