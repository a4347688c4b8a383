//! A groove or a funnel that holds the body is ground: steep contacts can be a foothold together.

use arrayvec::ArrayVec;

use crate::collision::{Contact, Direction, GRAZE, Point, SKIN, Vector, flat};
use crate::controller::body::{Hold, Support};
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::surface::{is_free, reaction};

/// A solid this near holds the body up, in metres. One that is only within reach would let it settle later.
const PRESSED: f64 = SKIN + GRAZE / 2.0;
/// Two normals whose cosine is under this are those of different surfaces.
const DISTINCT: f64 = 1.0 - 1e-8;

type Normals = ArrayVec<Direction, 12>;

/// All that the body has `touched` at `feet`, if together it pushes back as a foothold would.
pub(super) fn groove(limits: &Limits, feet: Point, touched: &[Contact]) -> Option<Support> {
    let normals: Normals = pressed(touched).map(|contact| contact.normal).collect();
    let normal = joint_push(limits, &normals)?;
    let lowest = pressed(touched).min_by(|a, b| a.point.y.total_cmp(&b.point.y))?;
    let mut point = feet - flat(*normal) * limits.capsule.radius;
    point.y = lowest.point.y;
    let contact = Contact {
        point,
        normal,
        on_face: false,
        ..*lowest
    };
    Some(Support {
        contact,
        face: normal,
        hold: Hold::Groove,
        base: None,
    })
}

/// The plane of the groove that leads furthest along `motion` from `feet`. Where three faces meet the body stands level,
/// and this is its way out.
pub(super) fn groove_toward(sensor: &mut Sensor, feet: Point, motion: Vector) -> Option<Direction> {
    let touched = sensor.touching(feet);
    let normals: Normals = pressed(&touched).map(|contact| contact.normal).collect();
    let mut best = None;
    let mut furthest = 0.0;
    for (index, &first) in normals.iter().enumerate() {
        for &second in &normals[..index] {
            let Some(plane) = joint_push(sensor.limits, &[first, second]) else {
                continue;
            };
            let crease = first.cross(&second).normalize();
            let along = crease.dot(&motion);
            if along.abs() > furthest && is_free(crease * along, &normals) {
                best = Some(plane);
                furthest = along.abs();
            }
        }
    }
    best
}

fn pressed(touched: &[Contact]) -> impl Iterator<Item = &Contact> {
    touched.iter().filter(|contact| contact.gap < PRESSED)
}

/// The direction in which surfaces hold a weight up, if it takes more than one of them and is within the slope limit.
fn joint_push(limits: &Limits, normals: &[Direction]) -> Option<Direction> {
    let push = reaction(-Vector::y(), normals)?;
    let is_joint = normals.iter().all(|single| single.dot(&push) < DISTINCT);
    (is_joint && limits.is_walkable(push)).then_some(push)
}
