//! Sweeps, rays and contacts against a whole world at one moment.

use nalgebra::Isometry3;

use super::broad_phase::{BroadPhase, BroadPhaseCache};
use super::capsule::{Axis, Sweep};
use super::contact::{Feature, add_contact};
use super::nearest::Nearest;
use super::world::PieceIndex;
use super::{
    Capsule, CastHit, Contact, Contacts, Convex, Direction, GRAZE, Point, ROUNDING, SKIN, SolidId,
    Solids, SweepHit, Vector, World,
};

/// Makes queries against a world. Solids that are switched off are ignored, except by
/// [`Query::overlaps`]. A capsule is always placed by its lowest point, `feet`.
pub struct Query<'a> {
    broad_phase: BroadPhase<'a>,
    /// The moment, in seconds, at which moving solids are posed.
    pub time: f64,
    /// The gap that sweeps keep. It is [`SKIN`], unless a tight spot has left the body less.
    pub skin: f64,
    /// Whether sweeps pass through the solids that are moving at `time`.
    pub ignores_moving_solids: bool,
}

impl<'a> Query<'a> {
    /// For a few queries against `world`, with its moving solids where they are at `time`.
    pub fn new(world: &'a World, time: f64) -> Self {
        Self {
            broad_phase: BroadPhase { world, cache: None },
            time,
            skin: SKIN,
            ignores_moving_solids: false,
        }
    }

    /// For many queries near one place, which `cache` makes faster.
    pub fn with_cache(world: &'a World, time: f64, cache: &'a mut BroadPhaseCache) -> Self {
        let mut query = Self::new(world, time);
        query.broad_phase.cache = Some(cache);
        query
    }

