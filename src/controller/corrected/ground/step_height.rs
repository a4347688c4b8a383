//! The step limit: how high the body may step up, and how far it may snap down.
//!
//! Every test of a step's height is in this file. To make the limit depend on the ground, for
//! example to allow taller steps from a slope, change [`step_up_limit`].
//!
//! That alone is not enough for a limit above `max_step`. Four functions read `max_step` directly,
//! because they are not given a base. Each must use the greatest limit on any ground instead:
//!
//! - `find_base` in `step_base.rs` searches that far below an edge. If it misses the base, a body
//!   that comes to the edge from the air or from above treats the step as a ledge.
//! - `TopSearch::new` in `step_top.rs` makes the thin capsule that tall. If it is too short, it
//!   passes between the rungs of a ladder, and the rungs count as steps.
//! - `push_up_step` in `depenetration/mod.rs` lifts and lowers the body that far. If that is too
//!   little, a moving solid crushes the body against a step that it could walk up.
//! - [`check_climb_rate`] allows that much lift for each step. If that is too little, a second step
//!   in the same substep is refused, and the body slows.
//!
//! The same limit applies on the way down: the capsule rolls down around the edge of any step that
//! it could climb, and a taller one is a ledge. [`check_depth`] separately limits how far it snaps
//! down. To change that, also make `sweep_depth` in `snap_down.rs` reach as far.
//!
//! Outside the controller, `too_hard` in `level/lint.rs` warns of risers above `max_step`, and
//! `pose_figure` in `game/state.rs` smooths the character model over at most that height.

use super::step_top::MIN_TREAD;
use crate::collision::{Point, SKIN, flat};
use crate::controller::probe::Refusal;
use crate::controller::settings::Limits;
use crate::controller::support::{GroundPoint, Support};
use crate::controller::surface::gradient;

/// A step built at exactly the limit is within it, however its edge was rounded. In metres.
const ROUNDING_SLACK: f64 = 1e-4;

/// The height of the tallest step that the body may climb from the ground at `_base`, in metres.
/// It is the same on all ground. `_base.normal` has the slope there, and `_base.solid` the solid.
/// That is the ground normal, so it is also tilted on a crest or in a sloping crease.
///
/// Before returning more than `max_step`, see the top of this file for what else must change.
pub(super) fn step_up_limit(limits: &Limits, _base: &GroundPoint) -> f64 {
    limits.max_step
}

/// Checks a step up from the ground at `base` to the point `top`, and returns its height.
pub(super) fn check_step_up(
    limits: &Limits,
    base: &GroundPoint,
    top: Point,
) -> Result<f64, Refusal> {
    let height = base.height_to(top);
    let limit = step_up_limit(limits, base);
    if height <= limit + ROUNDING_SLACK {
        Ok(height)
    } else {
        Err(Refusal::TooTall { height, limit })
    }
}

/// Checks a substep that meets a second step. `lifted` is its total lift, over the horizontal
/// `distance`. The body may climb as fast as on the steepest stairs, and no faster.
///
/// Two risers can be met at almost the same place, as near the centre of a spiral staircase. Taking
/// both at once would make the body pop up, so the second then waits for the next substep.
pub(in crate::controller::corrected) fn check_climb_rate(
    limits: &Limits,
    lifted: f64,
    distance: f64,
) -> Result<(), Refusal> {
    let one_step = limits.max_step.max(limits.capsule.radius);
    let steps_allowed = 1.0 + distance / MIN_TREAD;
    if lifted <= one_step * steps_allowed {
        Ok(())
    } else {
        Err(Refusal::SecondStep)
    }
}

/// Checks that the ground `to` is at most a step below the ground `from`, measured between the two
/// contact points. The descent that their slopes account for is not counted.
pub(super) fn check_step_down(
    limits: &Limits,
    from: &Support,
    to: &Support,
) -> Result<(), Refusal> {
    // One substep can pass over a whole narrow tread. If the tread below the last edge is known,
    // the step is measured from there, or two stairs would count as one tall drop.
    let upper = match from.base {
        Some(base) if base.point.y < from.contact.point.y => base.point,
        _ => from.contact.point,
    };
    let lower = to.contact.point;
    let steeper_gradient = gradient(from.face).max(gradient(to.face));
    let by_slope = flat(upper - lower).norm() * steeper_gradient;
    check_depth(limits, upper.y - lower.y - by_slope)
}

/// Checks that the feet go down by at most a step in one substep, from `start` to `end` on the
/// ground `to`. `sweep_start_y` is their height after the horizontal sweep, which may have followed
/// a slope down. This prevents a sudden drop that the contact points alone would allow.
pub(super) fn check_feet_drop(
    limits: &Limits,
    start: Point,
    sweep_start_y: f64,
    end: Point,
    to: &Support,
) -> Result<(), Refusal> {
    let by_slope = flat(start - end).norm() * gradient(to.face);
    let depth = start.y.min(sweep_start_y) - end.y - by_slope;
    // Even a body with a `max_step` of zero stays on ground that is within its skin.
    if depth < SKIN {
        return Ok(());
    }
    check_depth(limits, depth)
}

/// Checks a step down of `depth` metres against the limit.
fn check_depth(limits: &Limits, depth: f64) -> Result<(), Refusal> {
    let limit = limits.max_step;
    if depth <= limit + ROUNDING_SLACK {
        Ok(())
    } else {
        Err(Refusal::TooFarDown { depth, limit })
    }
}
