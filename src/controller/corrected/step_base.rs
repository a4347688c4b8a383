//! Stairs are ground both ways and ledges are not, since a stair's nose has ground at its base.
//!
//! The body's own capsule goes out past the edge and down, so it finds whatever the body would: the next tread, the next
//! plank, or the corner of a stair that it hangs over.

use std::ops::ControlFlow;

use super::foothold::{foothold, has_room, tread};
use super::groove::groove;
use crate::collision::{Contact, GRAZE, Point, SKIN, Vector, flat, up};
use crate::controller::body::{Foothold, Hold};
use crate::controller::mover::Mover;
use crate::controller::probe::Purpose;
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::slide::{Slide, sink};
use crate::controller::surface::{outward, wall};

/// The foothold that a body at `feet` comes to when it leaves `edge`, if that is at most a step down.
pub(super) fn find_base(sensor: &mut Sensor, feet: Point, edge: &Contact) -> Option<Foothold> {
    let limits = sensor.limits;
    let clearance = limits.capsule.radius + SKIN + GRAZE;
    let way_out = outward(edge.normal) * (clearance - flat(feet - edge.point).norm()).max(0.0);
    let mut outside = Slide::new(Purpose::FindBase, limits.capsule, feet, way_out);
    outside.run(sensor, |_, slide, contact| {
        slide
            .surfaces
            .extend(wall(contact.normal, Vector::y_axis()));
        ControlFlow::<()>::Continue(())
    });

    // A slope at the base may have fallen further by where the body comes down on it.
    let lowest = edge.point.y - limits.max_step - clearance * limits.max_gradient.min(2.0);
    let down = up((lowest - feet.y).min(-SKIN));
    let mut slide = Slide::new(Purpose::FindBase, limits.capsule, outside.feet, down);
    let base = sink(sensor, &mut slide, |sensor, feet, contact| {
        base_at(sensor, feet, &contact, edge)
    })?;
    limits.is_step(base.step_to(edge.point)).then_some(base)
}

fn base_at(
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
        let Contact { solid, point, .. } = *contact;
        return Some(Foothold { solid, point, face });
    }
    let touched = sensor.touching(feet);
    groove(sensor.limits, feet, &touched).map(|support| support.foothold())
}

/// Whether `base` is on the body's side of `contact`, and near enough to belong to it.
pub(super) fn is_base_of(limits: &Limits, base: &Foothold, contact: &Contact) -> bool {
    let apart = flat(base.point - contact.point);
    let is_near = apart.norm() < 2.0 * (limits.capsule.radius + limits.substep);
    is_near && apart.dot(&outward(contact.normal)) > SKIN
}

/// Looks again for a base that may have moved away or been switched off. A step without one bears nothing.
pub(super) fn check_base(mover: &mut Mover) {
    let Some(mut support) = mover.support() else {
        return;
    };
    let solid = support.contact.solid;
    let Some(base) = support.base.filter(|base| base.solid != solid) else {
        return;
    };
    let query = &mover.sensor.query;
    let is_steady =
        |solid| query.world().is_enabled(solid) && !query.world().is_moving(solid, query.time);
    if is_steady(base.solid) && is_steady(solid) {
        return;
    }
    support.base = find_base(&mut mover.sensor, mover.state.feet, &support.contact);
    if support.base.is_none() && support.hold == Hold::Step {
        mover.state.take_off();
    } else {
        mover.stand_on(support);
    }
}
