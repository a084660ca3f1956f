//! The one error type.

use std::{fmt, io};

use crate::descriptors;

/// The result of anything that reads a class path.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, as far as a caller acts on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// The file does not exist.
    Missing,
    /// The process is out of descriptors. A later attempt may work.
    Exhausted,
    /// The process is out of memory. A later attempt may work.
    OutOfMemory,
    /// The bytes are not what the format or their checksum requires.
    Corrupt,
    /// The bytes end early.
    Truncated,
    /// The input is past one of the [`limits`](crate::limits).
    Limit,
    /// The class path has been closed.
    Closed,
    /// Any other failure to read.
    Io,
}

/// A failure whose message names the file, the entry if there is one, and the reason.
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    pub(crate) fn corrupt(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Corrupt, message)
    }

    pub(crate) fn past_limit(what: &str, amount: u64, limit: u64) -> Self {
        let message = format!("{what} is {amount}, past the limit of {limit}");
        Self::new(ErrorKind::Limit, message)
    }

    /// Puts the file or entry concerned in front of the message.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }

    pub(crate) fn closed() -> Self {
        Self::new(ErrorKind::Closed, "the class path is closed")
    }

    /// Whether the fault is the process's, and says nothing of the file.
    pub(crate) fn is_shortage(&self) -> bool {
        matches!(self.kind, ErrorKind::Exhausted | ErrorKind::OutOfMemory)
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let error = match error.downcast::<Self>() {
            Ok(ours) => return ours,
            Err(error) => error,
        };
        let kind = match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => ErrorKind::Missing,
            // Such as a wildcard that matched nothing.
            io::ErrorKind::InvalidFilename if cfg!(windows) => ErrorKind::Missing,
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => ErrorKind::Corrupt,
            io::ErrorKind::UnexpectedEof => ErrorKind::Truncated,
            io::ErrorKind::OutOfMemory => ErrorKind::OutOfMemory,
            _ if descriptors::is_shortage(&error) => ErrorKind::Exhausted,
            _ => ErrorKind::Io,
        };
        Self::new(kind, error.to_string())
    }
}

impl From<std::collections::TryReserveError> for Error {
    fn from(error: std::collections::TryReserveError) -> Self {
        io::Error::from(error).into()
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

impl From<rawzip::Error> for Error {
    fn from(error: rawzip::Error) -> Self {
        let message = format!("damaged central directory ({error})");
        match error.into_kind() {
            rawzip::ErrorKind::IO(cause) => cause.into(),
            _ => Self::corrupt(message),
        }
    }
}
