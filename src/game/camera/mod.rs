//! The follow camera.
//!
//! It aims at a `focus` that leads the figure, from an `orbit` that comes round behind the run. It keeps its distance and
//! passes through solids, since indoors no place is both clear of them and in sight of the figure. The window cuts away
//! whatever is then in between.

mod focus;
mod orbit;
mod subject;
mod survey;

pub use orbit::Steering;
pub use subject::Subject;

use crate::collision::{Point, Vector, looking, up};
use crate::game::state::Game;
use crate::level::Level;
use focus::Focus;
use orbit::Orbit;
use subject::CHEST;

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
    #[must_use]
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
    /// The subject's count at the last update.
    placements: u32,
}

impl Camera {
    pub fn new(level: &Level, subject: &Subject) -> Self {
        let mut camera = Self::default();
        camera.cut_to(level, subject, subject.facing);
        camera
    }

    /// Jumps to `subject`, looking along `yaw`, and keeps the player's tilt and zoom.
    pub fn cut_to(&mut self, level: &Level, subject: &Subject, yaw: f64) {
        self.placements = subject.placements;
        self.focus = Focus::new(subject.feet);
        self.orbit.cut_to(level, subject, yaw);
        self.shot = self.aim(subject);
        self.last_shot = self.shot;
    }

    /// Whether it has cut to where the player of `game` was last put.
    pub fn has_followed(&self, game: &Game) -> bool {
        self.placements == game.placements
    }

    pub fn follow_tick(&mut self, level: &Level, game: &Game, steering: Steering) {
        let seconds = 1.0 / f64::from(game.rate);
        self.update(level, &Subject::of(game), steering, seconds);
    }

    pub fn update(&mut self, level: &Level, subject: &Subject, steering: Steering, seconds: f64) {
        if subject.placements != self.placements {
            return self.cut_to(level, subject, subject.facing);
        }
        self.orbit.update(level, subject, steering, seconds);
        let distance = self.orbit.distance(subject);
        let may_lead = !steering.reduced_motion;
        self.focus.follow(subject, may_lead, distance, seconds);
        self.last_shot = self.shot;
        self.shot = self.aim(subject);
    }

    fn aim(&self, subject: &Subject) -> Shot {
        let look = looking(self.orbit.yaw(), self.orbit.pitch());
        let distance = self.orbit.distance(subject);
        // From nearby it aims lower, so that the feet stay in the picture.
        let farness = (distance / subject.height / WIDE_VIEW - 0.5).clamp(0.0, 1.0);
        let target = self.focus.at + up(subject.height * (HIPS + (CHEST - HIPS) * farness));
        let mut eye = target - look * distance;
        // The ground underfoot is never cut away, so the camera stays above it.
        eye.y = eye.y.max(self.focus.level + subject.height * HIPS);
        Shot { eye, look }
    }
}
