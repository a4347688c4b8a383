//! Moving platforms: carries the body along with the solid that it stands on.

use std::ops::ControlFlow;

use super::mover::Mover;
use super::probe::Purpose;
use super::slide::Slide;
use super::support::Footing;
use crate::collision::Vector;

/// Advances the world's clock by `seconds`, to `time`, and moves the body with its ground.
///
/// The body follows the solid's change of pose, and not its velocity. A velocity is a tangent, so
/// following it would make the body drift outward on a turntable.
pub(super) fn ride(mover: &mut Mover, time: f64, seconds: f64) {
    let sensor = &mut mover.sensor;
    let time_before = sensor.query.time;
    sensor.query.time = time;
    mover.state.platform_velocity = Vector::zeros();

    let Footing::Grounded(support) = &mut mover.state.footing else {
        return;
    };
    let world = sensor.query.world();
    let solid = support.contact.solid;
    if !world.is_moving(solid, time) || !world.is_enabled(solid) {
        return;
    }
    let change = world.pose(solid, time) * world.pose(solid, time_before).inverse();
    support.transform(&change);

    // Still solids block the ride, and moving ones do not. Those are already at their new poses, so
    // the walls of a lift's own cabin would be in the way. If one overlaps the body afterwards,
    // depenetration pushes the body out.
    let start = mover.state.feet;
    let motion = change * start - start;
    let mut slide = Slide::new(Purpose::Move, sensor.limits.capsule, start, motion);
    sensor.query.ignores_moving_solids = true;
    slide.run(sensor, |_, slide, hit| {
        slide.planes.push(hit.normal);
        ControlFlow::<()>::Continue(())
    });
    sensor.query.ignores_moving_solids = false;

    mover.state.feet = slide.feet;
    mover.state.platform_velocity = motion / seconds;
    mover.report.carried += slide.feet - start;
    mover.report.turned += world.degrees_turned(solid, time_before, time);
}
