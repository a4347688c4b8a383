//! The geometry of surfaces, given their normals: how steep each is, and what they leave of a move.

use crate::collision::{Direction, Vector, flat, up};

/// A contact whose normal rises by less than this is beside the body, not under it.
pub(super) const UNDERFOOT: f64 = 0.01;
/// A surface whose normal falls by this or more (within 60° of level) is a ceiling. A steeper one is a leaning wall.
pub(super) const CEILING: f64 = -0.5;
/// Ground whose normal rises by more than this is level.
pub(super) const LEVEL: f64 = 1.0 - 1e-8;
/// The share of its length by which a move may still point into a surface, for rounding.
const TOLERANCE: f64 = 1e-8;

/// The angle of a surface from the horizontal, in degrees.
pub(super) fn degrees(normal: Direction) -> f64 {
    libm::acos(normal.y.clamp(-1.0, 1.0)).to_degrees()
}

/// Rise over run, straight up a surface.
pub(super) fn gradient(normal: Direction) -> f64 {
    normal.xz().norm() / normal.y
}

/// The horizontal direction in which a surface faces, or zero if it is level.
pub(super) fn outward(normal: Direction) -> Vector {
    let heading = flat(*normal).try_normalize(f64::EPSILON);
    heading.unwrap_or_default()
}

/// The vertical move that, added to `motion`, keeps it in a plane.
pub(super) fn rise(normal: Direction, motion: Vector) -> f64 {
    -normal.dot(&motion) / normal.y
}

/// `motion` tilted onto a plane, with its length and its heading from above unchanged. A plain projection would shorten
/// it and bend it downhill.
pub(super) fn tilt(normal: Direction, motion: Vector) -> Vector {
    let tilted = motion + up(rise(normal, motion));
    tilted.cap_magnitude(motion.norm())
}

/// The upright wall that a surface amounts to for a body that stays on the plane `ground`. It stands on the line where
/// the two meet, so a steep face cannot lift the body and a low ceiling cannot wedge it.
pub(super) fn wall(normal: Direction, ground: Direction) -> Option<Direction> {
    let across = *normal - *ground * (normal.y / ground.y);
    Direction::try_new(flat(across), f64::EPSILON)
}

/// The move closest to `motion` that goes into none of the surfaces with these `normals`.
///
/// It runs along one surface, or along the crease of two, or nowhere. Always pass the original move and every surface
/// met so far: clipping what an earlier clip left over is what makes a body shake in a corner.
pub(super) fn clip(motion: Vector, normals: &[Direction]) -> Vector {
    if normals.is_empty() {
        return motion;
    }
    let mut longest = Vector::zeros();
    let mut consider = |way: Vector| {
        if way.norm_squared() > longest.norm_squared() && is_free(way, normals) {
            longest = way;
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

pub(super) fn is_free(motion: Vector, normals: &[Direction]) -> bool {
    let slack = TOLERANCE * motion.norm();
    normals.iter().all(|normal| normal.dot(&motion) >= -slack)
}

/// The direction in which surfaces with these `normals` together push back on `motion`.
pub(super) fn reaction(motion: Vector, normals: &[Direction]) -> Option<Direction> {
    Direction::try_new(clip(motion, normals) - motion, TOLERANCE)
}
