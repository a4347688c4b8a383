//! All the solids of a level, in a bounding volume hierarchy (BVH).

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use nalgebra::Isometry3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::compound::{Compound, MAX_LOOSE_PIECES, bounds_at_rest, bvh_of};
use super::kinematic::{Kinematics, Move};
use super::{Convex, Motion, Point, ShapeError, Solid, Vector, from_parry, to_parry};

/// A solid's place in the list that its [`World`] was built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SolidId(pub(crate) u32);

impl SolidId {
    /// The place in the list, counted from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A list of solids, each once. The first few need no allocation.
pub type Solids = smallvec::SmallVec<[SolidId; 16]>;

/// The identity of a world. Each [`World::new`] makes a new one, and a clone keeps it, so that a
/// body can go on in a saved copy of its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WorldId(u64);

/// Names one state of a world's BVH. It is never reused, even by two clones of a world that go
/// different ways, so a search result is valid for as long as the revision is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Revision(u64);

/// A number that no earlier call returned. These numbers are only ever compared for equality, so
/// their values cannot affect a simulation.
fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A piece's place in [`World::pieces`], which is also its leaf in the BVH.
pub(super) type PieceIndex = u32;

/// One convex part of a solid.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Holds the piece at every point of its motion, so the BVH does not change as time passes.
    pub bounds: Aabb,
    pub shape: Convex,
    pub solid: SolidId,
    /// The speed of its fastest corner; zero for a piece that does not move.
    pub top_speed: f64,
}

#[derive(Clone, Debug)]
struct SolidState {
    /// Its range of [`World::pieces`].
    pieces: Range<usize>,
    kinematics: Kinematics,
    is_enabled: bool,
}

/// The solids that bodies move among. A tick only reads it, so any number of bodies and threads can
/// share it.
#[derive(Clone, Debug)]
pub struct World {
    pieces: Vec<Piece>,
    solids: Vec<SolidState>,
    /// Of all pieces but those of the compounds.
    pub(super) bvh: Bvh,
    compounds: Vec<Compound>,
    /// Of the compounds, each with its whole motion.
    compound_bvh: Bvh,
    id: WorldId,
    pub(super) revision: Revision,
    /// Whether any solid can move. If not, a tick need not search for moving solids.
    pub(super) has_motion: bool,
}

impl Default for World {
    fn default() -> Self {
        Self::new([])
    }
}

