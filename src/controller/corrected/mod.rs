//! The controller that keeps its feet.
//!
//! Naive treats walking as physics. This one treats it as geometry, and rests on three rules:
//!
//! 1. On the ground there is no gravity. A stride (`walk`) follows the ground, steps over what is low and slides along
//!    the rest (`follow`), then snaps down to what falls away (`snap`).
//! 2. A contact can take motion away but never turns it upward, on the ground or in the air (`air`).
//! 3. One module says what counts as ground (`ground`), so that walking, stepping and landing always agree. It has two
//!    questions for the world: where an obstacle's top is (`top`), and where its foot is (`foot`).
//!
//! `docs/controllers.md` has a picture of the terms.

mod air;
mod follow;
mod foot;
mod foothold;
mod groove;
mod ground;
mod snap;
mod top;
mod walk;

pub(super) use ground::ground;

use super::mover::Mover;
use super::naive;
use super::surface::LEVEL;
use crate::collision::Vector;

/// Moves the body through one stride.
pub(super) fn advance(mover: &mut Mover, walk: Vector, seconds: f64) {
    let follows_slopes = mover.sensor.limits.method.corrections.slope_projection;
    match mover.support() {
        Some(support) if follows_slopes || support.face.y > LEVEL => {
            walk::walk(mover, support, walk, seconds);
        }
        Some(_) => naive::advance(mover, walk, seconds),
        None => air::fly(mover, walk, seconds),
    }
}

/// Stands a newly placed body on the ground that it touches, unless it is on its way up.
pub(super) fn find_ground(mover: &mut Mover) {
    if mover.state.velocity.y <= 0.0
        && let Some(support) = ground(&mut mover.sensor, mover.state.feet, None)
    {
        mover.stand_on(support);
        mover.report.landed = None;
    }
}
