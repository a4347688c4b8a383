//! Subtracting convex regions from a convex polygon, to find what can be seen of a face.

use crate::collision::{Plane, Point, area_normal, clip_polygon};

/// The fragments of one polygon overlap by this much, in metres, so that no crack shows between
/// them when they are drawn.
const OVERLAP: f64 = 0.001;
/// A polygon with less area than this is only rounding error, in square metres.
const SLIVER: f64 = 1e-8;
/// A step is about the work of testing one neighbour, or of clipping one corner.
const STEPS: usize = 20_000_000;

/// A bound on the work of comparing solids with their neighbours. In a heap of solids that work
/// grows with the square of their number, and a level must still open.
pub struct Budget {
    steps_left: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { steps_left: STEPS }
    }
}

impl Budget {
    pub fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0
    }
}

pub fn has_area(polygon: &[Point]) -> bool {
    area_normal(polygon).norm() > 2.0 * SLIVER
}

/// What is left of `polygon` outside all of the `regions`, as convex fragments. A region is the
/// space behind all of its planes. Once `budget` is spent, nothing more is taken away.
pub fn subtract(polygon: Vec<Point>, regions: &[&[Plane]], budget: &mut Budget) -> Vec<Vec<Point>> {
    let mut fragments = Vec::new();
    let mut pending = vec![(polygon, regions.to_vec())];
    while let Some((polygon, mut regions)) = pending.pop() {
        budget.spend(regions.len());
        regions.retain(|region| overlaps(&polygon, region));
        if regions.is_empty() || budget.is_spent() {
            fragments.push(polygon);
            continue;
        }
        // In a row of regions the middle one halves the rest, where the first would peel them off
        // one at a time.
        let region = regions.remove(regions.len() / 2);
        let mut rest = polygon;
        for plane in region {
            let outside = flipped(plane).clip(&rest);
            if has_area(&outside) {
                pending.push((outside, regions.clone()));
                rest = plane.moved(OVERLAP).clip(&rest);
            }
        }
    }
    fragments
}

fn overlaps(polygon: &[Point], region: &[Plane]) -> bool {
    let is_crossed = |plane: &Plane| polygon.iter().any(|&point| plane.distance(point) < 0.0);
    region.iter().all(is_crossed) && has_area(&clip_polygon(polygon.to_vec(), region))
}

fn flipped(plane: &Plane) -> Plane {
    Plane {
        normal: -plane.normal,
        offset: -plane.offset,
    }
}