    pub fn world(&self) -> &'a World {
        self.broad_phase.world
    }

    /// Sweeps a capsule from `feet` by `motion`, and returns the first solid that its skin meets.
    ///
    /// A solid that it already touches stops it at once if it moves toward that solid, and is
    /// ignored if it moves along it or away. A sweep of no length hits nothing.
    pub fn sweep(&mut self, capsule: Capsule, feet: Point, motion: Vector) -> Option<SweepHit> {
        let (direction, length) = Direction::try_new_and_get(motion, ROUNDING)?;
        let sweep = Sweep {
            axis: capsule.axis(feet),
            direction,
            length,
            clearance: capsule.radius + self.skin,
        };
        let world = self.world();
        let time = self.time;
        let ignores_moving_solids = self.ignores_moving_solids;

        let test = |index, limit: f64| {
            let piece = PosedPiece::if_enabled(world, index, time)?;
            if ignores_moving_solids && world.is_moving(piece.solid, time) {
                return None;
            }
            let impact = piece.shape.impact(&Sweep {
                axis: piece.local_axis(sweep.axis),
                direction: piece.local_direction(direction),
                length: length.min(limit),
                clearance: sweep.clearance,
            })?;
            let hit = SweepHit {
                fraction: impact.travel / length,
                contact: piece.world_contact(impact.nearest, capsule),
                found_by: impact.found_by,
            };
            let penalty = edge_penalty(&impact.nearest, sweep.clearance);
            Some((impact.travel + penalty, hit))
        };
        // A compound is always moving.
        let posed_at = (!ignores_moving_solids).then_some(time);
        self.broad_phase
            .first_hit(&sweep, length + GRAZE, posed_at, test)
    }

    /// The first face on the line from `origin` to `origin + motion`. The ray passes out of any
    /// solid that it starts in.
    pub fn ray(&mut self, origin: Point, motion: Vector) -> Option<CastHit> {
        let (direction, length) = Direction::try_new_and_get(motion, ROUNDING)?;
        let sweep = Sweep {
            axis: Axis::point(origin),
            direction,
            length,
            clearance: 0.0,
        };
        let world = self.world();
        let time = self.time;

        let test = |index, limit| {
            let piece = PosedPiece::if_enabled(world, index, time)?;
            let start = piece.local_point(origin);
            let heading = piece.local_direction(direction);
            let distance = piece.shape.cast_ray(start, heading, limit)?;
            let normal = piece
                .shape
                .face_entered(start + *heading * distance, heading);
            let hit = CastHit {
                solid: piece.solid,
                distance,
                point: origin + *direction * distance,
                normal: piece.world_direction(normal),
            };
            Some((distance, hit))
        };
        self.broad_phase
            .first_hit(&sweep, length + ROUNDING, Some(time), test)
    }

    /// The contacts with all that is `within` this distance of a capsule's surface, without the
    /// internal edges of flat surfaces. A negative distance finds only overlaps that deep.
    pub fn contacts(&mut self, capsule: Capsule, feet: Point, within: f64) -> Contacts {
        let axis = capsule.axis(feet);
        let reach = capsule.radius + within;
        let mut contacts = Contacts::new();
        self.pieces_around(axis, reach.max(0.0), |piece| {
            if let Some(nearest) = piece.shape.nearest(piece.local_axis(axis), reach) {
                add_contact(&mut contacts, piece.world_contact(nearest, capsule));
            }
        });
        contacts
    }

    /// Calls `visit` with the normal of each face, of any solid, that `point` lies on. At an edge
    /// contact, this finds the faces that meet there, even if they belong to different triangles.
    pub fn faces_at(&mut self, point: Point, mut visit: impl FnMut(Direction)) {
        self.pieces_around(Axis::point(point), GRAZE, |piece| {
            for normal in piece.shape.faces_at(piece.local_point(point)) {
                visit(piece.world_direction(normal));
            }
        });
    }

    /// Calls `visit` with the normal of every face of each piece that a capsule overlaps.
    pub fn faces_of_overlapped(
        &mut self,
        capsule: Capsule,
        feet: Point,
        mut visit: impl FnMut(Direction),
    ) {
        let axis = capsule.axis(feet);
        self.pieces_around(axis, capsule.radius, |piece| {
            let axis = piece.local_axis(axis);
            if piece.shape.nearest(axis, capsule.radius).is_some() {
                for face in piece.shape.faces() {
                    visit(piece.world_direction(face.normal));
                }
            }
        });
    }

    /// How far a capsule must move along `direction` to leave the solids that it overlaps now, or
    /// zero if there are none. It may overlap others at the end of that move.
    pub fn exit(&mut self, capsule: Capsule, feet: Point, direction: Direction) -> f64 {
        let axis = capsule.axis(feet);
        let mut furthest: f64 = 0.0;
        self.pieces_around(axis, capsule.radius, |piece| {
            let axis = piece.local_axis(axis);
            if piece.shape.nearest(axis, capsule.radius - GRAZE).is_some() {
                let direction = piece.local_direction(direction);
                let distance = piece.shape.exit_distance(axis, direction, capsule.radius);
                furthest = furthest.max(distance);
            }
        });
        furthest
    }

    /// The greatest speed of any solid that can come within `reach` of a capsule at any point of
    /// its motion, in metres a second. It is zero if only still solids are near.
    pub fn fastest_near(&mut self, capsule: Capsule, feet: Point, reach: f64) -> f64 {
        let world = self.world();
        if !world.has_motion {
            return 0.0;
        }
        let axis = capsule.axis(feet);
        self.broad_phase
            .fastest_around(axis, capsule.radius + reach)
    }

    /// Adds to `solids` each one that comes `within` this distance of a capsule's surface while it
    /// moves from `feet` by `motion`. Solids that are already in the list are not tested.
    pub fn add_solids_along(
        &mut self,
        capsule: Capsule,
        feet: Point,
        motion: Vector,
        within: f64,
        solids: &mut Solids,
    ) {
        let axis = capsule.axis(feet);
        let reach = capsule.radius + within;
        let world = self.world();
        let time = self.time;
        self.broad_phase.along(axis, motion, reach, time, |index| {
            if solids.contains(&world.piece(index).solid) {
                return;
            }
            let Some(piece) = PosedPiece::if_enabled(world, index, time) else {
                return;
            };
            let axis = piece.local_axis(axis);
            let motion = piece.local_vector(motion);
            if piece.shape.is_within(axis, motion, reach) {
                solids.push(piece.solid);
            }
        });
    }

    /// The solids that a capsule is more than `depth` inside, in the order of their ids. This
    /// includes solids that are switched off.
    pub fn overlaps(&mut self, capsule: Capsule, feet: Point, depth: f64) -> Vec<SolidId> {
        let axis = capsule.axis(feet);
        let reach = capsule.radius - depth;
        let world = self.world();
        let time = self.time;
        let mut solids = Vec::new();
        self.broad_phase
            .around(axis, capsule.radius, time, |index| {
                let piece = PosedPiece::new(world, index, time);
                if piece.shape.nearest(piece.local_axis(axis), reach).is_some() {
                    solids.push(piece.solid);
                }
            });
        solids.sort_by_key(|solid| solid.index());
        solids.dedup();
        solids
    }

    /// Calls `visit` with each enabled piece whose bounds come within `reach` of `axis`.
    fn pieces_around(&mut self, axis: Axis, reach: f64, mut visit: impl FnMut(&PosedPiece)) {
        let world = self.world();
        let time = self.time;
        self.broad_phase.around(axis, reach, time, |index| {
            if let Some(piece) = PosedPiece::if_enabled(world, index, time) {
                visit(&piece);
            }
        });
    }
}

