//! The follow camera.
//!
//! It aims at a `focus` ahead of the character, from an `orbit` that turns to stay behind the run.
//! It keeps its distance and passes through solids, because indoors no position is both outside the
//! solids and in sight of the character. The window then cuts away whatever is in between.

mod focus;
mod orbit;
mod survey;

pub use orbit::Steering;

use crate::collision::{Point, Vector, looking, up};
use crate::game::pose::Pose;
use crate::game::state::GameState;
use crate::level::Level;
use focus::Focus;
use orbit::Orbit;
use survey::CHEST;

/// As a share of the figure's height.
const HIPS: f64 = 0.43;
/// From this many of the figure's heights away it aims halfway between the hips and the chest.
const WIDE_VIEW: f64 = 3.0;

/// Where a picture is taken from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    pub eye: Point,
    /// A unit vector.
    pub look: Vector,
}

impl Shot {
    pub fn toward(self, next: Self, share: f64) -> Self {
        Self {
            eye: self.eye.lerp(&next.eye, share),
            look: self.look.lerp(&next.look, share).normalize(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Camera {
    pub shot: Shot,
    /// Before it, or the same if that was a cut.
    pub last_shot: Shot,
    focus: Focus,
    orbit: Orbit,
    /// The target's count at the last update.
    placements: u32,
}

impl Camera {
    pub fn new(level: &Level, target: &Pose) -> Self {
        let mut camera = Self::default();
        camera.cut_to(level, target, target.facing);
        camera
    }

    /// Jumps to `target`, looking along `yaw`, and keeps the player's tilt and zoom.
    pub fn cut_to(&mut self, level: &Level, target: &Pose, yaw: f64) {
        self.placements = target.placements;
        self.focus = Focus::new(target.true_feet);
        self.orbit.cut_to(level, target, yaw);
        self.shot = self.aim(target);
        self.last_shot = self.shot;
    }

    /// Whether it has cut to where the player of `game` was last put.
    pub fn has_followed(&self, game: &GameState) -> bool {
        self.placements == game.placements
    }

    pub fn follow_tick(&mut self, level: &Level, game: &GameState, steering: Steering) {
        let seconds = 1.0 / f64::from(game.rate);
        self.update(level, &Pose::of(game), steering, seconds);
    }

    pub fn update(&mut self, level: &Level, target: &Pose, steering: Steering, seconds: f64) {
        if target.placements != self.placements {
            return self.cut_to(level, target, target.facing);
        }
        self.orbit.update(level, target, steering, seconds);
        let distance = self.orbit.distance(target);
        let may_lead = !steering.reduced_motion;
        self.focus.follow(target, may_lead, distance, seconds);
        self.last_shot = self.shot;
        self.shot = self.aim(target);
    }

    fn aim(&self, target: &Pose) -> Shot {
        let look = looking(self.orbit.yaw(), self.orbit.pitch());
        let distance = self.orbit.distance(target);
        // From nearby it aims lower, so that the feet stay in the picture.
        let farness = (distance / target.height / WIDE_VIEW - 0.5).clamp(0.0, 1.0);
        let aim = self.focus.at + up(target.height * (HIPS + (CHEST - HIPS) * farness));
        let mut eye = aim - look * distance;
        // The ground underfoot is never cut away, so the camera stays above it.
        eye.y = eye.y.max(self.focus.level + target.height * HIPS);
        Shot { eye, look }
    }
}
