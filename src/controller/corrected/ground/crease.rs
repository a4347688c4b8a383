//! Creases: several steep contacts that hold the body up together, as in a V-shaped ditch or a
//! funnel. Without this rule, the body would hang there, neither standing nor falling.

use arrayvec::ArrayVec;

use crate::collision::{
    Contact, Direction, Feature, GRAZE, MAX_CONTACTS, Point, SKIN, Vector, flat,
};
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::support::{GroundKind, Support};
use crate::controller::surface::{combined_normal, is_clear_of};

/// A solid must be this near to carry weight, in metres. With a larger gap, the body would be
/// grounded too early, and then sink until it touched that solid.
const MAX_GAP: f64 = SKIN + GRAZE / 2.0;
/// Two normals whose dot product is under this belong to different surfaces.
const SAME_NORMAL_DOT: f64 = 1.0 - 1e-8;

type Normals = ArrayVec<Direction, MAX_CONTACTS>;

/// The `contacts` of a body at `feet` as one support, if their combined normal is walkable.
pub(super) fn crease_support(
    limits: &Limits,
    feet: Point,
    contacts: &[Contact],
) -> Option<Support> {
    let normals: Normals = supporting(contacts).map(|contact| contact.normal).collect();
    let normal = walkable_combination(limits, &normals)?;

    // One virtual contact replaces all of them. It is where a plane with the combined normal
    // would touch the capsule, at the height of the lowest real contact.
    let lowest = supporting(contacts).min_by(|a, b| a.point.y.total_cmp(&b.point.y))?;
    let mut point = feet - flat(*normal) * limits.capsule.radius;
    point.y = lowest.point.y;
    let contact = Contact {
        point,
        normal,
        feature: Feature::Edge,
        ..*lowest
    };
    Some(Support::new(contact, normal, GroundKind::Crease))
}

/// The normal of the plane that a body on `support` should follow, to walk from `feet` by `motion`.
///
/// That is the ground normal, except at the bottom of a funnel. Where three faces meet, the ground
/// normal is straight up, and the ways out are the creases between pairs of faces. The body follows
/// the crease that is best aligned with `motion`.
pub(in crate::controller::corrected) fn plane_to_follow(
    sensor: &mut Sensor,
    feet: Point,
    support: &Support,
    motion: Vector,
) -> Direction {
    let mut best = support.face;
    if support.kind != GroundKind::Crease {
        return best;
    }
    let contacts = sensor.contacts(feet);
    let normals: Normals = supporting(&contacts)
        .map(|contact| contact.normal)
        .collect();
    let mut furthest = 0.0;
    for (index, &first) in normals.iter().enumerate() {
        for &second in &normals[..index] {
            let Some(plane) = walkable_combination(sensor.limits, &[first, second]) else {
                continue;
            };
            let crease = first.cross(&second).normalize();
            let along = crease.dot(&motion);
            if along.abs() > furthest && is_clear_of(crease * along, &normals) {
                best = plane;
                furthest = along.abs();
            }
        }
    }
    best
}

/// The contacts that are near enough to carry weight.
fn supporting(contacts: &[Contact]) -> impl Iterator<Item = &Contact> {
    contacts.iter().filter(|contact| contact.gap < MAX_GAP)
}

/// The direction in which surfaces with these `normals` push back on a weight, if more than one
/// of them carries the weight, and that direction is within the slope limit.
fn walkable_combination(limits: &Limits, normals: &[Direction]) -> Option<Direction> {
    let combined = combined_normal(-Vector::y(), normals)?;
    let needs_several = normals
        .iter()
        .all(|one| one.dot(&combined) < SAME_NORMAL_DOT);
    (needs_several && limits.is_walkable(combined)).then_some(combined)
}
