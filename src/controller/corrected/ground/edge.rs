//! Walkable contacts: those that hold the body up by themselves, and the ground normal at each.
//!
//! A face within the slope limit always holds the body. An edge needs one more test. The capsule
//! can touch a batten (a thin strip) on a cliff at a walkable angle, and must not climb the cliff
//! by jumping from one batten to the next. So an edge must also have room to stand behind it.

use super::step_top::{MIN_TREAD, check_top};
use crate::collision::{Contact, Direction, Point, SKIN, Vector, up};
use crate::controller::probe::Purpose;
use crate::controller::sensor::Sensor;
use crate::controller::support::{GroundKind, Support};
use crate::controller::surface::{is_horizontal, outward};

/// The height over which the slope behind an edge is measured, in metres. If it were much less, a
/// batten would be mistaken for a tread.
const SLOPE_BASELINE: f64 = 0.4;
/// An edge whose normal has a greater Y than this (within 10° of straight up) is directly under the
/// body, and holds it whatever is behind it.
const DIRECTLY_UNDER_NORMAL_Y: f64 = 0.985;

/// The surface that the body walks along at a contact: a stair's tread, or any other walkable one.
pub(super) struct Tread {
    /// The ground normal.
    pub normal: Direction,
    /// A face, a crest or an edge.
    pub kind: GroundKind,
}

/// `contact` as ground, if it holds a body at `feet` by itself.
pub(super) fn walkable_contact(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
) -> Option<Support> {
    if !sensor.limits.is_walkable(contact.normal) {
        return None;
    }
    if contact.is_on_face() {
        return Some(Support::on_face(*contact));
    }
    if !has_room_behind(sensor, feet, contact) {
        return None;
    }
    // A ridge or a spike has no walkable face. The body crosses it as if it were flat.
    let tread = find_tread(sensor, contact).unwrap_or(Tread {
        normal: Vector::y_axis(),
        kind: GroundKind::Edge,
    });
    Some(Support::new(*contact, tread.normal, tread.kind))
}

/// Whether there is a tread, a walkable slope or empty space behind the edge at `contact`.
pub(super) fn has_room_behind(sensor: &mut Sensor, feet: Point, contact: &Contact) -> bool {
    if contact.normal.y > DIRECTLY_UNDER_NORMAL_Y {
        return true;
    }
    // Allow no bumps here, or the body could climb a rough cliff from one small edge to the next.
    let max_bump = 0.0;
    let max_top_y = contact.point.y + SLOPE_BASELINE;
    check_top(sensor, feet, contact, max_top_y, max_bump).is_ok()
}

/// The ground normal for a body that stands on `contact`. It is straight up if no walkable face
/// meets that point.
pub(in crate::controller) fn ground_normal(sensor: &mut Sensor, contact: &Contact) -> Direction {
    find_tread(sensor, contact).map_or(Vector::y_axis(), |tread| tread.normal)
}

/// The walkable surface at `contact`, or `None` if no walkable face meets that point.
///
/// On a stair edge the ground normal is the tread's, so that stairs cost no horizontal speed. On a
/// crest, where walkable ground continues down the other side, it is the contact normal, so that
/// the body rolls smoothly from one slope to the next.
pub(super) fn find_tread(sensor: &mut Sensor, contact: &Contact) -> Option<Tread> {
    let limits = sensor.limits;
    let is_walkable = limits.is_walkable(contact.normal);
    if contact.is_on_face() {
        return is_walkable.then_some(Tread {
            normal: contact.normal,
            kind: GroundKind::Face,
        });
    }

    // Of the walkable faces at the edge, take the one that descends most steeply toward the body.
    let toward_body = outward(contact.normal);
    let descent = |normal: Direction| normal.dot(&toward_body) / normal.y;
    let mut steepest: Option<Direction> = None;
    sensor.query.faces_at(contact.point, |face| {
        let is_steeper = steepest.is_none_or(|steepest| descent(face) > descent(steepest));
        if limits.is_walkable(face) && is_steeper {
            steepest = Some(face);
        }
    });
    let face = steepest?;

    // A sloping face with a drop just beyond it may be only a bevel on a stair edge. The tread
    // behind the bevel then gives the ground normal.
    let in_front = contact.point + toward_body * MIN_TREAD;
    if !is_horizontal(face) && face_normal_near(sensor, in_front).is_none() {
        let behind = contact.point - toward_body * MIN_TREAD;
        let tread = face_normal_near(sensor, behind).filter(|&face| limits.is_walkable(face));
        return Some(Tread {
            normal: tread.unwrap_or(Vector::y_axis()),
            kind: GroundKind::Edge,
        });
    }

    // On a crest, the face on the body's side descends at least as steeply as the tangent plane at
    // the contact, so the capsule rolls onto that face. On a stair edge, no walkable face does.
    if is_walkable && descent(face) >= descent(contact.normal) {
        Some(Tread {
            normal: contact.normal,
            kind: GroundKind::Crest,
        })
    } else {
        Some(Tread {
            normal: face,
            kind: GroundKind::Edge,
        })
    }
}

/// The normal of the face just above or below `point`. The ray reaches as far as the steepest
/// walkable slope rises across the narrowest tread.
fn face_normal_near(sensor: &mut Sensor, point: Point) -> Option<Direction> {
    let reach = up(MIN_TREAD * sensor.limits.max_gradient + SKIN);
    let hit = sensor.ray(Purpose::FindTop, point + reach, -2.0 * reach)?;
    Some(hit.normal)
}
