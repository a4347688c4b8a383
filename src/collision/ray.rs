//! Where a ray meets one convex piece, by parry3d's ray cast.

use parry3d::query::gjk::{self, VoronoiSimplex};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Triangle;

use super::nearest::Centred;
use super::{Convex, Direction, Point, ROUNDING, Vector, to_parry};

impl Convex {
    /// The distance at which a ray enters the piece, if that is within `length`. It passes out of a piece that it starts in.
    pub(super) fn cast_ray(&self, origin: Point, direction: Direction, length: f64) -> Option<f64> {
        let ray = Ray::new(to_parry(Vector::zeros()), to_parry(*direction));
        if let [a, b, c] = *self.points {
            let [a, b, c] = [a, b, c].map(|corner| to_parry(corner - origin));
            return Triangle::new(a, b, c).cast_local_ray(&ray, length, true);
        }
        if self.holds(origin, -ROUNDING) {
            return None;
        }
        let piece = Centred {
            piece: self,
            origin,
        };
        let (distance, _) = gjk::cast_local_ray(&piece, &mut VoronoiSimplex::new(), &ray, length)?;
        Some(distance)
    }

    /// The normal of the face through which a ray along `direction` enters at `point`.
    pub(super) fn face_entered(&self, point: Point, direction: Direction) -> Direction {
        let facing = self
            .faces()
            .iter()
            .filter(|face| face.normal.dot(&direction) < 0.0);
        let nearest = facing.max_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        nearest.map_or(-direction, |face| face.normal)
    }
}
