//! Hot reloading: loads a level again whenever one of its files changes.
//!
//! The files are polled by name. Polling handles every way of saving (in place, by renaming, or by
//! deleting first), and works on network folders, where the system reports no changes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use crate::level::{Level, LevelOrigin};
use crate::play::Watch;
use crate::text::Diagnostics;

/// Between two looks. A file must look the same twice to be loaded, so that half a save is not.
const INTERVAL: Duration = Duration::from_millis(50);
/// How many looks a missing or empty file gets before it counts as an error and not as a save in progress.
const PATIENCE: u32 = 5;

type Loaded = Result<Level, Diagnostics>;

#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    Missing,
    /// It changed while it was being loaded.
    Unsettled,
    Seen {
        length: u64,
        modified: Option<SystemTime>,
        identity: [i64; 3],
    },
}

struct Snapshot {
    paths: Vec<PathBuf>,
    stamps: Vec<Stamp>,
}

pub fn open(origin: &LevelOrigin) -> (Loaded, Watch) {
    let (level, snapshot) = load(origin);
    let mut watch = Watch::default();
    if !snapshot.paths.is_empty() {
        let (sender, saves) = channel();
        watch.saves = Some(saves);
        let owner = Arc::downgrade(&watch.alive);
        let origin = origin.clone();
        std::thread::spawn(move || look_out(&origin, snapshot, &sender, &owner));
    }
    (level, watch)
}

fn look_out(origin: &LevelOrigin, mut loaded: Snapshot, loads: &Sender<Loaded>, owner: &Weak<()>) {
    let mut last = Vec::new();
    let mut steady_looks = 0;
    while owner.strong_count() > 0 {
        std::thread::sleep(INTERVAL);
        let now: Vec<Stamp> = loaded.paths.iter().map(|path| stamp(path)).collect();
        steady_looks = if now == last { steady_looks + 1 } else { 0 };
        let is_whole = now
            .iter()
            .all(|stamp| matches!(stamp, Stamp::Seen { length: 1.., .. }));
        let looks_needed = if is_whole { 1 } else { PATIENCE };
        if steady_looks >= looks_needed && now != loaded.stamps {
            let (level, snapshot) = load(origin);
            loaded = snapshot;
            loads.send(level).ok();
        }
        last = now;
    }
}

fn load(origin: &LevelOrigin) -> (Loaded, Snapshot) {
    let started = SystemTime::now() - INTERVAL / 4;
    let mut paths = Vec::new();
    let level = origin.load_noting(&mut paths);
    let during = started..=SystemTime::now();
    let settled = |path: &PathBuf| match stamp(path) {
        Stamp::Seen {
            modified: Some(time),
            ..
        } if during.contains(&time) => Stamp::Unsettled,
        stamp => stamp,
    };
    let stamps = paths.iter().map(settled).collect();
    (level, Snapshot { paths, stamps })
}

fn stamp(path: &Path) -> Stamp {
    match std::fs::metadata(path) {
        Ok(file) if file.is_file() => Stamp::Seen {
            length: file.len(),
            modified: file.modified().ok(),
            identity: identity(&file),
        },
        _ => Stamp::Missing,
    }
}

/// The file's number and its last change, which catch a save that keeps the length and the time.
#[cfg(unix)]
fn identity(file: &std::fs::Metadata) -> [i64; 3] {
    use std::os::unix::fs::MetadataExt;
    [file.ino() as i64, file.ctime(), file.ctime_nsec()]
}

#[cfg(not(unix))]
fn identity(_: &std::fs::Metadata) -> [i64; 3] {
    [0; 3]
}
