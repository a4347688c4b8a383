//! The shapes that a world is built from.

use super::{Convex, Motion, Point};

/// The largest coordinate accepted, in metres. Further out, rounding eats into the tolerances of a sweep.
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
}

impl ShapeError {
    pub(super) fn check_finite(points: &[Point]) -> Result<(), Self> {
        if points.iter().copied().all(is_in_range) {
            Ok(())
        } else {
            Err(Self::OutOfRange)
        }
    }
}

pub(super) fn is_in_range(point: Point) -> bool {
    point.iter().all(|value| value.abs() <= MAX_COORDINATE)
}

/// Something to stand on or bump into, in world coordinates.
#[derive(Clone, Debug)]
pub struct Solid {
    pub(super) pieces: Vec<Convex>,
    pub(super) motion: Option<Motion>,
}

impl Solid {
    /// The box between two opposite corners, with its sides along the axes.
    pub fn cuboid(a: impl Into<Point>, b: impl Into<Point>) -> Result<Self, ShapeError> {
        let a = a.into();
        let b = b.into();
        ShapeError::check_finite(&[a, b])?;
        if (b - a).abs().min() < 1e-5 {
            return Err(ShapeError::Flat);
        }
        Ok(Self::from_pieces(vec![Convex::cuboid(a, b)]))
    }

    /// The smallest convex solid around `points`: a ramp, a tilted box, a rock.
    pub fn hull(points: &[Point]) -> Result<Self, ShapeError> {
        Ok(Self::from_pieces(vec![Convex::hull(points)?]))
    }

    /// Triangles that are solid from both sides. Those without area are left out.
    pub fn mesh(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        ShapeError::check_finite(vertices)?;
        let vertex = |index: u32| {
            vertices
                .get(index as usize)
                .copied()
                .ok_or(ShapeError::NoSuchVertex(index))
        };
        let mut pieces = Vec::with_capacity(triangles.len());
        for &[a, b, c] in triangles {
            pieces.extend(Convex::triangle([vertex(a)?, vertex(b)?, vertex(c)?]));
        }
        Ok(Self::from_pieces(pieces))
    }

    /// Sets the solid moving. It carries a body that stands on it and pushes one that is in its way.
    pub fn moving(self, motion: Motion) -> Result<Self, ShapeError> {
        motion.check()?;
        Ok(Self {
            motion: Some(motion),
            ..self
        })
    }

    #[doc(hidden)]
    pub fn from_pieces(pieces: Vec<Convex>) -> Self {
        Self {
            pieces,
            motion: None,
        }
    }
}
