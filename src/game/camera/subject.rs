//! What the camera follows.

use crate::collision::{Point, Vector, flat};
use crate::game::state::Game;

/// The height of the usual body, in metres, which the camera's distances are made for.
const USUAL_HEIGHT: f64 = 1.8;
/// A speed that counts as a full run, in metres a second.
const RUN: f64 = 5.0;
/// As a share of the figure's height.
pub(super) const CHEST: f64 = 0.78;

#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// The body's true feet, which are outside every solid.
    pub feet: Point,
    pub drawn: Point,
    pub height: f64,
    pub velocity: Vector,
    pub grounded: bool,
    /// In degrees counter-clockwise from -Z.
    pub facing: f64,
    pub time: f64,
    /// The count of times that it was put somewhere. The camera cuts to it when this changes.
    pub placements: u32,
}

impl Subject {
    pub fn of(game: &Game) -> Self {
        Self {
            feet: game.body.feet(),
            drawn: game.drawn_feet(),
            height: game.player().height,
            velocity: game.body.velocity(),
            grounded: game.body.is_grounded(),
            facing: game.facing,
            time: game.time(),
            placements: game.placements,
        }
    }

    /// How much further off the camera stays than from the usual body.
    pub(super) fn scale(&self) -> f64 {
        (self.height / USUAL_HEIGHT).sqrt()
    }

    /// From 0 at rest to 1 at a run.
    pub(super) fn pace(&self) -> f64 {
        (flat(self.velocity).norm() / RUN).min(1.0)
    }
}
