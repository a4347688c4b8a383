//! Finding the few pieces that a question is about, nearest first.

use arrayvec::ArrayVec;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::BvhNode;

use super::impact::{PARALLEL, Path};
use super::nearest::Core;
use super::{GRAZE, Vector, World, from_parry, to_parry, up};

/// How far past a question's own reach pieces are gathered, in metres, so that the next few ticks need no search.
const GATHER_MARGIN: f64 = 0.45;
/// The most pieces remembered. Among more, the hierarchy is quicker than a list.
const MAX_NEARBY: usize = 48;

/// What a body remembers of the world to save searching it again. It is safe to drop at any time.
#[derive(Clone, Debug, Default)]
pub struct Nearby {
    stamp: u64,
    revision: u64,
    region: Option<Aabb>,
    /// Every piece in the region, unless there are too many.
    pieces: Option<ArrayVec<u32, MAX_NEARBY>>,
}

impl Nearby {
    pub fn knows(&self, world: &World) -> bool {
        self.stamp == world.stamp
    }

    /// Drops notes that are about another world, or about solids that have since been sent elsewhere.
    pub(super) fn adopt(&mut self, world: &World) {
        if !self.knows(world) || self.revision != world.revision {
            self.revision = world.revision;
            self.stamp = world.stamp;
            self.region = None;
        }
    }

    /// A short list with every piece that may reach into `region`, if there is one.
    fn list(&mut self, world: &World, region: &Aabb) -> Option<&[u32]> {
        if !self.region.is_some_and(|known| known.contains(region)) {
            self.gather(world, region.loosened(GATHER_MARGIN));
        }
        self.pieces.as_deref()
    }

    #[cold]
    fn gather(&mut self, world: &World, region: Aabb) {
        let mut found = world.hierarchy.intersect_aabb(&region);
        let pieces = found.by_ref().take(MAX_NEARBY).collect();
        self.pieces = found.next().is_none().then_some(pieces);
        self.region = Some(region);
    }
}

pub(super) struct Search<'a> {
    pub world: &'a World,
    pub nearby: Option<&'a mut Nearby>,
}

impl Search<'_> {
    /// Calls `each` with every piece whose bounds come within `reach` of `core`.
    pub fn around(&mut self, core: Core, reach: f64, each: impl FnMut(u32)) {
        let region = region(core, Vector::zeros(), reach);
        let is_near = |bounds: &Aabb| {
            bounds.intersects(&region) && offset_from(bounds, core).norm_squared() <= reach * reach
        };
        self.matching(&region, is_near, each);
    }

    /// Calls `each` with every piece whose bounds may come within `reach` of `core` as it moves by `motion`.
    pub fn along(&mut self, core: Core, motion: Vector, reach: f64, each: impl FnMut(u32)) {
        let region = region(core, motion, reach);
        self.matching(&region, |bounds| bounds.intersects(&region), each);
    }

    fn matching(&mut self, region: &Aabb, is_near: impl Fn(&Aabb) -> bool, each: impl FnMut(u32)) {
        let world = self.world;
        if let Some(list) = self.list(region) {
            let pieces = list.iter().copied();
            pieces
                .filter(|&index| is_near(&world.pieces[index as usize].bounds))
                .for_each(each);
        } else {
            let pieces = world.hierarchy.leaves(|node| is_near(&node.aabb()));
            pieces.for_each(each);
        }
    }

    /// The answer with the least distance, of those that `ask` gives for the pieces along `path`. `ask` is told the
    /// distance to beat, and is not called for a piece whose bounds are further than that.
    pub fn first<T>(
        &mut self,
        path: &Path,
        mut to_beat: f64,
        ask: impl Fn(u32, f64) -> Option<(f64, T)>,
    ) -> Option<T> {
        let world = self.world;
        // The floor that a level move runs along is just outside the region. A ray's is widened instead.
        let reach = (path.clearance - GRAZE / 2.0).max(GRAZE);
        let region = region(path.core, *path.direction * path.length, reach);
        let least_travel = |bounds: &Aabb| {
            if bounds.intersects(&region) {
                travel_to(bounds, path)
            } else {
                f64::MAX
            }
        };

        let Some(list) = self.list(&region) else {
            let node_travel = |node: &BvhNode, _| least_travel(&node.aabb());
            let (_, (_, answer)) = world.hierarchy.find_best(to_beat, node_travel, ask)?;
            return Some(answer);
        };
        let mut queue = ArrayVec::<(f64, u32), MAX_NEARBY>::new();
        for &index in list {
            let travel = least_travel(&world.pieces[index as usize].bounds);
            if travel < to_beat {
                queue.push((travel, index));
            }
        }
        queue.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut best = None;
        for &(travel, index) in &queue {
            if travel >= to_beat {
                break;
            }
            if let Some((distance, answer)) = ask(index, to_beat)
                && distance < to_beat
            {
                to_beat = distance;
                best = Some(answer);
            }
        }
        best
    }

    fn list(&mut self, region: &Aabb) -> Option<&[u32]> {
        self.nearby.as_mut()?.list(self.world, region)
    }
}

/// The box around everything within `reach` of a core as it moves by `motion`.
fn region(core: Core, motion: Vector, reach: f64) -> Aabb {
    let start = to_parry(core.low.coords);
    let end = start + to_parry(motion);
    let top = start.max(end) + to_parry(up(core.length));
    Aabb::new(start.min(end) - reach, top + reach)
}

fn offset_from(bounds: &Aabb, core: Core) -> Vector {
    let low = to_parry(core.low.coords);
    // Lowering the box's bottom by the core's length leaves only the core's lower end to place.
    let bottom = bounds.mins - to_parry(up(core.length));
    from_parry(low - low.max(bottom).min(bounds.maxs))
}

/// A travel along `path` before which nothing in `bounds` is met: that to the box's tangent plane.
fn travel_to(bounds: &Aabb, path: &Path) -> f64 {
    let offset = offset_from(bounds, path.core);
    let distance = offset.norm();
    let gap = distance - path.clearance;
    if gap < -GRAZE || distance == 0.0 {
        return 0.0;
    }
    let closing = -offset.dot(&path.direction) / distance;
    if closing > PARALLEL {
        gap.max(0.0) / closing
    } else {
        f64::MAX
    }
}
