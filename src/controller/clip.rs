//! What is left of a move once surfaces have blocked their parts of it.

use crate::collision::{Direction, Vector};

/// The share of its length by which a move may still point into a surface, for rounding.
const TOLERANCE: f64 = 1e-8;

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

/// Whether `motion` goes into none of the surfaces with these `normals`.
pub(super) fn is_free(motion: Vector, normals: &[Direction]) -> bool {
    let slack = TOLERANCE * motion.norm();
    normals.iter().all(|normal| normal.dot(&motion) >= -slack)
}

/// The direction in which surfaces with these `normals` together push back on `motion`.
pub(super) fn reaction(motion: Vector, normals: &[Direction]) -> Option<Direction> {
    Direction::try_new(clip(motion, normals) - motion, TOLERANCE)
}
