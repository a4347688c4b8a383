//! The lens as a ball that slides along solids.

use super::sight::Sight;
use crate::collision::{Capsule, Point, Query, SKIN, Vector, up};

/// The most solids slid along in one move.
const SLIDES: usize = 3;

/// Where a lens at `eye` gets to on `way`, or `None` if a moving solid has closed over it.
pub(super) fn slide(sight: &Sight, eye: Point, mut way: Vector) -> Option<Point> {
    let ball = Capsule {
        radius: sight.radius,
        height: 2.0 * sight.radius,
    };
    let mut query = Query::new(sight.world, sight.subject.time);
    let mut bottom = eye - up(ball.radius);
    for contact in query.contacts(ball, bottom, 0.0).iter() {
        bottom += *contact.normal * (SKIN - contact.gap);
    }
    for _ in 0..SLIDES {
        let Some(hit) = query.sweep(ball, bottom, way) else {
            bottom += way;
            break;
        };
        let normal = *hit.contact.normal;
        bottom += way * hit.fraction;
        way *= 1.0 - hit.fraction;
        way -= normal * way.dot(&normal);
    }
    let is_clear = query.contacts(ball, bottom, 0.0).is_empty();
    is_clear.then_some(bottom + up(ball.radius))
}
