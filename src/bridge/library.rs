//! The library's start and end.

use std::ffi::c_void;
use std::sync::{Mutex, Once};

use jni::strings::JNIString;
use jni::sys::{JNI_VERSION_1_8, JavaVM, jint, jvalue};
use jni::{Env, EnvUnowned};

use super::convert::{Class, FromJava, ToJava};
use super::guard::{Answer, guard};
use super::raw::{call_static, find_class};
use super::{handle, log_queue, natives, system};
use crate::sync::lock;
use crate::{exit, file_names, memory};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The system property in which `NativeLibrary` says "VERSION CLASS" while it loads the library, and
/// gets our version back. Only it knows what relocation has made of the class's name.
const HANDSHAKE: &str = "(ferroloader) binding";

/// The copies of our Java classes that may hold handles. The engine's never goes.
static USERS: Mutex<usize> = Mutex::new(0);

#[unsafe(no_mangle)]
extern "system" fn JNI_OnLoad(vm: *mut JavaVM, _: *mut c_void) -> jint {
    let mut env = std::ptr::null_mut();
    // SAFETY: the JVM passes itself, and calls this on an attached thread.
    let env = unsafe {
        ((**vm).v1_2.GetEnv)(vm, &mut env, JNI_VERSION_1_8);
        EnvUnowned::from_raw(env.cast())
    };
    count_user();
    guard(env, shake_hands);
    JNI_VERSION_1_8
}

/// Our Java classes have been collected, with whatever loaders their host had left open.
#[unsafe(no_mangle)]
extern "system" fn JNI_OnUnload(_: *mut JavaVM, _: *mut c_void) {
    let mut users = lock(&USERS);
    *users = users.saturating_sub(1);
    if *users == 0 {
        let _ = std::panic::catch_unwind(handle::release_all);
    }
}

pub fn count_user() {
    *lock(&USERS) += 1;
}

fn shake_hands(env: &mut Env<'_>) -> Answer<()> {
    let text = |text: &str| text.to_owned().to_java(env).map(|l| jvalue { l });
    let descriptor = c"(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;";
    let system = find_class(env, c"java/lang/System")?;
    let arguments = [text(HANDSHAKE)?, text(VERSION)?];
    // SAFETY: both arguments are strings.
    let request = unsafe { call_static(env, system, c"setProperty", descriptor, &arguments) }?;
    let request = Option::<String>::from_java(env, request.0)?.unwrap_or_default();
    match request.split_once(' ') {
        Some((VERSION, class)) => {
            let name = JNIString::new(class.replace('.', "/"));
            let class = find_class(env, name.as_cstr())?;
            start(env, class)
        }
        _ => Ok(()),
    }
}

/// Binds one copy of Java's `Native`.
pub fn start(env: &mut Env<'_>, class: Class) -> Answer<()> {
    extern "C" fn at_exit() {
        let _ = std::panic::catch_unwind(exit::run);
    }
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        system::stay_loaded();
        system::atexit(at_exit);
    });
    natives::bind(env, class)
}

pub fn version(_: &mut Env<'_>) -> Answer<String> {
    Ok(VERSION.to_owned())
}

pub fn configure(
    _: &mut Env<'_>,
    log_level: String,
    file_name_encoding: String,
    working_directory: String,
) -> Answer<()> {
    log_queue::start(&log_level);
    file_names::configure(&file_name_encoding, &working_directory);
    Ok(())
}

pub fn memory_held(_: &mut Env<'_>) -> Answer<i64> {
    Ok(memory::held() as i64)
}
