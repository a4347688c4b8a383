//! The broad phase: finds the few pieces whose bounding boxes are near a query.
//!
//! parry3d's BVH does the search. A body makes many queries in one small region, so it also keeps a
//! list of the pieces around it, and searches the BVH again only when it leaves that region.
//! Without that list a tick is 1.05 times as long, and up to 1.35 times on kerbs and stairs.

use arrayvec::ArrayVec;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::BvhNode;

use super::capsule::{Axis, Sweep};
use super::compound::Compound;
use super::world::{PieceIndex, Revision};
use super::{GRAZE, PARALLEL, Vector, World, from_parry, to_parry, up};

/// How far the cached region extends beyond the query that filled it, in metres. It lasts a few
/// ticks at a run.
const CACHE_MARGIN: f64 = 0.45;
/// The most pieces in a list. Among more, the BVH is faster than a list.
const MAX_LISTED: usize = 48;

type PieceList = ArrayVec<PieceIndex, MAX_LISTED>;

/// The pieces around the last few queries. It only saves time, and can be dropped at any moment.
#[derive(Clone, Debug, Default)]
pub struct BroadPhaseCache {
    /// The state of the world that was searched, and the region that was searched in it.
    covers: Option<(Revision, Aabb)>,
    /// Every piece that reaches into that region, or `None` if there are too many.
    pieces: Option<PieceList>,
}

impl BroadPhaseCache {
    /// A list that includes every piece in `region`, or `None` if there are too many around it.
    fn pieces(&mut self, world: &World, region: &Aabb) -> Option<&[PieceIndex]> {
        let is_covered = self.covers.is_some_and(|(revision, cached)| {
            revision == world.revision && cached.contains(region)
        });
        if !is_covered {
            self.refill(world, region.loosened(CACHE_MARGIN));
        }
        self.pieces.as_deref()
    }

    #[cold]
    fn refill(&mut self, world: &World, region: Aabb) {
        self.pieces = list_pieces(world, &region);
        self.covers = Some((world.revision, region));
    }
}

/// The pieces that reach into `region`, or `None` if there are too many for a list.
fn list_pieces(world: &World, region: &Aabb) -> Option<PieceList> {
    let mut pieces = PieceList::new();
    for index in world.bvh.intersect_aabb(region) {
        pieces.try_push(index).ok()?;
    }
    Some(pieces)
}

/// A world, and the cache that shortens searches of it.
pub(super) struct BroadPhase<'a> {
    pub world: &'a World,
    pub cache: Option<&'a mut BroadPhaseCache>,
}

impl BroadPhase<'_> {
    /// Calls `visit` with every piece whose bounds come within `reach` of `axis`. Here and below,
    /// the pieces of compounds are where they are at `time`.
    pub fn around(&mut self, axis: Axis, reach: f64, time: f64, mut visit: impl FnMut(PieceIndex)) {
        let region = swept_bounds(axis, Vector::zeros(), reach);
        let is_near = |bounds: &Aabb| {
            bounds.intersects(&region) && offset_from(bounds, axis).norm_squared() <= reach * reach
        };
        self.matching(&region, is_near, &mut visit);
        for compound in self.world.compounds_in(&region) {
            compound.along(axis, Vector::zeros(), reach, time, &mut visit);
        }
    }

    /// The greatest speed of any piece whose whole motion comes within `reach` of `axis`.
    pub fn fastest_around(&mut self, axis: Axis, reach: f64, time: f64) -> f64 {
        let world = self.world;
        let region = swept_bounds(axis, Vector::zeros(), reach);
        let speeds = world.compounds_in(&region).map(|it| it.top_speed);
        let mut fastest = speeds.fold(0.0, f64::max);
        self.around(axis, reach, time, |index| {
            fastest = fastest.max(world.piece(index).top_speed);
        });
        fastest
    }

    /// Calls `visit` with every piece whose bounds may come within `reach` of `axis` while that
    /// moves by `motion`.
    pub fn along(
        &mut self,
        axis: Axis,
        motion: Vector,
        reach: f64,
        time: f64,
        mut visit: impl FnMut(PieceIndex),
    ) {
        let region = swept_bounds(axis, motion, reach);
        self.matching(&region, |bounds| bounds.intersects(&region), &mut visit);
        for compound in self.world.compounds_in(&region) {
            compound.along(axis, motion, reach, time, &mut visit);
        }
    }

    /// Calls `visit` with every piece in `region` whose bounds pass `is_near`, in the BVH's order.
    fn matching(
        &mut self,
        region: &Aabb,
        is_near: impl Fn(&Aabb) -> bool,
        mut visit: impl FnMut(PieceIndex),
    ) {
        let world = self.world;
        if let Some(cached) = self.cached(region) {
            for &index in cached {
                if is_near(&world.piece(index).bounds) {
                    visit(index);
                }
            }
        } else {
            for index in world.bvh.leaves(|node| is_near(&node.aabb())) {
                visit(index);
            }
        }
    }

    /// The nearest hit along `sweep`, if there is one before the distance `limit`.
    ///
    /// `test` is the narrow phase. It is given a piece and the distance to beat, and returns the
    /// distance of a hit and the hit itself. Pieces are tested nearest first, and those whose
    /// bounds are beyond the best hit so far are skipped.
    pub fn first_hit<T>(
        &mut self,
        sweep: &Sweep,
        limit: f64,
        time: f64,
        test: impl Fn(PieceIndex, f64) -> Option<(f64, T)>,
    ) -> Option<T> {
        let region = sweep_region(sweep);
        let mut best = self.first_loose_hit(sweep, region, limit, &test);
        for compound in self.world.compounds_in(&region) {
            let limit = best.as_ref().map_or(limit, |(distance, _)| *distance);
            best = compound.first_hit(sweep, limit, time, &test).or(best);
        }
        best.map(|(_, hit)| hit)
    }

    /// The same among the pieces in `region` that are in no compound, with the hit's distance.
    fn first_loose_hit<T>(
        &mut self,
        sweep: &Sweep,
        region: Aabb,
        mut limit: f64,
        test: impl Fn(PieceIndex, f64) -> Option<(f64, T)>,
    ) -> Option<(f64, T)> {
        let world = self.world;
        let least_travel = |bounds: &Aabb| least_travel_within(&region, bounds, sweep);

        // The two searches below can break a tie differently. So the choice between them depends
        // on how many pieces are in this query's own region, never on what happens to be cached.
        let listed;
        let has_cache = self.cache.is_some();
        let pieces = match self.cached(&region) {
            None if has_cache => {
                listed = list_pieces(world, &region);
                listed.as_deref()
            }
            cached => cached,
        };
        let Some(pieces) = pieces else {
            let node_travel = |node: &BvhNode, _| least_travel(&node.aabb());
            let (_, hit) = world.bvh.find_best(limit, node_travel, test)?;
            return Some(hit);
        };

        let mut queue = ArrayVec::<(f64, PieceIndex), MAX_LISTED>::new();
        for &index in pieces {
            let travel = least_travel(&world.piece(index).bounds);
            if travel < limit {
                queue.push((travel, index));
            }
        }
        queue.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let mut best = None;
        for &(travel, index) in &queue {
            if travel >= limit {
                break;
            }
            if let Some((distance, hit)) = test(index, limit)
                && distance < limit
            {
                limit = distance;
                best = Some((distance, hit));
            }
        }
        best
    }

    fn cached(&mut self, region: &Aabb) -> Option<&[PieceIndex]> {
        self.cache.as_mut()?.pieces(self.world, region)
    }
}

