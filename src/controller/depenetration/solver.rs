//! The plane solver: treats each contact as a plane, and finds the shortest push that clears them
//! all. It is projected Gauss-Seidel, as in Box2D's `b2SolvePlanes`.

use crate::collision::{Contact, GRAZE, MAX_CONTACTS, Point, ROUNDING, SKIN, Vector};
use crate::controller::sensor::Sensor;

/// How far a solid may reach into the skin and be left alone, in metres. It is more than a sweep
/// can graze by. Otherwise a body that walks into a corner would be pushed back, and jitter.
pub(in crate::controller) const ALLOWED_OVERLAP: f64 = 2.0 * GRAZE;

/// The skins to try, in turn. A body in a tight spot gives up its skin before it counts as stuck.
const SKINS: [f64; 4] = [SKIN, SKIN / 2.0, SKIN / 8.0, 0.0];
/// How often the contacts are gathered. A push can bring the body up against other solids, and a
/// plane only approximates an edge.
const MAX_ROUNDS: usize = 8;
/// The most passes over one set of planes. Two that are 20° apart need about this many to converge.
const MAX_ITERATIONS: usize = 100;

/// A position at which the body overlaps nothing.
#[derive(Clone, Copy)]
pub(super) struct FreePlace {
    pub feet: Point,
    /// The gap that it has there. Sweeps must keep this gap, and not the full skin, or they would
    /// all be blocked in a tight spot.
    pub skin: f64,
}

/// The free place nearest to `start`, which is `start` itself if nothing overlaps the body there.
/// It is `None` if the overlap is deep, or the planes leave no room.
pub(super) fn solve_overlaps(sensor: &mut Sensor, start: Point) -> Option<FreePlace> {
    SKINS.into_iter().find_map(|skin| {
        let feet = restore_skin(sensor, start, skin)?;
        Some(FreePlace { feet, skin })
    })
}

/// Pushes a body at `feet` until it is `skin` away from every solid, and returns where that is.
fn restore_skin(sensor: &mut Sensor, mut feet: Point, skin: f64) -> Option<Point> {
    let radius = sensor.limits.capsule.radius;
    for _ in 0..MAX_ROUNDS {
        let contacts = sensor.contacts(feet);
        let gaps = contacts.iter().map(|contact| contact.gap);
        let least_gap = gaps.fold(f64::MAX, f64::min);
        if least_gap >= skin - ALLOWED_OVERLAP {
            return Some(feet);
        }

        // A push is not swept. If the axis is already inside a solid, or the push is longer than
        // the radius, it could end on the wrong side of a thin wall.
        let push = solve_planes(&contacts, skin);
        if least_gap <= -radius || push.norm() > radius + skin {
            return None;
        }
        feet += push;
    }
    None
}

/// The shortest move that leaves the body at least `skin` in front of the plane of each contact.
/// If the planes leave no room, the result satisfies only some of them.
pub(super) fn solve_planes(contacts: &[Contact], skin: f64) -> Vector {
    // Each plane pushes along its normal. It may take back what it has pushed so far, once other
    // planes have done its work, but it may never pull.
    let mut pushed = [0.0; MAX_CONTACTS];
    let mut total = Vector::zeros();
    for _ in 0..MAX_ITERATIONS {
        let mut change = 0.0;
        for (contact, pushed) in contacts.iter().zip(&mut pushed) {
            let gap = contact.gap + contact.normal.dot(&total);
            let push = (skin - gap).max(-*pushed);
            *pushed += push;
            total += *contact.normal * push;
            change += push.abs();
        }
        if change < ROUNDING {
            break;
        }
    }
    total
}
