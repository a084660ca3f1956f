//! Makes a static native method of a plain function.

use std::ffi::{CStr, CString, c_void};

use jni::strings::JNIStr;
use jni::sys::jclass;
use jni::{Env, EnvUnowned, NativeMethod};

use super::convert::{Class, FromJava, ToJava, method_descriptor};
use super::guard::{Answer, guard};
use super::raw::jni;

pub struct Binding {
    name: &'static CStr,
    descriptor: CString,
    entry: *mut c_void,
}

/// A function item, whose type alone says which function it is.
pub trait Function<Signature> {
    fn named(self, name: &'static CStr) -> Binding;
}

macro_rules! function {
    ($($argument:ident: $type:ident),*) => {
        impl<F, R: ToJava, $($type: FromJava),*> Function<(R, $($type),*)> for F
        where
            F: Fn(&mut Env<'_>, $($type),*) -> Answer<R> + Copy,
        {
            fn named(self, name: &'static CStr) -> Binding {
                extern "system" fn entry<F, R: ToJava, $($type: FromJava),*>(
                    env: EnvUnowned<'_>,
                    _: jclass,
                    $($argument: $type::Raw),*
                ) -> R::Raw
                where
                    F: Fn(&mut Env<'_>, $($type),*) -> Answer<R> + Copy,
                {
                    const { assert!(size_of::<F>() == 0) };
                    // SAFETY: `named` was given a value of `F`, which has no bytes and is `Copy`.
                    let function: F = unsafe { std::mem::zeroed() };
                    guard(env, |env| {
                        $(let $argument = $type::from_java(env, $argument)?;)*
                        function(env, $($argument),*)?.to_java(env)
                    })
                }
                let parameters: &[&str] = &[$($type::DESCRIPTOR),*];
                Binding {
                    name,
                    descriptor: method_descriptor(parameters.iter().copied(), R::DESCRIPTOR),
                    entry: entry::<F, R, $($type),*> as *mut c_void,
                }
            }
        }
    };
}

function!();
function!(a: A);
function!(a: A, b: B);
function!(a: A, b: B, c: C);
function!(a: A, b: B, c: C, d: D);
function!(a: A, b: B, c: C, d: D, e: E);
function!(a: A, b: B, c: C, d: D, e: E, g: G);

/// The JVM throws unless `class` declares each method with just that name and those types.
pub fn register(env: &Env<'_>, class: Class, bindings: &[Binding]) -> Answer<()> {
    // SAFETY: names and descriptors are ASCII, and each descriptor was made from its entry's types.
    unsafe {
        let methods = Vec::from_iter(bindings.iter().map(|binding| {
            let name = JNIStr::from_cstr_unchecked(binding.name);
            let descriptor = JNIStr::from_cstr_unchecked(&binding.descriptor);
            NativeMethod::from_raw_parts(name, descriptor, binding.entry)
        }));
        let (start, count) = (methods.as_ptr().cast(), methods.len() as i32);
        jni!(env, RegisterNatives, class.0, start, count).map(drop)
    }
}
