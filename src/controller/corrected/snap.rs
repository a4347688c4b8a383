//! The end of a stride: down to the ground, or off a ledge.

use super::follow::Course;
use super::foot::find_foot;
use super::ground::{ground_at_hit, is_within_step};
use crate::collision::{Contact, GRAZE, Point, SKIN, Vector, square, up};
use crate::controller::body::Support;
use crate::controller::probe::{Decision, Purpose};
use crate::controller::sensor::Sensor;
use crate::controller::slide::{Slide, sink};
use crate::controller::surface::outward;

/// What is under the end of a course.
pub(super) enum Snap {
    /// Ground within a step.
    Landed(Landing),
    /// No ground, so the body falls.
    Ledge,
    /// No ground, but something that rises against the stride. The body stays where it was.
    Barred,
}

pub(super) struct Landing {
    pub feet: Point,
    pub support: Support,
}

/// Sweeps down from the end of `course`, which was a move by `stride`.
pub(super) fn snap_down(sensor: &mut Sensor, course: &Course, stride: Vector) -> Snap {
    let limits = sensor.limits;
    let Some(last) = &course.support else {
        return Snap::Ledge;
    };
    let radius = limits.capsule.radius;
    let depth = if limits.method.corrections.snap_down {
        course.lifted.max(0.0) + limits.max_step + radius + limits.stride * limits.max_gradient
    } else if course.lifted > 0.0 {
        course.lifted + radius
    } else {
        GRAZE
    };

    let mut first_met: Option<Contact> = None;
    let mut slide = Slide::new(Purpose::Down, limits.capsule, course.feet, up(-depth));
    let support = sink(sensor, &mut slide, |sensor, feet, contact| {
        first_met.get_or_insert(contact);
        ground_at_hit(sensor, feet, &contact, Some(last))
    });
    let rises_ahead = first_met.is_some_and(|met| {
        met.normal.dot(&stride) < 0.0 && met.point.y > last.contact.point.y - SKIN
    });
    let lowered = course.feet.y - slide.feet.y;
    match support {
        Some(support) if is_within_step(limits, last, &support) => {
            if lowered > course.lifted + SKIN {
                sensor.decide(|| Decision::Snapped(lowered));
            }
            let feet = slide.feet;
            Snap::Landed(Landing { feet, support })
        }
        _ if rises_ahead => Snap::Barred,
        _ => Snap::Ledge,
    }
}

/// Whether a body at `velocity` goes over a ledge faster than gravity could bend its path around the edge. If there is
/// a step below instead, `landing` is told of it.
pub(super) fn runs_off(
    sensor: &mut Sensor,
    landing: &mut Landing,
    velocity: Vector,
    gravity: f64,
) -> bool {
    let support = &mut landing.support;
    if support.is_smooth() || support.foot.is_some() {
        return false;
    }
    let contact = support.contact;
    let speed = outward(contact.normal).dot(&velocity);
    let curve = sensor.limits.capsule.radius * (square(contact.normal.y) * contact.normal.y);
    if speed <= 0.0 || speed * speed <= gravity * curve {
        return false;
    }
    // Along the side of a flight the next tread is ahead. Crossing a flight at a slant, it is straight out.
    let headings = [velocity.normalize(), outward(contact.normal)];
    support.foot = headings
        .into_iter()
        .find_map(|heading| find_foot(sensor, landing.feet, &contact, heading));
    support.foot.is_none()
}
