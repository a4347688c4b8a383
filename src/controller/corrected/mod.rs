//! The corrected controller: walks slopes, stairs and clutter at a constant speed, and never
//! leaves the ground by accident.
//!
//! It has the same outline as `minimal.rs`, so read that first. On the ground there is no gravity
//! and no vertical speed. A substep is a horizontal sweep, which lifts the body over low obstacles,
//! and then a downward sweep back to the ground. In the air, the horizontal and the vertical move
//! are swept one after the other.
//!
//! | File | Job |
//! |---|---|
//! | `walk.rs` | One substep on the ground: tries it with and without stepping, and picks one |
//! | `trial.rs` | The input and the result of one such try |
//! | `horizontal.rs` | The horizontal sweep: follows slopes, steps over obstacles, slides on walls |
//! | `step_up.rs` | Lifts the capsule over an edge |
//! | `duck.rs` | Lowers the capsule under a ceiling, on the way down stairs |
//! | `snap_down.rs` | The downward sweep |
//! | `ground_speed.rs` | Corrects the length of a substep on curved ground |
//! | `fly.rs` | One substep in the air: jumping, falling, and sliding down steep faces |
//! | `corner_correction.rs` | Moves a jump aside when the head only grazes an edge |
//! | `slope_jump.rs` | Slows a jump up a steep ramp, so that it clears the ramp |
//! | `ground/` | Decides what is ground. No other file makes that decision |
//!
//! `docs/controllers.md` defines the terms, with a picture.

mod corner_correction;
mod duck;
mod fly;
mod ground;
mod ground_speed;
mod horizontal;
mod slope_jump;
mod snap_down;
mod step_up;
mod trial;
mod walk;

pub(super) use ground::{Arrival, classify, ground_normal};

use super::mover::Mover;
use super::naive;
use super::probe::Decision;
use super::surface::is_horizontal;
use crate::collision::Vector;

/// Moves the body through one substep of `seconds`, at the horizontal `velocity`.
pub(super) fn advance(mover: &mut Mover, velocity: Vector, seconds: f64) {
    confirm_ground(mover);
    let Some(support) = mover.support() else {
        fly::fly(mover, velocity, seconds);
        return;
    };
    let corrections = mover.sensor.limits.method.corrections;
    if corrections.slope_projection || is_horizontal(support.face) {
        walk::walk(mover, support, velocity, seconds);
    } else {
        // The lab has switched slope projection off, to show what happens without it.
        naive::advance(mover, velocity, seconds);
    }
}

/// Checks that the ground of the last substep still holds the body, since solids can move away.
fn confirm_ground(mover: &mut Mover) {
    let Some(on) = &mover.support() else {
        return;
    };
    let feet = mover.state.feet;
    match classify(&mut mover.sensor, feet, Arrival::Standing { on }) {
        Ok(support) => mover.stand_on(support),
        Err(refusal) => {
            mover.sensor.note_decision(|| Decision::LeftGround(refusal));
            mover.state.take_off();
        }
    }
}

/// Stands a newly placed body on the ground that it touches, unless it is moving upward. This does
/// not count as a landing.
pub(super) fn find_ground(mover: &mut Mover) {
    if mover.state.velocity.y > 0.0 {
        return;
    }
    if let Ok(support) = classify(&mut mover.sensor, mover.state.feet, Arrival::Placed) {
        mover.stand_on(support);
        mover.report.landed = None;
    }
}
