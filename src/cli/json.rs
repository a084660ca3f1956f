//! The JSON form of reports.

use std::io::{self, Write};

use ferroloader::inspect::Location;
use ferroloader::is_control;
use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

/// One copy of a file.
#[derive(Serialize)]
pub struct Place {
    pub name: String,
    pub element: String,
    pub entry: String,
}

impl From<Location> for Place {
    fn from(
        Location {
            name,
            element,
            entry,
        }: Location,
    ) -> Self {
        Self {
            name,
            element,
            entry,
        }
    }
}

/// Writes `value` as one line.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(
        &mut *out,
        EveryControlEscaped,
    ))?;
    writeln!(out)
}

/// JSON lets the control characters from U+007F on through, and terminals obey them.
struct EveryControlEscaped;

impl Formatter for EveryControlEscaped {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, control) in text.char_indices().filter(|&(_, next)| is_control(next)) {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(control))?;
            written = at + control.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}
