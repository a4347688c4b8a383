//! Raycasts against one convex piece.

use parry3d::query::gjk::{self, VoronoiSimplex};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;

use super::{Convex, Direction, Point, ROUNDING, Vector, to_parry};

impl Convex {
    /// The distance at which a ray enters the piece, if that is within `length`. A ray that starts
    /// inside the piece does not hit it.
    pub(super) fn cast_ray(&self, origin: Point, direction: Direction, length: f64) -> Option<f64> {
        let ray = Ray::new(to_parry(Vector::zeros()), to_parry(*direction));
        if let [a, b, c] = *self.points {
            let [a, b, c] = [a, b, c].map(|corner| to_parry(corner - origin));
            return Triangle::new(a, b, c).cast_local_ray(&ray, length, true);
        }
        if self.holds(origin, -ROUNDING) {
            return None;
        }
        let piece = self.support_map(origin);
        let (distance, _) = gjk::cast_local_ray(&piece, &mut VoronoiSimplex::new(), &ray, length)?;
        Some(distance)
    }

    /// The normal of the face through which a ray along `direction` enters at `point`. parry3d's
    /// own normal is GJK's last search direction. For 4 in 10 rays that are aimed at an edge of a
    /// box, it is over a degree from that of any face.
    pub(super) fn face_entered(&self, point: Point, direction: Direction) -> Direction {
        let faces = self.faces().iter();
        let facing_ray = faces.filter(|face| face.normal.dot(&direction) < 0.0);
        let nearest = facing_ray.max_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        nearest.map_or(-direction, |face| face.normal)
    }
}
