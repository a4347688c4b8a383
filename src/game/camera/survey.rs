//! The camera's raycasts: for a roof, for the ground ahead, for the end of a fall and for the line
//! of sight.

use super::focus::JUMP_ALLOWANCE;
use crate::collision::{CastHit, Point, SKIN, Vector, World, heading, up};
use crate::game::pose::Pose;

/// The height of the usual body, in metres, which the camera's distances are made for.
const USUAL_HEIGHT: f64 = 1.8;
/// As a share of the character's height.
pub(super) const CHEST: f64 = 0.78;
/// A roof is looked for this many metres over the chest. The camera is under a higher one anyway.
const HIGHEST_ROOF: f64 = 4.0;
/// Where the ground is looked at: so many metres ahead of the character, and at most so many below.
const GROUND_AHEAD: f64 = 4.0;
const DEEPEST: f64 = 6.0;
/// Degrees of tilt: for each metre that the ground ahead drops, at most either way, and with no
/// ground in reach.
const TILT: f64 = 3.0;
const MOST_TILT_UP: f64 = 2.5;
const MOST_TILT_DOWN: f64 = 10.0;
const VOID_TILT: f64 = 5.0;
/// Degrees of tilt under a roof, to look over the walls and into the room.
const ROOF_TILT: f64 = 16.0;
/// A fall is predicted as this many straight segments, each of so many seconds.
const FALL_SEGMENTS: u8 = 10;
const SEGMENT_TIME: f64 = 0.25;
/// The end of a fall should be on the screen this many seconds before the landing.
const LANDING_NOTICE: f64 = 0.55;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    /// Degrees further down: to look into a room, or to show a descent or a drop ahead.
    pub tilt: f64,
    /// Whether the character is in the open, and a solid hides it or the way just ahead of it.
    pub is_hidden: bool,
    /// In a fall, from the character to where it will land, at the moment when that must be seen.
    pub to_landing: Option<Vector>,
    is_under_roof: bool,
}

impl Survey {
    /// The survey that follows this one. `boom` leads from the character to the camera.
    pub fn next(&self, world: &World, target: &Pose, boom: Vector) -> Self {
        let chest = target.true_feet + up(target.height * CHEST);
        let ray = |from, way| world.cast_ray(from, way, target.time);
        let to_landing = to_landing(world, target);

        // Twice the height counts once it is indoors, so that the ridge of a roof changes nothing.
        let roof_range = HIGHEST_ROOF * scale(target) * if self.is_under_roof { 2.0 } else { 1.0 };
        let has_roof = |point| ray(point, up(roof_range)).is_some();
        let way = heading(target.facing) * GROUND_AHEAD * scale(target);
        let clear = ray(chest, way).map_or(way, |wall| way.cap_magnitude(wall.distance - SKIN));
        let ahead = chest + clear;
        // It takes both points to change its mind, so a lintel or a hatch does not make it nod.
        let is_under_roof = if self.is_under_roof {
            has_roof(chest) || has_roof(ahead)
        } else {
            has_roof(chest) && has_roof(chest + clear / 2.0)
        };
        if is_under_roof {
            return Self {
                tilt: ROOF_TILT,
                is_hidden: false,
                to_landing,
                is_under_roof,
            };
        }

        let eye = chest + boom;
        Self {
            tilt: tilt_for(target, ray(ahead, up(-target.height - DEEPEST))),
            is_hidden: ray(chest, boom).is_some() || ray(ahead, eye - ahead).is_some(),
            to_landing,
            is_under_roof,
        }
    }
}

/// The tilt that shows this `ground` ahead.
fn tilt_for(target: &Pose, ground: Option<CastHit>) -> f64 {
    let Some(ground) = ground else {
        return VOID_TILT;
    };
    let drop = target.true_feet.y - SKIN - ground.point.y;
    if target.grounded {
        (drop * TILT).clamp(-MOST_TILT_UP, MOST_TILT_DOWN)
    } else {
        // A jump on level ground is no drop.
        ((drop - JUMP_ALLOWANCE) * TILT).clamp(0.0, MOST_TILT_DOWN)
    }
}

/// Follows the arc of a fall to its end. See [`Survey::to_landing`].
fn to_landing(world: &World, target: &Pose) -> Option<Vector> {
    if target.grounded {
        return None;
    }
    let start = target.true_feet + up(target.radius);
    let arc = |time: f64| start + target.velocity * time - up(target.gravity * time * time / 2.0);
    let mut from: Point = start;
    // Set once a wall has stopped the horizontal motion.
    let mut at_wall: Option<Point> = None;
    for segment in 1..=FALL_SEGMENTS {
        let time = f64::from(segment) * SEGMENT_TIME;
        let along_wall = |wall: Point| Point::new(wall.x, arc(time).y, wall.z);
        let to = at_wall.map_or(arc(time), along_wall);
        let Some(hit) = world.cast_ray(from, to - from, target.time) else {
            from = to;
            continue;
        };
        if hit.normal.y > 0.5 {
            let landing_time = time - SEGMENT_TIME * (1.0 - hit.distance / (to - from).norm());
            return Some(hit.point - arc((landing_time - LANDING_NOTICE).max(0.0)));
        }
        from = hit.point + *hit.normal * target.radius;
        at_wall = Some(from);
    }
    None
}

/// How much further off the camera stays than from the usual body.
pub(super) fn scale(target: &Pose) -> f64 {
    (target.height / USUAL_HEIGHT).sqrt()
}
