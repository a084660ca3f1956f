//! Work spread over the cores, with results taken in order.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use once_cell::sync::Lazy;

/// Asked once: the answer comes from several cgroup files.
pub static CORES: Lazy<usize> =
    Lazy::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Runs `work` on each item, on up to `most_threads` threads, and hands the results to `take` on
/// the calling thread in the order of the items. Once `take` breaks, results made ahead are dropped.
/// No thread outlives the call.
pub fn in_order<T: Sync, R: Send, B>(
    items: &[T],
    most_threads: usize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let unclaimed = AtomicUsize::new(0);
    let work_on_next = || {
        let index = unclaimed.fetch_add(1, Relaxed);
        items.get(index).map(|item| (index, work(item)))
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 1..most_threads.min(*CORES).min(items.len()) {
            let sender = sender.clone();
            let help =
                move || while work_on_next().is_some_and(|done| sender.send(done).is_ok()) {};
            // Where no thread can be started, the caller does all the work.
            let _ = thread::Builder::new().spawn_scoped(scope, help);
        }
        drop(sender);
        let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
        for (index, item) in items.iter().enumerate() {
            let result = loop {
                if let Some(result) = results[index].take() {
                    break result;
                }
                let done = receiver.try_recv().ok().or_else(work_on_next);
                let done = done.or_else(|| receiver.recv().ok());
                let (finished, result) = done.expect("a helper thread panicked");
                results[finished] = Some(result);
            };
            take(item, result)?;
        }
        ControlFlow::Continue(())
    })
}
