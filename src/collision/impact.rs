//! When a moving capsule or a ray first meets one convex piece. parry3d's casts answer, and its closest points check them.

use parry3d::math::Pose;
use parry3d::query::details::cast_shapes_support_map_support_map;
use parry3d::query::gjk::{self, VoronoiSimplex};
use parry3d::query::{Ray, RayCast, ShapeCastOptions};
use parry3d::shape::{SupportMap, Triangle};

use super::nearest::{Centred, Core, Nearest};
use super::{Convex, Direction, GRAZE, Point, ROUNDING, Vector, to_parry};

/// A move that closes on a surface by less than this share of its length runs along it. At zero, rounding would make
/// every slide a collision.
pub(super) const PARALLEL: f64 = 1e-7;
/// A capsule this near its clearance has arrived, in metres. It covers the error of a sound cast.
const ARRIVED: f64 = 2e-5;
/// Each advance at least halves the distance to go, so this many bring a kilometre down to [`ARRIVED`].
const MAX_ADVANCES: usize = 32;

/// A straight move of a core that must stay `clearance` away from solids.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub core: Core,
    pub direction: Direction,
    pub length: f64,
    pub clearance: f64,
}

/// Which method found the place where a sweep stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FoundBy {
    /// The capsule touched the solid from the start, so there was no distance to measure.
    StartingContact,
    /// parry3d's shape cast.
    ShapeCast,
    /// Conservative advancement, because the shape cast missed or overshot. This is very rare.
    ConservativeAdvancement,
}

#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub travel: f64,
    pub nearest: Nearest,
    pub found_by: FoundBy,
}

impl Path {
    /// How fast the path closes on a surface, as a share of its speed.
    fn closing(&self, normal: Direction) -> f64 {
        -normal.dot(&self.direction)
    }

    /// The travel that brings the core to the tangent plane at `nearest`, or `None` if it never gets there. A convex
    /// piece lies wholly behind that plane, so no impact comes sooner.
    fn travel_to_tangent(&self, nearest: &Nearest) -> Option<f64> {
        let closing = self.closing(nearest.normal);
        let gap = (nearest.distance - self.clearance).max(0.0);
        (closing > PARALLEL).then(|| gap / closing)
    }
}

/// A path's capsule, with its round ends cut into facets that lie within half of [`ARRIVED`] of the true ones. On a
/// curved shape parry3d's cast refines its answer down to the last bit, which takes half as long again.
struct FacetedCapsule {
    length: f64,
    radius: f64,
    /// How many facets there are to a radian.
    fineness: f64,
}

impl FacetedCapsule {
    fn new(path: &Path) -> Self {
        Self {
            length: path.core.length,
            radius: path.clearance,
            fineness: (path.clearance / ARRIVED).sqrt(),
        }
    }
}

impl SupportMap for FacetedCapsule {
    fn local_support_point(&self, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        // parry3d asks along unit directions. Each is taken to the nearest point of a grid, whose spacing is the facets'.
        let scaled = direction * self.fineness;
        let corner = scaled.map(|value| f64::from((value + 0.5_f64.copysign(value)) as i32));
        let mut point = corner.normalize_or_zero() * self.radius;
        if direction.y > 0.0 {
            point.y += self.length;
        }
        point
    }

    /// It is cast from the origin, unturned, so there is no pose to apply.
    fn support_point(&self, _: &Pose, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        self.local_support_point(direction)
    }
}

impl Convex {
    pub(super) fn impact(&self, path: &Path) -> Option<Impact> {
        if self.is_behind_a_plane(path) {
            return None;
        }
        let start = self.nearest(path.core, path.clearance + path.length)?;
        let least_travel = path.travel_to_tangent(&start)?;
        if least_travel > path.length {
            return None;
        }
        let is_touched = start.distance <= path.clearance + ARRIVED;
        let is_sure =
            start.on_face && (is_touched || self.runs_into_face(path, &start, least_travel));
        if !is_sure && self.is_passed(path, &start) {
            return None;
        }
        if is_touched {
            return Some(Impact {
                travel: 0.0,
                nearest: start,
                found_by: FoundBy::StartingContact,
            });
        }
        let impact = self
            .checked_cast(path)
            .or_else(|| self.advance(path, start))?;
        (impact.travel <= path.length).then_some(impact)
    }

