//! A moving solid of many pieces, which has a BVH of its own.
//!
//! In the world's BVH, a moving piece's box holds its whole motion. The boxes of a spinning solid
//! then all overlap, and a query would test every piece. So a query is taken into the solid's own
//! frame, where its pieces stand still.

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::{Convex, Motion, to_parry};

/// A solid with a [`Motion`] and more pieces than this is a compound. Fewer are as fast in a list.
pub(super) const MAX_LOOSE_PIECES: usize = 32;

/// The leaves of both BVHs are numbered from the solid's first piece.
#[derive(Clone, Debug)]
pub(super) struct Compound {
    /// The place of that piece among all those of the world.
    pub first: u32,
    pub motion: Motion,
    /// The speed of its fastest corner.
    pub top_speed: f64,
    /// Of the pieces where they were built.
    pub built: Bvh,
    /// Of boxes that hold their whole motion, for searches that have no time.
    pub swept: Bvh,
}

pub(super) fn bvh_of(boxes: impl Iterator<Item = Aabb>) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate())
}

pub(super) fn bounds_at_rest(shape: &Convex) -> Aabb {
    let [low, high] = shape.bounds();
    Aabb::new(to_parry(low.coords), to_parry(high.coords))
}
