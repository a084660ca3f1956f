//! The names and bytes behind Ferroloader: class paths of directories and jars, over one store of
//! open jars.
//!
//! Dependencies run one way: `bridge` (JNI) and the command line use `inspect` and `warm_start`,
//! those use `classpath`, that uses `store` and `directory`, and those use `jar` and `archive`.

mod address;
mod application;
pub mod archive;
#[allow(unsafe_code)]
mod bridge;
mod bytecode;
mod classpath;
mod descriptors;
mod directory;
mod engine;
mod error;
mod exit;
mod file_names;
pub mod inspect;
mod jar;
pub mod limits;
pub mod manifest;
mod memory;
mod names;
mod parallel;
mod plugin;
mod retention;
mod scratch;
mod store;
mod sync;
mod text;
mod unpack;
mod url;
mod warm_start;
mod watcher;

pub use classpath::{ClassPath, Hit, Skipped, syntax};
pub use descriptors::grow_table as grow_descriptor_table;
pub use error::{Error, ErrorKind, Result};
pub use text::{class_file, is_control, printable};
