//! Values on their way across JNI. Each type knows its descriptor, so a function's own signature
//! says which Java method it is.

use std::ffi::CString;
use std::path::PathBuf;
use std::ptr::null_mut;

use jni::Env;
use jni::strings::JNIString;
use jni::sys::{jobject, jvalue};

use super::guard::Answer;
use super::raw::{find_class, in_frame, jni, jni_infallible};
use crate::file_names;

pub trait JavaType {
    type Raw: Copy + Default;
    const DESCRIPTOR: &'static str;

    fn value(raw: Self::Raw) -> jvalue;
}

pub trait FromJava: JavaType + Sized {
    fn from_java(env: &Env<'_>, raw: Self::Raw) -> Answer<Self>;
}

pub trait ToJava: JavaType {
    fn to_java(&self, env: &Env<'_>) -> Answer<Self::Raw>;
}

macro_rules! java_type {
    ($type:ty, $descriptor:literal, $raw:ty, $field:ident) => {
        impl JavaType for $type {
            type Raw = $raw;
            const DESCRIPTOR: &'static str = $descriptor;

            fn value(raw: $raw) -> jvalue {
                jvalue { $field: raw }
            }
        }
    };
}

/// A type that crosses as it is.
macro_rules! transparent {
    ($type:ty, $descriptor:literal, $raw:ty, $field:ident, $from:expr, $to:expr) => {
        java_type!($type, $descriptor, $raw, $field);

        impl FromJava for $type {
            fn from_java(_: &Env<'_>, raw: $raw) -> Answer<Self> {
                Ok($from(raw))
            }
        }

        impl ToJava for $type {
            fn to_java(&self, _: &Env<'_>) -> Answer<$raw> {
                Ok($to(*self))
            }
        }
    };
}

macro_rules! reference {
    ($name:ident, $descriptor:literal) => {
        /// A local reference, which is good until the native method returns.
        #[derive(Clone, Copy)]
        pub struct $name(pub jobject);

        transparent!($name, $descriptor, jobject, l, $name, |it: $name| it.0);
    };
}

transparent!(bool, "Z", bool, z, bool::from, bool::from);
transparent!(i32, "I", i32, i, i32::from, i32::from);
transparent!(i64, "J", i64, j, i64::from, i64::from);
transparent!(u32, "I", i32, i, i32::cast_unsigned, u32::cast_signed);
reference!(Object, "Ljava/lang/Object;");
reference!(Objects, "[Ljava/lang/Object;");
reference!(Class, "Ljava/lang/Class;");
reference!(Loader, "Ljava/lang/ClassLoader;");
reference!(Text, "Ljava/lang/String;");
reference!(Bytes, "[B");
java_type!(String, "Ljava/lang/String;", jobject, l);
java_type!(PathBuf, "Ljava/lang/String;", jobject, l);
java_type!(Vec<u8>, "[B", jobject, l);
java_type!(Vec<String>, "[Ljava/lang/String;", jobject, l);

impl JavaType for () {
    type Raw = ();
    const DESCRIPTOR: &'static str = "V";

    fn value((): ()) -> jvalue {
        jvalue { j: 0 }
    }
}

impl ToJava for () {
    fn to_java(&self, _: &Env<'_>) -> Answer<()> {
        Ok(())
    }
}

impl<T: JavaType<Raw = jobject>> JavaType for Option<T> {
    type Raw = jobject;
    const DESCRIPTOR: &'static str = T::DESCRIPTOR;

    fn value(l: jobject) -> jvalue {
        jvalue { l }
    }
}

impl<T: ToJava<Raw = jobject>> ToJava for Option<T> {
    fn to_java(&self, env: &Env<'_>) -> Answer<jobject> {
        self.as_ref().map_or(Ok(null_mut()), |it| it.to_java(env))
    }
}

impl<T: FromJava<Raw = jobject>> FromJava for Option<T> {
    fn from_java(env: &Env<'_>, raw: jobject) -> Answer<Self> {
        (!raw.is_null()).then(|| T::from_java(env, raw)).transpose()
    }
}

impl Text {
    /// Shows `look` the text as it is: the JVM's making of modified UTF-8 costs more than a lookup.
    fn with_utf16<T>(self, env: &Env<'_>, look: impl FnOnce(&[u16]) -> T) -> T {
        assert!(!self.0.is_null(), "Java passes no null text");
        // SAFETY: this is a string.
        let len = unsafe { jni_infallible!(env, GetStringLength, self.0) };
        let (mut short, mut long) = ([0; 192], Vec::new());
        let units = short.get_mut(..len as usize).unwrap_or_else(|| {
            long.resize(len as usize, 0);
            &mut long
        });
        // SAFETY: the region is all of the string, and there is room for it.
        unsafe { jni_infallible!(env, GetStringRegion, self.0, 0, len, units.as_mut_ptr()) };
        look(units)
    }

