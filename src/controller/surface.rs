//! Geometry of surface normals: how steep a surface is, and how it changes a move.

use crate::collision::{Direction, Vector, flat, up};

/// A normal whose Y is within this of zero is that of a vertical wall. It is about half a degree.
const VERTICAL_TOLERANCE: f64 = 0.01;
/// A normal whose Y is this or less (within 60° of straight down) is that of a ceiling.
const CEILING_NORMAL_Y: f64 = -0.5;
/// A normal whose Y is over this is straight up, apart from rounding.
const HORIZONTAL_NORMAL_Y: f64 = 1.0 - 1e-8;
/// The fraction of its length by which a move may point into a surface, to allow for rounding.
const TOLERANCE: f64 = 1e-8;

/// Whether a contact with this normal is under the body, however steep it is.
pub(super) fn faces_up(normal: Direction) -> bool {
    normal.y > VERTICAL_TOLERANCE
}

/// Whether a contact with this normal is over the body: a ceiling, or a wall that leans over it.
pub(super) fn faces_down(normal: Direction) -> bool {
    normal.y < -VERTICAL_TOLERANCE
}

/// Whether a surface ends a jump. A steeper overhang is a leaning wall, which a jump slides along.
pub(super) fn is_ceiling(normal: Direction) -> bool {
    normal.y <= CEILING_NORMAL_Y
}

/// Whether ground with this normal has no slope.
pub(super) fn is_horizontal(normal: Direction) -> bool {
    normal.y > HORIZONTAL_NORMAL_Y
}

/// The angle of a surface from the horizontal.
pub(super) fn slope_degrees(normal: Direction) -> f64 {
    libm::acos(normal.y.clamp(-1.0, 1.0)).to_degrees()
}

/// Rise over run, straight up a surface.
pub(super) fn gradient(normal: Direction) -> f64 {
    normal.xz().norm() / normal.y
}

/// The horizontal unit direction in which a surface faces, or zero if the surface is horizontal.
pub(super) fn outward(normal: Direction) -> Vector {
    let heading = flat(*normal).try_normalize(f64::EPSILON);
    heading.unwrap_or_default()
}

/// The height to add to `motion` to keep it in the plane with this `normal`. It is negative
/// downhill. Given a velocity, it returns a vertical speed.
pub(super) fn rise_along(normal: Direction, motion: Vector) -> f64 {
    -normal.dot(&motion) / normal.y
}

/// Slope projection: tilts `motion` onto a plane, keeping its length and its heading seen from
/// above. An orthogonal projection would shorten it, and bend it downhill.
pub(super) fn onto_slope(normal: Direction, motion: Vector) -> Vector {
    let tilted = motion + up(rise_along(normal, motion));
    tilted.cap_magnitude(motion.norm())
}

/// The normal of the vertical wall that a surface amounts to, for a body that stays on the plane
/// `ground`. The wall stands on the line where the two planes meet, so sliding along it neither
/// climbs a steep face nor wedges the body under a low ceiling. Parallel planes give `None`.
pub(super) fn as_wall(normal: Direction, ground: Direction) -> Option<Direction> {
    let across = *normal - *ground * (normal.y / ground.y);
    Direction::try_new(flat(across), f64::EPSILON)
}

/// The move closest to `motion` that goes into none of the planes with these `normals`.
///
/// The result runs along one plane, or along the crease of two, or is zero. Always pass the
/// original move and every plane met so far: clipping the result of an earlier clip is what makes a
/// body jitter in a corner.
pub(super) fn clip(motion: Vector, normals: &[Direction]) -> Vector {
    if normals.is_empty() {
        return motion;
    }
    // Each candidate is a projection of `motion`, so the longest is also the closest.
    let mut longest = Vector::zeros();
    let mut consider = |candidate: Vector| {
        if candidate.norm_squared() > longest.norm_squared() && is_clear_of(candidate, normals) {
            longest = candidate;
        }
    };
    for (index, normal) in normals.iter().enumerate() {
        consider(motion - **normal * normal.dot(&motion).min(0.0));
        for other in &normals[..index] {
            if let Some(crease) = normal.cross(other).try_normalize(TOLERANCE) {
                consider(crease * crease.dot(&motion));
            }
        }
    }
    longest
}

/// Whether `motion` goes into none of the planes with these `normals`.
pub(super) fn is_clear_of(motion: Vector, normals: &[Direction]) -> bool {
    let slack = TOLERANCE * motion.norm();
    normals.iter().all(|normal| normal.dot(&motion) >= -slack)
}

/// The direction in which planes with these `normals` together push back on `motion`, or `None` if
/// they do not obstruct it.
pub(super) fn combined_normal(motion: Vector, normals: &[Direction]) -> Option<Direction> {
    Direction::try_new(clip(motion, normals) - motion, TOLERANCE)
}
