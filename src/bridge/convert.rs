//! Values on their way across JNI.

use jni::Env;
use jni::objects::{JByteArray, JString};
use jni::sys::{jbyte, jint, jlong};

use super::guard::Answer;
use crate::{Hit, class_file};

/// A name to look up. `None` if it has a lone surrogate, which no entry's name can match.
pub fn name(env: &Env<'_>, name: &JString<'_>, is_class: bool) -> Option<String> {
    let units = utf16(env, name);
    // Nearly every name is ASCII, which narrows several times faster than it decodes.
    let name = if units.iter().fold(0, |all, unit| all | unit) < 0x80 {
        String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).ok()?
    } else {
        String::from_utf16(&units).ok()?
    };
    Some(if is_class { class_file(&name) } else { name })
}

/// The `jni` crate offers only modified UTF-8, and the JVM's making of that costs more than a lookup.
fn utf16(env: &Env<'_>, text: &JString<'_>) -> Vec<u16> {
    assert!(!text.is_null(), "Java passes no null name");
    let (env, text) = (env.get_raw(), text.as_raw());
    // SAFETY: `env` is this thread's and `text` a string. The region is all of it, so the call cannot
    // throw, and it fills exactly the `len` units that there is room for.
    unsafe {
        let functions = &**env;
        let len = (functions.v1_1.GetStringLength)(env, text);
        let mut units = Vec::with_capacity(len as usize);
        (functions.v1_2.GetStringRegion)(env, text, 0, len, units.as_mut_ptr());
        units.set_len(len as usize);
        units
    }
}

pub fn text(env: &Env<'_>, text: &JString<'_>) -> Answer<String> {
    Ok(text.try_to_string(env)?)
}

pub fn copy_into(env: &Env<'_>, target: &JByteArray<'_>, offset: jint, bytes: &[u8]) -> Answer<()> {
    // SAFETY: `u8` and `jbyte` have one size and alignment, and any bits are valid in both.
    let signed = unsafe { std::slice::from_raw_parts(bytes.as_ptr().cast::<jbyte>(), bytes.len()) };
    Ok(target.set_region(env, offset, signed)?)
}

/// A hit as a `long`: its element above its record, or -1 for none.
pub fn pack(hit: Option<Hit>) -> jlong {
    hit.map_or(-1, |hit| {
        jlong::from(hit.element) << 32 | jlong::from(hit.record)
    })
}

pub fn unpack(hit: jlong) -> Hit {
    let (element, record) = ((hit >> 32) as u32, hit as u32);
    Hit { element, record }
}

/// Several values in one array, which Java's `Packet` reads in the same order. A number is eight
/// bytes, most significant first; a text is its length, or -1 for null, and then its UTF-8.
#[derive(Default)]
pub struct Packet(Vec<u8>);

impl Packet {
    pub fn number(&mut self, number: impl TryInto<i64>) -> &mut Self {
        self.0
            .extend(number.try_into().unwrap_or(i64::MAX).to_be_bytes());
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len()).0.extend(text.as_bytes());
        self
    }

    pub fn optional_text(&mut self, text: Option<&str>) -> &mut Self {
        match text {
            Some(text) => self.text(text),
            None => self.number(-1),
        }
    }

    /// The number of items, then each as `write` puts it.
    pub fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) -> &mut Self {
        self.number(items.len());
        items.iter().for_each(|item| write(self, item));
        self
    }

    pub fn texts(&mut self, texts: &[impl ToString]) -> &mut Self {
        self.list(texts, |packet, text| _ = packet.text(&text.to_string()))
    }

    pub fn send<'local>(&self, env: &mut Env<'local>) -> Answer<JByteArray<'local>> {
        Ok(env.byte_array_from_slice(&self.0)?)
    }
}
