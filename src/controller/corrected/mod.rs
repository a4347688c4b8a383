//! The controller that keeps its feet: the skeleton of `minimal`, under the same names, and then its refinements.
//!
//! The skeleton is this file, `slide`, `snap`, `classify` and `fly`. Every other file is a refinement, and its first
//! line is the promise that it keeps. `docs/controllers.md` has a picture of the terms.

mod classify;
mod duck;
mod fly;
mod foothold;
mod groove;
mod ledge;
mod pace;
mod slide;
mod slope_jump;
mod snap;
mod step_base;
mod step_top;
mod step_up;

pub(super) use classify::ground_at;

use super::mover::Mover;
use super::naive;
use super::probe::{Decision, Probe};
use super::sensor::Sensor;
use super::surface::{LEVEL, clip, degrees, rise, tilt};
use crate::collision::{ROUNDING, Vector, flat, up};
use slide::Mode;
use snap::{Start, Trial};

/// Moves the body through one substep at the level `velocity`.
pub(super) fn advance(mover: &mut Mover, velocity: Vector, seconds: f64) {
    step_base::check_base(mover);
    let follows_slopes = mover.sensor.limits.method.corrections.slope_projection;
    match mover.support() {
        Some(support) if follows_slopes || support.face.y > LEVEL => {
            let start = Start {
                feet: mover.state.feet,
                support,
                velocity,
                gravity: mover.gravity,
            };
            let trial = walk(&mut mover.sensor, &start, velocity * seconds);
            commit(mover, &trial, velocity, seconds);
        }
        Some(_) => naive::advance(mover, velocity, seconds),
        None => fly::fly(mover, velocity, seconds),
    }
}

/// The plain slide is always a candidate, and a step must beat it. It need not be tried when it could do no better.
fn walk(sensor: &mut Sensor, start: &Start, motion: Vector) -> Trial {
    sensor.note(|| Probe::Velocity {
        requested: start.velocity,
        projected: tilt(start.support.face, start.velocity),
    });
    sensor.decide(|| Decision::Followed {
        degrees: degrees(start.support.face),
    });

    let stepped = pace::aim(start, motion, |aimed| {
        try_step(sensor, start, aimed, Mode::Stepping)
    });
    let may_step = !stepped.is_barred && pace::is_sound(start, motion, &stepped);
    if may_step && (stepped.is_whole() || stepped.across.is_level) {
        return stepped;
    }
    let mut plain = pace::aim(start, motion, |aimed| {
        try_step(sensor, start, aimed, Mode::Plain)
    });
    if !pace::is_sound(start, motion, &plain) {
        plain.perch();
    }
    let is_further = (stepped.feet - plain.feet).dot(&motion) > ROUNDING * motion.norm();
    if may_step && (is_further || plain.support.is_none()) {
        stepped
    } else {
        plain
    }
}

/// Across, going up only where something is in the way, and down again. It moves nothing.
fn try_step(sensor: &mut Sensor, start: &Start, motion: Vector, mode: Mode) -> Trial {
    let across = slide::slide(sensor, start.feet, Some(start.support), motion, mode);
    let mut trial = snap::snap_down(sensor, start, across, motion);
    ledge::leave_ledge(sensor, start, &mut trial);
    trial
}

fn commit(mover: &mut Mover, trial: &Trial, asked: Vector, seconds: f64) {
    let velocity = flat(trial.feet - mover.state.feet) / seconds;
    mover.state.feet = trial.feet;
    mover.state.walk = clip(asked, &trial.across.walls);
    mover.report.stepped += trial.across.lifted + trial.feet.y - trial.across.feet.y;
    mover.report.hits.add_all(&trial.across.hits);
    if let Some(support) = trial.support {
        mover.state.velocity = velocity + up(rise(support.face, velocity));
        mover.stand_on(support);
    } else {
        mover.state.velocity = velocity;
        mover.sensor.decide(|| Decision::LeftGround);
        mover.state.take_off();
    }
}

/// Stands a newly placed body on the ground that it touches, unless it is on its way up.
pub(super) fn find_ground(mover: &mut Mover) {
    let found = ground_at(&mut mover.sensor, mover.state.feet, None, None);
    if let Some(support) = found.filter(|_| mover.state.velocity.y <= 0.0) {
        mover.stand_on(support);
        mover.report.landed = None;
    }
}
