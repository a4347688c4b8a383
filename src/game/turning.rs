//! Headings, and easing toward a value.

use crate::collision::Vector;

/// The horizontal direction that is `yaw` degrees counter-clockwise from -Z.
pub fn heading(yaw: f64) -> Vector {
    let (sin, cos) = yaw.to_radians().sin_cos();
    Vector::new(-sin, 0.0, -cos)
}

/// The yaw, in degrees, that faces along `way`.
pub fn yaw_of(way: Vector) -> f64 {
    (-way.x).atan2(-way.z).to_degrees()
}

/// The shorter turn from one yaw to another, in degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// The share of a gap that closes in `seconds` if it shrinks by a factor of e every `lag`. It composes, so the frame
/// rate makes no difference.
pub fn ease(seconds: f64, lag: f64) -> f64 {
    1.0 - (-seconds / lag).exp()
}
