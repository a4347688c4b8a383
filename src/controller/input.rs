//! What a game asks of a body for one tick.

use super::invalid_value::{InvalidValue, MAX_SPEED};
use crate::collision::Vector;

/// What a body is asked to do for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The length of the tick in seconds, from 0 to 1. A tick of zero only pushes a newly placed
    /// body out of solids and finds its ground.
    pub seconds: f64,
    /// The velocity to walk at, up to 10,000 metres a second. Its vertical part is ignored.
    pub walk: Vector,
    /// Downward acceleration while off the ground, from 0 to 10,000 metres a second squared.
    pub gravity: f64,
    /// Leaves the ground with this upward speed, from 0 to 10,000 metres a second. The controller
    /// does not check that the body is on the ground: when a jump is allowed is up to the game.
    pub jump: Option<f64>,
    /// The clock at the start of the tick, in seconds, up to 10¹² either way. **Moving solids need
    /// it**: their pose is a function of this time, so add `seconds` to it after every tick.
    /// If you forget, [`Controller::step`](crate::Controller::step) fails when the body meets one.
    pub time: f64,
}

impl Input {
    /// A tick of `seconds` at the velocity `walk` under `gravity`, without a jump, at time zero. In
    /// a world with moving solids, set [`Input::time`] too.
    pub fn new(seconds: f64, walk: impl Into<Vector>, gravity: f64) -> Self {
        Self {
            seconds,
            walk: walk.into(),
            gravity,
            jump: None,
            time: 0.0,
        }
    }

    /// Checks the ranges of everything but the time.
    pub(super) fn check(&self) -> Result<(), InvalidValue> {
        InvalidValue::check("seconds", self.seconds, 0.0, 1.0)?;
        InvalidValue::check("walk", self.walk.norm(), 0.0, MAX_SPEED)?;
        InvalidValue::check("gravity", self.gravity, 0.0, 1e4)?;
        InvalidValue::check("jump", self.jump.unwrap_or(0.0), 0.0, MAX_SPEED)
    }
}