impl World {
    /// Builds a world of `solids`. Each one's [`SolidId`] is its place in this list.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Self {
        let mut pieces = Vec::new();
        let mut states = Vec::new();
        let mut leaves = Vec::new();
        let mut compounds = Vec::new();
        for solid in solids {
            let kinematics = solid.motion.map_or(Kinematics::Still, Kinematics::Periodic);
            let first = pieces.len();
            for shape in solid.pieces {
                pieces.push(Piece {
                    bounds: bounds_of_motion(&shape, &kinematics),
                    top_speed: top_speed(&shape, &kinematics),
                    shape,
                    solid: SolidId(states.len() as u32),
                });
            }
            let own = &pieces[first..];
            match solid.motion.filter(|_| own.len() > MAX_LOOSE_PIECES) {
                Some(motion) => compounds.push(Compound {
                    first: first as PieceIndex,
                    motion,
                    top_speed: own.iter().map(|it| it.top_speed).fold(0.0, f64::max),
                    bounds: own.iter().map(|it| bounds_at_rest(&it.shape)).collect(),
                    built: bvh_of(own.iter().map(|it| bounds_at_rest(&it.shape))),
                    swept: bvh_of(own.iter().map(|it| it.bounds)),
                }),
                None => leaves.extend((first..).zip(own.iter().map(|it| it.bounds))),
            }
            states.push(SolidState {
                pieces: first..pieces.len(),
                kinematics,
                is_enabled: true,
            });
        }
        Self {
            bvh: Bvh::from_iter(BvhBuildStrategy::Binned, leaves),
            compound_bvh: bvh_of(compounds.iter().map(|it| it.swept.root_aabb())),
            compounds,
            id: WorldId(unique_number()),
            revision: Revision(unique_number()),
            has_motion: pieces.iter().any(|piece| piece.top_speed > 0.0),
            pieces,
            solids: states,
        }
    }

    /// How a solid moves, if it has a [`Motion`]. Draw it at [`Motion::pose`].
    pub fn motion(&self, solid: SolidId) -> Option<&Motion> {
        match &self.solids.get(solid.index())?.kinematics {
            Kinematics::Periodic(motion) => Some(motion),
            Kinematics::Still | Kinematics::Driven(_) => None,
        }
    }

    /// The id of the solid at `index` in the list that the world was built from.
    pub fn solid(&self, index: usize) -> Option<SolidId> {
        (index < self.solids.len()).then_some(SolidId(index as u32))
    }

    /// The transform from where a solid was built to where it is at `time`, however it moves. Draw
    /// it there.
    pub fn pose(&self, solid: SolidId, time: f64) -> Isometry3<f64> {
        let state = self.solids.get(solid.index());
        let pose = state.and_then(|state| state.kinematics.pose(time));
        pose.unwrap_or_default()
    }

    /// Whether a solid is of this world and switched on, as all are at first.
    pub fn is_enabled(&self, solid: SolidId) -> bool {
        let state = self.solids.get(solid.index());
        state.is_some_and(|state| state.is_enabled)
    }

    /// Switches a solid on or off. While it is off, bodies, rays and balls pass through it, and
    /// only [`Controller::overlaps`](crate::Controller::overlaps) finds it. If it is switched on
    /// around a body, that body is pushed out, or crushed. An id from a larger world is ignored.
    pub fn set_enabled(&mut self, solid: SolidId, is_enabled: bool) {
        if let Some(state) = self.solids.get_mut(solid.index()) {
            state.is_enabled = is_enabled;
        }
    }

    /// Moves a solid on from where its last move ended. Its origin goes `to` a position, and it
    /// turns the shorter way to `yaw`, in degrees counter-clockwise seen from above. So build the
    /// solid around the origin.
    ///
    /// It moves at constant speed `during` those seconds of [`Input::time`](crate::Input::time),
    /// carrying and pushing bodies, and then rests. Call this before each tick, with
    /// `time..time + seconds`. An empty range puts it there at once, and carries nobody.
    ///
    /// # Errors
    /// A number out of range, or a solid that has a [`Motion`], leaves the world as it was.
    pub fn move_solid(
        &mut self,
        solid: SolidId,
        to: impl Into<Point>,
        yaw: f64,
        during: Range<f64>,
    ) -> Result<(), ShapeError> {
        let to = to.into();
        ShapeError::check_points(&[to])?;
        ShapeError::check_numbers(&[yaw, during.end - during.start])?;
        let Some(state) = self.solids.get_mut(solid.index()) else {
            return Err(ShapeError::NotMovable);
        };
        let next = match &state.kinematics {
            Kinematics::Still => Move::default().then(to, yaw, during),
            Kinematics::Driven(latest) => latest.then(to, yaw, during),
            Kinematics::Periodic(_) => return Err(ShapeError::NotMovable),
        };
        state.kinematics = Kinematics::Driven(next);

        for index in state.pieces.clone() {
            let piece = &mut self.pieces[index];
            piece.bounds = bounds_of_motion(&piece.shape, &state.kinematics);
            piece.top_speed = top_speed(&piece.shape, &state.kinematics);
            // Updating a leaf in place would only ever enlarge its ancestors, until every query
            // visited most of the tree. A new leaf goes where it fits best now.
            self.bvh.remove(index as PieceIndex);
            self.bvh.insert(piece.bounds, index as PieceIndex);
        }
        self.revision = Revision(unique_number());
        self.has_motion = true;
        Ok(())
    }

    pub(crate) fn id(&self) -> WorldId {
        self.id
    }

    /// Whether a solid may have moved during a substep that ends at `time`.
    pub(crate) fn is_moving(&self, solid: SolidId, time: f64) -> bool {
        self.kinematics(solid).is_moving(time)
    }

    /// The degrees that a solid turns between two times, counter-clockwise seen from above.
    pub(crate) fn degrees_turned(&self, solid: SolidId, from: f64, to: f64) -> f64 {
        self.kinematics(solid).degrees_turned(from, to)
    }

    pub(super) fn kinematics(&self, solid: SolidId) -> &Kinematics {
        &self.solids[solid.index()].kinematics
    }

    /// The compounds that can reach into `region`.
    pub(super) fn compounds_in<'a>(
        &'a self,
        region: &'a Aabb,
    ) -> impl Iterator<Item = &'a Compound> {
        let found = self.compound_bvh.intersect_aabb(region);
        found.map(|index| &self.compounds[index as usize])
    }

    pub(super) fn piece(&self, index: PieceIndex) -> &Piece {
        &self.pieces[index as usize]
    }
}

