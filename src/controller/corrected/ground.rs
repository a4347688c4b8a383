//! What counts as ground.
//!
//! The contact normal alone cannot say. A round bottom touches a stair's nose at a steep angle, and that is ground; it
//! touches a cliff's edge at the same angle, and that is not. Ground is a foothold (see `foothold`), or part of a step:
//! something with a foothold at its foot, and a top within the step limit above that.

use super::foot::find_foot;
use super::foothold::{foothold, tread};
use super::groove::groove;
use super::top::{Roughness, find_top};
use crate::collision::{Contact, GRAZE, Point, ROUNDING, SKIN, Vector, flat};
use crate::controller::body::{Foothold, Hold, Support};
use crate::controller::probe::Refusal;
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::surface::{UNDERFOOT, degrees, outward};

/// What the body would stand on at `feet`, given the support that it has just come `from`, if any.
pub(in crate::controller) fn ground(
    sensor: &mut Sensor,
    feet: Point,
    from: Option<&Support>,
) -> Option<Support> {
    let mut contacts = sensor.touching(feet);
    contacts.sort_unstable_by(|a, b| b.normal.y.total_cmp(&a.normal.y));
    let underfoot = || {
        contacts
            .iter()
            .filter(|contact| contact.normal.y > UNDERFOOT)
    };
    for contact in underfoot() {
        if let Some(mut support) = foothold(sensor, feet, contact) {
            support.foot = known_foot(sensor.limits, contact, from);
            return Some(support);
        }
    }
    if let Some(support) = groove(sensor, feet, &contacts) {
        return Some(support);
    }
    for contact in underfoot() {
        if let Some(support) = way_down(sensor, contact, from) {
            return Some(support);
        }
        if let Ok(support) = part_of_step(sensor, feet, contact, from) {
            return Some(support);
        }
    }
    None
}

/// The same where a sweep has just stopped on `contact`. A slope needs no further question.
pub(super) fn ground_at_hit(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    from: Option<&Support>,
) -> Option<Support> {
    if sensor.limits.is_slope(contact) {
        return Some(Support::firm(*contact, contact.normal));
    }
    ground(sensor, feet, from)
}

/// Whether `contact`, which is in the way of a move, is ground to go up onto.
pub(super) fn judge(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    from: Option<&Support>,
) -> Result<Support, Refusal> {
    let limits = sensor.limits;
    let is_in_reach = from.is_none_or(|from| is_step_up(limits, &from.foothold(), contact));
    if (is_in_reach || limits.is_slope(contact))
        && let Some(support) = foothold(sensor, feet, contact)
    {
        return Ok(support);
    }
    part_of_step(sensor, feet, contact, from)
}

/// Whether the ground `to` is at most a step above or below the ground `from`.
pub(super) fn is_within_step(limits: &Limits, from: &Support, to: &Support) -> bool {
    // A place on a step was measured from its own foot.
    let is_low_enough = to.hold != Hold::Firm
        || to.contact.on_face
        || is_step_up(limits, &from.foothold(), &to.contact);
    // A stride may pass a narrow tread by, so the way down starts from the foot of the last edge, if that is known.
    let upper = match from.foot {
        Some(foot) if foot.point.y < from.contact.point.y => foot.point,
        _ => from.contact.point,
    };
    let lower = to.contact.point;
    let gradient = |support: &Support| support.face.xz().norm() / support.face.y;
    let by_slope = flat(upper - lower).norm() * gradient(from).max(gradient(to));
    is_low_enough && upper.y - lower.y - by_slope <= limits.max_step + GRAZE
}

fn is_step_up(limits: &Limits, foot: &Foothold, contact: &Contact) -> bool {
    foot.step_to(contact.point) <= limits.max_step + GRAZE
}

/// `contact` as a place on the step that the body is already on, and no higher. Its top needs no second look, so there is
/// always a way back down.
fn way_down(sensor: &mut Sensor, contact: &Contact, from: Option<&Support>) -> Option<Support> {
    let foot = known_foot(sensor.limits, contact, from)?;
    let is_no_higher = contact.point.y <= from?.contact.point.y + ROUNDING;
    is_no_higher.then(|| on_step(sensor, contact, foot))
}

/// Measures `contact` as a step: from the ground that the body remembers, or else from what it finds at the foot.
fn part_of_step(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    from: Option<&Support>,
) -> Result<Support, Refusal> {
    let limits = sensor.limits;
    let mut refusal = if contact.on_face {
        let degrees = degrees(contact.normal);
        Refusal::TooSteep { degrees }
    } else {
        Refusal::NoTread
    };
    let last = from
        .map(Support::foothold)
        .filter(|last| is_outside(limits, contact, last));
    if let Some(foot) = last.or(known_foot(limits, contact, from)) {
        match step_from(sensor, feet, contact, foot) {
            Ok(support) => return Ok(support),
            // Looking down would only find the same place.
            Err(reason) if last.is_some() && from.is_some_and(|from| from.hold != Hold::Step) => {
                return Err(reason);
            }
            Err(reason) => refusal = reason,
        }
    }
    let foot = find_foot(sensor, feet, contact, outward(contact.normal)).ok_or(refusal)?;
    step_from(sensor, feet, contact, foot)
}

/// `contact` as part of a step whose foot is `foot`.
fn step_from(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    foot: Foothold,
) -> Result<Support, Refusal> {
    let limit = sensor.limits.max_step;
    let height = foot.step_to(contact.point);
    if height > limit + GRAZE {
        return Err(Refusal::TooTall { height, limit });
    }
    let highest = contact.point.y + limit - height;
    find_top(sensor, feet, contact, highest, Roughness::Forgiven)?;
    Ok(on_step(sensor, contact, foot))
}

fn on_step(sensor: &mut Sensor, contact: &Contact, foot: Foothold) -> Support {
    Support {
        contact: *contact,
        face: tread(sensor, contact).unwrap_or(Vector::y_axis()),
        hold: Hold::Step,
        foot: Some(foot),
    }
}

/// The foot that `from` knows of, if it is also the foot of `contact`.
fn known_foot(limits: &Limits, contact: &Contact, from: Option<&Support>) -> Option<Foothold> {
    let foot = from?.foot?;
    (is_outside(limits, contact, &foot) && is_step_up(limits, &foot, contact)).then_some(foot)
}

/// Whether `foot` is on the body's side of `contact`, and near enough to belong to it.
fn is_outside(limits: &Limits, contact: &Contact, foot: &Foothold) -> bool {
    let apart = flat(foot.point - contact.point);
    let is_near = apart.norm() < 2.0 * (limits.capsule.radius + limits.stride);
    is_near && apart.dot(&outward(contact.normal)) > SKIN
}
