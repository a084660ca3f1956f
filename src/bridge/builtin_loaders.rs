//! Asks the JDK's platform and application loaders without the cost of their refusals.
//!
//! Their `loadClass` is `loadClassOrNull` plus an exception, and that exception, with its stack trace,
//! would be made for every class that a child loader defines. Java code cannot reach these members;
//! JNI can. On a JDK that lacks one, no loader counts as built in, and the public methods are used.
//! These are the only calls into Java, and no lock of Rust's is held across them.

use jni::ids::{JFieldID, JMethodID};
use jni::objects::{JClass, JObject, JString};
use jni::signature::JavaType;
use jni::sys::{jboolean, jvalue};
use jni::{Env, EnvUnowned, jni_mangle, jni_sig, jni_str};
use once_cell::sync::OnceCell;

use super::guard::{Answer, guard};

/// Members of `BuiltinClassLoader`. The boot loader defines that class, so they stay valid for ever.
struct Members {
    load_class_or_null: JMethodID,
    find_loaded_module: JMethodID,
    find_resource_on_class_path: JMethodID,
    parent: JFieldID,
}

static MEMBERS: OnceCell<Members> = OnceCell::new();

fn recognise(env: &mut Env<'_>, loader: &JObject<'_>) -> jni::errors::Result<bool> {
    let class = env.find_class(jni_str!("jdk/internal/loader/BuiltinClassLoader"))?;
    if MEMBERS.get().is_none() {
        let _ = MEMBERS.set(Members {
            load_class_or_null: env.get_method_id(
                &class,
                jni_str!("loadClassOrNull"),
                jni_sig!("(Ljava/lang/String;Z)Ljava/lang/Class;"),
            )?,
            find_loaded_module: env.get_method_id(
                &class,
                jni_str!("findLoadedModule"),
                jni_sig!(
                    "(Ljava/lang/String;)Ljdk/internal/loader/BuiltinClassLoader$LoadedModule;"
                ),
            )?,
            find_resource_on_class_path: env.get_method_id(
                &class,
                jni_str!("findResourceOnClassPath"),
                jni_sig!("(Ljava/lang/String;)Ljava/net/URL;"),
            )?,
            parent: env.get_field_id(
                &class,
                jni_str!("parent"),
                jni_sig!("Ljdk/internal/loader/BuiltinClassLoader;"),
            )?,
        });
    }
    env.is_instance_of(loader, &class)
}

fn members() -> &'static Members {
    MEMBERS
        .get()
        .expect("Java asks only loaders that were recognised")
}

/// Calls one of [`Members`]' methods on a recognised loader. All take a string first, and return an object.
fn call<'local>(
    env: &mut Env<'local>,
    loader: &JObject<'_>,
    method: JMethodID,
    name: &JString<'_>,
) -> Answer<JObject<'local>> {
    let arguments = [jvalue { l: name.as_raw() }, jvalue { z: false }];
    // SAFETY: `loader` is a `BuiltinClassLoader`, since Java passes only recognised ones, and the JVM
    // reads no more of `arguments` than the method's signature has.
    Ok(unsafe { env.call_method_unchecked(loader, method, JavaType::Object, &arguments) }?.l()?)
}

#[jni_mangle("ferroloader.internal.BuiltinLoader")]
pub fn is_builtin<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    loader: JObject<'local>,
) -> jboolean {
    guard(env, |env| {
        let is_builtin = recognise(env, &loader).unwrap_or(false);
        env.exception_clear();
        Ok(is_builtin)
    })
}

#[jni_mangle("ferroloader.internal.BuiltinLoader")]
pub fn load_class_or_null<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    loader: JObject<'local>,
    name: JString<'local>,
) -> JObject<'local> {
    guard(env, |env| {
        call(env, &loader, members().load_class_or_null, &name)
    })
}

/// Whether a module has the package, or the class path of `loader` or of one above it has the file.
#[jni_mangle("ferroloader.internal.BuiltinLoader")]
pub fn has_package_or_file<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    mut loader: JObject<'local>,
    package_and_dot: JString<'local>,
    file: JString<'local>,
) -> jboolean {
    guard(env, |env| {
        if !call(env, &loader, members().find_loaded_module, &package_and_dot)?.is_null() {
            return Ok(true);
        }
        while !loader.is_null() {
            if !call(env, &loader, members().find_resource_on_class_path, &file)?.is_null() {
                return Ok(true);
            }
            // SAFETY: `loader` is a `BuiltinClassLoader`, and so is the field's type.
            loader =
                unsafe { env.get_field_unchecked(&loader, members().parent, JavaType::Object) }?
                    .l()?;
        }
        Ok(false)
    })
}