impl Compound {
    /// As [`BroadPhase::along`].
    fn along(
        &self,
        axis: Axis,
        motion: Vector,
        reach: f64,
        time: f64,
        mut visit: impl FnMut(PieceIndex),
    ) {
        let to_local = self.motion.pose(time).inverse();
        let low = to_local * axis.low;
        let region = swept_bounds(Axis { low, ..axis }, to_local * motion, reach);
        for leaf in self.built.intersect_aabb(&region) {
            visit(self.first + leaf);
        }
    }

    /// As [`BroadPhase::first_hit`], with the hit's distance.
    fn first_hit<T>(
        &self,
        sweep: &Sweep,
        limit: f64,
        time: f64,
        test: impl Fn(PieceIndex, f64) -> Option<(f64, T)>,
    ) -> Option<(f64, T)> {
        let to_local = self.motion.pose(time).inverse();
        let low = to_local * sweep.axis.low;
        let local = Sweep {
            axis: Axis { low, ..sweep.axis },
            direction: to_local * sweep.direction,
            ..*sweep
        };
        let region = sweep_region(&local);
        let node_travel = |node: &BvhNode, _| least_travel_within(&region, &node.aabb(), &local);
        let test_leaf = |leaf, limit| test(self.first + leaf, limit);
        let (_, hit) = self.built.find_best(limit, node_travel, test_leaf)?;
        Some(hit)
    }
}

/// The box in which `sweep` can hit something.
fn sweep_region(sweep: &Sweep) -> Aabb {
    // The region is slightly smaller than the capsule with its skin, which leaves out the floor
    // that a horizontal move runs along. A ray has no thickness, so its region is widened.
    let reach = (sweep.clearance - GRAZE / 2.0).max(GRAZE);
    swept_bounds(sweep.axis, sweep.motion(), reach)
}

/// As [`least_travel_to`], or `f64::MAX` if `bounds` are outside the sweep's `region`.
fn least_travel_within(region: &Aabb, bounds: &Aabb, sweep: &Sweep) -> f64 {
    if bounds.intersects(region) {
        least_travel_to(bounds, sweep)
    } else {
        f64::MAX
    }
}

/// The box around everything that comes within `reach` of `axis` while that moves by `motion`.
fn swept_bounds(axis: Axis, motion: Vector, reach: f64) -> Aabb {
    let start = to_parry(axis.low.coords);
    let end = start + to_parry(motion);
    let top = start.max(end) + to_parry(up(axis.length));
    Aabb::new(start.min(end) - reach, top + reach)
}

/// The shortest vector from the box `bounds` to `axis`.
fn offset_from(bounds: &Aabb, axis: Axis) -> Vector {
    // Extending the box downward by the length of the axis reduces the axis to its lower end.
    let low = to_parry(axis.low.coords);
    let bottom = bounds.mins - to_parry(up(axis.length));
    from_parry(low - low.max(bottom).min(bounds.maxs))
}

/// A distance along `sweep` before which it cannot hit anything in `bounds`: one step of
/// conservative advancement toward the box. It is `f64::MAX` if the sweep moves away from the box.
///
/// A raycast against the enlarged box, as parry3d uses, has square corners and lets many more
/// pieces through. It makes a tick 1.1 times as long, and 4 to 9 times on a fine mesh.
fn least_travel_to(bounds: &Aabb, sweep: &Sweep) -> f64 {
    let offset = offset_from(bounds, sweep.axis);
    let distance = offset.norm();
    let gap = distance - sweep.clearance;
    if gap < -GRAZE || distance == 0.0 {
        return 0.0;
    }
    let closing_rate = -offset.dot(&sweep.direction) / distance;
    if closing_rate > PARALLEL {
        gap.max(0.0) / closing_rate
    } else {
        f64::MAX
    }
}
