//! The closest point of a convex piece to a capsule's core.
//!
//! Asking parry3d about the core segment and subtracting the radius afterwards is exact, where asking about the rounded
//! shape is iterative.

use parry3d::math::Pose;
use parry3d::query::gjk::{self, CsoPoint, GJKResult, VoronoiSimplex};
use parry3d::shape::SupportMap;

use super::{Convex, Direction, Plane, Point, ROUNDING, Vector, from_parry, to_parry, up};

/// Two normals whose cosine is over this are the same one, found in two ways.
const SAME_NORMAL: f64 = 1.0 - 1e-13;

/// The vertical segment at the heart of an upright capsule.
#[derive(Clone, Copy)]
pub(super) struct Core {
    pub low: Point,
    pub length: f64,
}

impl Core {
    pub fn moved(self, by: Vector) -> Self {
        Self {
            low: self.low + by,
            ..self
        }
    }

    /// How far the nearer end is in front of `plane`.
    pub fn above(&self, plane: &Plane) -> f64 {
        plane.distance(self.low) + (plane.normal.y * self.length).min(0.0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Nearest {
    /// Negative if the core is inside: then it is the depth behind the shallowest plane.
    pub distance: f64,
    pub point: Point,
    pub normal: Direction,
    pub on_face: bool,
}

/// A piece as parry3d sees it. The origin is put near the question, which keeps the numbers small.
pub(super) struct Centred<'a> {
    pub piece: &'a Convex,
    pub origin: Point,
}

impl SupportMap for Centred<'_> {
    fn local_support_point(&self, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        let direction = from_parry(direction);
        let mut furthest = self.origin;
        let mut furthest_reach = f64::MIN;
        for &point in &self.piece.points {
            let reach = direction.dot(&point.coords);
            if reach > furthest_reach {
                furthest = point;
                furthest_reach = reach;
            }
        }
        to_parry(furthest - self.origin)
    }
}

/// The parallelogram that a core covers as it moves, with the start of its lower end as the origin.
struct SweptCore {
    length: f64,
    motion: parry3d::math::Vector,
}

impl SupportMap for SweptCore {
    fn local_support_point(&self, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        let mut corner = parry3d::math::Vector::ZERO;
        if direction.y > 0.0 {
            corner.y = self.length;
        }
        if direction.dot(self.motion) > 0.0 {
            corner += self.motion;
        }
        corner
    }
}

impl Convex {
    pub(super) fn nearest(&self, core: Core, within: f64) -> Option<Nearest> {
        let by_plane = self.nearest_plane(core);
        if by_plane.distance > within {
            return None;
        }
        if by_plane.distance > 0.0 && self.holds(by_plane.point, ROUNDING) {
            return Some(by_plane);
        }
        // With no answer, the core is inside or the search gave up. A plane never overstates the distance, so it is safe.
        let found = self.closest_points(core, Vector::zeros(), by_plane.normal);
        let nearest = found.unwrap_or(by_plane);
        (nearest.distance <= within).then_some(nearest)
    }

    /// Whether the piece comes within `reach` of `core` as that moves by `motion`.
    pub(super) fn is_within(&self, core: Core, motion: Vector, reach: f64) -> bool {
        let least_gap = |plane: &Plane| core.above(plane) + plane.normal.dot(&motion).min(0.0);
        if self.planes.iter().any(|plane| least_gap(plane) > reach) {
            return false;
        }
        let closest = self.closest_points(core, motion, self.nearest_plane(core).normal);
        closest.is_none_or(|closest| closest.distance <= reach)
    }

    /// The core's foot on the plane that it is furthest in front of. If a face is closest, it is that one.
    fn nearest_plane(&self, core: Core) -> Nearest {
        let mut furthest = 0;
        let mut distance = f64::MIN;
        for (index, plane) in self.planes.iter().enumerate() {
            let above = core.above(plane);
            if above > distance {
                furthest = index;
                distance = above;
            }
        }
        let normal = self.planes[furthest].normal;
        let is_overhead = normal.y < -ROUNDING / core.length.max(1.0);
        let end = core.low + up(if is_overhead { core.length } else { 0.0 });
        Nearest {
            distance,
            point: end - *normal * distance,
            normal,
            on_face: furthest < self.faces().len(),
        }
    }

    /// parry3d's closest points between the piece and all that `core` covers during `motion`, or `None` if the two meet.
    /// The search starts with the normal `guess`.
    pub(super) fn closest_points(
        &self,
        core: Core,
        motion: Vector,
        guess: Direction,
    ) -> Option<Nearest> {
        let piece = Centred {
            piece: self,
            origin: core.low,
        };
        let swept = SweptCore {
            length: core.length,
            motion: to_parry(motion),
        };
        let pose = Pose::IDENTITY;
        let mut simplex = VoronoiSimplex::new();
        let first = CsoPoint::from_shapes(&pose, &piece, &swept, to_parry(*guess));
        simplex.reset(first);
        let found = gjk::closest_points(&pose, &piece, &swept, f64::MAX, true, &mut simplex);
        let GJKResult::ClosestPoints(on_piece, on_core, normal) = found else {
            return None;
        };
        let distance = (on_core - on_piece).dot(normal);
        if distance <= ROUNDING {
            return None;
        }
        let normal = Direction::new_unchecked(from_parry(normal));
        let mut faces = self.faces().iter();
        let face = faces.find(|face| face.normal.dot(&normal) > SAME_NORMAL);
        Some(Nearest {
            distance,
            point: core.low + from_parry(on_piece),
            normal: face.map_or(normal, |face| face.normal),
            on_face: face.is_some(),
        })
    }
}
