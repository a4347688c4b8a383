//! Jumping, falling and sliding.
//!
//! The vertical and the horizontal move are swept apart. Then pushing at a wall cannot slow a fall, and pushing at a
//! steep face cannot climb it.

use std::ops::ControlFlow;

use super::classify::ground_at;
use super::slide::{Mode, slide};
use super::slope_jump::pace_of_jump;
use crate::collision::{GRAZE, Vector, flat, up};
use crate::controller::body::Footing;
use crate::controller::mover::Mover;
use crate::controller::probe::{Probe, Purpose};
use crate::controller::slide::{Slide, ascend};
use crate::controller::surface::{CEILING, UNDERFOOT, clip, rise};

pub(super) fn fly(mover: &mut Mover, walk: Vector, seconds: f64) {
    let start = mover.state.feet;
    let speed = mover.state.velocity.y;
    mover.state.velocity.y -= mover.gravity * seconds;
    mover.state.footing = Footing::Airborne;
    // The mean velocity gives the exact parabola, so a jump is as high at any tick rate.
    let climb = (speed + mover.state.velocity.y) / 2.0 * seconds;

    let mut along_ceiling = 0.0;
    if climb > 0.0 {
        along_ceiling = go_up(mover, climb, walk, seconds);
        mover.mark_way();
    }
    go_across(mover, walk, along_ceiling, seconds);
    if climb <= 0.0 {
        mover.mark_way();
        go_down(mover, -climb, seconds);
    }
    mover.state.velocity = flat(mover.state.feet - start) / seconds + up(mover.state.velocity.y);
}

/// Rises by `height`, unless a ceiling ends the jump. One that starts with the head against a ceiling follows that as it
/// slopes up along `walk`, or a pit under an overhang would be a trap. Returns the rise that is left to the way across.
fn go_up(mover: &mut Mover, height: f64, walk: Vector, seconds: f64) -> f64 {
    let start = mover.state.feet;
    let risen = ascend(&mut mover.sensor, Purpose::Move, start, height);
    mover.state.feet = risen.feet;
    if let Some(contact) = risen.contact {
        mover.report.hits.add(contact);
    }
    if !risen.hit_ceiling {
        return 0.0;
    }
    let was_against = risen.feet.y - start.y < GRAZE;
    let ceiling = risen
        .contact
        .filter(|it| was_against && it.on_face && it.normal.y <= CEILING);
    let allowed = ceiling.map_or(0.0, |it| rise(it.normal, walk).max(0.0));
    mover.state.velocity.y = mover.state.velocity.y.min(allowed);
    (allowed * seconds).min(height)
}

/// Moves horizontally as a walk does, so stairs that are in the way are stepped over and never stall a jump. It also makes
/// the `climb` along a ceiling, and what blocks that ends the jump.
fn go_across(mover: &mut Mover, walk: Vector, climb: f64, seconds: f64) {
    let flight = mover.state.flight;
    let allowed = walk * pace_of_jump(mover, walk);
    mover.sensor.note(|| Probe::Velocity {
        requested: walk,
        projected: allowed,
    });
    let start = mover.state.feet;
    let motion = (allowed + flight.inherited) * seconds + up(climb);
    let across = slide(&mut mover.sensor, start, None, motion, Mode::Stepping);
    mover.state.feet = across.feet;
    mover.state.walk = clip(walk, &across.walls);
    mover.state.flight.inherited = clip(flight.inherited, &across.walls);
    mover.report.hits.add_all(&across.hits);
    mover.report.stepped += across.lifted;

    // The height that the ground gave comes out of the rest of the jump, so its peak stays where it was.
    let given = across.feet.y - start.y;
    if climb > 0.0 {
        mover.state.velocity.y = mover.state.velocity.y.min(given / seconds);
    }
    let speed = mover.state.velocity.y;
    if given > 0.0 && speed > 0.0 {
        mover.state.velocity.y = (speed * speed - 2.0 * mover.gravity * given)
            .max(0.0)
            .sqrt();
    }
}

/// Falls by `depth` until it lands. Steep faces turn the fall into a slide, whose velocity the body keeps.
fn go_down(mover: &mut Mover, depth: f64, seconds: f64) {
    let slid = mover.state.flight.slid;
    let capsule = mover.sensor.limits.capsule;
    let motion = slid * seconds - up(depth);
    let mut slide = Slide::new(Purpose::Move, capsule, mover.state.feet, motion);

    let mut footing = Footing::Airborne;
    let hits = &mut mover.report.hits;
    let support = slide.run(&mut mover.sensor, |sensor, slide, contact| {
        if let Some(support) = ground_at(sensor, slide.feet, Some(&contact), None) {
            return ControlFlow::Break(support);
        }
        slide.surfaces.push(contact.normal);
        if contact.normal.y > UNDERFOOT {
            hits.add(contact);
            footing = Footing::Sliding(contact.normal);
        }
        ControlFlow::Continue(())
    });

    mover.state.feet = slide.feet;
    if let Some(support) = support {
        mover.stand_on(support);
        mover.state.velocity.y = 0.0;
    } else {
        let velocity = clip(slid + up(mover.state.velocity.y), &slide.surfaces);
        mover.state.footing = footing;
        mover.state.flight.slid = flat(velocity);
        mover.state.velocity.y = velocity.y;
    }
}
