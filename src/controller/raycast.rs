//! The tutorial's fix: naive, with one ray for slopes and one for steps.
//!
//! It stops ramps from throwing the body, and climbs stairs. It still leaps down them, and a single
//! ray misses whatever is thin or off to one side.

use super::mover::Mover;
use super::naive;
use super::probe::{Decision, Probe, Purpose, Refusal};
use super::surface::{faces_up, slope_degrees};
use crate::collision::{Direction, SKIN, Vector, up};

/// How far above the feet the slope ray starts, in metres.
const SLOPE_RAY_HEIGHT: f64 = 2.0;
/// A normal whose vertical part is over this is straight up.
const LEVEL: f64 = 1.0 - 1e-6;
/// The step ray ignores what is lower than this, in metres, or it would take the floor for a step.
const MIN_STEP: f64 = 0.06;
/// Each time this passes, in seconds, the body is lifted by half of what remains of a step.
const LIFT_HALF_LIFE: f64 = 1.0 / 60.0;

/// Moves the body for `seconds`: along the slope if the ray finds one, and otherwise as naive does.
pub(super) fn advance(mover: &mut Mover, walk: Vector, seconds: f64) {
    let Some(normal) = slope_below(mover) else {
        lift_toward_step(mover, walk, seconds);
        return naive::advance(mover, walk, seconds);
    };
    let along = walk - *normal * normal.dot(&walk);
    let projected = along.try_normalize(f64::EPSILON).unwrap_or_default() * walk.norm();
    mover.sensor.note(|| Probe::Velocity {
        requested: walk,
        projected,
    });
    mover.state.velocity = projected + mover.state.flight.inherited;
    naive::coast(mover, seconds);
    mover.sensor.note_decision(|| Decision::Followed {
        degrees: slope_degrees(normal),
    });
}

/// The normal under the body's centre, if it is not straight up.
fn slope_below(mover: &mut Mover) -> Option<Direction> {
    if mover.state.flight.jump.is_some() {
        return None;
    }
    // On a slope the round bottom touches uphill of its lowest point, which leaves this gap under
    // it.
    let limits = mover.sensor.limits;
    let gap = (limits.capsule.radius + SKIN) / limits.min_normal_y - limits.capsule.radius;
    let from = mover.state.feet + up(SLOPE_RAY_HEIGHT);
    let hit = mover
        .sensor
        .ray(Purpose::SlopeRay, from, up(-SLOPE_RAY_HEIGHT - gap))?;
    (hit.normal.y < LEVEL).then_some(hit.normal)
}

/// Looks down at one point ahead, and eases the body up toward whatever is there.
fn lift_toward_step(mover: &mut Mover, walk: Vector, seconds: f64) {
    let Some(ahead) = walk.try_normalize(f64::EPSILON) else {
        return;
    };
    let feet = mover.state.feet;
    let touched = mover.sensor.contacts(feet);
    let is_held = touched.iter().any(|contact| faces_up(contact.normal));
    if mover.state.flight.jump.is_some() || !is_held {
        return;
    }
    let method = mover.sensor.limits.method;
    let from = feet + ahead * method.step_check_range + up(method.step_check_height);
    let down = up(-3.0 * method.step_check_height);
    let Some(hit) = mover.sensor.ray(Purpose::StepRay, from, down) else {
        return;
    };
    let height = hit.point.y - feet.y;
    let limit = mover.sensor.limits.max_step;
    if height < MIN_STEP {
        mover.sensor.note_decision(|| Decision::Ignored {
            height: height.max(0.0),
        });
    } else if height > limit {
        mover
            .sensor
            .note_decision(|| Decision::Refused(Refusal::TooTall { height, limit }));
    } else {
        let fraction = 1.0 - libm::exp2(-seconds / LIFT_HALF_LIFE);
        mover.sweep(Purpose::Up, up(height * fraction));
        mover.report.stepped += mover.state.feet.y - feet.y;
        mover.sensor.note_decision(|| Decision::Stepped { height });
    }
}
