//! Vectors, angles and easing.

/// A position, in metres.
pub type Point = nalgebra::Point3<f64>;
/// A move or a velocity.
pub type Vector = nalgebra::Vector3<f64>;
/// A direction, such as a normal.
pub type Direction = nalgebra::UnitVector3<f64>;

/// The horizontal part of a vector.
pub fn flat(vector: Vector) -> Vector {
    Vector::new(vector.x, 0.0, vector.z)
}

/// A vertical vector. A negative `height` points down.
pub fn up(height: f64) -> Vector {
    Vector::new(0.0, height, 0.0)
}

/// The least and the greatest corner of the box around `points`.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    let mut low = Point::from(Vector::repeat(f64::MAX));
    let mut high = Point::from(Vector::repeat(f64::MIN));
    for point in points {
        low = low.inf(&point);
        high = high.sup(&point);
    }
    [low, high]
}

/// The yaw that faces along `way`, in degrees counter-clockwise from -Z.
pub fn yaw_of(way: Vector) -> f64 {
    libm::atan2(-way.x, -way.z).to_degrees()
}

/// The shorter turn from one yaw to another, in degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// A rotation about `axis`. Its sine and cosine are libm's, as all the simulation's are, since each
/// platform rounds its own differently.
pub fn turn(axis: Direction, degrees: f64) -> nalgebra::UnitQuaternion<f64> {
    let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
    nalgebra::Unit::new_unchecked(nalgebra::Quaternion::from_parts(cos, *axis * sin))
}

/// `value` times itself. `powi` may round differently from one platform to the next.
pub fn square(value: f64) -> f64 {
    value * value
}

/// `vector` to the nearest 1 / `per_unit`, and with no minus zero, as it is to be shown or written.
pub fn rounded(vector: Vector, per_unit: f64) -> Vector {
    vector.map(|part| (part * per_unit).round() / per_unit + 0.0)
}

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

/// The fraction of a gap that closes in `seconds` if it shrinks by a factor of e every `lag`. It
/// composes, so the frame rate makes no difference.
pub fn ease(seconds: f64, lag: f64) -> f64 {
    1.0 - libm::exp(-seconds / lag)
}
