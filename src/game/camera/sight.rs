//! What the camera asks of the world: where there is room for it, now and in a moment, and what it can see.

use super::inputs::Subject;
use crate::collision::{Point, SKIN, Vector, World, flat, up};

/// The ball that is kept clear around the lens, in metres, unless the body is thinner.
const LENS_RADIUS: f64 = 0.2;
/// Where on the figure the camera aims, as a share of its height.
const AIM_HEIGHT: f64 = 0.78;
/// The seconds between the three moments that the boom is swept from.
const SOON: f64 = 0.3;
/// The most that the ground ahead is looked for below the feet, in metres.
const DEEPEST: f64 = 6.0;

pub(super) struct Sight<'a> {
    pub world: &'a World,
    pub subject: &'a Subject,
    /// Of the ball around the lens.
    pub radius: f64,
    /// A place inside the body, where that ball is clear of every solid.
    pub chest: Point,
    /// Where the chest will be soon, and after as long again, if the body runs on.
    ahead: [Point; 2],
}

impl<'a> Sight<'a> {
    pub fn new(world: &'a World, subject: &'a Subject) -> Self {
        let capsule = subject.capsule;
        let rise = up((capsule.height * AIM_HEIGHT).min(capsule.height - capsule.radius));
        let inside = subject.feet + rise;
        let mut sight = Self {
            world,
            subject,
            radius: LENS_RADIUS.min(capsule.radius * 0.8),
            chest: inside,
            ahead: [inside; 2],
        };
        sight.chest = sight.furthest(inside, subject.drawn - subject.feet);
        let run = if subject.grounded {
            subject.velocity
        } else {
            flat(subject.velocity)
        };
        let soon = sight.furthest(sight.chest, run * SOON);
        sight.ahead = [soon, sight.furthest(soon, run * SOON)];
        sight
    }

    /// The share of `boom` that is clear from the chest.
    pub fn room_now(&self, boom: Vector) -> f64 {
        self.reach(self.chest, boom)
    }

    /// The share of `boom` that is clear for the next moments. What blocks it at only one of them is a post, and passes.
    pub fn room(&self, boom: Vector) -> f64 {
        let soon = self.reach(self.ahead[0], boom);
        if soon == 1.0 {
            return soon;
        }
        let now = self.room_now(boom);
        let later = self.reach(self.ahead[1], boom);
        soon.max(now.min(later))
    }

    /// Whether a solid is between `eye` and the figure at this `share` of its height.
    pub fn is_hidden(&self, eye: Point, share: f64) -> bool {
        let part = self.subject.feet + up(self.subject.capsule.height * share);
        let hit = self.world.cast_ray(part, eye - part, self.subject.time);
        hit.is_some()
    }

    /// Whether the lens can go straight from one place to another.
    pub fn can_pass(&self, from: Point, to: Point) -> bool {
        let hit = self
            .world
            .cast_ball(from, self.radius, to - from, self.subject.time);
        hit.is_none()
    }

    /// How far the ground is below the feet at the end of `way`, unless there is none to land on.
    pub fn drop_at(&self, way: Vector) -> Option<f64> {
        let from = self.furthest(self.chest, way);
        let depth = from.y - self.subject.feet.y;
        let hit = self
            .world
            .cast_ray(from, up(-depth - DEEPEST), self.subject.time)?;
        Some(hit.distance - depth - SKIN)
    }

    fn furthest(&self, from: Point, way: Vector) -> Point {
        from + way * self.reach(from, way)
    }

    fn reach(&self, from: Point, way: Vector) -> f64 {
        let hit = self
            .world
            .cast_ball(from, self.radius + SKIN, way, self.subject.time);
        hit.map_or(1.0, |hit| hit.distance / way.norm())
    }
}
