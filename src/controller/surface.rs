//! The geometry of a surface, given its normal.

use crate::collision::{Direction, Vector, flat, up};

/// A contact whose normal rises by less than this is beside the body, not under it.
pub(super) const UNDERFOOT: f64 = 0.01;
/// A surface whose normal falls by this or more (within 60° of level) is a ceiling. A steeper one is a leaning wall.
pub(super) const CEILING: f64 = -0.5;
/// Ground whose normal rises by more than this is level.
pub(super) const LEVEL: f64 = 1.0 - 1e-8;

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
