//! Puts the engine in place: at `VMInit` under `-agentpath`, or when Java asks.

use std::ffi::{CStr, c_char, c_void};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use jni::sys::{JNI_ERR, JNI_OK, JavaVM, jint, jvalue};
use jni::{Env, EnvUnowned};
use jvmti_bindings::sys::jni as their_jni;
use jvmti_bindings::sys::jvmti::{JVMTI_EVENT_VM_INIT, jvmtiEnv, jvmtiEventCallbacks};
use once_cell::sync::OnceCell;

use super::binding::{Function, register};
use super::convert::{Class, ToJava};
use super::guard::{Answer, guard};
use super::jvmti::Environment;
use super::library;
use super::raw::{call_static, in_frame, jni};
use crate::engine::{self, Engine};
use crate::printable;

/// Where the JVM's log says that the engine's classes are from.
const SOURCE: &str = "ferroloader";

/// Read in `Agent_OnLoad`, which can still refuse a wrong flag.
static AGENTS_ENGINE: OnceCell<Engine> = OnceCell::new();

/// Whether the library was loaded by `-agentpath`.
pub fn is_native() -> bool {
    AGENTS_ENGINE.get().is_some()
}

#[unsafe(no_mangle)]
extern "system" fn Agent_OnLoad(vm: *mut JavaVM, options: *const c_char, _: *mut c_void) -> jint {
    // SAFETY: the JVM passes null or a text with a terminator.
    let options = (!options.is_null()).then(|| unsafe { CStr::from_ptr(options) });
    let prepare = || {
        let jar = options.ok_or("use -agentpath:LIBRARY=JAR".to_owned())?;
        let engine = Engine::read(&super::system::path(jar), engine::ROOT);
        let _ = AGENTS_ENGINE.set(engine.map_err(|error| error.to_string())?);
        await_start(vm).map_err(|_| "this JVM has no JVMTI".to_owned())
    };
    let Err(reason) = std::panic::catch_unwind(prepare).unwrap_or(Err("a panic".to_owned())) else {
        return JNI_OK;
    };
    let _ = writeln!(io::stderr(), "ferroloader: {}", printable(&reason));
    JNI_ERR
}

/// Asks for no capability: some, if asked for this early, turn the JVM's archives off.
fn await_start(vm: *mut JavaVM) -> Answer<()> {
    // SAFETY: this is the JVM, and the environment is never dropped.
    let jvmti = std::mem::ManuallyDrop::new(unsafe { Environment::new(vm) }?);
    let mut callbacks = jvmtiEventCallbacks::default();
    callbacks.VMInit = Some(start);
    jvmti.set_event_callbacks(callbacks)?;
    Ok(jvmti.enable_events_global(&[JVMTI_EVENT_VM_INIT])?)
}

unsafe extern "system" fn start(_: *mut jvmtiEnv, env: *mut their_jni::JNIEnv, _: *mut c_void) {
    // SAFETY: the JVM passes this thread's environment.
    let unowned = || unsafe { EnvUnowned::from_raw(env.cast()) };
    guard(unowned(), |env| {
        let engine = define(env, AGENTS_ENGINE.get().expect("it was read first"))?;
        // SAFETY: the method takes nothing.
        unsafe { run(env, engine, c"startForAgent", c"()V", &[]) }
    });
    // Nobody above would see what was thrown.
    guard(unowned(), |env| {
        env.exception_describe();
        Ok(())
    });
}

/// # Safety
/// `arguments` fit `descriptor`, of a static method that returns nothing.
unsafe fn run(
    env: &Env<'_>,
    class: Class,
    name: &CStr,
    descriptor: &CStr,
    arguments: &[jvalue],
) -> Answer<()> {
    // SAFETY: the caller's promise.
    unsafe {
        let method = jni!(
            env,
            GetStaticMethodID,
            class.0,
            name.as_ptr(),
            descriptor.as_ptr()
        )?;
        jni!(
            env,
            CallStaticVoidMethodA,
            class.0,
            method,
            arguments.as_ptr()
        )
    }
}

/// The engine's class, from the jar or directory that has our classes below the folder `root`.
pub fn define_engine(env: &mut Env<'_>, location: PathBuf, root: String) -> Answer<Class> {
    define(env, &Engine::read(Path::new(&location), &root)?)
}

/// Only the first engine in a JVM is defined; whoever comes later gets that one.
fn define(env: &Env<'_>, engine: &Engine) -> Answer<Class> {
    let find = |name| super::raw::find_class(env, name);
    if let Ok(class) = find(engine::MAIN_CLASS) {
        return Ok(class);
    }
    env.exception_clear();
    for bytes in &engine.classes {
        in_frame(env, || define_unarchived(env, bytes).map(|()| null_mut()))?;
    }
    library::count_user();
    let (binder, natives) = (find(engine::BINDER_CLASS)?, find(engine::NATIVE_CLASS)?);
    register(env, binder, &[library::start.named(c"bind")])?;
    // SAFETY: the argument is a class.
    unsafe {
        run(
            env,
            binder,
            c"run",
            c"(Ljava/lang/Class;)V",
            &[jvalue { l: natives.0 }],
        )
    }?;
    find(engine::MAIN_CLASS)
}

/// Defines a class in the bootstrap loader. One from JNI's `DefineClass` has no source, so the JVM
/// would put it in an archive, where a later run would find part of an engine, with nothing bound.
fn define_unarchived(env: &Env<'_>, bytes: &Vec<u8>) -> Answer<()> {
    let descriptor = c"(Ljava/lang/ClassLoader;Ljava/lang/String;[BIILjava/security/ProtectionDomain;Ljava/lang/String;)Ljava/lang/Class;";
    let class_loader = super::raw::find_class(env, c"java/lang/ClassLoader")?;
    let null = jvalue { l: null_mut() };
    let [start, len] = [0, bytes.len() as i32].map(|i| jvalue { i });
    let [bytes, source] =
        [bytes.to_java(env)?, SOURCE.to_owned().to_java(env)?].map(|l| jvalue { l });
    let arguments = [null, null, bytes, start, len, null, source];
    // SAFETY: they fit the descriptor. A null name is taken from the bytes.
    unsafe { call_static(env, class_loader, c"defineClass1", descriptor, &arguments) }.map(drop)
}
