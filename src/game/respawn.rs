//! Chooses a safe place to respawn. The latest checkpoint may not be one: its platform may have
//! moved away, or a hazard may have moved onto it.

use super::progress::Progress;
use super::state::DEFAULT_RATE;
use crate::collision::{Point, Vector, up};
use crate::controller::{Body, Controller, Input};
use crate::level::{Level, Player, Spot};

/// A place is safe if a body can stand there for this many seconds, which is time to react.
const SAFE_TIME: f64 = 0.5;
/// A checkpoint may be in the air. The body must land within this many seconds.
const LONGEST_DROP: f64 = 5.0;

/// What decides whether a place is safe.
pub(super) struct Respawn<'a> {
    pub level: &'a Level,
    pub controller: &'a Controller,
    pub player: &'a Player,
    /// The run's clock, in seconds.
    pub time: f64,
}

impl Respawn<'_> {
    /// The feet and the yaw at the latest checkpoint that is safe now, or else at the spawn. If no
    /// place is safe, it is the latest checkpoint all the same.
    pub fn choose(&self, progress: &Progress) -> (Point, f64) {
        let place = |spot: &Spot| (spot.at, spot.yaw);
        let reached = progress.checkpoints_reached().rev();
        let checkpoints = reached.map(|index| place(&self.level.checkpoints[index].spot));
        let spawn = place(&self.level.spawn);
        let mut places = checkpoints.chain([spawn]).chain(self.carried_spawn());
        let safe = places.find(|&(feet, _)| self.is_safe(feet));
        safe.unwrap_or(place(progress.home(self.level)))
    }

    /// If the run started on a moving solid, where that solid has taken the spawn.
    fn carried_spawn(&self) -> Option<(Point, f64)> {
        let Level { world, spawn, .. } = self.level;
        let from = spawn.at + up(self.player.radius);
        let ground = world.cast_ray(from, up(self.level.fall_limit - from.y), 0.0)?;
        let motion = world.motion(ground.solid)?;
        let on_solid = motion.pose(0.0).inverse() * spawn.at;
        Some((motion.pose(self.time) * on_solid, spawn.yaw))
    }

    /// Tries it out, with a body that stands still.
    fn is_safe(&self, feet: Point) -> bool {
        let seconds = 1.0 / f64::from(DEFAULT_RATE);
        let mut body = Body::new(feet);
        let mut elapsed = 0.0;
        let mut on_ground = 0.0;
        while on_ground < SAFE_TIME {
            let mut input = Input::new(seconds, Vector::zeros(), self.player.gravity);
            input.time = self.time + elapsed;
            let Ok(report) = self.controller.step(&self.level.world, &mut body, input) else {
                return false;
            };
            elapsed += seconds;
            if self.level.is_fatal(&report, body.feet()) || elapsed > LONGEST_DROP + SAFE_TIME {
                return false;
            }
            if body.is_grounded() {
                on_ground += seconds;
            }
        }
        true
    }
}
