//! Asks the JDK's platform and application loaders without the cost of their refusals.
//!
//! Their `loadClass` is `loadClassOrNull` plus an exception, and that exception, with its stack trace,
//! would be made for every class that a child loader defines. Java code cannot reach these members;
//! JNI can. On a JDK that lacks one, no loader counts as built in, and the public methods are used.
//! No lock of Rust's is held across them.

use jni::ids::{JFieldID, JMethodID, JStaticFieldID};
use jni::objects::{JClass, JObject, JString};
use jni::signature::{JavaType, Primitive};
use jni::strings::JNIStr;
use jni::sys::{jboolean, jvalue};
use jni::{Env, EnvUnowned, jni_mangle, jni_sig, jni_str};
use once_cell::sync::OnceCell;

use super::guard::{Answer, guard};

/// Members of `BuiltinClassLoader`. The boot loader defines that class, so they stay valid for ever.
struct Members {
    load_class_or_null: JMethodID,
    has_class_path: JMethodID,
    find_resource_on_class_path: JMethodID,
    parent: JFieldID,
    package_to_module: JStaticFieldID,
}

const BUILTIN: &JNIStr = jni_str!("jdk/internal/loader/BuiltinClassLoader");
static MEMBERS: OnceCell<Members> = OnceCell::new();

fn recognise(env: &mut Env<'_>, loader: &JObject<'_>) -> jni::errors::Result<bool> {
    let class = env.find_class(BUILTIN)?;
    if MEMBERS.get().is_none() {
        let _ = MEMBERS.set(Members {
            load_class_or_null: env.get_method_id(
                &class,
                jni_str!("loadClassOrNull"),
                jni_sig!("(Ljava/lang/String;Z)Ljava/lang/Class;"),
            )?,
            has_class_path: env.get_method_id(&class, jni_str!("hasClassPath"), jni_sig!("()Z"))?,
            find_resource_on_class_path: env.get_method_id(
                &class,
                jni_str!("findResourceOnClassPath"),
                jni_sig!("(Ljava/lang/String;)Ljava/net/URL;"),
            )?,
            package_to_module: env.get_static_field_id(
                &class,
                jni_str!("packageToModule"),
                jni_sig!("Ljava/util/Map;"),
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

/// Calls one of the methods that take a name first and return an object.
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

#[jni_mangle("ferroloader.bridge.BuiltinLoader")]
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

#[jni_mangle("ferroloader.bridge.BuiltinLoader")]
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

/// Whether `test` holds for `loader` or for one above it.
fn any_from<'local>(
    env: &mut Env<'local>,
    mut loader: JObject<'local>,
    test: impl Fn(&mut Env<'local>, &JObject<'local>) -> Answer<bool>,
) -> Answer<bool> {
    while !loader.is_null() {
        if test(env, &loader)? {
            return Ok(true);
        }
        // SAFETY: `loader` is a `BuiltinClassLoader`, and so is the field's type.
        loader =
            unsafe { env.get_field_unchecked(&loader, members().parent, JavaType::Object) }?.l()?;
    }
    Ok(false)
}

#[jni_mangle("ferroloader.bridge.BuiltinLoader")]
pub fn sees_class_path<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    loader: JObject<'local>,
) -> jboolean {
    guard(env, |env| {
        any_from(env, loader, |env, loader| {
            let boolean = JavaType::Primitive(Primitive::Boolean);
            // SAFETY: `loader` is a `BuiltinClassLoader`, and the method is `()Z`.
            Ok(unsafe {
                env.call_method_unchecked(loader, members().has_class_path, boolean, &[])
            }?
            .z()?)
        })
    })
}

#[jni_mangle("ferroloader.bridge.BuiltinLoader")]
pub fn sees_on_class_path<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    loader: JObject<'local>,
    file: JString<'local>,
) -> jboolean {
    guard(env, |env| {
        any_from(env, loader, |env, loader| {
            Ok(!call(env, loader, members().find_resource_on_class_path, &file)?.is_null())
        })
    })
}

/// The JDK's own concurrent map, whose keys are the packages of the built-in loaders' modules.
#[jni_mangle("ferroloader.bridge.BuiltinLoader")]
pub fn module_packages<'local>(env: EnvUnowned<'local>, _: JClass<'local>) -> JObject<'local> {
    guard(env, |env| {
        let class = env.find_class(BUILTIN)?;
        // SAFETY: the field belongs to `class`, and holds an object.
        Ok(unsafe {
            env.get_static_field_unchecked(&class, members().package_to_module, JavaType::Object)
        }?
        .l()?)
    })
}
