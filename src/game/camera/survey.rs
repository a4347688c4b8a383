//! All that the camera asks of the world: a few rays, for the roof, the ground ahead and the line of sight.

use super::focus::JUMP_ALLOWANCE;
use crate::collision::{SKIN, Vector, World, heading, up};
use crate::game::pose::Pose;

/// The height of the usual body, in metres, which the camera's distances are made for.
const USUAL_HEIGHT: f64 = 1.8;
/// As a share of the figure's height.
pub(super) const CHEST: f64 = 0.78;
/// A roof is looked for this many metres over the chest. The camera is under a higher one anyway.
const HIGHEST_ROOF: f64 = 4.0;
/// Where the ground is looked at: so many metres ahead of the figure, and at most so many below.
const GROUND_AHEAD: f64 = 4.0;
const DEEPEST: f64 = 6.0;
/// Degrees of tilt: for each metre that the ground ahead drops, at most either way, and with no ground in reach.
const TILT: f64 = 3.0;
const MOST_TILT_UP: f64 = 2.5;
const MOST_TILT_DOWN: f64 = 10.0;
const VOID_TILT: f64 = 5.0;
/// Degrees of tilt under a roof, to look over the walls and into the room.
const ROOF_TILT: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    /// Degrees further down: to look into a room, or to show a descent or a drop ahead.
    pub tilt: f64,
    /// Whether the figure is in the open, and behind a solid.
    pub is_hidden: bool,
}

impl Survey {
    /// `boom` leads from the figure to the eye.
    pub fn of(world: &World, target: &Pose, boom: Vector) -> Self {
        let chest = target.true_feet + up(target.height * CHEST);
        let ray = |from, way| world.cast_ray(from, way, target.time);
        if ray(chest, up(HIGHEST_ROOF * scale(target))).is_some() {
            return Self {
                tilt: ROOF_TILT,
                is_hidden: false,
            };
        }
        let way = heading(target.facing) * GROUND_AHEAD * scale(target);
        let clear = ray(chest, way).map_or(way, |wall| way.cap_magnitude(wall.distance - SKIN));
        let ground = ray(chest + clear, up(-target.height - DEEPEST));
        let tilt = match ground.map(|ground| target.true_feet.y - SKIN - ground.point.y) {
            Some(drop) if target.grounded => (drop * TILT).clamp(-MOST_TILT_UP, MOST_TILT_DOWN),
            // A jump on level ground is no drop.
            Some(drop) => ((drop - JUMP_ALLOWANCE) * TILT).clamp(0.0, MOST_TILT_DOWN),
            None => VOID_TILT,
        };
        let is_hidden = ray(chest, boom).is_some();
        Self { tilt, is_hidden }
    }
}

/// How much further off the camera stays than from the usual body.
pub(super) fn scale(target: &Pose) -> f64 {
    (target.height / USUAL_HEIGHT).sqrt()
}
