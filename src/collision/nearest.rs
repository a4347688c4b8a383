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
/// Two planes nearer to parallel than this sine do not fix their edge precisely enough.
const MIN_EDGE_SINE: f64 = 0.05;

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
        let (index, distance) = self.furthest_plane(|plane| core.above(plane));
        if distance > within {
            return None;
        }
        // If a face is closest, it is the one that the core is furthest in front of, and the core's end is over it.
        let normal = self.planes[index].normal;
        let end = core.low
            + up(if normal.y < -ROUNDING {
                core.length
            } else {
                0.0
            });
        let point = end - *normal * distance;
        let by_plane = Nearest {
            distance,
            point,
            normal,
            on_face: index < self.faces().len(),
        };
        let (beside, overshoot) = self.furthest_plane(|plane| plane.distance(point));
        if distance > 0.0 && overshoot <= ROUNDING {
            return Some(by_plane);
        }
        let found = self
            .nearest_on_edge(core.low, [index, beside])
            .or_else(|| self.search(core, normal));
        // With neither, the core is inside or the search gave up. A plane never overstates the distance, so it is safe.
        Some(found.unwrap_or(by_plane)).filter(|nearest| nearest.distance <= within)
    }

    /// The index of the plane with the greatest `distance`, and that distance.
    fn furthest_plane(&self, distance: impl Fn(&Plane) -> f64) -> (usize, f64) {
        let distances = self.planes.iter().map(distance).enumerate();
        distances.fold(
            (0, f64::MIN),
            |best, this| if this.1 > best.1 { this } else { best },
        )
    }

    /// The closest point, if it is on the edge where two planes meet and under the core's `low` end: a stair's nose.
    fn nearest_on_edge(&self, low: Point, planes: [usize; 2]) -> Option<Nearest> {
        let [a, b] = planes.map(|index| &self.planes[index]);
        let (cosine, to_a, to_b) = (a.normal.dot(&b.normal), a.distance(low), b.distance(low));
        let sine_squared =
            Some(1.0 - cosine * cosine).filter(|&it| it > MIN_EDGE_SINE * MIN_EDGE_SINE)?;
        // The way from the edge to the core is a mix of the two normals, and must take from neither.
        let shares = [to_a - cosine * to_b, to_b - cosine * to_a].map(|share| share / sine_squared);
        let away = *a.normal * shares[0] + *b.normal * shares[1];
        if shares[0] < 0.0 || shares[1] < 0.0 || away.y < 0.0 || !self.holds(low - away, ROUNDING) {
            return None;
        }
        let (normal, distance) = Direction::try_new_and_get(away, ROUNDING)?;
        Some(Nearest {
            distance,
            point: low - away,
            normal,
            on_face: false,
        })
    }

    /// The closest point wherever it is, by parry3d's GJK search, starting `toward` the core.
    fn search(&self, core: Core, toward: Direction) -> Option<Nearest> {
        let piece = Around(self, core.low);
        let segment = Segment::new(to_parry(Vector::zeros()), to_parry(up(core.length)));
        let mut simplex = VoronoiSimplex::new();
        simplex.reset(CsoPoint::from_shapes(
            &Pose::IDENTITY,
            &piece,
            &segment,
            to_parry(*toward),
        ));
        match gjk::closest_points(
            &Pose::IDENTITY,
            &piece,
            &segment,
            f64::MAX,
            true,
            &mut simplex,
        ) {
            GJKResult::ClosestPoints(on_piece, on_core, normal)
                if on_piece.distance(on_core) > ROUNDING =>
            {
                Some(Nearest {
                    distance: (on_core - on_piece).dot(normal),
                    point: core.low + from_parry(on_piece),
                    normal: Direction::new_unchecked(from_parry(normal)),
                    on_face: false,
                })
            }
            _ => None,
        }
    }
}
