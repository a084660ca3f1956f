//! JNI and JVMTI, and the only `unsafe` code.
//!
//! Each native method is a plain function, listed in [`natives`]. Nothing here names one of our Java
//! classes or keeps one of their IDs, so the jar may be relocated, and several copies may share the
//! library.

mod agent;
mod binding;
mod builtin_loaders;
mod census;
mod convert;
mod guard;
mod handle;
mod heap;
mod internals;
mod jars;
mod jvmti;
mod library;
mod log_queue;
mod lookups;
mod natives;
mod raw;
mod records;
mod reports;
mod rewriting;
mod searches;
mod system;
