//! A box with holes.
//!
//! It is cut into cells along every face of every hole, and the cells inside a hole are left out. So neighbours always
//! share a whole face, which leaves no crack to see, and the cells can be counted before they are built.

use std::ops::Range;

use super::format::HoleTable;
use super::limits::{self, over_limit};
use super::values::{At, MIN_SIZE};
use crate::collision::{Convex, Point, Vector, bounds, up};
use crate::text::Problem;

const SAME_CUT: f64 = MIN_SIZE / 2.0;

pub struct Holed {
    /// Along each axis, from one face of the box to the other.
    cuts: [Vec<f64>; 3],
    holes: Vec<[Point; 2]>,
    /// Where each hole that takes nothing away was written.
    pub misses: Vec<Range<usize>>,
}

impl Holed {
    /// The box of this `size`, whose bottom face is centred `at` in the coordinates that its holes are written in.
    pub fn new(at: Point, size: Vector, tables: &[At<HoleTable>]) -> Result<Self, Problem> {
        if let Some(excess) = tables.get(limits::HOLES) {
            return Err(over_limit(excess.span(), limits::HOLES, "holes in a box"));
        }
        let [low, high] = standing(Point::origin(), size);
        let mut holed = Self {
            cuts: [0, 1, 2].map(|axis| vec![low[axis], high[axis]]),
            holes: Vec::new(),
            misses: Vec::new(),
        };
        for table in tables {
            let [from, to] =
                corners(table)?.map(|corner| (corner - at.coords).sup(&low).inf(&high));
            if (to - from).min() < SAME_CUT {
                holed.misses.push(table.span());
            } else {
                holed.cut_at(from);
                holed.cut_at(to);
                holed.holes.push([from, to]);
            }
        }
        Ok(holed)
    }

    fn cut_at(&mut self, corner: Point) {
        for (cuts, &at) in self.cuts.iter_mut().zip(corner.iter()) {
            if cuts.iter().all(|cut| (cut - at).abs() >= SAME_CUT) {
                cuts.insert(cuts.partition_point(|&cut| cut < at), at);
            }
        }
    }

    /// Those inside the holes too.
    pub fn cell_count(&self) -> usize {
        self.cuts.iter().map(|cuts| cuts.len() - 1).product()
    }

    pub fn pieces(&self) -> Vec<Convex> {
        let mut pieces = Vec::new();
        for x in self.cuts[0].windows(2) {
            for y in self.cuts[1].windows(2) {
                for z in self.cuts[2].windows(2) {
                    let [from, to] = [0, 1].map(|end| Point::new(x[end], y[end], z[end]));
                    let centre = nalgebra::center(&from, &to);
                    let holds = |&[low, high]: &[Point; 2]| low < centre && centre < high;
                    if !self.holes.iter().any(holds) {
                        pieces.push(Convex::cuboid(from, to));
                    }
                }
            }
        }
        pieces
    }
}

/// The least and the greatest corner of a hole.
fn corners(hole: &At<HoleTable>) -> Result<[Point; 2], Problem> {
    match (hole.from, hole.to, hole.at, hole.size) {
        (Some(from), Some(to), None, None) => Ok(bounds([from.point(), to.point()])),
        (None, None, Some(at), Some(size)) => Ok(standing(at.point(), size.vector())),
        _ => Err(hole.problem("a hole needs either \"from\" and \"to\", or \"at\" and \"size\"")),
    }
}

fn standing(at: Point, size: Vector) -> [Point; 2] {
    let centre = at + up(size.y / 2.0);
    [centre - size / 2.0, centre + size / 2.0]
}
