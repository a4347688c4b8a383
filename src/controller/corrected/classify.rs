//! What counts as ground.
//!
//! The contact normal alone cannot say. A round bottom touches a stair's nose at a steep angle, and that is ground; it
//! touches a cliff's edge at the same angle, and that is not. Ground is a foothold, a groove, or part of a step: something
//! with a foothold at its base, and a top within the step limit above that.

use super::foothold::{foothold, tread};
use super::groove::groove;
use super::step_base::{find_base, is_base_of};
use super::step_top::{Roughness, find_top};
use crate::collision::{Contact, Point, Vector, flat};
use crate::controller::body::{Foothold, Hold, Support};
use crate::controller::probe::Refusal;
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::surface::{UNDERFOOT, degrees, gradient};

/// The ground among `contacts`, for a body at `feet` that has just come `from` some; or why there is none.
pub(super) fn classify(
    sensor: &mut Sensor,
    feet: Point,
    contacts: &[Contact],
    from: Option<&Support>,
) -> Result<Support, Refusal> {
    let limits = sensor.limits;
    for contact in contacts {
        let step = from.map_or(0.0, |from| from.foothold().step_to(contact.point));
        if (limits.is_step(step) || limits.is_slope(contact))
            && let Some(mut support) = foothold(sensor, feet, contact)
        {
            support.base = known_base(limits, contact, from);
            return Ok(support);
        }
    }
    if let Some(support) = groove(sensor.limits, feet, contacts) {
        return Ok(support);
    }
    let mut result = Err(Refusal::NoTread);
    for contact in contacts {
        // Among several contacts, those at the side only hold the body in place.
        if result.is_err() && (contact.normal.y > UNDERFOOT || contacts.len() == 1) {
            result = part_of_step(sensor, feet, contact, from);
        }
    }
    result
}

/// The ground among all that the body touches at `feet`. If a sweep has just `hit` a slope there, it need look no further.
pub(in crate::controller) fn ground_at(
    sensor: &mut Sensor,
    feet: Point,
    hit: Option<&Contact>,
    from: Option<&Support>,
) -> Option<Support> {
    if let Some(&slope) = hit.filter(|hit| sensor.limits.is_slope(hit)) {
        return classify(sensor, feet, &[slope], None).ok();
    }
    let mut contacts = sensor.touching(feet);
    contacts.sort_unstable_by(|a, b| b.normal.y.total_cmp(&a.normal.y));
    contacts.first().filter(|it| it.normal.y > UNDERFOOT)?;
    classify(sensor, feet, &contacts, from).ok()
}

/// Whether the ground `to` is at most a step below the ground `from`, beyond what their slopes account for.
pub(super) fn is_within_step(limits: &Limits, from: &Support, to: &Support) -> bool {
    // A substep may pass a narrow tread by, so the way down starts from the base of the last edge, if that is known.
    let upper = match from.base {
        Some(base) if base.point.y < from.contact.point.y => base.point,
        _ => from.contact.point,
    };
    let lower = to.contact.point;
    let by_slope = flat(upper - lower).norm() * gradient(from.face).max(gradient(to.face));
    limits.is_step(upper.y - lower.y - by_slope)
}

/// Measures `contact` as a step: from the ground that the body remembers, or else from what it finds at the base.
fn part_of_step(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    from: Option<&Support>,
) -> Result<Support, Refusal> {
    let limits = sensor.limits;
    let stood_on = from
        .filter(|from| from.hold != Hold::Step)
        .map(Support::foothold);
    if let Some(base) = stood_on.filter(|base| is_base_of(limits, base, contact)) {
        return step_from(sensor, feet, contact, base);
    }
    if let Some(base) = known_base(limits, contact, from)
        && let Ok(support) = step_from(sensor, feet, contact, base)
    {
        return Ok(support);
    }
    match find_base(sensor, feet, contact) {
        Some(base) => step_from(sensor, feet, contact, base),
        None if contact.on_face => Err(Refusal::TooSteep {
            degrees: degrees(contact.normal),
        }),
        None => Err(Refusal::NoTread),
    }
}

fn step_from(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    base: Foothold,
) -> Result<Support, Refusal> {
    let limit = sensor.limits.max_step;
    let height = base.step_to(contact.point);
    if !sensor.limits.is_step(height) {
        return Err(Refusal::TooTall { height, limit });
    }
    let highest = contact.point.y + limit - height;
    find_top(sensor, feet, contact, highest, Roughness::Forgiven)?;
    Ok(Support {
        contact: *contact,
        face: tread(sensor, contact).unwrap_or(Vector::y_axis()),
        hold: Hold::Step,
        base: Some(base),
    })
}

/// The base that `from` knows of, if it is also that of `contact`. That saves looking for it on every substep.
fn known_base(limits: &Limits, contact: &Contact, from: Option<&Support>) -> Option<Foothold> {
    let base = from?.base?;
    (is_base_of(limits, &base, contact) && limits.is_step(base.step_to(contact.point)))
        .then_some(base)
}
