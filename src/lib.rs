//! The names and bytes behind Ferroloader: a class path of directories and jars, searched in order
//! through one index.
//!
//! Dependencies run one way: `bridge` (JNI) and the command line use `inspect` and `classpath`,
//! those use `jar` and `directory`, and `jar` uses `archive` and `manifest`.

mod address;
mod application;
pub mod archive;
#[allow(unsafe_code)]
mod bridge;
mod classpath;
mod descriptors;
mod directory;
mod error;
pub mod inspect;
mod jar;
pub mod limits;
pub mod manifest;
mod names;
mod parallel;
mod text;
mod url;

pub use classpath::{ClassPath, Hit, Skipped, syntax};
pub use descriptors::grow_table as grow_descriptor_table;
pub use error::{Error, ErrorKind, Result};
pub use text::{class_file, is_control, printable};
