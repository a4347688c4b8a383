//! A jump always leaves the ground, even up the steepest ramp, since the run is slowed enough to clear that.

use crate::collision::{SKIN, Vector, up};
use crate::controller::mover::Mover;
use crate::controller::probe::Purpose;
use crate::controller::surface::rise;

/// The fastest that a slope may rise under a jump, as a share of the jump's own speed. Near 1, the slope would keep up
/// with the body, and the key would seem to do nothing.
const MAX_SLOPE_SHARE: f64 = 2.0 / 3.0;
/// How far ahead of a jump the slope is looked for, in seconds of travel.
const LOOK_AHEAD: f64 = 0.1;
/// Two normals whose cosine is over this (within 11°) are those of one slope.
const SAME_SLOPE: f64 = 0.98;

/// The share of `walk` at which a jump stays clear of the slope that it left.
pub(super) fn pace_of_jump(mover: &mut Mover, walk: Vector) -> f64 {
    let jump = mover.state.flight.jump;
    let Some((speed, ground)) = jump.and_then(|jump| Some((jump.speed, jump.ground?))) else {
        return 1.0;
    };
    let climb = rise(ground, walk);
    let most = speed * MAX_SLOPE_SHARE;
    if climb <= most {
        return 1.0;
    }
    // Where the slope ends, as a bevel or the lip of a ramp does, nothing needs to be outrun.
    let height = mover.sensor.limits.capsule.height;
    let ahead = mover.state.feet + (walk + up(climb)) * LOOK_AHEAD;
    let hit = mover
        .sensor
        .ray(Purpose::SlopeRay, ahead + up(SKIN), up(-height));
    if hit.is_some_and(|hit| hit.normal.dot(&ground) > SAME_SLOPE) {
        most / climb
    } else {
        1.0
    }
}
