//! Makes Java's records. Their Rust types give the constructor's descriptor, so the JVM throws
//! unless the record has components of just those types.

use jni::Env;
use jni::sys::{jmethodID, jvalue};
use once_cell::sync::OnceCell;

use super::convert::{Class, Object, ToJava, method_descriptor};
use super::guard::Answer;
use super::raw::jni;

pub trait Component {
    fn descriptor(&self) -> &'static str;
    fn argument(&self, env: &Env<'_>) -> Answer<jvalue>;
}

impl<T: ToJava> Component for T {
    fn descriptor(&self) -> &'static str {
        T::DESCRIPTOR
    }

    fn argument(&self, env: &Env<'_>) -> Answer<jvalue> {
        self.to_java(env).map(T::value)
    }
}

pub fn record<const N: usize>(
    env: &Env<'_>,
    class: Class,
    components: &[&dyn Component; N],
) -> Answer<Object> {
    // SAFETY: it is used once.
    unsafe { Records::default().make(env, class, components) }
}

/// Makes many of one class, and looks its constructor up once.
#[derive(Default)]
pub struct Records(OnceCell<usize>);

impl Records {
    /// # Safety
    /// Every call has the same class, and components of the same types.
    pub unsafe fn make<const N: usize>(
        &self,
        env: &Env<'_>,
        class: Class,
        components: &[&dyn Component; N],
    ) -> Answer<Object> {
        // Not within the cell's lock, since the JVM may run Java to link the class.
        let constructor = match self.0.get() {
            Some(&known) => known as jmethodID,
            None => {
                let found = constructor(env, class, components)?;
                let _ = self.0.set(found as usize);
                found
            }
        };
        let mut arguments = [jvalue { j: 0 }; N];
        for (argument, component) in arguments.iter_mut().zip(components) {
            *argument = component.argument(env)?;
        }
        // SAFETY: the constructor was found by the arguments' own types.
        unsafe { jni!(env, NewObjectA, class.0, constructor, arguments.as_ptr()) }.map(Object)
    }
}

fn constructor(env: &Env<'_>, class: Class, components: &[&dyn Component]) -> Answer<jmethodID> {
    let descriptor = method_descriptor(components.iter().map(|it| it.descriptor()), "V");
    // SAFETY: both texts have terminators.
    unsafe {
        jni!(
            env,
            GetMethodID,
            class.0,
            c"<init>".as_ptr(),
            descriptor.as_ptr()
        )
    }
}
