//! One substep in the air: jumping, falling, and sliding down steep faces.
//!
//! The vertical and the horizontal move are swept separately. So pushing against a wall cannot
//! slow a fall, and pushing against a steep face cannot climb it.

use std::ops::ControlFlow;

use super::corner_correction::slide_up_past_edges;
use super::ground::{Arrival, classify};
use super::horizontal::{Mode, sweep_horizontally};
use super::slope_jump::slope_jump_factor;
use crate::collision::{GRAZE, Vector, flat, up};
use crate::controller::mover::Mover;
use crate::controller::probe::{Probe, Purpose};
use crate::controller::slide::{Planes, Slide};
use crate::controller::support::Footing;
use crate::controller::surface::{clip, faces_up, is_ceiling, rise_along};

/// Moves the body through the air for `seconds`, steered at the horizontal velocity `walk`, and
/// lands it if it comes down on ground.
pub(super) fn fly(mover: &mut Mover, walk: Vector, seconds: f64) {
    let start = mover.state.feet;
    mover.state.footing = Footing::Airborne;

    // The mean of the speeds before and after gives the exact parabola, so a jump is equally high
    // at any tick rate.
    let speed_before = mover.state.velocity.y;
    mover.state.velocity.y -= mover.gravity * seconds;
    let climb = (speed_before + mover.state.velocity.y) / 2.0 * seconds;

    // Move horizontally after rising, but before falling. The body is then at its highest, which
    // favours the player when a jump only just reaches a ledge.
    if climb > 0.0 {
        let climb_along_ceiling = move_up(mover, climb, walk, seconds);
        mover.record_path();
        move_horizontally(mover, walk, climb_along_ceiling, seconds);
    } else {
        move_horizontally(mover, walk, 0.0, seconds);
        mover.record_path();
        move_down(mover, -climb, seconds);
    }

    let horizontal_velocity = flat(mover.state.feet - start) / seconds;
    mover.state.velocity = horizontal_velocity + up(mover.state.velocity.y);
}

/// Moves the body up by `height`, unless a ceiling ends the jump.
///
/// One case is special. If the head is already against a sloping ceiling, the jump follows that
/// ceiling as it rises along `walk`. Otherwise a pit under an overhang would be a trap. The result
/// is the height to gain in that way during the horizontal move, and is usually zero.
fn move_up(mover: &mut Mover, height: f64, walk: Vector, seconds: f64) -> f64 {
    let start = mover.state.feet;
    let rise = slide_up_past_edges(&mut mover.sensor, start, height);
    mover.state.feet = rise.feet;
    let Some(hit) = rise.last_hit else {
        return 0.0;
    };
    mover.report.hits.add(hit);
    if !rise.hit_ceiling {
        return 0.0;
    }

    let was_against_it = rise.feet.y - start.y < GRAZE;
    let max_speed = if was_against_it && hit.is_on_face() && is_ceiling(hit.normal) {
        rise_along(hit.normal, walk).max(0.0)
    } else {
        0.0
    };
    mover.state.velocity.y = mover.state.velocity.y.min(max_speed);
    (max_speed * seconds).min(height)
}

/// Moves the body with the same horizontal sweep as a walk, so that stairs in the way are stepped
/// over and do not stop a jump. `climb_along_ceiling` is the result of [`move_up`].
fn move_horizontally(mover: &mut Mover, walk: Vector, climb_along_ceiling: f64, seconds: f64) {
    let steering = walk * slope_jump_factor(mover, walk);
    mover.sensor.note(|| Probe::Velocity {
        requested: walk,
        projected: steering,
    });

    let start = mover.state.feet;
    let inherited = mover.state.flight.inherited;
    let motion = (steering + inherited) * seconds + up(climb_along_ceiling);
    let moved = sweep_horizontally(&mut mover.sensor, start, None, motion, Mode::Stepping);
    mover.state.feet = moved.feet;
    mover.state.walk = clip(walk, &moved.walls);
    mover.state.flight.inherited = clip(inherited, &moved.walls);
    mover.report.hits.add_all(&moved.hits);
    mover.report.stepped += moved.lifted;

    // Whatever blocks the move along a ceiling also ends the jump.
    let gained = moved.feet.y - start.y;
    if climb_along_ceiling > 0.0 {
        mover.state.velocity.y = mover.state.velocity.y.min(gained / seconds);
    }

    // If a step lifted the body by h, reduce the upward speed by v² = v₀² − 2gh, so that the peak
    // of the jump stays at the same height.
    let speed = mover.state.velocity.y;
    if gained > 0.0 && speed > 0.0 {
        let speed_squared = speed * speed - 2.0 * mover.gravity * gained;
        mover.state.velocity.y = speed_squared.max(0.0).sqrt();
    }
}

/// Moves the body down by `depth`, or until it lands.
///
/// A steep face turns the fall into a slide, and the body keeps the velocity of that slide when it
/// leaves the face. An edge only moves the body aside. The slope of an edge contact is that of the
/// capsule's own round bottom, and treating it as a ramp would throw the body metres away.
fn move_down(mover: &mut Mover, depth: f64, seconds: f64) {
    let slide_velocity = mover.state.flight.slide;
    let motion = slide_velocity * seconds - up(depth);
    let capsule = mover.sensor.limits.capsule;
    let mut slide = Slide::new(Purpose::Move, capsule, mover.state.feet, motion);

    let mut footing = Footing::Airborne;
    let mut faces = Planes::new();
    let hits = &mut mover.report.hits;
    let landing = slide.run(&mut mover.sensor, |sensor, slide, hit| {
        if let Ok(support) = classify(sensor, slide.feet, Arrival::Falling { hit }) {
            return ControlFlow::Break(support);
        }
        slide.planes.push(hit.normal);
        if hit.is_on_face() {
            faces.push(hit.normal);
        }
        if faces_up(hit.normal) {
            hits.add(hit);
            footing = Footing::Sliding(hit.normal);
        }
        ControlFlow::Continue(())
    });
    mover.state.feet = slide.feet;

    if let Some(support) = landing {
        mover.stand_on(support);
        mover.state.velocity.y = 0.0;
        return;
    }
    let velocity = clip(slide_velocity + up(mover.state.velocity.y), &faces);
    mover.state.footing = footing;
    mover.state.flight.slide = flat(velocity);
    mover.state.velocity.y = velocity.y;
}
