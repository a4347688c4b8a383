//! The error for a shape or a motion that cannot be built.

use super::Point;

/// The largest coordinate accepted, in metres. Further out, rounding error approaches the
/// tolerances of a sweep.
const MAX_COORDINATE: f64 = 1e7;

/// Why a shape cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A number is NaN, infinite or over ten million.
    #[error("a number is NaN, infinite or over ten million")]
    OutOfRange,
    /// The shape has no volume.
    #[error("the shape is flat: it needs four points that are not in one plane")]
    Flat,
    /// A triangle names a vertex that does not exist.
    #[error("a triangle names vertex {0}, which does not exist")]
    NoSuchVertex(u32),
    /// A motion's timing makes no sense.
    #[error("a motion needs seconds above 0, a pause of 0 or more and a phase from 0 to 1")]
    BadMotion,
    /// The solid is not of this world, or follows a [`Motion`](crate::Motion) of its own.
    #[error("only a solid of this world that has no motion of its own can be moved")]
    NotMovable,
}

impl ShapeError {
    pub(super) fn check_numbers(numbers: &[f64]) -> Result<(), Self> {
        if numbers.iter().all(|number| number.abs() <= MAX_COORDINATE) {
            Ok(())
        } else {
            Err(Self::OutOfRange)
        }
    }

    pub(super) fn check_points(points: &[Point]) -> Result<(), Self> {
        for point in points {
            Self::check_numbers(point.coords.as_slice())?;
        }
        Ok(())
    }
}
