//! Threads that put jars into the store ahead of a search.
//!
//! They hand nothing to the search. That asks the store itself when it reaches a file, so it gets the
//! file as it is then, and waits for no other.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use super::element::{Kind, Request};
use super::opener::Opener;
use crate::parallel::CORES;
use crate::sync::{lock, wait};

const MOST_HELPERS: usize = 4;
/// How long closing waits for a helper's file, which may be on a dead mount.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Ahead {
    work: Mutex<Work>,
    ended: Condvar,
}

#[derive(Default)]
struct Work {
    waiting: VecDeque<Arc<Request>>,
    /// Keeps each jar in the store until a search reaches it. `None` once none will.
    opened: Option<Vec<Kind>>,
    helpers: usize,
}

impl Ahead {
    /// Has `requests` opened in order, in place of whatever was waiting.
    pub fn start(self: &Arc<Self>, requests: VecDeque<Arc<Request>>, release: u16) {
        if *CORES == 1 {
            return;
        }
        let mut work = lock(&self.work);
        work.opened.get_or_insert_default();
        work.waiting = requests;
        // One for each core, since the search itself now mostly waits.
        while work.helpers < MOST_HELPERS.min(*CORES) {
            let ahead = Arc::clone(self);
            let helper = thread::Builder::new().name("ferroloader-open".to_owned());
            if helper.spawn(move || ahead.help(release)).is_err() {
                break;
            }
            work.helpers += 1;
        }
    }

    fn help(&self, release: u16) {
        let mut work = lock(&self.work);
        while let Some(request) = work.waiting.pop_front() {
            drop(work);
            // An opener of its own, so that this chooses no container's version for the search.
            let opened = Opener::new(release).open(&request);
            work = lock(&self.work);
            if let (Some(kept), Ok(kind @ Kind::Jar(_))) = (&mut work.opened, opened) {
                kept.push(kind);
            }
        }
        work.helpers -= 1;
        self.ended.notify_all();
    }

    /// Lets the helpers end, and keeps what they have opened.
    pub fn pause(&self) {
        lock(&self.work).waiting.clear();
    }

    /// Lets go of it too.
    pub fn finish(&self) {
        let mut work = lock(&self.work);
        work.waiting.clear();
        work.opened = None;
    }

    /// Also waits until the helpers hold no file.
    pub fn close(&self) {
        self.finish();
        let is_busy = |work: &mut Work| work.helpers > 0;
        drop(wait(&self.ended, lock(&self.work), PATIENCE, is_busy));
    }
}
