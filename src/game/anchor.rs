//! Keeps the player at the same place in a level when the level is reloaded.

use crate::collision::{Capsule, Contact, Point, Query, SKIN, Vector, up};

/// The most solids that a body is lifted through, one on top of another.
const MAX_LAYERS: usize = 256;
const SOLES: Capsule = Capsule::ball(0.01);

/// Where the player stood before the first of some edits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub feet: Point,
    pub facing: f64,
    pub falls: u32,
    pub was_grounded: bool,
}

impl Anchor {
    /// The place at the same x and z on what is there now, or else the old place.
    pub fn place(&self, query: &mut Query, capsule: Capsule) -> Point {
        let Some(free) = lift(query, capsule, self.feet) else {
            return self.feet;
        };
        let Some([low, high]) = query.world().bounds().filter(|_| self.was_grounded) else {
            return free;
        };
        let lower = |query: &mut Query, from: Point| {
            let way = up((low.y - from.y).min(0.0) - 1.0);
            Some(from + way * query.sweep(capsule, from, way)?.fraction)
        };
        // With nothing below, the floor may have been raised clean over the body.
        let above_all = Point::new(free.x, high.y.max(free.y) + 1.0, free.z);
        let below = lower(query, free);
        below.or_else(|| lower(query, above_all)).unwrap_or(free)
    }
}

/// The lowest free place at or over `feet`, unless that would put the head through a ceiling.
fn lift(query: &mut Query, capsule: Capsule, mut feet: Point) -> Option<Point> {
    for _ in 0..MAX_LAYERS {
        let further = query.exit(capsule, feet, Vector::y_axis());
        if further == 0.0 {
            return Some(feet);
        }
        let are_soles_free = query.contacts(SOLES, feet, -SKIN / 2.0).is_empty();
        let head = feet + up(capsule.height - capsule.radius);
        let overlaps = query.contacts(capsule, feet, -SKIN);
        let is_overhead = |it: &Contact| it.normal.y < 0.0 && it.point.y > head.y;
        if are_soles_free && overlaps.iter().any(is_overhead) {
            return None;
        }
        feet.y += further + SKIN;
    }
    None
}
