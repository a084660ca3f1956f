//! Linux queues an event before the call that changes a local folder returns. So if every folder on
//! the way from `/` to a missing name is watched, and the queue is empty, the name is still missing.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use foldhash::HashMap;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};

use crate::sync::lock;

/// Half of what old kernels allow a user.
const MOST_WATCHES: usize = 4096;
const MOST_NAMES: usize = 200_000;
/// ext2 to ext4, XFS, Btrfs, tmpfs, overlayfs, F2FS and ZFS. Others may change on another machine.
const LOCAL_FILE_SYSTEMS: [u32; 7] = [
    0xEF53,
    0x5846_5342,
    0x9123_683E,
    0x0102_1994,
    0x794C_7630,
    0xF2F5_2010,
    0x2FC1_2FC1,
];
/// Stands for no folder: its names are the whole paths of directories.
const PATHS: Watch = -1;

type Watch = i32;

#[derive(Clone, Copy)]
enum Child {
    Absent,
    Folder(Watch),
    /// A link, a remote folder, or one that is being looked at.
    Unknown,
}

#[derive(Default)]
struct Knowledge {
    /// Counts the times that all was forgotten.
    epoch: u64,
    folders: HashMap<Watch, HashMap<Box<[u8]>, Child>>,
    names: usize,
}

pub struct Watcher {
    events: OwnedFd,
    /// Signals a mount or an unmount, for which there is no event.
    mounts: File,
    /// Never locked while a path is touched.
    knowledge: Mutex<Knowledge>,
}

impl Watcher {
    /// The one that all class paths share, which ends with the last of them.
    pub fn shared() -> Option<Arc<Self>> {
        static SHARED: Mutex<Weak<Watcher>> = Mutex::new(Weak::new());
        let mut shared = lock(&SHARED);
        shared.upgrade().or_else(|| {
            let watcher = Arc::new(Self {
                mounts: File::open("/proc/self/mountinfo").ok()?,
                events: inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?,
                knowledge: Mutex::default(),
            });
            *shared = Arc::downgrade(&watcher);
            Some(watcher)
        })
    }

    /// Takes in every change so far. What [`lacks`](Self::lacks) has said holds while this stays.
    pub fn epoch(&self) -> u64 {
        let mut knowledge = lock(&self.knowledge);
        let mut sources = [
            PollFd::new(&self.events, PollFlags::IN),
            PollFd::new(&self.mounts, PollFlags::PRI),
        ];
        let is_stale = match poll(&mut sources, Some(&Timespec::default())) {
            Ok(0) => false,
            Ok(_) => self.drain(&mut knowledge) || !sources[1].revents().is_empty(),
            Err(_) => true,
        };
        if is_stale || knowledge.names > MOST_NAMES {
            knowledge.folders.values_mut().for_each(HashMap::clear);
            knowledge.names = 0;
            knowledge.epoch += 1;
        }
        knowledge.epoch
    }

    /// Whether any event concerns a name that has been looked at.
    fn drain(&self, knowledge: &mut Knowledge) -> bool {
        let mut buffer = [MaybeUninit::uninit(); 2048];
        let mut events = inotify::Reader::new(&self.events, &mut buffer);
        let mut is_stale = false;
        loop {
            let event = match events.next() {
                Ok(event) => event,
                Err(error) => return is_stale || error != rustix::io::Errno::AGAIN,
            };
            if event.events().contains(ReadFlags::IGNORED) {
                knowledge.folders.remove(&event.wd());
            }
            // An event without a name is an overflow, or the end of a watch.
            is_stale |= event.file_name().is_none_or(|name| {
                let (name, known) = (name.to_bytes(), knowledge.folders.get(&event.wd()));
                // The folder may ignore case, and so Unicode's spellings too.
                let may_be = |asked: &[u8]| {
                    asked.eq_ignore_ascii_case(name) || !asked.is_ascii() || !name.is_ascii()
                };
                known.is_some_and(|known| known.keys().any(|asked| may_be(asked)))
            });
        }
    }

    /// True only if the directory at `root`, a path without links, has no folder `package`.
    pub fn lacks(&self, root: &Path, package: &[u8]) -> bool {
        let path = root.as_os_str().as_bytes();
        let top = || self.remembered(PATHS, b"/", || self.look_at(Path::new("/")));
        let start = self.remembered(PATHS, path, || self.descend(top(), Path::new("/"), path));
        package.is_ascii() && matches!(self.descend(start, root, package), Child::Absent)
    }

    /// What `relative` leads to from `child`, which is at `base`.
    fn descend(&self, mut child: Child, base: &Path, relative: &[u8]) -> Child {
        let mut end = 0;
        for name in relative.split(|&byte| byte == b'/') {
            end += name.len() + 1;
            if let (Child::Folder(parent), false) = (child, name.is_empty()) {
                let path = || -> PathBuf { base.join(OsStr::from_bytes(&relative[..end - 1])) };
                child = self.remembered(parent, name, || self.look_at(&path()));
            }
        }
        child
    }

    fn remembered(&self, parent: Watch, name: &[u8], look: impl FnOnce() -> Child) -> Child {
        let epoch = {
            let mut knowledge = lock(&self.knowledge);
            let known = knowledge.folders.entry(parent).or_default();
            if let Some(&child) = known.get(name) {
                return child;
            }
            // Noted first, so that another thread does not pass over a change made while this looks.
            known.insert(name.into(), Child::Unknown);
            knowledge.names += 1;
            knowledge.epoch
        };
        let child = look();
        let mut knowledge = lock(&self.knowledge);
        if knowledge.epoch != epoch {
            return Child::Unknown;
        }
        if let Child::Folder(watch) = child {
            knowledge.folders.entry(watch).or_default();
        }
        let known = knowledge.folders.entry(parent).or_default();
        known.insert(name.into(), child);
        child
    }

    fn look_at(&self, path: &Path) -> Child {
        match fs::symlink_metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Child::Absent,
            Ok(metadata) if metadata.is_dir() => {
                self.watch(path).map_or(Child::Unknown, Child::Folder)
            }
            _ => Child::Unknown,
        }
    }

    fn watch(&self, folder: &Path) -> Option<Watch> {
        let is_local =
            LOCAL_FILE_SYSTEMS.contains(&(rustix::fs::statfs(folder).ok()?.f_type as u32));
        if !is_local || lock(&self.knowledge).folders.len() > MOST_WATCHES {
            return None;
        }
        let changes = WatchFlags::CREATE | WatchFlags::DELETE | WatchFlags::MOVE;
        let flags = changes | WatchFlags::ONLYDIR | WatchFlags::DONT_FOLLOW;
        inotify::add_watch(&self.events, folder, flags).ok()
    }
}