/// The distance to add to a hit when it is compared with others, so that a face wins a near tie
/// with an edge. The edge may be only a seam in that face. The penalty is no more than the depth
/// that the edge may still be grazed by, so preferring the face never goes too deep into the edge.
fn edge_penalty(nearest: &Nearest, clearance: f64) -> f64 {
    match nearest.feature {
        Feature::Face => 0.0,
        Feature::Edge => (nearest.distance - clearance + GRAZE).clamp(0.0, GRAZE),
    }
}

/// A piece with its pose at the time of the query.
///
/// A moving piece is never transformed. The query is taken into the piece's own frame, and the
/// result back out. Solids turn only about the vertical, so the capsule is upright in that frame.
struct PosedPiece<'a> {
    shape: &'a Convex,
    solid: SolidId,
    /// `None` if it has never moved, which saves the arithmetic.
    pose: Option<Isometry3<f64>>,
}

impl<'a> PosedPiece<'a> {
    fn new(world: &'a World, index: PieceIndex, time: f64) -> Self {
        let piece = world.piece(index);
        Self {
            shape: &piece.shape,
            solid: piece.solid,
            pose: world.kinematics(piece.solid).pose(time),
        }
    }

    fn if_enabled(world: &'a World, index: PieceIndex, time: f64) -> Option<Self> {
        let is_enabled = world.is_enabled(world.piece(index).solid);
        is_enabled.then(|| Self::new(world, index, time))
    }

    fn local_point(&self, point: Point) -> Point {
        match &self.pose {
            Some(pose) => pose.inverse_transform_point(&point),
            None => point,
        }
    }

    fn local_vector(&self, vector: Vector) -> Vector {
        match &self.pose {
            Some(pose) => pose.inverse_transform_vector(&vector),
            None => vector,
        }
    }

    fn local_direction(&self, direction: Direction) -> Direction {
        Direction::new_unchecked(self.local_vector(*direction))
    }

    fn local_axis(&self, axis: Axis) -> Axis {
        Axis {
            low: self.local_point(axis.low),
            length: axis.length,
        }
    }

    fn world_direction(&self, direction: Direction) -> Direction {
        self.pose.map_or(direction, |pose| pose * direction)
    }

    fn world_contact(&self, nearest: Nearest, capsule: Capsule) -> Contact {
        Contact {
            solid: self.solid,
            point: self.pose.map_or(nearest.point, |pose| pose * nearest.point),
            normal: self.world_direction(nearest.normal),
            gap: nearest.distance - capsule.radius,
            feature: nearest.feature,
        }
    }
}
