//! The JNI exports, and the only `unsafe` code. Each export is a few lines inside [`guard::guard`].

mod builtin_loaders;
mod convert;
mod describing;
mod guard;
mod handle;
#[allow(dead_code)]
mod jvmti;
mod launching;
mod lifecycle;
mod log_queue;
mod pinning;
mod reading;
mod reports;
mod streams;
