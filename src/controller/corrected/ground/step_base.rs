//! Finds the base of a step: the ground just below an edge. A stair edge has one, and a ledge does
//! not.
//!
//! The search sweeps the body's own capsule out past the edge and then down. Unlike a ray, that
//! finds whatever the body would land on: the next tread, the next plank of a bridge, or the corner
//! of a stair that the body overhangs.

use std::ops::ControlFlow;

use super::crease::crease_support;
use super::edge::{find_tread, has_room_behind, walkable_contact};
use super::step_height::check_step_up;
use crate::collision::{Contact, GRAZE, Point, SKIN, Vector, flat, up};
use crate::controller::probe::{Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::slide::{Slide, slide_down};
use crate::controller::support::{GroundKind, GroundPoint, Support};
use crate::controller::surface::{as_wall, outward};

/// The steepest slope, as rise over run, that the depth of the search allows for. Without a bound,
/// a slope limit near 90° would search tens of metres down.
const MAX_SEARCH_GRADIENT: f64 = 2.0;

/// The ground that a body at `feet` would come down on if it left `edge`, provided that the body
/// could step from there up to the edge.
pub(super) fn find_base(sensor: &mut Sensor, feet: Point, edge: &Contact) -> Option<GroundPoint> {
    let limits = sensor.limits;

    // Move out horizontally until the capsule clears the edge, sliding along any walls.
    let clearance = limits.capsule.radius + SKIN + GRAZE;
    let distance = (clearance - flat(feet - edge.point).norm()).max(0.0);
    let motion = outward(edge.normal) * distance;
    let mut out = Slide::new(Purpose::FindBase, limits.capsule, feet, motion);
    out.run(sensor, |_, slide, hit| {
        if let Some(wall) = as_wall(hit.normal, Vector::y_axis()) {
            slide.planes.push(wall);
        }
        ControlFlow::<()>::Continue(())
    });

    // Move down by a step, plus what a slope at the base can descend over that clearance. The
    // base is not known yet, so `max_step` stands for the greatest `step_up_limit` on any ground.
    let by_slope = clearance * limits.max_gradient.min(MAX_SEARCH_GRADIENT);
    let lowest = edge.point.y - limits.max_step - by_slope;
    let motion = up((lowest - feet.y).min(-SKIN));
    let mut down = Slide::new(Purpose::FindBase, limits.capsule, out.feet, motion);
    let base = slide_down(sensor, &mut down, |sensor, feet, hit| {
        base_at(sensor, feet, &hit, edge)
    })?;

    check_step_up(limits, &base, edge.point).ok()?;
    Some(base)
}

/// The base of `edge`, if the search has found one where `hit` stopped it, at `feet`.
fn base_at(sensor: &mut Sensor, feet: Point, hit: &Contact, edge: &Contact) -> Option<GroundPoint> {
    if let Some(support) = walkable_contact(sensor, feet, hit) {
        return Some(support.step_origin());
    }

    // On narrow treads, a wide capsule touches even the next stair edge at a steep angle. The tread
    // behind that edge is a base, if it lies below `edge` and has room to stand on.
    if let Some(tread) = find_tread(sensor, hit)
        && tread.normal.dot(&(edge.point - hit.point)) > SKIN
        && has_room_behind(sensor, feet, hit)
    {
        return Some(GroundPoint {
            solid: hit.solid,
            point: hit.point,
            normal: tread.normal,
        });
    }

    let contacts = sensor.contacts(feet);
    let crease = crease_support(sensor.limits, feet, &contacts)?;
    Some(crease.step_origin())
}

/// Whether `base` is near enough to `contact`, seen from above, to belong to the same step.
pub(super) fn is_within_reach(limits: &Limits, base: &GroundPoint, contact: &Contact) -> bool {
    // Each of the two points can be a radius and a substep away from the body's axis.
    let max_distance = 2.0 * (limits.capsule.radius + limits.substep);
    flat(base.point - contact.point).norm() < max_distance
}

/// Whether `base` is within reach of `contact`, and on the body's side of it.
pub(super) fn is_base_of(limits: &Limits, base: &GroundPoint, contact: &Contact) -> bool {
    let in_front = (base.point - contact.point).dot(&outward(contact.normal));
    in_front > SKIN && is_within_reach(limits, base, contact)
}

/// The base that the last ground `from` remembers, if it is also a base for `contact`. This saves
/// searching for it again in every substep.
pub(super) fn remembered_base(
    limits: &Limits,
    contact: &Contact,
    from: Option<&Support>,
) -> Option<GroundPoint> {
    let base = from?.base?;
    let is_valid =
        is_base_of(limits, &base, contact) && check_step_up(limits, &base, contact.point).is_ok();
    is_valid.then_some(base)
}

/// Searches again for the base of `support`, if that may have moved away or been switched off.
/// It fails if the body is in the middle of a step, and the base is gone.
pub(super) fn refresh_base(
    sensor: &mut Sensor,
    feet: Point,
    mut support: Support,
) -> Result<Support, Refusal> {
    let Some(base) = support.base else {
        return Ok(support);
    };
    let world = sensor.query.world();
    let time = sensor.query.time;
    let is_fixed = |solid| world.is_enabled(solid) && !world.is_moving(solid, time);
    let edge = support.contact;
    if base.solid == edge.solid || (is_fixed(base.solid) && is_fixed(edge.solid)) {
        return Ok(support);
    }

    support.base = find_base(sensor, feet, &edge);
    if support.kind == GroundKind::Step && support.base.is_none() {
        return Err(Refusal::BaseGone);
    }
    Ok(support)
}
