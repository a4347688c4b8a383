//! How long to rest between two frames.

use std::time::Duration;

/// The shortest frame, for when the driver does not wait for the display. A GPU may have a very fast one.
const MIN_GPU_FRAME: Duration = Duration::from_millis(1);
const MIN_SOFTWARE_FRAME: Duration = Duration::from_micros(4200);
/// An idle game rests for this many times as long as a frame takes to draw.
const IDLE_REST: u32 = 10;
/// But no longer than this, or the first key after it would feel late.
const MAX_REST: Duration = Duration::from_millis(140);
/// Parts of the names of renderers that draw on the processor.
const SOFTWARE: [&str; 6] = [
    "llvmpipe",
    "softpipe",
    "swiftshader",
    "software",
    "basic render",
    "gdi generic",
];

#[derive(Clone, Copy, Debug)]
pub struct Pacing {
    is_software: bool,
}

impl Pacing {
    pub fn of(name: &str) -> Self {
        let name = name.to_lowercase();
        Self {
            is_software: SOFTWARE.iter().any(|part| name.contains(part)),
        }
    }

    /// Whether a game that has had no key for so long is idle. One in play never is on a GPU, where a lift must stay smooth.
    pub fn is_idle(self, is_paused: bool, since_key: Duration) -> bool {
        if is_paused {
            since_key > Duration::from_millis(400)
        } else {
            self.is_software && since_key > Duration::from_secs(5)
        }
    }

    /// The rest after a frame that took `cost`, in a game that is not idle.
    pub fn busy_rest(self, cost: Duration) -> Duration {
        let shortest = if self.is_software {
            MIN_SOFTWARE_FRAME
        } else {
            MIN_GPU_FRAME
        };
        shortest.saturating_sub(cost)
    }

    /// The same in one that is. Resting in proportion to the work leaves a fast machine smooth, and a slow one cool.
    pub fn idle_rest(is_paused: bool, cost: Duration) -> Duration {
        let least = Duration::from_millis(if is_paused { 40 } else { 12 });
        (cost * IDLE_REST).clamp(least, MAX_REST)
    }
}
