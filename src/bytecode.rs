//! The little that is read of a class file, or changed in one: mostly its constants.

use memchr::memmem;

const UTF8: u8 = 1;
const CLASS: u8 = 7;
const METHOD: u8 = 10;
const POOL_START: usize = 10;

/// A class file, split at its constants.
pub struct Class<'a> {
    /// Each with its tag, by its number. Those that number nothing are empty.
    constants: Vec<&'a [u8]>,
    header: &'a [u8],
    rest: &'a [u8],
}

fn number_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

fn text_constant(text: &[u8]) -> Vec<u8> {
    [&[UTF8][..], &(text.len() as u16).to_be_bytes(), text].concat()
}

impl<'a> Class<'a> {
    /// `None` if it is malformed, which is for the JVM to say.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (header, mut rest) = bytes.split_at_checked(POOL_START)?;
        let count = number_at(header, 8)?;
        let mut constants: Vec<&[u8]> = vec![&[]];
        while constants.len() < count {
            let len = match *rest.first()? {
                UTF8 => 3 + number_at(rest, 1)?,
                CLASS | 8 | 16 | 19 | 20 => 3,
                15 => 4,
                3 | 4 | 9..=12 | 17 | 18 => 5,
                5 | 6 => 9,
                _ => return None,
            };
            let constant;
            (constant, rest) = rest.split_at_checked(len)?;
            constants.push(constant);
            if matches!(constant[0], 5 | 6) {
                constants.push(&[]);
            }
        }
        Some(Self {
            constants,
            header,
            rest,
        })
    }

    /// The name in a class constant, in modified UTF-8.
    fn class_name(&self, number: usize) -> Option<&'a [u8]> {
        let class = self.constants.get(number)?.strip_prefix(&[CLASS])?;
        self.text(number_at(class, 0)?)
    }

    fn text(&self, number: usize) -> Option<&'a [u8]> {
        self.constants.get(number)?.strip_prefix(&[UTF8])?.get(2..)
    }

    /// The interfaces and then the superclass, which is the order that the JVM loads them in.
    pub fn supertypes(&self) -> Option<Vec<&'a [u8]>> {
        let interfaces = (0..number_at(self.rest, 6)?).map(|index| 8 + 2 * index);
        let name = |at| self.class_name(number_at(self.rest, at)?);
        interfaces.chain([4]).map(name).collect()
    }

    /// The class with each name below the folder `root` replaced, in descriptors too. `rename` is
    /// given what follows the root.
    pub fn renaming(&self, root: &str, mut rename: impl FnMut(&str) -> String) -> Vec<u8> {
        let mut bytes = self.header.to_vec();
        let finder = memmem::Finder::new(root);
        for (number, constant) in self.constants.iter().enumerate() {
            let Some(text) = self.text(number) else {
                bytes.extend_from_slice(constant);
                continue;
            };
            let (mut renamed, mut copied) = (Vec::new(), 0);
            for at in finder.find_iter(text) {
                if at >= copied && (at == 0 || text[at - 1] == b'L') {
                    let name = &text[at + root.len()..];
                    let name = &name[..memchr::memchr2(b';', b'<', name).unwrap_or(name.len())];
                    renamed.extend_from_slice(&text[copied..at]);
                    renamed.extend(rename(&String::from_utf8_lossy(name)).as_bytes());
                    copied = at + root.len() + name.len();
                }
            }
            renamed.extend_from_slice(&text[copied..]);
            bytes.extend(text_constant(&renamed));
        }
        bytes.extend_from_slice(self.rest);
        bytes
    }

    /// The class with each `new from(...)` turned into `new to(...)`. `None` unless every one is
    /// surely found: the code is searched, not decoded, so each `new` must have its constructor call.
    pub fn constructing(&self, from: &str, to: &str) -> Option<Vec<u8>> {
        const NEW: u8 = 0xBB;
        const DUP: u8 = 0x59;
        const INVOKE_SPECIAL: u8 = 0xB7;
        let count = self.constants.len();
        let old = (1..count).find(|&it| self.class_name(it) == Some(from.as_bytes()))?;
        let pair = |number: usize| u16::try_from(number).ok().map(u16::to_be_bytes);
        let (old_class, new_class) = (pair(old)?, pair(count + 1)?);
        let is_constructor = |constant: &[u8]| {
            let member = constant.strip_prefix(&[METHOD])?.strip_prefix(&old_class)?;
            let name = number_at(self.constants.get(number_at(member, 0)?)?, 1)?;
            Some(self.text(name)? == b"<init>")
        };

        let mut bytes = [&self.header[..8], &pair(count + 2)?].concat();
        let mut calls = 0;
        for (number, constant) in self.constants.iter().enumerate() {
            if is_constructor(constant) == Some(true) {
                let [high, low] = pair(number)?;
                calls += memmem::find_iter(self.rest, &[INVOKE_SPECIAL, high, low]).count();
                bytes.extend([&[METHOD], &new_class[..], &constant[3..]].concat());
            } else {
                bytes.extend_from_slice(constant);
            }
        }
        bytes.extend(text_constant(to.as_bytes()));
        bytes.extend([&[CLASS][..], &pair(count)?].concat());

        let mut rest = self.rest.to_vec();
        let creation = [NEW, old_class[0], old_class[1], DUP];
        let places = Vec::from_iter(memmem::find_iter(self.rest, &creation));
        for &at in &places {
            rest[at + 1..][..2].copy_from_slice(&new_class);
        }
        (calls > 0 && places.len() == calls).then(|| [bytes, rest].concat())
    }
}
