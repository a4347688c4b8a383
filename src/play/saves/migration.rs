//! Migrates the records and settings of earlier releases. `tests/game/migration.rs` tests this with
//! files that those releases wrote.
//!
//! Up to commit `a55a95a`, a record was keyed by [`Level::fingerprint`](crate::level::Level), a hash
//! of the level's whole text. It is now keyed by the course.

use crate::level::Summary;
use crate::play::action::Action;

/// Actions that old settings files list, and that no longer exist.
pub(super) const RETIRED_ACTIONS: [&str; 1] = ["regroup"];
/// Actions that old settings files do not list. If the player has bound such an action's default
/// key to something else, it gives way without a notice.
pub(super) const ADDED_ACTIONS: [Action; 3] =
    [Action::Recentre, Action::Lesson, Action::CopyPosition];

/// A bundled level whose text changed between releases while its course stayed the same.
struct Bundled {
    course: u64,
    /// Of each text that was released. This list is complete, since no later text keys a record.
    fingerprints: &'static [u64],
}

const BUNDLED: [Bundled; 6] = [
    // Terraces
    Bundled {
        course: 0xa1f057d0c5b3df81,
        fingerprints: &[0xd63d5eb9e89da8a8, 0x38000a0b1b82a164, 0xccdcd1b0fd15edfa],
    },
    // Quarry
    Bundled {
        course: 0x7b75f0ec671cb52c,
        fingerprints: &[0xc1d7aff1d3b94a24, 0x5a3e1ab450d0fd5a],
    },
    // Lighthouse
    Bundled {
        course: 0x7e9acf71a6b66e4b,
        fingerprints: &[0xa5af02cec071ac67, 0xf8f0b01441a1e3fb],
    },
    // Rooftops
    Bundled {
        course: 0x234c8c667b3da35c,
        fingerprints: &[0x73df7a5d0670504b, 0xb8d8ca4379eab8f4],
    },
    // Clockwork
    Bundled {
        course: 0x102595ad30106faa,
        fingerprints: &[0xecb41de8800f1a6d, 0xba2b246443734f02],
    },
    // Summit
    Bundled {
        course: 0x89de26d0f70fe3f8,
        fingerprints: &[0x922aae282b6cfb9b, 0x53f2748cbf5fff32],
    },
];

/// The keys under which an earlier release may have saved a record of `level`.
pub(super) fn old_record_keys(level: &Summary) -> Vec<u64> {
    let is_same = |bundled: &&Bundled| {
        bundled.course == level.course || bundled.fingerprints.contains(&level.fingerprint)
    };
    match BUNDLED.iter().find(is_same) {
        Some(bundled) => [bundled.fingerprints, &[level.fingerprint]].concat(),
        None => vec![level.fingerprint],
    }
}
