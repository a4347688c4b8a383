//! The shapes that a world is built from.

use super::convex::MIN_THICKNESS;
use super::{Convex, Motion, Point, ShapeError};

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
        ShapeError::check_points(&[a, b])?;
        if (b - a).abs().min() < MIN_THICKNESS {
            return Err(ShapeError::Flat);
        }
        Ok(Self::from_pieces(vec![Convex::cuboid(a, b)], None))
    }

    /// The smallest convex solid around `points`: a ramp, a tilted box, a rock.
    pub fn hull(points: &[Point]) -> Result<Self, ShapeError> {
        Ok(Self::from_pieces(vec![Convex::hull(points)?], None))
    }

    /// Triangles that are solid from both sides. Those without area are left out.
    pub fn mesh(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        ShapeError::check_points(vertices)?;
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
        Ok(Self::from_pieces(pieces, None))
    }

    /// Sets the solid moving. It carries a body that stands on it and pushes one that is in its
    /// way.
    pub fn moving(self, motion: Motion) -> Result<Self, ShapeError> {
        motion.check()?;
        Ok(Self {
            motion: Some(motion),
            ..self
        })
    }

    /// For the game's level loader, which has checked its numbers. Not part of the public API.
    #[doc(hidden)]
    pub fn from_pieces(pieces: Vec<Convex>, motion: Option<Motion>) -> Self {
        Self { pieces, motion }
    }

    #[cfg(feature = "game")]
    pub(crate) fn is_still(&self) -> bool {
        self.motion.is_none()
    }
}
