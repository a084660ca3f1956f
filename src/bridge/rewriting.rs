//! Changes one class of the JDK, so that it constructs a subclass of ours.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::null_mut;

use jni::Env;
use jni::strings::JNIString;
use jni::sys::jint;
use jvmti_bindings::env::Jvmti;
use jvmti_bindings::sys::jni::JNIEnv;
use jvmti_bindings::sys::jvmti::{
    JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, jvmtiClassDefinition, jvmtiEnv, jvmtiEventCallbacks,
};

use super::agent;
use super::guard::Answer;
use super::jvmti::Environment;
use super::raw::{find_class, jni_infallible};
use crate::{Error, bytecode};

#[derive(Clone)]
struct Change {
    class: CString,
    from: String,
    to: String,
    /// The new class file, once the hook has been shown the old one.
    result: Option<Vec<u8>>,
}

thread_local! {
    /// What this thread has turned the hook on for.
    static CHANGE: RefCell<Option<Change>> = const { RefCell::new(None) };
}

/// Has `class` make a `subclass` wherever it made that one's superclass.
pub fn construct_instead(
    env: &mut Env<'_>,
    class: String,
    superclass: String,
    subclass: String,
) -> Answer<()> {
    let [class, from, to] = [class, superclass, subclass].map(|name| name.replace('.', "/"));
    let class = JNIString::new(class).into_cstring();
    let change = Change {
        class,
        from,
        to,
        result: None,
    };
    // Best as it is loaded: once any class has been redefined, the JVM rebuilds the method tables of
    // each that it takes from an archive. But 17 would archive the changed class, and only under a
    // native agent is it sure to write no archive.
    let load = || find_class(env, &change.class).map(drop);
    if agent::is_native() && hooked(&environment(env)?, &change, load)?.is_some() {
        return Ok(());
    }

    let (jvmti, class) = (environment(env)?, find_class(env, &change.class)?.0.cast());
    jvmti.add_capabilities_with(|wanted| {
        wanted.set_can_redefine_classes(true);
        wanted.set_can_retransform_classes(true);
    })?;
    // Only the way to its bytes: another agent's retransformation would undo a change made in ours.
    // SAFETY: this is a class.
    let show = || Ok(unsafe { jvmti.retransform_classes(&[class]) }?);
    let unknown = || Error::corrupt(format!("it does not construct {}", change.from));
    let changed = hooked(&jvmti, &change, show)?.ok_or_else(unknown)?;
    let definition = jvmtiClassDefinition {
        klass: class,
        class_byte_count: changed.len() as i32,
        class_bytes: changed.as_ptr(),
    };
    // SAFETY: the bytes outlive the call.
    Ok(unsafe { jvmti.redefine_classes(&[definition]) }?)
}

fn environment(env: &Env<'_>) -> Answer<Environment> {
    let mut vm = null_mut();
    // SAFETY: the hook does nothing on other threads, and is off when this one drops the environment.
    unsafe {
        jni_infallible!(env, GetJavaVM, &mut vm);
        Environment::new(vm)
    }
}

/// Runs `action` with the hook on, and no longer: meanwhile the JVM reads each archived class anew.
fn hooked(
    jvmti: &Environment,
    change: &Change,
    action: impl FnOnce() -> Answer<()>,
) -> Answer<Option<Vec<u8>>> {
    let mut callbacks = jvmtiEventCallbacks::default();
    callbacks.ClassFileLoadHook = Some(hook);
    jvmti.set_event_callbacks(callbacks)?;
    jvmti.enable_events_global(&[JVMTI_EVENT_CLASS_FILE_LOAD_HOOK])?;
    CHANGE.set(Some(change.clone()));
    let outcome = action();
    let result = CHANGE.take().and_then(|change| change.result);
    jvmti.disable_events_global(&[JVMTI_EVENT_CLASS_FILE_LOAD_HOOK])?;
    outcome.map(|()| result)
}

unsafe extern "system" fn hook(
    jvmti: *mut jvmtiEnv,
    _: *mut JNIEnv,
    redefined: *mut c_void,
    _loader: *mut c_void,
    name: *const c_char,
    _domain: *mut c_void,
    len: jint,
    bytes: *const u8,
    new_len: *mut jint,
    new_bytes: *mut *mut u8,
) {
    // SAFETY: the JVM passes null or a name with a terminator, that many bytes, and places for the
    // new ones, which it frees.
    CHANGE.with_borrow_mut(|change| unsafe {
        let change = change.as_mut()?;
        if name.is_null() || CStr::from_ptr(name) != change.class.as_c_str() {
            return None;
        }
        let old = bytecode::Class::parse(std::slice::from_raw_parts(bytes, len as usize))?;
        let new = old.constructing(&change.from, &change.to)?;
        if redefined.is_null() {
            let copy = Jvmti::from_raw(jvmti).allocate_raw(new.len() as i64).ok()?;
            copy.copy_from_nonoverlapping(new.as_ptr(), new.len());
            (*new_len, *new_bytes) = (new.len() as jint, copy);
        }
        change.result = Some(new);
        Some(())
    });
}
