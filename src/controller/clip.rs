//! What is left of a move once surfaces have had their say.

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
    let slack = TOLERANCE * motion.norm();
    let is_free = |way: &Vector| normals.iter().all(|normal| normal.dot(way) >= -slack);
    let along_one = normals
        .iter()
        .map(|normal| motion - **normal * normal.dot(&motion).min(0.0));
    let along_two = normals.iter().enumerate().flat_map(|(i, a)| {
        let creases = normals[..i]
            .iter()
            .filter_map(|b| a.cross(b).try_normalize(TOLERANCE));
        creases.map(move |crease| crease * crease.dot(&motion))
    });
    let longest = |a: &Vector, b: &Vector| a.norm_squared().total_cmp(&b.norm_squared());
    along_one
        .chain(along_two)
        .filter(is_free)
        .max_by(longest)
        .unwrap_or_default()
}

/// The direction in which surfaces with these `normals` together push back on `motion`.
pub(super) fn reaction(motion: Vector, normals: &[Direction]) -> Option<Direction> {
    Direction::try_new(clip(motion, normals) - motion, TOLERANCE)
}

/// The angle of a surface from the horizontal, in degrees.
pub(super) fn degrees(normal: Direction) -> f64 {
    normal.y.clamp(-1.0, 1.0).acos().to_degrees()
}

/// Rise over run of a surface that faces upward.
pub(super) fn gradient(normal: Direction) -> f64 {
    normal.xz().norm() / normal.y
}