    /// A name to look up, and for a class its file. `None` if it has a lone surrogate, which no
    /// entry's name can match.
    pub fn name(self, env: &Env<'_>, is_class: bool) -> Option<String> {
        self.with_utf16(env, |units| {
            // Nearly every name is ASCII, which narrows several times faster than it decodes.
            if units.iter().fold(0, |all, unit| all | unit) >= 0x80 {
                let name = String::from_utf16(units).ok()?;
                return Some(if is_class {
                    crate::class_file(&name)
                } else {
                    name
                });
            }
            let (dot, ending) = if is_class {
                (b'/', ".class")
            } else {
                (b'.', "")
            };
            let narrow = |&unit: &u16| if unit as u8 == b'.' { dot } else { unit as u8 };
            let mut name = Vec::with_capacity(units.len() + ending.len());
            name.extend(units.iter().map(narrow));
            name.extend(ending.as_bytes());
            String::from_utf8(name).ok()
        })
    }
}

impl FromJava for String {
    fn from_java(env: &Env<'_>, raw: jobject) -> Answer<Self> {
        let name = Text(raw).name(env, false);
        Ok(name.unwrap_or_else(|| Text(raw).with_utf16(env, String::from_utf16_lossy)))
    }
}

impl ToJava for String {
    fn to_java(&self, env: &Env<'_>) -> Answer<jobject> {
        // SAFETY: the text is modified UTF-8 with a terminator.
        unsafe { jni!(env, NewStringUTF, JNIString::new(self).as_ptr()) }
    }
}

impl FromJava for PathBuf {
    fn from_java(env: &Env<'_>, raw: jobject) -> Answer<Self> {
        let text = String::from_java(env, raw)?;
        Ok(file_names::encode(&text).into_owned().into())
    }
}

impl ToJava for PathBuf {
    fn to_java(&self, env: &Env<'_>) -> Answer<jobject> {
        file_names::decode(self).into_owned().to_java(env)
    }
}

impl Bytes {
    pub fn new(env: &Env<'_>, len: usize) -> Answer<Self> {
        // SAFETY: any length is allowed, and the limits keep it within an `i32`.
        unsafe { jni!(env, NewByteArray, len as i32) }.map(Self)
    }

    pub fn len(self, env: &Env<'_>) -> usize {
        assert!(!self.0.is_null(), "Java passes no null array");
        // SAFETY: this is an array.
        unsafe { jni_infallible!(env, GetArrayLength, self.0) as usize }
    }

    pub fn write(self, env: &Env<'_>, offset: i32, bytes: &[u8]) -> Answer<()> {
        let (len, start) = (bytes.len() as i32, bytes.as_ptr().cast());
        // SAFETY: this is a byte array, and the JVM checks the range.
        unsafe { jni!(env, SetByteArrayRegion, self.0, offset, len, start) }
    }

    pub fn read(self, env: &Env<'_>, len: u32) -> Answer<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes
            .try_reserve(len as usize)
            .map_err(crate::Error::from)?;
        bytes.resize(len as usize, 0u8);
        // SAFETY: this is a byte array, the JVM checks the range, and there is room for it.
        unsafe {
            jni!(
                env,
                GetByteArrayRegion,
                self.0,
                0,
                len as i32,
                bytes.as_mut_ptr().cast()
            )
        }?;
        Ok(bytes)
    }
}

impl ToJava for Vec<u8> {
    fn to_java(&self, env: &Env<'_>) -> Answer<jobject> {
        let array = Bytes::new(env, self.len())?;
        array.write(env, 0, self).map(|()| array.0)
    }
}

impl ToJava for Vec<String> {
    fn to_java(&self, env: &Env<'_>) -> Answer<jobject> {
        let class = find_class(env, c"java/lang/String")?;
        let array = array(env, class, self, |text| text.to_java(env).map(Object))?;
        Ok(array.0)
    }
}

/// An array of `class`, with what `make` makes of each item.
pub fn array<T>(
    env: &Env<'_>,
    class: Class,
    items: &[T],
    make: impl Fn(&T) -> Answer<Object>,
) -> Answer<Objects> {
    array_from(env, class, items.len(), items, make)
}

/// The same for `len` items that need not all be in memory at once.
pub fn array_from<T>(
    env: &Env<'_>,
    class: Class,
    len: usize,
    items: impl IntoIterator<Item = T>,
    make: impl Fn(T) -> Answer<Object>,
) -> Answer<Objects> {
    // SAFETY: every index is within the array, and the JVM checks each element's type.
    unsafe {
        let array = jni!(env, NewObjectArray, len as i32, class.0, null_mut())?;
        for (index, item) in (0..len as i32).zip(items) {
            in_frame(env, || {
                jni!(env, SetObjectArrayElement, array, index, make(item)?.0)?;
                Ok(null_mut())
            })?;
        }
        Ok(Objects(array))
    }
}

pub fn method_descriptor<'a>(parameters: impl Iterator<Item = &'a str>, result: &str) -> CString {
    let text = format!("({}){result}", String::from_iter(parameters));
    JNIString::new(text).into_cstring()
}
