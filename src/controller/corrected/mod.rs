//! The controller that keeps its feet.
//!
//! Naive treats walking as physics. This one treats it as geometry, and rests on three rules:
//!
//! 1. On the ground there is no gravity. The walk follows the ground (`walk`), steps over what is low (`step`) and
//!    snaps down to what falls away.
//! 2. A contact can take motion away but never turns it upward, on the ground or in the air (`air`).
//! 3. One function says what counts as ground (`ground`), so that walking, stepping and landing always agree.

mod air;
mod ground;
mod step;
mod walk;

use super::mover::Mover;
use crate::collision::{GRAZE, Vector};

impl Mover<'_> {
    pub(super) fn advance_corrected(&mut self, walk: Vector, seconds: f64) {
        match self.support() {
            Some(support)
                if !self.limits.method.corrections.slope_projection
                    && support.face.xz().norm() > GRAZE =>
            {
                self.advance_naive(walk, seconds);
            }
            Some(support) => self.walk(support, walk, seconds),
            None => self.fly(walk, seconds),
        }
    }

    /// Stands a newly placed body on the ground that it touches, unless it is on its way up.
    pub(super) fn find_ground(&mut self) {
        if self.state.velocity.y <= 0.0
            && let Ok(support) = self.ground(None)
        {
            self.stand_on(support);
            self.report.landed = None;
        }
    }
}
