//! Selects the solids to cut: those that hide or roof the character, and those attached to them.
//!
//! A solid counts as attached to another if most of its footprint is inside the other's. So a
//! window is cut with its wall and furniture with its floor, but the hillside behind a hut is not.

use std::collections::HashMap;

use nalgebra::{Point2, Vector2};

use crate::collision::{Point, SolidId};
use crate::window::render::{Cut, Drawn};

/// How far a footprint reaches past its solid, in metres, to hold what is mounted on that.
const MARGIN: f64 = 0.5;
/// A solid that is within this many metres of another may be mounted on it.
const MOUNTING_GAP: f64 = 0.05;
/// The seconds in which a solid fades out or in.
const FADE: f64 = 0.2;

/// A rectangle in X and Z.
#[derive(Clone, Copy)]
pub struct Footprint {
    low: Point2<f64>,
    high: Point2<f64>,
}

impl Footprint {
    pub const EVERYWHERE: Self = Self {
        low: Point2::new(f64::MIN, f64::MIN),
        high: Point2::new(f64::MAX, f64::MAX),
    };

    /// Of all these `solids` together, at `time`.
    pub fn around(drawn: &Drawn, solids: &[SolidId], time: f64) -> Self {
        let corners = solids.iter().flat_map(|&solid| drawn.bounds(solid, time));
        let [low, high] = crate::collision::bounds(corners);
        Self {
            low: low.xz() - Vector2::repeat(MARGIN),
            high: high.xz() + Vector2::repeat(MARGIN),
        }
    }

    fn holds_most_of(&self, [low, high]: [Point; 2]) -> bool {
        let shared = self.high.inf(&high.xz()) - self.low.sup(&low.xz());
        let whole = (high - low).xz();
        shared.min() >= 0.0 && shared.product() >= whole.product() / 2.0
    }
}

/// Each solid that reaches into `cut` and is mostly in one of the `footprints`.
pub fn solids_within(
    drawn: &Drawn,
    cut: &Cut,
    footprints: &[Footprint],
    time: f64,
) -> Vec<SolidId> {
    let is_within = |solid: &SolidId| {
        let bounds = drawn.bounds(*solid, time);
        cut.touches(bounds) && footprints.iter().any(|it| it.holds_most_of(bounds))
    };
    drawn.world.solids().filter(is_within).collect()
}

/// Whether `solid` is like a table: lower than `waist`, and not mounted on anything taller. It hides
/// little, and is not left in the air when a wall is cut. A solid is judged by its first piece.
pub fn is_furniture(drawn: &Drawn, solid: SolidId, waist: f64, time: f64) -> bool {
    let world = &drawn.world;
    let is_tall = |solid: SolidId| drawn.bounds(solid, time)[1].y > waist;
    let touches_tall = |corner: Point| {
        let near = world.pieces_near(corner, MOUNTING_GAP);
        near.into_iter().any(|(other, piece)| {
            let local = world.pose(other, time).inverse() * corner;
            is_tall(other) && piece.holds(local, MOUNTING_GAP)
        })
    };
    let pose = world.pose(solid, time);
    let mut corners = world.pieces(solid).take(1).flat_map(|piece| piece.points());
    !is_tall(solid) && !corners.any(|corner| touches_tall(pose * corner))
}

/// The solids that one cut takes.
#[derive(Default)]
pub struct Selection {
    /// The seconds for which each stays cut.
    holds: HashMap<SolidId, f64>,
}

impl Selection {
    /// Selects `solids` for `hold` seconds.
    pub fn add(&mut self, solids: Vec<SolidId>, hold: f64) {
        for solid in solids {
            self.holds.insert(solid, hold);
        }
    }

    /// Keeps all that is selected for another `hold` seconds.
    pub fn renew(&mut self, hold: f64) {
        for left in self.holds.values_mut() {
            *left = hold;
        }
    }

    /// Lets `seconds` pass: what is selected fades out of `cut`, and the rest comes back.
    pub fn fade(&mut self, cut: &mut Cut, seconds: f64) {
        for &solid in self.holds.keys() {
            cut.openings.entry(solid).or_insert(0.0);
        }
        cut.openings.retain(|solid, opening| {
            let is_selected = self.holds.contains_key(solid);
            let change = if is_selected { seconds } else { -seconds };
            *opening = (*opening + change / FADE).min(1.0);
            *opening > 0.0
        });
    }

    /// Drops the solids whose hold ends within the next `seconds`.
    pub fn expire(&mut self, seconds: f64) {
        self.holds.retain(|_, left| {
            *left -= seconds;
            *left > 0.0
        });
    }
}
