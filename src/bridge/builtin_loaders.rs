//! Asks the JDK's platform and application loaders without the cost of their refusals.
//!
//! Their `loadClass` is `loadClassOrNull` plus an exception, and that exception, with its stack trace,
//! would be made for every class that a child loader defines. Java code cannot reach these members;
//! JNI can. On a JDK that lacks one, no loader counts as built in, and the public methods are used.

use jni::Env;
use jni::sys::{jfieldID, jmethodID, jvalue};
use once_cell::sync::OnceCell;

use super::convert::{Class, Loader, Text};
use super::guard::Answer;
use super::raw::{find_class, jni, jni_infallible};

/// Of classes that the boot loader defines, so they stay valid for ever.
struct Members {
    load_class_or_null: jmethodID,
    find_resource_on_class_path: jmethodID,
    parent: jfieldID,
    redefinitions: jfieldID,
}

// SAFETY: IDs are for use on any thread.
unsafe impl Send for Members {}
// SAFETY: as above.
unsafe impl Sync for Members {}

static MEMBERS: OnceCell<Members> = OnceCell::new();

/// Throws a `LinkageError` on a JDK that lacks a member.
pub fn is_builtin(env: &mut Env<'_>, loader: Loader) -> Answer<bool> {
    let builtin = find_class(env, c"jdk/internal/loader/BuiltinClassLoader")?.0;
    // SAFETY: the classes are classes, and the names and descriptors have terminators.
    unsafe {
        if MEMBERS.get().is_none() {
            let class = find_class(env, c"java/lang/Class")?.0;
            let method = |name: &std::ffi::CStr, descriptor: &std::ffi::CStr| {
                jni!(
                    env,
                    GetMethodID,
                    builtin,
                    name.as_ptr(),
                    descriptor.as_ptr()
                )
            };
            let field = |owner, name: &std::ffi::CStr, descriptor: &std::ffi::CStr| {
                jni!(env, GetFieldID, owner, name.as_ptr(), descriptor.as_ptr())
            };
            let _ = MEMBERS.set(Members {
                load_class_or_null: method(
                    c"loadClassOrNull",
                    c"(Ljava/lang/String;Z)Ljava/lang/Class;",
                )?,
                find_resource_on_class_path: method(
                    c"findResourceOnClassPath",
                    c"(Ljava/lang/String;)Ljava/net/URL;",
                )?,
                parent: field(
                    builtin,
                    c"parent",
                    c"Ljdk/internal/loader/BuiltinClassLoader;",
                )?,
                redefinitions: field(class, c"classRedefinedCount", c"I")?,
            });
        }
        Ok(jni_infallible!(env, IsInstanceOf, loader.0, builtin))
    }
}

fn members() -> &'static Members {
    let members = MEMBERS.get();
    members.expect("Java asks only loaders that were recognised")
}

/// Whether an agent has changed the class or one of its superclasses.
pub fn is_redefined(env: &mut Env<'_>, class: Class) -> Answer<bool> {
    // SAFETY: the field is an `int` of `Class`.
    Ok(unsafe { jni_infallible!(env, GetIntField, class.0, members().redefinitions) } != 0)
}

pub fn load_class_or_null(env: &mut Env<'_>, loader: Loader, name: Text) -> Answer<Class> {
    let method = members().load_class_or_null;
    let arguments = [jvalue { l: name.0 }, jvalue { z: false }];
    // SAFETY: Java passes only loaders that were recognised, and the arguments fit.
    unsafe { jni!(env, CallObjectMethodA, loader.0, method, arguments.as_ptr()) }.map(Class)
}

/// Whether the class path of `loader`, or of one above it, has a file.
pub fn sees_on_class_path(env: &mut Env<'_>, loader: Loader, file: Text) -> Answer<bool> {
    let (method, arguments) = (
        members().find_resource_on_class_path,
        [jvalue { l: file.0 }],
    );
    let mut loader = loader.0;
    // SAFETY: as above, and a built-in loader's `parent` is another or null.
    unsafe {
        while !loader.is_null() {
            if !jni!(env, CallObjectMethodA, loader, method, arguments.as_ptr())?.is_null() {
                return Ok(true);
            }
            loader = jni_infallible!(env, GetObjectField, loader, members().parent);
        }
    }
    Ok(false)
}
