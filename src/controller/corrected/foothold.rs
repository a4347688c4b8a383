//! Battens and bumps do not make a cliff climbable: a foothold, which holds the body by itself, has room behind it.

use super::step_top::{MIN_TREAD, Roughness, find_top};
use crate::collision::{Contact, Direction, Point, SKIN, Vector, up};
use crate::controller::body::Support;
use crate::controller::probe::Purpose;
use crate::controller::sensor::Sensor;
use crate::controller::surface::{LEVEL, outward};

/// How far above an edge the slope behind it is measured, in metres. Over less, a batten would pass for a tread.
const SLOPE_BASELINE: f64 = 0.4;
/// An edge whose normal rises by more than this (within 10°) is squarely under the body, whatever is behind it.
const SQUARELY_UNDER: f64 = 0.985;

/// `contact` as a foothold: within the slope limit, and not a mere sill or bump on something steeper.
pub(super) fn foothold(sensor: &mut Sensor, feet: Point, contact: &Contact) -> Option<Support> {
    if sensor.limits.is_slope(contact) {
        return Some(Support::firm(*contact, contact.normal));
    }
    if !sensor.limits.is_walkable(contact.normal) || !has_room(sensor, feet, contact) {
        return None;
    }
    let face = tread(sensor, contact).unwrap_or(Vector::y_axis());
    Some(Support::firm(*contact, face))
}

/// Whether there is a tread, a walkable slope or nothing at all behind `contact`.
pub(super) fn has_room(sensor: &mut Sensor, feet: Point, contact: &Contact) -> bool {
    let highest = contact.point.y + SLOPE_BASELINE;
    contact.normal.y > SQUARELY_UNDER
        || find_top(sensor, feet, contact, highest, Roughness::Counted).is_ok()
}

/// The normal of the walkable surface at a contact. On a stair's nose that is the tread's. On a crest, where walkable
/// ground goes on down past the body, it is the contact's own.
pub(super) fn tread(sensor: &mut Sensor, contact: &Contact) -> Option<Direction> {
    let limits = sensor.limits;
    let is_walkable = limits.is_walkable(contact.normal);
    if contact.on_face {
        return is_walkable.then_some(contact.normal);
    }
    let outward = outward(contact.normal);
    let fall = |normal: Direction| normal.dot(&outward) / normal.y;
    let mut steepest: Option<Direction> = None;
    sensor.query.faces_at(contact.point, |face| {
        if limits.is_walkable(face) && steepest.is_none_or(|known| fall(face) > fall(known)) {
            steepest = Some(face);
        }
    });
    let face = steepest?;
    // A sloping face beside a drop may be only a bevel on a nose. The tread behind it sets the pace.
    if face.y < LEVEL && face_near(sensor, contact.point + outward * MIN_TREAD).is_none() {
        let behind = face_near(sensor, contact.point - outward * MIN_TREAD);
        let walkable = behind.filter(|&face| limits.is_walkable(face));
        return Some(walkable.unwrap_or(Vector::y_axis()));
    }
    let is_crest = is_walkable && fall(face) >= fall(contact.normal);
    Some(if is_crest { contact.normal } else { face })
}

/// The face over or under `point`, as far as a walkable slope rises across a tread.
fn face_near(sensor: &mut Sensor, point: Point) -> Option<Direction> {
    let reach = up(MIN_TREAD * sensor.limits.max_gradient + SKIN);
    let hit = sensor.ray(Purpose::FindTop, point + reach, -2.0 * reach)?;
    Some(hit.normal)
}
