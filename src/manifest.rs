//! The manifest of a jar, read as the JDK reads a well-formed one. Where the JDK gives up on the
//! whole manifest, over a long or malformed line, this ignores that line alone.

use std::borrow::Cow;

/// Logical lines: continuations are joined, and a line with no line break at its end is dropped.
struct Lines<'a> {
    rest: &'a [u8],
}

impl<'a> Lines<'a> {
    fn of(manifest: &'a [u8]) -> Self {
        let rest = manifest
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(manifest);
        Self { rest }
    }

    fn physical_line(&mut self) -> Option<&'a [u8]> {
        let (line, ending) = self
            .rest
            .split_at(memchr::memchr2(b'\r', b'\n', self.rest)?);
        self.rest = ending.strip_prefix(b"\r\n").unwrap_or(&ending[1..]);
        Some(line)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Cow<'a, [u8]>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Cow::Borrowed(self.physical_line()?);
        while !line.is_empty() && self.rest.starts_with(b" ") {
            line.to_mut().extend_from_slice(&self.physical_line()?[1..]);
        }
        Some(line)
    }
}

/// The value in `line`, if that is a header called `name`.
fn value_of(line: &[u8], name: &str) -> Option<String> {
    let (start, rest) = line.split_at_checked(name.len())?;
    let value = rest.strip_prefix(b": ")?;
    let is_named = start.eq_ignore_ascii_case(name.as_bytes());
    is_named.then(|| String::from_utf8_lossy(value).into_owned())
}

/// Sets the value that `line` gives to one of `names`. Of a repeated header, the last wins.
fn collect<const N: usize>(line: &[u8], names: [&str; N], values: &mut [Option<String>; N]) {
    for (name, value) in names.iter().zip(values) {
        if let Some(found) = value_of(line, name) {
            *value = Some(found);
        }
    }
}

/// Some headers of the main section.
pub struct MainSection<const N: usize> {
    /// The value of each header asked for.
    pub values: [Option<String>; N],
    /// The start of the first line that is not a header.
    pub ignored_line: Option<String>,
}

impl<const N: usize> MainSection<N> {
    /// Reads the headers called `names`, in any case.
    pub fn read(manifest: &[u8], names: [&str; N]) -> Self {
        const QUOTED_LEN: usize = 72;
        let mut values = [const { None }; N];
        let mut ignored_line = None;
        for line in Lines::of(manifest).take_while(|line| !line.is_empty()) {
            collect(&line, names, &mut values);
            let after_colon = memchr::memchr(b':', &line).and_then(|colon| line.get(colon + 1));
            if after_colon != Some(&b' ') && ignored_line.is_none() {
                let start = &line[..line.len().min(QUOTED_LEN)];
                ignored_line = Some(String::from_utf8_lossy(start).into_owned());
            }
        }
        Self {
            values,
            ignored_line,
        }
    }
}

/// One line of a manifest that says something.
#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// The headers that follow are those of this entry or folder.
    Section(String),
    /// A name and its value.
    Header(String, String),
}

/// All of a manifest, in order: the main section's headers, then each section that has a name.
pub fn lines(manifest: &[u8]) -> impl Iterator<Item = Line> {
    let (mut is_between_sections, mut is_in_section) = (false, true);
    Lines::of(manifest).filter_map(move |line| {
        if line.is_empty() {
            is_between_sections = true;
            return None;
        }
        if std::mem::take(&mut is_between_sections) {
            let name = value_of(&line, "Name");
            is_in_section = name.is_some();
            return name.map(Line::Section);
        }
        let (name, value) = line.split_at(memchr::memchr(b':', &line).filter(|_| is_in_section)?);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Some(Line::Header(text(name), text(value.strip_prefix(b": ")?)))
    })
}
