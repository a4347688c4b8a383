//! The rule for reaching coins, checkpoints and the goal: the body must be near, and no solid may be
//! in between.
//!
//! A solid that the thing itself is inside is not in between, so a goal in a plinth can be reached.

use crate::collision::{Capsule, Point, SKIN, World, up};
use crate::level::Marker;

/// A coin this near the capsule's surface is taken, in metres.
pub const COIN_REACH: f64 = 0.5;
/// The heights on the body from which it looks, as shares of its own.
const BODY_HEIGHTS: [f64; 3] = [0.5, 0.9, 0.1];
/// A marker is looked for at the waist and the head of a body that stands on it.
const MARKER_HEIGHTS: [f64; 2] = [0.5, 0.9];

/// A body at one place and moment.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub world: &'a World,
    pub capsule: Capsule,
    pub feet: Point,
    /// In seconds, for posing moving solids.
    pub time: f64,
}

impl Reach<'_> {
    pub fn reaches_coin(&self, coin: Point) -> bool {
        let Capsule { radius, height } = self.capsule;
        let on_axis = self.feet + up((coin.y - self.feet.y).min(height - radius).max(radius));
        let reach = radius + COIN_REACH;
        (coin - on_axis).norm_squared() < reach * reach && self.sees(coin)
    }

    pub fn reaches_marker(&self, marker: &Marker) -> bool {
        let over_marker = |share: f64| marker.spot.at + up(self.capsule.height * share);
        let mut points = MARKER_HEIGHTS.into_iter().map(over_marker);
        marker.is_in_range(self.feet) && points.any(|point| self.sees(point))
    }

    fn sees(&self, point: Point) -> bool {
        let on_body = |share: f64| self.feet + up(self.capsule.height * share);
        let mut ends = BODY_HEIGHTS.into_iter().map(on_body);
        ends.any(|end| self.is_clear(point, end))
    }

    /// Whether the line from `start` to `end` enters no solid. It may leave the one that it starts in.
    fn is_clear(&self, mut start: Point, end: Point) -> bool {
        loop {
            // The first step clears a surface that the line starts on, or a seam that it has met.
            let step = (end - start).cap_magnitude(SKIN);
            start += step;
            let Some(hit) = self.world.cast_ray(start, end - start, self.time) else {
                return true;
            };
            // A solid is made of convex pieces, and going from one into the next does not enter it.
            let just_before = hit.point - step / 2.0;
            let local = self.world.pose(hit.solid, self.time).inverse() * just_before;
            let pieces = self.world.pieces_near(just_before, 0.0);
            let mut own = pieces.iter().filter(|(solid, _)| *solid == hit.solid);
            if !own.any(|(_, piece)| piece.holds(local, 0.0)) {
                return false;
            }
            start = hit.point;
        }
    }
}
