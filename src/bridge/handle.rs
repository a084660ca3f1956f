//! A Rust value that Java holds by a number. No number is used twice, so one that has been released
//! reads as closed, and no call can meet freed memory.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use foldhash::HashMap;
use jni::Env;
use jni::sys::jvalue;
use once_cell::sync::Lazy;

use super::convert::{FromJava, JavaType, ToJava};
use super::guard::Answer;
use crate::{Error, Result};

type Value = Arc<dyn Any + Send + Sync>;

static VALUES: Lazy<RwLock<HashMap<i64, Value>>> = Lazy::new(RwLock::default);
static NEXT: AtomicI64 = AtomicI64::new(1);

pub struct Handle<T>(i64, PhantomData<T>);

impl<T: Any + Send + Sync> Handle<T> {
    pub fn new(value: T) -> Self {
        let number = NEXT.fetch_add(1, Relaxed);
        let mut values = VALUES.write().unwrap_or_else(PoisonError::into_inner);
        values.insert(number, Arc::new(value));
        Self(number, PhantomData)
    }

    pub fn get(&self) -> Result<Arc<T>> {
        let values = VALUES.read().unwrap_or_else(PoisonError::into_inner);
        let value = values.get(&self.0).cloned();
        let value = value.and_then(|value| value.downcast().ok());
        value.ok_or_else(Error::closed)
    }
}

/// The value is dropped once the calls that use it have returned.
pub fn release(_: &mut Env<'_>, number: i64) -> Answer<()> {
    let mut values = VALUES.write().unwrap_or_else(PoisonError::into_inner);
    let value = values.remove(&number);
    drop(values);
    drop(value);
    Ok(())
}

pub fn release_all() {
    let values = std::mem::take(&mut *VALUES.write().unwrap_or_else(PoisonError::into_inner));
    drop(values);
}

impl<T> JavaType for Handle<T> {
    type Raw = i64;
    const DESCRIPTOR: &'static str = "J";

    fn value(j: i64) -> jvalue {
        jvalue { j }
    }
}

impl<T> FromJava for Handle<T> {
    fn from_java(_: &Env<'_>, raw: i64) -> Answer<Self> {
        Ok(Self(raw, PhantomData))
    }
}

impl<T> ToJava for Handle<T> {
    fn to_java(&self, _: &Env<'_>) -> Answer<i64> {
        Ok(self.0)
    }
}
