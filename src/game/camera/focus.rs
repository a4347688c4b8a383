//! The camera's target point. It moves ahead of a running character, and ignores single stairs and
//! small jumps.

use crate::collision::{Point, Vector, ease, flat};
use crate::game::pose::Pose;

/// A jump lower than this, in metres, does not move the camera.
pub(super) const JUMP_ALLOWANCE: f64 = 1.6;
/// The most that the focus may trail or lead the figure, in metres, so that it stays in view at any speed.
const LEASH: f64 = 2.5;
/// How far the focus leads the run, in seconds of travel.
const LOOK_AHEAD: f64 = 0.15;
/// Lags, in seconds.
const ACROSS_LAG: f64 = 0.07;
const LEAD_LAG: f64 = 0.4;
const HEIGHT_LAG: f64 = 0.11;

#[derive(Clone, Debug, Default)]
pub(super) struct Focus {
    pub at: Point,
    /// The height followed: that of the ground last stood on, unless the body has gone well above it or below.
    pub level: f64,
    /// That height, smoothed once. The focus smooths it again, which leaves no trace of single stairs.
    eased_level: f64,
    lead: Vector,
}

impl Focus {
    pub fn new(feet: Point) -> Self {
        Self {
            at: feet,
            level: feet.y,
            eased_level: feet.y,
            lead: Vector::zeros(),
        }
    }

    /// `distance` is the camera's, from which the figure must stay in view.
    pub fn follow(&mut self, target: &Pose, may_lead: bool, distance: f64, seconds: f64) {
        let feet = target.feet;
        let leash = LEASH.min(distance / 3.0);
        self.level = if target.grounded {
            feet.y
        } else {
            self.level.clamp(feet.y - JUMP_ALLOWANCE, feet.y)
        };
        self.eased_level += (self.level - self.eased_level) * ease(seconds, HEIGHT_LAG);
        self.at.y += (self.eased_level - self.at.y) * ease(seconds, HEIGHT_LAG);
        self.at.y = self.at.y.clamp(feet.y - leash, feet.y + leash / 2.0);

        let lead = flat(target.velocity) * LOOK_AHEAD * f64::from(may_lead);
        self.lead += (lead - self.lead) * ease(seconds, LEAD_LAG);
        self.at += flat(feet + self.lead - self.at) * ease(seconds, ACROSS_LAG);
        let slack = flat(self.at - feet);
        self.at += slack.cap_magnitude(leash) - slack;
    }
}
