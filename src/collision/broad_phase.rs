//! The broad phase: finds the few pieces whose bounding boxes are near a query.
//!
//! parry3d's BVH does the search. A body makes many queries in one small region, so it also keeps a
//! list of the pieces around it, and searches the BVH again only when it leaves that region.
//! Without that list a tick is 1.05 times as long, and up to 1.35 times on kerbs and stairs.

use arrayvec::ArrayVec;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhNode};

use super::capsule::{Axis, Sweep};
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
        self.pieces = list_leaves(&world.bvh, &region);
        self.covers = Some((world.revision, region));
    }
}

/// The leaves of `bvh` that reach into `region`, or `None` if there are too many for a list.
fn list_leaves(bvh: &Bvh, region: &Aabb) -> Option<PieceList> {
    let mut leaves = PieceList::new();
    for leaf in bvh.intersect_aabb(region) {
        leaves.try_push(leaf).ok()?;
    }
    Some(leaves)
}

/// A world, and the cache that shortens searches of it. Each search takes the `time` at which
/// compounds are posed.
pub(super) struct BroadPhase<'a> {
    pub world: &'a World,
    pub cache: Option<&'a mut BroadPhaseCache>,
}

impl BroadPhase<'_> {
    /// Calls `visit` with every piece whose bounds come within `reach` of `axis`.
    pub fn around(&mut self, axis: Axis, reach: f64, time: f64, mut visit: impl FnMut(PieceIndex)) {
        let region = swept_bounds(axis, Vector::zeros(), reach);
        self.matching(
            &region,
            |it| is_within(it, axis, reach, &region),
            &mut visit,
        );
        for compound in self.world.compounds_in(&region) {
            let (axis, _) = compound.local_axis(axis, time);
            let region = swept_bounds(axis, Vector::zeros(), reach);
            let is_near = |node: &BvhNode| is_within(&node.aabb(), axis, reach, &region);
            for leaf in compound.built.leaves(is_near) {
                visit(compound.first + leaf);
            }
        }
    }

    /// The greatest speed of any piece whose whole motion comes within `reach` of `axis`.
    pub fn fastest_around(&mut self, axis: Axis, reach: f64) -> f64 {
        let world = self.world;
        let region = swept_bounds(axis, Vector::zeros(), reach);
        let speeds = world.compounds_in(&region).map(|it| it.top_speed);
        let mut fastest = speeds.fold(0.0, f64::max);
        let is_near = |bounds: &Aabb| is_within(bounds, axis, reach, &region);
        self.matching(&region, is_near, |index| {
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
            let (axis, rotation) = compound.local_axis(axis, time);
            let region = swept_bounds(axis, rotation * motion, reach);
            for leaf in compound.built.intersect_aabb(&region) {
                visit(compound.first + leaf);
            }
        }
    }

    /// Calls `visit` with every piece in `region` that is in no compound and whose bounds pass
    /// `is_near`, in the BVH's order.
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

    /// The nearest hit along `sweep`, if there is one before the distance `limit`. With no `time`,
    /// compounds are left out.
    ///
    /// `test` is the narrow phase. It is given a piece and the distance to beat, and returns the
    /// distance of a hit and the hit itself.
    pub fn first_hit<T>(
        &mut self,
        sweep: &Sweep,
        limit: f64,
        time: Option<f64>,
        test: impl Fn(PieceIndex, f64) -> Option<(f64, T)>,
    ) -> Option<T> {
        let world = self.world;
        let region = sweep_region(sweep);

        // A list and a BVH can break a tie differently. So the choice between them depends on how
        // many pieces are in this query's own region, never on what happens to be cached.
        let listed;
        let has_cache = self.cache.is_some();
        let list = match self.cached(&region) {
            None if has_cache => {
                listed = list_leaves(&world.bvh, &region);
                listed.as_deref()
            }
            cached => cached,
        };
        let bounds_of = |index| &world.piece(index).bounds;
        let mut best = nearest_hit(&world.bvh, list, bounds_of, sweep, limit, &test);

        if let Some(time) = time {
            for compound in world.compounds_in(&region) {
                let (axis, rotation) = compound.local_axis(sweep.axis, time);
                let direction = rotation * sweep.direction;
                let local = Sweep {
                    axis,
                    direction,
                    ..*sweep
                };
                let list = list_leaves(&compound.built, &sweep_region(&local));
                let bounds_of = |leaf| &compound.bounds[leaf as usize];
                let limit = best.as_ref().map_or(limit, |(distance, _)| *distance);
                let test = |leaf, limit| test(compound.first + leaf, limit);
                let hit = nearest_hit(
                    &compound.built,
                    list.as_deref(),
                    bounds_of,
                    &local,
                    limit,
                    test,
                );
                best = hit.or(best);
            }
        }
        best.map(|(_, hit)| hit)
    }

    fn cached(&mut self, region: &Aabb) -> Option<&[PieceIndex]> {
        self.cache.as_mut()?.pieces(self.world, region)
    }
}

/// The nearest hit and its distance, among the leaves in `list`, or with no list among all of `bvh`.
/// They are tested nearest first, and those whose bounds are beyond the best hit so far are skipped.
fn nearest_hit<'a, T>(
    bvh: &Bvh,
    list: Option<&[u32]>,
    bounds_of: impl Fn(u32) -> &'a Aabb,
    sweep: &Sweep,
    mut limit: f64,
    test: impl Fn(u32, f64) -> Option<(f64, T)>,
) -> Option<(f64, T)> {
    let region = sweep_region(sweep);
    let least_travel = |bounds: &Aabb| {
        if bounds.intersects(&region) {
            least_travel_to(bounds, sweep)
        } else {
            f64::MAX
        }
    };
    let Some(list) = list else {
        let node_travel = |node: &BvhNode, _| least_travel(&node.aabb());
        let (_, hit) = bvh.find_best(limit, node_travel, test)?;
        return Some(hit);
    };

    let mut queue = ArrayVec::<(f64, u32), MAX_LISTED>::new();
    for &leaf in list {
        let travel = least_travel(bounds_of(leaf));
        if travel < limit {
            queue.push((travel, leaf));
        }
    }
    queue.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    let mut best = None;
    for &(travel, leaf) in &queue {
        if travel >= limit {
            break;
        }
        if let Some((distance, hit)) = test(leaf, limit)
            && distance < limit
        {
            limit = distance;
            best = Some((distance, hit));
        }
    }
    best
}

/// The box in which `sweep` can hit something.
fn sweep_region(sweep: &Sweep) -> Aabb {
    // The region is slightly smaller than the capsule with its skin, which leaves out the floor
    // that a horizontal move runs along. A ray has no thickness, so its region is widened.
    let reach = (sweep.clearance - GRAZE / 2.0).max(GRAZE);
    swept_bounds(sweep.axis, sweep.motion(), reach)
}

/// Whether `bounds` come within `reach` of `axis`. `region` is the box around all that does.
fn is_within(bounds: &Aabb, axis: Axis, reach: f64, region: &Aabb) -> bool {
    bounds.intersects(region) && offset_from(bounds, axis).norm_squared() <= reach * reach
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