/// The geometry, for the game's drawing and its level tools. This is not part of the public API.
#[doc(hidden)]
impl World {
    pub fn solids(&self) -> impl Iterator<Item = SolidId> + use<> {
        (0..self.solids.len() as u32).map(SolidId)
    }

    /// The pieces of a solid, where they were built.
    pub fn pieces(&self, solid: SolidId) -> impl Iterator<Item = &Convex> {
        let range = self.solids[solid.index()].pieces.clone();
        self.pieces[range].iter().map(|piece| &piece.shape)
    }

    /// The pieces that can come within `reach` of `centre` along each axis.
    pub fn pieces_near(&self, centre: Point, reach: f64) -> Vec<(SolidId, &Convex)> {
        let half = Vector::repeat(reach);
        self.pieces_within([centre - half, centre + half])
    }

    /// The pieces that can reach into the box between two corners.
    pub fn pieces_within(&self, corners: [Point; 2]) -> Vec<(SolidId, &Convex)> {
        let found = self.numbered_pieces_within(corners).into_iter();
        found.map(|(solid, _, shape)| (solid, shape)).collect()
    }

    /// The same, each with its place among the pieces of its solid.
    pub fn numbered_pieces_within(
        &self,
        [low, high]: [Point; 2],
    ) -> Vec<(SolidId, usize, &Convex)> {
        let region = Aabb::new(to_parry(low.coords), to_parry(high.coords));
        let mut found: Vec<PieceIndex> = self.bvh.intersect_aabb(&region).collect();
        for compound in self.compounds_in(&region) {
            let own = compound.swept.intersect_aabb(&region);
            found.extend(own.map(|leaf| compound.first + leaf));
        }
        let numbered = |index: PieceIndex| {
            let piece = self.piece(index);
            let first = self.solids[piece.solid.index()].pieces.start;
            (piece.solid, index as usize - first, &piece.shape)
        };
        found.into_iter().map(numbered).collect()
    }

    /// The least and the greatest corner of a box around everything, unless the world is empty.
    pub fn bounds(&self) -> Option<[Point; 2]> {
        let trees = [&self.bvh, &self.compound_bvh].into_iter();
        let roots = trees.filter(|it| !it.is_empty()).map(Bvh::root_aabb);
        let all = roots.reduce(|a, b| a.merged(&b))?;
        Some([all.mins, all.maxs].map(|corner| from_parry(corner).into()))
    }
}

/// A box that `shape` never leaves.
fn bounds_of_motion(shape: &Convex, kinematics: &Kinematics) -> Aabb {
    let corners = shape.points.iter();
    let extremes = corners.flat_map(|&corner| kinematics.range(corner));
    Aabb::from_points(extremes.map(|point| to_parry(point.coords)))
}

/// The speed of the fastest corner of `shape`.
fn top_speed(shape: &Convex, kinematics: &Kinematics) -> f64 {
    let corners = shape.points.iter();
    let speeds = corners.map(|&corner| kinematics.top_speed(corner));
    speeds.fold(0.0, f64::max)
}
