//! Slows a running jump up a steep ramp, so that the body leaves the ground.
//!
//! At a run, a steep ramp rises under the body as fast as a jump does. The body would stay on the
//! ramp, and the jump key would seem to do nothing.

use crate::collision::{SKIN, Vector, up};
use crate::controller::body::Jump;
use crate::controller::mover::Mover;
use crate::controller::probe::Purpose;
use crate::controller::surface::rise_along;

/// The fastest that a slope may rise under a jump, as a fraction of the jump's initial speed.
const MAX_SLOPE_FRACTION: f64 = 2.0 / 3.0;
/// How far ahead of the body to look for the slope, in seconds of travel.
const LOOK_AHEAD: f64 = 0.1;
/// Two normals whose dot product is over this (within 11°) belong to the same slope.
const SAME_SLOPE_DOT: f64 = 0.98;

/// The factor, from 0 to 1, by which to scale the horizontal velocity `walk` so that the body's
/// jump clears the slope that it left. It is 1 when the body is not jumping.
pub(super) fn slope_jump_factor(mover: &mut Mover, walk: Vector) -> f64 {
    let Some(Jump {
        speed,
        ground_normal: Some(slope),
    }) = mover.state.flight.jump
    else {
        return 1.0;
    };
    let slope_speed = rise_along(slope, walk);
    let max_slope_speed = speed * MAX_SLOPE_FRACTION;
    if slope_speed <= max_slope_speed {
        return 1.0;
    }

    // If the slope ends just ahead, as the lip of a ramp does, there is nothing to clear.
    let ahead = mover.state.feet + (walk + up(slope_speed)) * LOOK_AHEAD;
    let down = up(-mover.sensor.limits.capsule.height);
    let hit = mover.sensor.ray(Purpose::SlopeRay, ahead + up(SKIN), down);
    let slope_continues = hit.is_some_and(|hit| hit.normal.dot(&slope) > SAME_SLOPE_DOT);
    if slope_continues {
        max_slope_speed / slope_speed
    } else {
        1.0
    }
}
