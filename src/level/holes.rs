//! A box with holes.
//!
//! The box is split into up to six blocks around its first hole, and each of those around the next
//! hole that reaches into it. So a hole adds a few blocks, wherever the other holes are.

use std::ops::Range;

use super::format::HoleTable;
use super::limits::{self, over_limit};
use super::values::{At, MIN_SIZE};
use crate::collision::{Convex, Point, Vector, bounds, up};
use crate::text::Problem;

/// Faces that are closer than this count as one, in metres, so that no sliver is left between them.
const SAME_CUT: f64 = MIN_SIZE / 2.0;

/// The least and the greatest corner of a box.
type Block = [Point; 2];

pub struct Holed {
    whole: Block,
    holes: Vec<Block>,
    /// Where each hole that takes nothing away was written.
    pub misses: Vec<Range<usize>>,
}

impl Holed {
    /// The box of this `size`, whose bottom face is centred `at` in the coordinates that its holes
    /// are written in.
    pub fn new(at: Point, size: Vector, tables: &[At<HoleTable>]) -> Result<Self, Problem> {
        if let Some(excess) = tables.get(limits::HOLES) {
            return Err(over_limit(excess.span(), limits::HOLES, "holes in a box"));
        }
        let [low, high] = standing(Point::origin(), size);
        let mut cuts = [0, 1, 2].map(|axis| vec![low[axis], high[axis]]);
        let mut holed = Self {
            whole: [low, high],
            holes: Vec::new(),
            misses: Vec::new(),
        };
        for table in tables {
            let hole = corners(table)?.map(|corner| (corner - at.coords).sup(&low).inf(&high));
            if (hole[1] - hole[0]).min() < SAME_CUT {
                holed.misses.push(table.span());
            } else {
                holed.holes.push(hole.map(|corner| snap(corner, &mut cuts)));
            }
        }
        Ok(holed)
    }

    pub fn block_count(&self) -> usize {
        let mut count = 0;
        carve(self.whole, &self.holes, &mut |_| count += 1);
        count
    }

    pub fn pieces(&self) -> Vec<Convex> {
        let mut pieces = Vec::new();
        carve(self.whole, &self.holes, &mut |[low, high]| {
            pieces.push(Convex::cuboid(low, high));
        });
        pieces
    }
}

/// Moves `corner` onto any of the `cuts` along each axis that is close to it, or else adds a cut.
fn snap(mut corner: Point, cuts: &mut [Vec<f64>; 3]) -> Point {
    for (value, cuts) in corner.iter_mut().zip(cuts) {
        match cuts.iter().find(|&&cut| (cut - *value).abs() < SAME_CUT) {
            Some(&cut) => *value = cut,
            None => cuts.push(*value),
        }
    }
    corner
}

/// Calls `keep` with each block of what the `holes` leave of `block`.
fn carve(block: Block, holes: &[Block], keep: &mut impl FnMut(Block)) {
    let [mut low, mut high] = block;
    let overlaps = |[from, to]: &Block| from.sup(&low) < to.inf(&high);
    let Some(first) = holes.iter().position(overlaps) else {
        return keep(block);
    };
    let [from, to] = holes[first];
    let later = &holes[first + 1..];

    // Cutting across the longest side first keeps the blocks compact, so few holes cross each.
    let size = high - low;
    let mut axes = [0, 1, 2];
    axes.sort_by(|&a, &b| size[b].total_cmp(&size[a]));
    for axis in axes {
        if low[axis] < from[axis] {
            let mut end = high;
            end[axis] = from[axis];
            carve([low, end], later, keep);
            low[axis] = from[axis];
        }
        if to[axis] < high[axis] {
            let mut start = low;
            start[axis] = to[axis];
            carve([start, high], later, keep);
            high[axis] = to[axis];
        }
    }
}

fn corners(hole: &At<HoleTable>) -> Result<Block, Problem> {
    match (hole.from, hole.to, hole.at, hole.size) {
        (Some(from), Some(to), None, None) => Ok(bounds([from.point(), to.point()])),
        (None, None, Some(at), Some(size)) => Ok(standing(at.point(), size.vector())),
        _ => Err(hole.problem("a hole needs either \"from\" and \"to\", or \"at\" and \"size\"")),
    }
}

fn standing(at: Point, size: Vector) -> Block {
    let centre = at + up(size.y / 2.0);
    [centre - size / 2.0, centre + size / 2.0]
}
