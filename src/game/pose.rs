//! A body's pose: what the camera needs to follow it and the window needs to draw it.

use super::state::GameState;
use crate::collision::{Point, Vector, turn_between};

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// As drawn, which trails the body on stairs.
    pub feet: Point,
    /// The body's own, which are outside every solid.
    pub true_feet: Point,
    /// In degrees counter-clockwise from -Z.
    pub facing: f64,
    pub velocity: Vector,
    /// The part of that which is the player's own run. A moving solid adds nothing to it.
    pub run_velocity: Vector,
    pub gravity: f64,
    pub grounded: bool,
    pub radius: f64,
    pub height: f64,
    /// In seconds, for posing moving solids.
    pub time: f64,
    /// The count of times that it was put somewhere. The camera cuts to it when this changes.
    pub placements: u32,
}

impl Pose {
    /// At the end of the last tick.
    pub fn of(game: &GameState) -> Self {
        Self {
            feet: game.drawn_feet(),
            true_feet: game.body.feet(),
            facing: game.facing,
            velocity: game.body.velocity(),
            run_velocity: game.body.walk_velocity(),
            gravity: game.player().gravity,
            grounded: game.body.is_grounded(),
            radius: game.player().radius,
            height: game.player().height,
            time: game.time(),
            placements: game.placements,
        }
    }

    /// The pose that is `share` of the way to the `next`.
    pub fn toward(self, next: Self, share: f64) -> Self {
        Self {
            feet: self.feet.lerp(&next.feet, share),
            true_feet: self.true_feet.lerp(&next.true_feet, share),
            facing: self.facing + turn_between(self.facing, next.facing) * share,
            time: next.time + (self.time - next.time) * (1.0 - share),
            ..next
        }
    }
}
