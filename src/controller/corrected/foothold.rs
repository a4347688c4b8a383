//! Footholds: ground that holds the body by itself, whatever is below it.

use arrayvec::ArrayVec;

use super::top::{MIN_TREAD, Roughness, find_top};
use crate::collision::{Capsule, Contact, Direction, GRAZE, Point, SKIN, Vector, flat, up};
use crate::controller::body::Support;
use crate::controller::clip::reaction;
use crate::controller::sensor::Sensor;
use crate::controller::surface::{LEVEL, outward, tilt};

/// How far above an edge the slope behind it is measured, in metres. Over less, a batten would pass for a tread.
const SLOPE_BASELINE: f64 = 0.4;
/// An edge whose normal rises by more than this (within 10°) is squarely under the body, whatever is behind it.
const SQUARELY_UNDER: f64 = 0.985;
/// A solid this near holds the body up, in metres. One that is only within reach would let it settle later.
const PRESSED: f64 = SKIN + GRAZE / 2.0;
/// The ball that feels whether a face goes on. It is wide enough to find one that curves away as a hump does.
const FEELER: Capsule = Capsule { radius: 0.02, height: 0.04 };
/// Two normals whose cosine is under this are those of different surfaces.
const DISTINCT: f64 = 1.0 - 1e-8;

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

/// All that the body touches at `feet` is a foothold if together it pushes back as one would.
pub(super) fn groove(sensor: &mut Sensor, feet: Point) -> Option<Support> {
    let mut contacts = sensor.touching(feet);
    contacts.retain(|contact| contact.gap < PRESSED);
    let normals: ArrayVec<Direction, 12> = contacts.iter().map(|contact| contact.normal).collect();
    let normal = reaction(-Vector::y(), &normals)?;
    let is_joint = normals.iter().all(|single| single.dot(&normal) < DISTINCT);
    if !is_joint || !sensor.limits.is_walkable(normal) {
        return None;
    }
    let lowest = contacts.iter().min_by(|a, b| a.point.y.total_cmp(&b.point.y))?;
    let mut point = feet - flat(*normal) * sensor.limits.capsule.radius;
    point.y = lowest.point.y;
    let mut contact = Contact {
        point,
        normal,
        on_face: false,
        ..*lowest
    };
    // Two bumps side by side on a cliff are no more a foothold than one is.
    let is_between_faces = contacts.iter().all(|contact| contact.on_face);
    if !is_between_faces && !has_room(sensor, feet, &contact) {
        return None;
    }
    contact.on_face = true;
    Some(Support::firm(contact, normal))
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
    let mut faces = ArrayVec::<Direction, 16>::new();
    sensor.query.faces_at(contact.point, |face| {
        if limits.is_walkable(face) && !faces.is_full() && !faces.contains(&face) {
            faces.push(face);
        }
    });
    let by_fall = |a: &&Direction, b: &&Direction| fall(**a).total_cmp(&fall(**b));
    let near_side = *faces.iter().max_by(by_fall)?;
    let far_side = *faces.iter().min_by(by_fall)?;
    if near_side.y < LEVEL && is_bevel(sensor, contact.point, tilt(near_side, outward)) {
        return Some(if far_side == near_side { Vector::y_axis() } else { far_side });
    }
    let is_crest = is_walkable && fall(near_side) >= fall(contact.normal);
    Some(if is_crest { contact.normal } else { near_side })
}

/// Whether the face that runs `along` from `edge`, one way or the other, ends within the depth of a tread. Then it is a
/// bevel on a nose, and sets no pace.
fn is_bevel(sensor: &mut Sensor, edge: Point, along: Vector) -> bool {
    [MIN_TREAD, -MIN_TREAD].into_iter().all(|distance| {
        let centre = edge + along * distance;
        sensor.query.contacts(FEELER, centre - up(FEELER.radius), 0.0).is_empty()
    })
}
