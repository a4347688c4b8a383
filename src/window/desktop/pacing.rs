//! Frame pacing: how long to sleep between two frames.

use std::time::Duration;

use crate::play::Graphics;

/// The shortest frames, for when the driver does not wait for the display. A GPU may have a very
/// fast display, but a paused game need not keep up with it.
const MIN_GPU_FRAME: Duration = Duration::from_millis(1);
const MIN_PAUSED_GPU_FRAME: Duration = Duration::from_millis(8);
const MIN_SOFTWARE_FRAME: Duration = Duration::from_micros(4200);
/// An idle game sleeps for this many times as long as a frame takes to draw.
const IDLE_SLEEP: u32 = 10;
/// But no longer than this, or the first key after it would feel late.
const MAX_SLEEP: Duration = Duration::from_millis(140);

/// What the length of a frame depends on.
#[derive(Clone, Copy, Debug)]
pub struct Pacing {
    pub graphics: Graphics,
    pub is_paused: bool,
    /// The time since a key was last down.
    pub since_key: Duration,
}

impl Pacing {
    /// Whether the frame rate is lowered, to spare the core that a software renderer keeps busy.
    /// It never is on a GPU: the window takes no events during a sleep, so dragging it would stutter.
    pub fn is_idle(self) -> bool {
        let patience = Duration::from_millis(if self.is_paused { 400 } else { 5000 });
        self.graphics == Graphics::Software && self.since_key > patience
    }

    /// How long to sleep after a frame that took `cost` to draw.
    pub fn sleep_after(self, cost: Duration) -> Duration {
        if self.is_idle() {
            // In proportion to the work, so that a fast machine stays smooth and a slow one cool.
            let least = Duration::from_millis(if self.is_paused { 40 } else { 12 });
            return (cost * IDLE_SLEEP).clamp(least, MAX_SLEEP);
        }
        let shortest = match self.graphics {
            Graphics::Software => MIN_SOFTWARE_FRAME,
            Graphics::Hardware if self.is_paused => MIN_PAUSED_GPU_FRAME,
            Graphics::Hardware => MIN_GPU_FRAME,
        };
        shortest.saturating_sub(cost)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_software_renderer_sleeps_for_longer_than_a_frame() {
        let one_frame = Duration::from_secs(1) / 120;
        for is_paused in [false, true] {
            let untouched = |graphics| Pacing {
                graphics,
                is_paused,
                since_key: Duration::from_secs(30),
            };
            for cost in [0, 1, 5, 30].map(Duration::from_millis) {
                assert!(untouched(Graphics::Hardware).sleep_after(cost) < one_frame);
                assert!(untouched(Graphics::Software).sleep_after(cost) > one_frame);
            }
        }
        let playing = Pacing {
            graphics: Graphics::Hardware,
            is_paused: false,
            since_key: Duration::ZERO,
        };
        assert!(playing.sleep_after(Duration::from_secs(1) / 500).is_zero());
    }
}
