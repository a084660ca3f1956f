//! The native frame behind Java's `Pinning`.

use jni::objects::{JClass, JObject};
use jni::signature::JavaType;
use jni::{EnvUnowned, jni_mangle, jni_sig, jni_str};

use super::guard::guard;

/// What the action throws stays pending, and so reaches the caller.
#[jni_mangle("ferroloader.bridge.Pinning")]
pub fn call<'local>(
    env: EnvUnowned<'local>,
    _: JClass<'local>,
    action: JObject<'local>,
) -> JObject<'local> {
    guard(env, |env| {
        let class = env.get_object_class(&action)?;
        let call = env.get_method_id(&class, jni_str!("call"), jni_sig!("()Ljava/lang/Object;"))?;
        // SAFETY: the method is of the object's own class, takes nothing and returns an object.
        Ok(unsafe { env.call_method_unchecked(&action, call, JavaType::Object, &[]) }?.l()?)
    })
}
