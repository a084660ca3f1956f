//! Members by name and descriptor, whatever their access. Behind Java's `Internals`, which passes only
//! targets and values of the right types. A member that is not there is a `LinkageError`.

use std::ffi::{CStr, CString};
use std::ptr::null_mut;

use jni::Env;
use jni::signature::{JavaType, Primitive, RuntimeMethodSignature};
use jni::strings::JNIString;
use jni::sys::{jobject, jvalue};

use super::convert::{Class, Object, Objects};
use super::guard::Answer;
use super::raw::{call_static, find_class, jni, jni_infallible};

fn texts(name: &str, descriptor: &str) -> [CString; 2] {
    [name, descriptor].map(|text| JNIString::new(text).into_cstring())
}

fn boxed(env: &Env<'_>, z: bool) -> Answer<Object> {
    let class = find_class(env, c"java/lang/Boolean")?;
    // SAFETY: the argument is a `boolean`.
    unsafe {
        call_static(
            env,
            class,
            c"valueOf",
            c"(Z)Ljava/lang/Boolean;",
            &[jvalue { z }],
        )
    }
}

/// An object or a `boolean`. Without a target the field is static.
pub fn get(
    env: &mut Env<'_>,
    owner: Class,
    target: Option<Object>,
    name: String,
    descriptor: String,
) -> Answer<Object> {
    let is_flag = descriptor == "Z";
    assert!(is_flag || descriptor.len() > 1, "an object or a boolean");
    let texts = texts(&name, &descriptor);
    let (name, descriptor) = (texts[0].as_ptr(), texts[1].as_ptr());
    // SAFETY: each field is read as the type that it was looked up with.
    unsafe {
        let Some(Object(target)) = target else {
            let field = jni!(env, GetStaticFieldID, owner.0, name, descriptor)?;
            return match is_flag {
                true => boxed(
                    env,
                    jni_infallible!(env, GetStaticBooleanField, owner.0, field),
                ),
                false => Ok(Object(jni_infallible!(
                    env,
                    GetStaticObjectField,
                    owner.0,
                    field
                ))),
            };
        };
        assert!(jni_infallible!(env, IsInstanceOf, target, owner.0));
        let field = jni!(env, GetFieldID, owner.0, name, descriptor)?;
        match is_flag {
            true => boxed(env, jni_infallible!(env, GetBooleanField, target, field)),
            false => Ok(Object(jni_infallible!(env, GetObjectField, target, field))),
        }
    }
}

/// Sets an instance field that holds an object.
pub fn set(
    env: &mut Env<'_>,
    owner: Class,
    target: Object,
    name: String,
    descriptor: String,
    value: Object,
) -> Answer<()> {
    let [name, descriptor] = texts(&name, &descriptor);
    // SAFETY: the caller's promise of types.
    unsafe {
        let field = jni!(env, GetFieldID, owner.0, name.as_ptr(), descriptor.as_ptr())?;
        jni!(env, SetObjectField, target.0, field, value.0)
    }
}

/// Calls a method that takes objects, `int`s and `boolean`s, and returns an object, a `boolean` or
/// nothing. Without a target it is static, or a constructor.
pub fn invoke(
    env: &mut Env<'_>,
    owner: Class,
    target: Option<Object>,
    name: String,
    descriptor: String,
    arguments: Objects,
) -> Answer<Object> {
    const FLAG: JavaType = JavaType::Primitive(Primitive::Boolean);
    const VOID: JavaType = JavaType::Primitive(Primitive::Void);
    let signature = RuntimeMethodSignature::from_str(&descriptor)?;
    let signature = signature.method_signature();
    let (is_constructor, owner) = (name == "<init>", owner.0);
    let texts = texts(&name, &descriptor);
    let (name, descriptor) = (texts[0].as_ptr(), texts[1].as_ptr());
    // SAFETY: there is an argument of the right kind for each parameter, the caller promises their
    // classes, and each call is of the descriptor's kind.
    unsafe {
        let argument = |(index, kind)| {
            unboxed(
                env,
                jni!(env, GetObjectArrayElement, arguments.0, index)?,
                kind,
            )
        };
        let arguments = (0..).zip(signature.args().iter().copied()).map(argument);
        let arguments = arguments.collect::<Answer<Vec<_>>>()?;
        let arguments = arguments.as_ptr();
        let nothing = |()| Object(null_mut());
        if is_constructor {
            let method = jni!(env, GetMethodID, owner, name, descriptor)?;
            return jni!(env, NewObjectA, owner, method, arguments).map(Object);
        }
        let Some(Object(target)) = target else {
            let method = jni!(env, GetStaticMethodID, owner, name, descriptor)?;
            return match signature.ret() {
                VOID => jni!(env, CallStaticVoidMethodA, owner, method, arguments).map(nothing),
                FLAG => boxed(
                    env,
                    jni!(env, CallStaticBooleanMethodA, owner, method, arguments)?,
                ),
                JavaType::Primitive(other) => unreachable!("a result of type {other}"),
                _ => jni!(env, CallStaticObjectMethodA, owner, method, arguments).map(Object),
            };
        };
        assert!(jni_infallible!(env, IsInstanceOf, target, owner));
        let method = jni!(env, GetMethodID, owner, name, descriptor)?;
        match signature.ret() {
            VOID => jni!(env, CallVoidMethodA, target, method, arguments).map(nothing),
            FLAG => boxed(
                env,
                jni!(env, CallBooleanMethodA, target, method, arguments)?,
            ),
            JavaType::Primitive(other) => unreachable!("a result of type {other}"),
            _ => jni!(env, CallObjectMethodA, target, method, arguments).map(Object),
        }
    }
}

/// # Safety
/// For a primitive `kind`, `value` is its box.
unsafe fn unboxed(env: &Env<'_>, value: jobject, kind: JavaType) -> Answer<jvalue> {
    // SAFETY: the caller's promise.
    unsafe {
        let field = |descriptor: &CStr| {
            let class = jni_infallible!(env, GetObjectClass, value);
            jni!(
                env,
                GetFieldID,
                class,
                c"value".as_ptr(),
                descriptor.as_ptr()
            )
        };
        Ok(match kind {
            JavaType::Primitive(Primitive::Boolean) => jvalue {
                z: jni_infallible!(env, GetBooleanField, value, field(c"Z")?),
            },
            JavaType::Primitive(Primitive::Int) => jvalue {
                i: jni_infallible!(env, GetIntField, value, field(c"I")?),
            },
            JavaType::Primitive(other) => unreachable!("a parameter of type {other}"),
            _ => jvalue { l: value },
        })
    }
}

/// Whether `class` has another method of this name and descriptor than `base` has. Reflection would
/// load every type that the class's methods mention.
pub fn overrides(
    env: &mut Env<'_>,
    class: Class,
    base: Class,
    name: String,
    descriptor: String,
) -> Answer<bool> {
    let [name, descriptor] = texts(&name, &descriptor);
    // SAFETY: both are classes, and the texts have terminators.
    let method = |class: Class| unsafe {
        jni!(
            env,
            GetMethodID,
            class.0,
            name.as_ptr(),
            descriptor.as_ptr()
        )
    };
    Ok(method(class)? != method(base)?)
}
