//! Keeps the reading thread off the program's core. With the JIT compiler on the others, Linux often
//! wakes it on the waker's, where it would take as much time as it saves.

#[cfg(target_os = "linux")]
pub use rustix::thread::sched_getcpu as current;

/// Moves this thread, if it is on `core` and may run elsewhere. It stays free to come back.
#[cfg(target_os = "linux")]
pub fn leave(core: usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    if current() == core
        && core < CpuSet::MAX_CPU
        && let Ok(allowed) = sched_getaffinity(None)
    {
        let mut others = allowed;
        others.unset(core);
        let _ = sched_setaffinity(None, &others);
        let _ = sched_setaffinity(None, &allowed);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn current() -> usize {
    0
}

#[cfg(not(target_os = "linux"))]
pub fn leave(_core: usize) {}
