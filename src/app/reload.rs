//! Loading a level again whenever one of its files changes.
//!
//! The files are looked at by name, a few times a second. That treats every way of saving alike (in place, by rename,
//! or by deleting first), and works on network folders, where the system reports no changes.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use crate::level::{Diagnostics, Level, Origin};

/// Between two looks. A file must look the same twice to be loaded, so that half a save is not.
const INTERVAL: Duration = Duration::from_millis(50);
/// How many looks a missing or empty file gets before it counts as an error and not as a save in progress.
const PATIENCE: u32 = 5;

/// What tells one version of a file from another: its length, its time, and on Unix its identity and last change.
type Stamp = Option<(u64, Option<SystemTime>, [i64; 3])>;

/// Watches a level's files from another thread, for as long as it is kept.
pub struct Watcher {
    loads: Receiver<Result<Level, Diagnostics>>,
    _alive: Arc<()>,
}

impl Watcher {
    /// Loads a level and starts watching it.
    pub fn load(origin: &Origin) -> Result<(Level, Self), Diagnostics> {
        let (level, mut watched) = load(origin);
        let level = level?;
        let origin = origin.clone();
        let alive = Arc::new(());
        let (sender, loads) = channel();
        let owner: Weak<()> = Arc::downgrade(&alive);
        std::thread::spawn(move || {
            let mut last = Vec::new();
            let mut steady = 0;
            while owner.strong_count() > 0 && !watched.is_empty() {
                std::thread::sleep(INTERVAL);
                let now: Vec<Stamp> = watched.iter().map(|(path, _)| stamp(path)).collect();
                steady = if now == last { steady + 1 } else { 0 };
                let is_whole = now
                    .iter()
                    .all(|stamp| stamp.is_some_and(|(length, ..)| length > 0));
                if steady >= if is_whole { 1 } else { PATIENCE }
                    && !now.iter().eq(watched.iter().map(|(_, stamp)| stamp))
                {
                    let result;
                    (result, watched) = load(&origin);
                    sender.send(result).ok();
                }
                last = now;
            }
        });
        Ok((
            level,
            Self {
                loads,
                _alive: alive,
            },
        ))
    }

    /// The newest load since the last call.
    pub fn poll(&self) -> Option<Result<Level, Diagnostics>> {
        self.loads.try_iter().last()
    }
}

/// Loads a level, and stamps its files. One that changed during the load gets a stamp that matches nothing.
fn load(origin: &Origin) -> (Result<Level, Diagnostics>, Vec<(PathBuf, Stamp)>) {
    let started = SystemTime::now() - INTERVAL / 4;
    let mut files = Vec::new();
    let level = origin.load_noting(&mut files);
    let during = started..=SystemTime::now();
    let settled = |stamp: Stamp| match stamp {
        Some((_, Some(time), _)) if during.contains(&time) => Some((u64::MAX, None, [0; 3])),
        _ => stamp,
    };
    (
        level,
        files
            .into_iter()
            .map(|path| (path.clone(), settled(stamp(&path))))
            .collect(),
    )
}

fn stamp(path: &PathBuf) -> Stamp {
    let file = std::fs::metadata(path)
        .ok()
        .filter(std::fs::Metadata::is_file)?;
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        [file.ino() as i64, file.ctime(), file.ctime_nsec()]
    };
    #[cfg(not(unix))]
    let identity = [0; 3];
    Some((file.len(), file.modified().ok(), identity))
}
