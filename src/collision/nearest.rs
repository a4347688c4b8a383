//! Closest points between one convex piece and a capsule's axis.
//!
//! GJK is asked about the axis, and the radius is subtracted afterwards. Between a polyhedron and a
//! segment it ends with the exact answer, where on a rounded shape it only converges toward it.

use parry3d::math::Pose;
use parry3d::query::gjk::{self, CsoPoint, GJKResult, VoronoiSimplex};
use parry3d::shape::SupportMap;

use super::capsule::Axis;
use super::contact::Feature;
use super::{
    Convex, Direction, PARALLEL, Plane, Point, ROUNDING, Vector, from_parry, to_parry, up,
};

/// Two normals whose dot product is over this are the same normal, computed in two ways.
const SAME_NORMAL: f64 = 1.0 - 1e-13;

/// The point of a piece that is closest to an axis.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    /// From the piece to the axis. If the axis is inside the piece, this is negative, and is the
    /// depth behind the face that is easiest to leave by.
    pub distance: f64,
    /// On the piece.
    pub point: Point,
    /// From the piece toward the axis.
    pub normal: Direction,
    pub feature: Feature,
}

impl Convex {
    /// The closest point to `axis`, or `None` if it is further away than `within`.
    pub(super) fn nearest(&self, axis: Axis, within: f64) -> Option<Nearest> {
        // The distance to a plane of the piece is never more than the distance to the piece, and is
        // the same if the closest point of that plane belongs to the piece. Asking GJK every time
        // makes a tick 1.2 times as long, and 2 times against a steep face.
        let on_plane = self.nearest_on_planes(axis);
        if on_plane.distance > within {
            return None;
        }
        if on_plane.distance > 0.0 && self.holds(on_plane.point, ROUNDING) {
            return Some(on_plane);
        }

        // GJK has no answer if the axis is inside the piece. The plane then gives the way out.
        let by_gjk = self.closest_points(axis, Vector::zeros(), on_plane.normal);
        let nearest = by_gjk.unwrap_or(on_plane);
        (nearest.distance <= within).then_some(nearest)
    }

    /// Whether the piece comes within `reach` of `axis` at any time while that moves by `motion`.
    pub(super) fn is_within(&self, axis: Axis, motion: Vector, reach: f64) -> bool {
        let guess = self.nearest_on_planes(axis).normal;
        let closest = self.closest_points(axis, motion, guess);
        closest.is_none_or(|closest| closest.distance <= reach)
    }

    /// How far an overlapping `axis` must move along `direction` to be `margin` in front of one of
    /// the piece's planes, and so clear of the piece.
    pub(super) fn exit_distance(&self, axis: Axis, direction: Direction, margin: f64) -> f64 {
        let mut shortest = f64::MAX;
        for plane in &self.planes {
            let parting_rate = plane.normal.dot(&direction);
            if parting_rate > PARALLEL {
                shortest = shortest.min((margin - axis.distance_to(plane)) / parting_rate);
            }
        }
        shortest
    }

    /// The projection of `axis` onto the plane that it is furthest in front of. If the closest
    /// point of the piece is on a face, this is it.
    fn nearest_on_planes(&self, axis: Axis) -> Nearest {
        let mut best = 0;
        let mut distance = f64::MIN;
        for (index, plane) in self.planes.iter().enumerate() {
            let to_plane = axis.distance_to(plane);
            if to_plane > distance {
                best = index;
                distance = to_plane;
            }
        }
        let normal = self.planes[best].normal;

        // Along a vertical wall the whole axis is equally near. The lower end is used, even if
        // rounding has tilted the wall, because the wall may be a low riser.
        let is_overhead = normal.y < -ROUNDING / axis.length.max(1.0);
        let end = axis.low + up(if is_overhead { axis.length } else { 0.0 });

        // The last three planes of a triangle stand on its edges.
        let is_face = best < self.faces().len();
        Nearest {
            distance,
            point: end - *normal * distance,
            normal,
            feature: if is_face {
                Feature::Face
            } else {
                Feature::Edge
            },
        }
    }

    /// The point of the piece that is closest to `axis` at any time while that moves by `motion`,
    /// or `None` if the axis touches the piece. parry3d's GJK starts from the normal `guess`.
    pub(super) fn closest_points(
        &self,
        axis: Axis,
        motion: Vector,
        guess: Direction,
    ) -> Option<Nearest> {
        let piece = self.support_map(axis.low);
        let swept = SweptAxis {
            length: axis.length,
            motion: to_parry(motion),
        };
        let pose = Pose::IDENTITY;
        let mut simplex = VoronoiSimplex::new();
        simplex.reset(CsoPoint::from_shapes(
            &pose,
            &piece,
            &swept,
            to_parry(*guess),
        ));
        let found = gjk::closest_points(&pose, &piece, &swept, f64::MAX, true, &mut simplex);
        let GJKResult::ClosestPoints(on_piece, on_axis, normal) = found else {
            return None;
        };
        let distance = (on_axis - on_piece).dot(normal);
        if distance <= ROUNDING {
            return None;
        }

        // GJK does not say which feature it found. It is a face if the normal is that of a face.
        let normal = Direction::new_unchecked(from_parry(normal));
        let is_same = |face: &&Plane| face.normal.dot(&normal) > SAME_NORMAL;
        let (normal, feature) = match self.faces().iter().find(is_same) {
            Some(face) => (face.normal, Feature::Face),
            None => (normal, Feature::Edge),
        };
        Some(Nearest {
            distance,
            point: axis.low + from_parry(on_piece),
            normal,
            feature,
        })
    }

    /// The piece as a shape for parry3d, in coordinates that start at `origin`. An origin near the
    /// query keeps the numbers small, and so precise, even kilometres from the world's origin.
    pub(super) fn support_map(&self, origin: Point) -> impl SupportMap {
        CentredPiece {
            points: &self.points,
            origin,
        }
    }
}

struct CentredPiece<'a> {
    points: &'a [Point],
    origin: Point,
}

impl SupportMap for CentredPiece<'_> {
    fn local_support_point(&self, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        let direction = from_parry(direction);
        let mut furthest = self.origin;
        let mut furthest_reach = f64::MIN;
        for &point in self.points {
            let reach = direction.dot(&point.coords);
            if reach > furthest_reach {
                furthest = point;
                furthest_reach = reach;
            }
        }
        to_parry(furthest - self.origin)
    }
}

/// The parallelogram that an axis covers as it moves. Its origin is the start of the lower end.
struct SweptAxis {
    length: f64,
    motion: parry3d::math::Vector,
}

impl SupportMap for SweptAxis {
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

    /// It is always used with the identity pose, so there is nothing to transform.
    fn support_point(&self, _: &Pose, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        self.local_support_point(direction)
    }
}
