//! What the camera is told: whom to follow, and what the player asks.

use crate::collision::{Capsule, Point, Vector, flat};
use crate::game::state::Game;

/// The height of the usual body, in metres, which the camera's distances are made for.
const USUAL_HEIGHT: f64 = 1.8;
/// A speed that counts as a full run, in metres a second.
const RUN: f64 = 5.0;

/// What the camera follows.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// The body's true feet, which are outside every solid.
    pub feet: Point,
    /// The feet as drawn.
    pub drawn: Point,
    /// Its shape.
    pub capsule: Capsule,
    /// Its velocity.
    pub velocity: Vector,
    /// Whether it stands.
    pub grounded: bool,
    /// Where it faces, in degrees counter-clockwise from -Z.
    pub facing: f64,
    /// The moment, in seconds, at which moving solids are posed.
    pub time: f64,
    /// The count of times that it was put somewhere. The camera cuts to it when this changes.
    pub placements: u32,
}

impl Subject {
    /// The player of `game`, at the end of its last tick.
    pub fn of(game: &Game) -> Self {
        Self {
            feet: game.body.feet(),
            drawn: game.drawn_feet(),
            capsule: game.capsule(),
            velocity: game.body.velocity(),
            grounded: game.body.is_grounded(),
            facing: game.facing,
            time: game.time(),
            placements: game.placements,
        }
    }

    /// How much further off the camera stays than from the usual body.
    pub(super) fn scale(&self) -> f64 {
        (self.capsule.height / USUAL_HEIGHT).sqrt()
    }

    /// From 0 at rest to 1 at a run.
    pub(super) fn pace(&self) -> f64 {
        (flat(self.velocity).norm() / RUN).min(1.0)
    }
}

/// What the player asks of the camera.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    /// Degrees a second to the left.
    pub orbit: f64,
    /// Degrees a second further down.
    pub tilt: f64,
    /// Doublings of the distance a second.
    pub zoom: f64,
    /// Whether to start swinging round to the figure's back.
    pub recentre: bool,
    /// Whether it may lead the run, and turn and tilt by itself.
    pub lively: bool,
    /// Whether to watch from the right-hand side.
    pub side: bool,
}

impl Default for Steering {
    /// No key is touched, at the default settings.
    fn default() -> Self {
        Self {
            orbit: 0.0,
            tilt: 0.0,
            zoom: 0.0,
            recentre: false,
            lively: true,
            side: false,
        }
    }
}
