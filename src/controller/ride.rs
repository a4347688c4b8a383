//! Being carried by a moving solid.

use std::ops::ControlFlow;

use super::body::Footing;
use super::mover::Mover;
use super::probe::Purpose;
use super::slide::Slide;
use crate::collision::Vector;

/// Moves the world's clock on by `seconds` to `time`, and the body with whatever it stands on.
///
/// The body takes the solid's change of pose, not its velocity, so it cannot drift outward on a turntable.
pub(super) fn ride_until(mover: &mut Mover, time: f64, seconds: f64) {
    let sensor = &mut mover.sensor;
    let before = sensor.query.time;
    sensor.query.time = time;
    mover.state.ridden = Vector::zeros();
    let Footing::Grounded(support) = &mut mover.state.footing else {
        return;
    };
    let world = sensor.query.world();
    let solid = support.contact.solid;
    if !world.is_moving(solid, time) || !world.is_enabled(solid) {
        return;
    }
    let change = world.pose(solid, time) * world.pose(solid, before).inverse();
    support.carry(&change);

    // Moving solids are already where the ride ends, so a cabin's own walls would be in its way. If one of them does
    // overlap the body afterwards, it pushes the body out.
    let start = mover.state.feet;
    let ride = change * start - start;
    let mut slide = Slide::new(Purpose::Move, sensor.limits.capsule, start, ride);
    sensor.query.still_only = true;
    slide.run(sensor, |_, slide, contact| {
        slide.surfaces.push(contact.normal);
        ControlFlow::<()>::Continue(())
    });
    sensor.query.still_only = false;

    mover.state.feet = slide.feet;
    mover.state.ridden = ride / seconds;
    mover.report.carried += slide.feet - start;
    mover.report.turned += world.turned(solid, before, time);
}
