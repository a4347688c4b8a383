//! The closest point of a convex piece to a capsule's core.
//!
//! Asking about the core segment and subtracting the radius afterwards is exact, where asking about the rounded shape
//! is iterative.

use parry3d::math::Pose;
use parry3d::query::gjk::{self, CsoPoint, GJKResult, VoronoiSimplex};
use parry3d::shape::{Segment, SupportMap};

use super::{Convex, Direction, Plane, Point, Vector, from_parry, to_parry, up};

/// Rounding error allowed when a point is tested against a plane, in metres.
pub(super) const ROUNDING: f64 = 1e-9;

/// The vertical segment at the heart of an upright capsule.
#[derive(Clone, Copy)]
pub(super) struct Core {
    pub low: Point,
    pub length: f64,
}

impl Core {
    pub fn moved(self, by: Vector) -> Self {
        Self { low: self.low + by, ..self }
    }

    /// How far the nearer end is in front of `plane`.
    pub fn above(&self, plane: &Plane) -> f64 {
        plane.distance(self.low) + (plane.normal.y * self.length).min(0.0)
    }
}

/// Where a piece comes closest to a core.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    /// Negative if the core is inside: then it is the depth behind the shallowest plane.
    pub distance: f64,
    pub point: Point,
    pub normal: Direction,
    pub on_face: bool,
}

/// A piece as parry3d sees it, with the core's lower end as the origin.
pub(super) struct Around<'a>(pub &'a Convex, pub Point);

impl SupportMap for Around<'_> {
    fn local_support_point(&self, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        let direction = from_parry(direction);
        let mut best = (f64::MIN, self.1);
        for &point in &self.0.points {
            let reach = direction.dot(&point.coords);
            if reach > best.0 {
                best = (reach, point);
            }
        }
        to_parry(best.1 - self.1)
    }
}

impl Convex {
    /// The closest point to `core`, or `None` if it is further away than `within`.
    pub(super) fn nearest(&self, core: Core, within: f64) -> Option<Nearest> {
        let (mut index, mut distance) = (0, f64::MIN);
        for (i, plane) in self.planes.iter().enumerate() {
            let above = core.above(plane);
            if above > distance {
                (index, distance) = (i, above);
            }
        }
        if distance > within {
            return None;
        }
        // If a face is closest, it is the one furthest behind the core, and the core's end is squarely over it.
        let normal = self.planes[index].normal;
        let end = core.low + up(if normal.y < -ROUNDING { core.length } else { 0.0 });
        let point = end - *normal * distance;
        let by_plane = Nearest { distance, point, normal, on_face: index < self.faces().len() };
        if distance > 0.0 && self.holds(point, ROUNDING) {
            return Some(by_plane);
        }

        let piece = Around(self, core.low);
        let segment = Segment::new(to_parry(Vector::zeros()), to_parry(up(core.length)));
        let mut simplex = VoronoiSimplex::new();
        simplex.reset(CsoPoint::from_shapes(&Pose::IDENTITY, &piece, &segment, to_parry(*normal)));
        match gjk::closest_points(&Pose::IDENTITY, &piece, &segment, f64::MAX, true, &mut simplex) {
            GJKResult::ClosestPoints(on_piece, on_core, normal) if on_piece.distance(on_core) > ROUNDING => {
                let distance = (on_core - on_piece).dot(normal);
                let (point, normal) = (core.low + from_parry(on_piece), Direction::new_unchecked(from_parry(normal)));
                (distance <= within).then_some(Nearest { distance, point, normal, on_face: false })
            }
            // The core is inside, or the search gave up. A plane never overstates the distance, so it is safe.
            _ => Some(by_plane),
        }
    }
}