    /// Whether one of the piece's own planes keeps the whole path clear. This settles most sweeps.
    fn is_behind_a_plane(&self, path: &Path) -> bool {
        self.planes.iter().any(|plane| {
            let gap = path.core.above(plane) - path.clearance;
            let closing = path.closing(plane.normal);
            if closing > PARALLEL {
                gap >= closing * path.length
            } else {
                gap >= -GRAZE
            }
        })
    }

    /// Whether the face that is nearest at the `start` still lies under the core after `travel`.
    fn runs_into_face(&self, path: &Path, start: &Nearest, travel: f64) -> bool {
        let along_face = *path.direction + *start.normal * path.closing(start.normal);
        self.holds(start.point + along_face * travel, ROUNDING)
    }

    /// Whether the path goes by the piece, or only grazes an edge of it.
    fn is_passed(&self, path: &Path, start: &Nearest) -> bool {
        let motion = *path.direction * path.length;
        let Some(closest) = self.closest_points(path.core, motion, start.normal) else {
            return false;
        };
        let allowance = if closest.on_face { 0.0 } else { GRAZE };
        closest.distance >= path.clearance - allowance
    }

    /// parry3d's shape cast, or `None` if the closest point shows that it missed or overshot.
    fn checked_cast(&self, path: &Path) -> Option<Impact> {
        let piece = Centred {
            piece: self,
            origin: path.core.low,
        };
        let capsule = FacetedCapsule::new(path);
        let options = ShapeCastOptions {
            compute_impact_geometry_on_penetration: false,
            ..ShapeCastOptions::default()
        };
        let velocity = to_parry(*path.direction);
        let pose = Pose::IDENTITY;
        let hit = cast_shapes_support_map_support_map(&pose, velocity, &piece, &capsule, options)?;

        let travel = hit.time_of_impact;
        let nearest = self.nearest(path.core.moved(*path.direction * travel), f64::MAX)?;
        let error = nearest.distance - path.clearance;
        let closing = path.closing(nearest.normal);
        if error.abs() > ARRIVED || closing <= PARALLEL {
            return None;
        }
        // On a face the cast's rounding is taken off, so that a body comes down on a floor at one height every time.
        let rounding = if nearest.on_face {
            (error / closing).clamp(-ARRIVED, ARRIVED)
        } else {
            0.0
        };
        Some(Impact {
            travel: (travel + rounding).max(0.0),
            nearest,
            found_by: FoundBy::ShapeCast,
        })
    }

    /// Advances from tangent plane to tangent plane, which cannot overshoot, until the piece is reached.
    #[cold]
    fn advance(&self, path: &Path, mut nearest: Nearest) -> Option<Impact> {
        let mut travel = 0.0;
        for _ in 0..MAX_ADVANCES {
            travel += path.travel_to_tangent(&nearest)?;
            nearest = self.nearest(path.core.moved(*path.direction * travel), f64::MAX)?;
            if nearest.distance <= path.clearance + ARRIVED || travel > path.length {
                break;
            }
        }
        Some(Impact {
            travel,
            nearest,
            found_by: FoundBy::ConservativeAdvancement,
        })
    }

    /// How far `core` must go along `direction` to be `margin` in front of one of the planes.
    pub(super) fn exit(&self, core: Core, direction: Direction, margin: f64) -> f64 {
        let mut shortest = f64::MAX;
        for plane in &self.planes {
            let parting = plane.normal.dot(&direction);
            if parting > PARALLEL {
                shortest = shortest.min((margin - core.above(plane)) / parting);
            }
        }
        shortest
    }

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

    pub(super) fn face_entered(&self, point: Point, direction: Direction) -> Direction {
        let facing = self
            .faces()
            .iter()
            .filter(|face| face.normal.dot(&direction) < 0.0);
        let nearest = facing.max_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        nearest.map_or(-direction, |face| face.normal)
    }
}
