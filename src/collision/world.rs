//! All the solids of a level, indexed for search.

use std::ops::Range;

use nalgebra::Isometry3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::kinematic::{Kinematics, Leg};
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

/// Some solids, each once. The first few need no allocation.
pub type Solids = smallvec::SmallVec<[SolidId; 16]>;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Holds the piece wherever its motion takes it, so the hierarchy never needs rebuilding.
    pub bounds: Aabb,
    pub shape: Convex,
    pub solid: SolidId,
    /// The speed of its fastest corner; zero for a piece that does not move.
    pub top_speed: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pieces: Range<usize>,
    pub kinematics: Kinematics,
    pub is_enabled: bool,
}

/// The solids that bodies move among. A tick only reads it, so any number of bodies and threads can share it.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) pieces: Vec<Piece>,
    pub(super) solids: Vec<Entry>,
    pub(super) hierarchy: Bvh,
    /// A hash of the layout, by which a body notices that what it remembers is about another world.
    pub(super) stamp: u64,
    /// A hash of the moves that solids have been sent on since.
    pub(super) revision: u64,
    pub(super) has_motion: bool,
}

impl Default for World {
    fn default() -> Self {
        Self::new([])
    }
}

impl World {
    /// Indexes `solids`. Each one's [`SolidId`] is its place in this list.
    pub fn new(solids: impl IntoIterator<Item = Solid>) -> Self {
        let mut all = Vec::new();
        let mut entries = Vec::new();
        for Solid { pieces, motion } in solids {
            let solid = SolidId(entries.len() as u32);
            let kinematics = motion.map_or(Kinematics::Still, Kinematics::Periodic);
            let first = all.len();
            for shape in pieces {
                let (bounds, top_speed) = extent(&shape, &kinematics);
                all.push(Piece {
                    bounds,
                    shape,
                    solid,
                    top_speed,
                });
            }
            entries.push(Entry {
                pieces: first..all.len(),
                kinematics,
                is_enabled: true,
            });
        }
        let leaves = all.iter().map(|piece| piece.bounds).enumerate();
        Self {
            hierarchy: Bvh::from_iter(BvhBuildStrategy::Binned, leaves),
            stamp: all.iter().fold(1, mix),
            revision: 0,
            has_motion: all.iter().any(|piece| piece.top_speed > 0.0),
            pieces: all,
            solids: entries,
        }
    }

    /// How a solid moves, if it does. Draw it at [`Motion::pose`].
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

    /// What takes a solid from where it was built to where it is at `time`, however it moves. Draw it there.
    pub fn pose(&self, solid: SolidId, time: f64) -> Isometry3<f64> {
        let entry = self.solids.get(solid.index());
        entry
            .and_then(|entry| entry.kinematics.pose(time))
            .unwrap_or_default()
    }

    /// Whether a solid is of this world and switched on, as all are at first.
    pub fn is_enabled(&self, solid: SolidId) -> bool {
        self.solids
            .get(solid.index())
            .is_some_and(|entry| entry.is_enabled)
    }

    /// Switches a solid on or off. While it is off, bodies, rays and balls pass through it, and only
    /// [`Controller::overlaps`](crate::Controller::overlaps) finds it. A body that it comes on around is pushed out, or
    /// crushed. An id from a larger world is ignored.
    pub fn set_enabled(&mut self, solid: SolidId, is_enabled: bool) {
        if let Some(entry) = self.solids.get_mut(solid.index()) {
            entry.is_enabled = is_enabled;
        }
    }

    /// Sends a solid on from where it was last sent: its origin goes `to` a place, and it turns the shorter way to `yaw`,
    /// in degrees counter-clockwise seen from above. So build it around the origin.
    ///
    /// It moves steadily `during` those seconds of [`Input::time`](crate::Input::time), carrying and pushing bodies, and
    /// then rests. Call this before each tick, with `time..time + seconds`. An empty range puts it there at once, and
    /// carries nobody.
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
        ShapeError::check_finite(&[to, Point::new(yaw, 0.0, during.end - during.start)])?;
        let Some(entry) = self.solids.get_mut(solid.index()) else {
            return Err(ShapeError::NotMovable);
        };
        let leg = match &entry.kinematics {
            Kinematics::Still => Leg::default().then(to, yaw, during),
            Kinematics::Driven(last) => last.then(to, yaw, during),
            Kinematics::Periodic(_) => return Err(ShapeError::NotMovable),
        };
        entry.kinematics = Kinematics::Driven(leg);
        for index in entry.pieces.clone() {
            let piece = &mut self.pieces[index];
            (piece.bounds, piece.top_speed) = extent(&piece.shape, &entry.kinematics);
            self.hierarchy.insert(piece.bounds, index as u32);
            self.revision = mix(self.revision, piece);
        }
        self.has_motion = true;
        Ok(())
    }

    pub(crate) fn is_moving(&self, solid: SolidId, time: f64) -> bool {
        self.solids[solid.index()].kinematics.is_moving(time)
    }

    pub(crate) fn turned(&self, solid: SolidId, from: f64, to: f64) -> f64 {
        self.solids[solid.index()].kinematics.turned(from, to)
    }

    #[doc(hidden)]
    pub fn solids(&self) -> impl Iterator<Item = SolidId> + use<> {
        (0..self.solids.len() as u32).map(SolidId)
    }

    #[doc(hidden)]
    pub fn pieces(&self, solid: SolidId) -> impl Iterator<Item = &Convex> {
        self.pieces[self.solids[solid.index()].pieces.clone()]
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

/// The box that a piece never leaves, and the speed of its fastest corner.
fn extent(shape: &Convex, kinematics: &Kinematics) -> (Aabb, f64) {
    let corners = || shape.points.iter().copied();
    let visited = corners().flat_map(|point| kinematics.range(point));
    let bounds = Aabb::from_points(visited.map(|point| to_parry(point.coords)));
    let speeds = corners().map(|point| kinematics.top_speed(point));
    (bounds, speeds.fold(0.0, f64::max))
}

fn mix(mut hash: u64, piece: &Piece) -> u64 {
    let corners = [piece.bounds.mins, piece.bounds.maxs].map(|corner| corner.to_array());
    let rest = [piece.top_speed, f64::from(piece.solid.0)];
    for number in corners.as_flattened().iter().chain(&rest) {
        hash = (hash.rotate_left(23) ^ number.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    hash
}
