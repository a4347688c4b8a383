//! Headings, and easing toward a value.

use crate::collision::{Vector, up};

/// The horizontal direction that is `yaw` degrees counter-clockwise from -Z.
pub fn heading(yaw: f64) -> Vector {
    let (sin, cos) = libm::sincos(yaw.to_radians());
    Vector::new(-sin, 0.0, -cos)
}

/// The direction along `yaw` that is `pitch` degrees below the horizontal.
pub fn looking(yaw: f64, pitch: f64) -> Vector {
    let (sin, cos) = libm::sincos(pitch.to_radians());
    heading(yaw) * cos - up(sin)
}

/// The degrees below the horizontal of `way`.
pub fn pitch_of(way: Vector) -> f64 {
    libm::atan2(-way.y, way.xz().norm()).to_degrees()
}

/// The share of a gap that closes in `seconds` if it shrinks by a factor of e every `lag`. It composes, so the frame
/// rate makes no difference.
pub fn ease(seconds: f64, lag: f64) -> f64 {
    1.0 - libm::exp(-seconds / lag)
}
