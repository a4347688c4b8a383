//! Whether an edge has ground at its foot, asked with a shape cast. It is what tells a stair from a ledge.
//!
//! The body's own capsule goes out past the edge and down, so it finds whatever the body would: the next tread, the next
//! plank, or the corner of a stair that it hangs over.

use std::ops::ControlFlow;

use super::foothold::{foothold, has_room, tread};
use super::groove::groove;
use crate::collision::{Contact, GRAZE, Point, SKIN, Vector, flat, up};
use crate::controller::body::Foothold;
use crate::controller::probe::Purpose;
use crate::controller::sensor::Sensor;
use crate::controller::slide::{Slide, sink};
use crate::controller::surface::wall;

/// The foothold that a body at `feet` comes to when it leaves `edge` along `heading`, if that is at most a step down.
pub(super) fn find_foot(
    sensor: &mut Sensor,
    feet: Point,
    edge: &Contact,
    heading: Vector,
) -> Option<Foothold> {
    let limits = sensor.limits;
    let clearance = limits.capsule.radius + SKIN + GRAZE;
    let distance = distance_to_clear(flat(feet - edge.point), heading, clearance);
    let mut outside = Slide::new(Purpose::Foot, limits.capsule, feet, heading * distance);
    outside.run(sensor, |_, slide, contact| {
        slide
            .surfaces
            .extend(wall(contact.normal, Vector::y_axis()));
        ControlFlow::<()>::Continue(())
    });

    let lowest = edge.point.y - limits.max_step - clearance * limits.max_gradient.min(2.0);
    let down = up((lowest - feet.y).min(-SKIN));
    let mut slide = Slide::new(Purpose::Foot, limits.capsule, outside.feet, down);
    let foot = sink(sensor, &mut slide, |sensor, feet, contact| {
        foot_at(sensor, feet, &contact, edge)
    })?;
    // A slope at the foot goes on under the edge by as much as the round bottom leaves untouched, and no further.
    let tilt = foot.face.xz().norm();
    let untouched = clearance * (1.0 - tilt) * tilt / foot.face.y;
    let drop = foot
        .step_to(edge.point)
        .max(edge.point.y - foot.point.y - untouched);
    (drop <= limits.max_step + GRAZE).then_some(foot)
}

/// The foothold, if any, that a body at `feet` has found on its way down from `edge`.
fn foot_at(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    edge: &Contact,
) -> Option<Foothold> {
    if let Some(support) = foothold(sensor, feet, contact) {
        return Some(support.foothold());
    }
    // On a narrow flight, a wide body touches even the next nose steeply.
    if let Some(face) = tread(sensor, contact)
        && face.dot(&(edge.point - contact.point)) > SKIN
        && has_room(sensor, feet, contact)
    {
        let point = contact.point;
        return Some(Foothold { point, face });
    }
    let touched = sensor.touching(feet);
    groove(sensor, feet, &touched).map(|support| support.foothold())
}

/// How far a point at `offset` from the centre of a circle must go along `heading` to leave it.
fn distance_to_clear(offset: Vector, heading: Vector, radius: f64) -> f64 {
    let along = offset.dot(&heading);
    let across_squared = offset.norm_squared() - along * along;
    let half_chord = (radius * radius - across_squared).max(0.0).sqrt();
    (half_chord - along).max(0.0)
}
