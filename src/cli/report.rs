//! An answer, and its way to standard output.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::json;

/// The answer to one command. Its fields are its JSON.
pub trait Report: Serialize {
    /// Whether the exit status is 1.
    fn is_finding(&self) -> bool;

    /// Styles may be written freely: they reach only a terminal.
    fn write_text(&self, out: &mut impl Write) -> io::Result<()>;
}

/// Prints the report. A reader who leaves early changes nothing, not even the exit status.
pub fn print(report: &impl Report, as_json: bool) -> ferroloader::Result<ExitCode> {
    let written = if as_json {
        buffered(io::stdout().lock(), |out| json::write(out, report))
    } else {
        buffered(anstream::stdout().lock(), |out| report.write_text(out))
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(io::Error::other(format!("standard output: {error}")).into())
        }
        _ => Ok(ExitCode::from(u8::from(report.is_finding()))),
    }
}

fn buffered<W: Write>(
    out: W,
    write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    write(&mut out)?;
    out.flush()
}
