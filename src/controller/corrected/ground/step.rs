//! Steep contacts that are part of a step.
//!
//! Halfway up or down a stair, the capsule touches only the stair's edge, and at a steep angle.
//! That is ground if the obstacle has a base, and a top within the step limit above that base.

use super::edge::ground_normal;
use super::step_base::{find_base, is_base_of, is_within_reach, remembered_base};
use super::step_height::{check_step_up, step_up_limit};
use super::step_top::check_top;
use crate::collision::{Contact, Point, Vector};
use crate::controller::probe::Refusal;
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::support::{GroundKind, GroundPoint, Support};
use crate::controller::surface::{faces_up, slope_degrees};

/// How far bumps on top of a step may rise above a walkable slope, in metres. This can be
/// generous, because a step never leads higher than the step limit above its base.
const MAX_BUMP: f64 = 0.04;

/// Classifies `contact` as part of a step, for a body at `feet` whose last ground was `from`.
///
/// There are three candidates for the base, from the cheapest to the most expensive.
pub(super) fn step_support(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    from: Option<&Support>,
) -> Result<Support, Refusal> {
    let limits = sensor.limits;

    // At the start of a step up, the base is the ground that the body stands on.
    if let Some(from) = from
        && from.kind != GroundKind::Step
        && is_base_of(limits, &from.step_origin(), contact)
    {
        return step_with_base(sensor, feet, contact, from.step_origin());
    }

    // In the middle of a step, the base is remembered from the last substep.
    if let Some(base) = remembered_base(limits, contact, from)
        && let Ok(support) = step_with_base(sensor, feet, contact, base)
    {
        return Ok(support);
    }

    // On the way down, or from the air, the base must be searched for.
    match find_base(sensor, feet, contact) {
        Some(base) => step_with_base(sensor, feet, contact, base),
        None if contact.is_on_face() => Err(Refusal::TooSteep {
            degrees: slope_degrees(contact.normal),
        }),
        None => Err(Refusal::NoTread),
    }
}

/// Accepts the steep `contact` as support, if the body walked along it from the ground `nearby`.
///
/// It counts as part of a step whose base is that ground. It needs no top, because the body got
/// here without rising, and so cannot climb anything in this way.
pub(super) fn leaning_support(
    limits: &Limits,
    contact: Contact,
    nearby: &Support,
) -> Result<Support, Refusal> {
    let base = nearby.step_origin();
    if !faces_up(contact.normal) || !is_within_reach(limits, &base, &contact) {
        return Err(Refusal::NoGround);
    }
    Ok(Support::mid_step(contact, Vector::y_axis(), base))
}

/// Accepts `contact` as part of a step that starts at `base`. Both the contact and the top of the
/// obstacle must be within the step limit.
fn step_with_base(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    base: GroundPoint,
) -> Result<Support, Refusal> {
    let height = check_step_up(sensor.limits, &base, contact.point)?;
    let limit = step_up_limit(sensor.limits, &base);
    let max_top_y = contact.point.y + limit - height;
    check_top(sensor, feet, contact, max_top_y, MAX_BUMP)
        .map_err(|no_top| no_top.refusal(limit))?;

    let normal = ground_normal(sensor, contact);
    Ok(Support::mid_step(*contact, normal, base))
}
