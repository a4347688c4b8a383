//! A moving solid of many pieces, which has a BVH of its own.
//!
//! In the world's BVH, a moving piece's box holds its whole motion. The boxes of a spinning solid
//! then all overlap, and a query would test every piece. So a query is taken into the solid's own
//! frame, where its pieces stand still.

use nalgebra::UnitQuaternion;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::capsule::Axis;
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
    /// The box of each piece where it was built, and the BVH of those.
    pub bounds: Vec<Aabb>,
    pub built: Bvh,
    /// Of boxes that hold their whole motion, for searches that have no time.
    pub swept: Bvh,
}

impl Compound {
    /// `axis` in the solid's own frame at `time`, and the rotation into that frame.
    pub fn local_axis(&self, axis: Axis, time: f64) -> (Axis, UnitQuaternion<f64>) {
        let to_local = self.motion.pose(time).inverse();
        let low = to_local * axis.low;
        (Axis { low, ..axis }, to_local.rotation)
    }
}

pub(super) fn bvh_of(boxes: impl Iterator<Item = Aabb>) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate())
}

pub(super) fn bounds_at_rest(shape: &Convex) -> Aabb {
    let [low, high] = shape.bounds();
    Aabb::new(to_parry(low.coords), to_parry(high.coords))
}
