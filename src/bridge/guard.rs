//! The one place where errors and panics become Java exceptions.

use jni::errors::{Error as JniError, JniError as JniCode};
use jni::strings::{JNIStr, JNIString};
use jni::{Env, EnvUnowned, Outcome, jni_str};

use crate::{Error, ErrorKind};

pub enum Failure {
    Ours(Error),
    Jni(JniError),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Ours(error)
    }
}

impl From<JniError> for Failure {
    fn from(error: JniError) -> Self {
        Self::Jni(error)
    }
}

pub type Answer<T> = Result<T, Failure>;

/// Runs the body of a native method. The default value is returned only with an exception pending, so a
/// failure can never read as "not found".
pub fn guard<'local, T: Default>(
    mut unowned: EnvUnowned<'local>,
    body: impl FnOnce(&mut Env<'local>) -> Answer<T>,
) -> T {
    match unowned.with_env(body).into_outcome() {
        Outcome::Ok(value) => return value,
        Outcome::Err(failure) => fail(&unowned, failure),
        Outcome::Panic(payload) => {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text
                .or(payload.downcast_ref::<&str>().copied())
                .unwrap_or("no message");
            throw(
                &unowned,
                INTERNAL_ERROR,
                &format!("Ferroloader's native code failed: {text}"),
            );
        }
    }
    T::default()
}

const INTERNAL_ERROR: &JNIStr = jni_str!("java/lang/InternalError");

fn fail(env: &EnvUnowned<'_>, failure: Failure) {
    match failure {
        Failure::Ours(error) => {
            let class = match error.kind() {
                ErrorKind::Missing => jni_str!("java/io/FileNotFoundException"),
                // The nearest that Java has; `Search` tells it from a fault of the file.
                ErrorKind::Exhausted => jni_str!("java/nio/file/FileSystemException"),
                ErrorKind::OutOfMemory => jni_str!("java/lang/OutOfMemoryError"),
                ErrorKind::Corrupt => jni_str!("java/util/zip/ZipException"),
                ErrorKind::Truncated => jni_str!("java/io/EOFException"),
                _ => jni_str!("java/io/IOException"),
            };
            throw(env, class, &error.to_string());
        }
        // The `jni` crate clears this one when an array or a string cannot be made.
        Failure::Jni(JniError::JniCall(JniCode::NoMemory)) => {
            throw(
                env,
                jni_str!("java/lang/OutOfMemoryError"),
                "Java heap space",
            );
        }
        Failure::Jni(error) => throw(env, INTERNAL_ERROR, &error.to_string()),
    }
}

/// Throws, unless an exception is already on its way. `Env::throw_new` would first look `Throwable`
/// up through the thread's context loader, which may be the one that is failing.
fn throw(env: &EnvUnowned<'_>, class: &JNIStr, message: &str) {
    let (env, message) = (env.as_raw(), JNIString::new(message));
    // SAFETY: `env` is this thread's, both strings are modified UTF-8 with a terminator, and no call
    // is made with an exception pending: `FindClass` returns null exactly when it leaves one.
    unsafe {
        let functions = &**env;
        if !(functions.v1_2.ExceptionCheck)(env) {
            let class = (functions.v1_1.FindClass)(env, class.as_ptr());
            if !class.is_null() {
                (functions.v1_1.ThrowNew)(env, class, message.as_ptr());
            }
        }
    }
}
