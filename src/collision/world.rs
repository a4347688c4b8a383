//! All the solids of a level, indexed for search.

use std::ops::Range;

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::{Convex, Motion, Point, Solid, Vector, from_parry, to_parry};

/// A solid's place in the list that its [`World`] was built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SolidId(pub(crate) u32);

impl SolidId {
    /// The place in the list, counted from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Holds the piece wherever its motion takes it, so the hierarchy never needs rebuilding.
    pub bounds: Aabb,
    pub shape: Convex,
    pub solid: SolidId,
    /// The speed of its fastest corner; zero for a piece that never moves.
    pub top_speed: f64,
}

/// The solids that bodies move among. It never changes once built, so any number of bodies and threads can share it.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) pieces: Vec<Piece>,
    solids: Vec<(Range<usize>, Option<Motion>)>,
    pub(super) hierarchy: Bvh,
    /// A hash of the layout, by which a body notices that what it remembers is about another world.
    pub(super) stamp: u64,
    pub(super) has_motion: bool,
}

impl World {
    /// Indexes `solids`. Each one's [`SolidId`] is its place in this list.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Self {
        let mut pieces = Vec::new();
        let mut index = Vec::new();
        for Solid {
            pieces: shapes,
            motion,
        } in solids
        {
            let solid = SolidId(index.len() as u32);
            index.push((pieces.len()..pieces.len() + shapes.len(), motion));
            pieces.extend(
                shapes
                    .into_iter()
                    .map(|shape| Piece::new(shape, solid, motion)),
            );
        }
        let hierarchy = Bvh::from_iter(
            BvhBuildStrategy::Binned,
            pieces.iter().map(|piece| piece.bounds).enumerate(),
        );
        let numbers = pieces.iter().flat_map(|piece| {
            let low = piece.bounds.mins;
            let high = piece.bounds.maxs;
            [
                low.x,
                low.y,
                low.z,
                high.x,
                high.y,
                high.z,
                piece.top_speed,
                f64::from(piece.solid.0),
            ]
        });
        let mix = |hash: u64, number: f64| {
            (hash.rotate_left(23) ^ number.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        Self {
            stamp: numbers.fold(1, mix),
            has_motion: pieces.iter().any(|piece| piece.top_speed > 0.0),
            pieces,
            solids: index,
            hierarchy,
        }
    }

    /// How a solid moves, if it does. Draw it at [`Motion::pose`].
    pub fn motion(&self, solid: SolidId) -> Option<&Motion> {
        self.solids.get(solid.index())?.1.as_ref()
    }

    #[doc(hidden)]
    pub fn solids(&self) -> impl Iterator<Item = SolidId> + use<> {
        (0..self.solids.len() as u32).map(SolidId)
    }

    #[doc(hidden)]
    pub fn pieces(&self, solid: SolidId) -> impl Iterator<Item = &Convex> {
        self.pieces[self.solids[solid.index()].0.clone()]
            .iter()
            .map(|piece| &piece.shape)
    }

    #[doc(hidden)]
    pub fn pieces_near(&self, centre: Point, reach: f64) -> Vec<(SolidId, &Convex)> {
        let half = Vector::repeat(reach);
        self.pieces_within([centre - half, centre + half])
    }

    #[doc(hidden)]
    pub fn pieces_within(&self, [low, high]: [Point; 2]) -> Vec<(SolidId, &Convex)> {
        let around = Aabb::new(to_parry(low.coords), to_parry(high.coords));
        let found = self
            .hierarchy
            .intersect_aabb(&around)
            .map(|index| &self.pieces[index as usize]);
        found.map(|piece| (piece.solid, &piece.shape)).collect()
    }

    #[doc(hidden)]
    pub fn bounds(&self) -> Option<[Point; 2]> {
        let all = (!self.pieces.is_empty()).then(|| self.hierarchy.root_aabb())?;
        Some([all.mins, all.maxs].map(|corner| from_parry(corner).into()))
    }
}

impl Piece {
    fn new(shape: Convex, solid: SolidId, motion: Option<Motion>) -> Self {
        let corners = shape.points.iter().copied();
        let visited = corners
            .clone()
            .flat_map(|point| motion.map_or([point; 2], |motion| motion.range(point)));
        let bounds = Aabb::from_points(visited.map(|point| to_parry(point.coords)));
        let top_speed = motion.map_or(0.0, |motion| {
            corners
                .map(|point| motion.top_speed(point))
                .fold(0.0, f64::max)
        });
        Self {
            bounds,
            shape,
            solid,
            top_speed,
        }
    }
}
