//! Rolling ground from a table of heights (a heightfield).
//!
//! The table is resampled on a finer grid, and each triangle of that becomes the top of an upright
//! prism. So a terrain has an inside, as the other solids do and a mesh does not.

use nalgebra::{UnitQuaternion, Vector3};

use super::format::TerrainTable;
use super::limits::TRIANGLES;
use super::values::MIN_SIZE;
use crate::collision::{Convex, Point, Vector};
use crate::text::{Problem, counted};

/// How far a terrain is solid under its lowest height, in metres.
const DEPTH: f64 = 1.0;
const USUAL_SMOOTH: usize = 4;

/// A row and a column of the fine grid.
type Node = [usize; 2];

pub struct Terrain {
    /// Rows from -Z to +Z, each from -X to +X.
    heights: Vec<Vec<f64>>,
    cell: f64,
    /// Into how many parts each side of a cell is cut.
    smooth: usize,
}

/// What it takes to draw one prism of a terrain as part of a smooth surface. The first three
/// corners of the prism are its top, counter-clockwise seen from above.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    /// The normal of the surface at each of those corners.
    pub normals: [Vector3<f32>; 3],
    /// Whether the edge from each of them to the next is on the border of the terrain.
    pub is_border: [bool; 3],
}

impl Terrain {
    pub fn new(table: &TerrainTable) -> Result<Self, Problem> {
        let rows = &table.heights;
        let width = usual_width(table);
        if let Some(index) = rows.iter().position(|row| row.0.len() != width) {
            let found = counted(rows[index].0.len(), "height");
            let cause = format!("row {} has {found}, and the others have {width}", index + 1);
            let problem = rows[index].problem(cause);
            return Err(problem.help("give every row the same number of heights"));
        }
        let heights = rows.iter().map(|row| row.0.iter().map(|it| it.0).collect());
        let mut terrain = Self {
            heights: heights.collect(),
            cell: table.cell.0,
            smooth: table.smooth.map_or(USUAL_SMOOTH, |smooth| smooth.get()),
        };
        while table.smooth.is_none() && terrain.smooth > 1 && terrain.triangle_count() > TRIANGLES {
            terrain.smooth -= 1;
        }
        if terrain.spacing() < MIN_SIZE {
            let cause = format!("\"smooth\" cuts this cell into parts of under {MIN_SIZE} m");
            return Err(table.cell.problem(cause));
        }
        Ok(terrain)
    }

    pub fn triangle_count(&self) -> usize {
        let cells = (self.heights.len() - 1) * (self.heights[0].len() - 1);
        cells.saturating_mul(2 * self.smooth * self.smooth)
    }

    pub fn pieces(&self) -> Vec<Convex> {
        let grid = self.fine_grid();
        let lowest = self.heights.iter().flatten().copied().reduce(f64::min);
        let bottom = lowest.unwrap_or_default() - DEPTH;
        let prism = |nodes: [Node; 3]| {
            let top = nodes.map(|node| grid.point(node));
            let base = top.map(|corner| Point::new(corner.x, bottom, corner.z));
            Convex::loft(&top, &base)
        };
        grid.triangles().map(prism).collect()
    }

    /// One for each of [`Self::pieces`], for a copy that is turned by `rotation`.
    pub fn facets(&self, rotation: &UnitQuaternion<f64>) -> Vec<Facet> {
        let grid = self.fine_grid();
        let facet = |[a, b, c]: [Node; 3]| {
            let normals = if self.smooth == 1 {
                let corner = grid.point(a);
                [(grid.point(b) - corner).cross(&(grid.point(c) - corner)); 3]
            } else {
                [a, b, c].map(|node| grid.normal(node))
            };
            Facet {
                normals: normals.map(|normal| (rotation * normal.normalize()).cast()),
                is_border: [[a, b], [b, c], [c, a]].map(|edge| grid.is_border(edge)),
            }
        };
        grid.triangles().map(facet).collect()
    }

    fn spacing(&self) -> f64 {
        self.cell / self.smooth as f64
    }

    /// Resamples each row, and then each column of the result.
    fn fine_grid(&self) -> Grid {
        let rows = self.heights.iter();
        let rows: Vec<_> = rows.map(|row| resample(row, self.smooth)).collect();
        let column = |index: usize| {
            let heights: Vec<f64> = rows.iter().map(|row| row[index]).collect();
            resample(&heights, self.smooth)
        };
        Grid {
            columns: (0..rows[0].len()).map(column).collect(),
            spacing: self.spacing(),
        }
    }
}

/// The commonest length of a row, so that the odd one out is blamed even if it is the first.
fn usual_width(table: &TerrainTable) -> usize {
    let mut widths: Vec<usize> = table.heights.iter().map(|row| row.0.len()).collect();
    let first = widths[0];
    widths.sort_unstable();
    let runs = widths.chunk_by(|a, b| a == b);
    let commonest = runs.max_by_key(|run| (run.len(), run[0] == first));
    commonest.map_or(first, |run| run[0])
}

/// Cuts each interval of `values` into `parts`, by monotone cubic interpolation (PCHIP).
///
/// Unlike a Catmull-Rom spline, the curve never overshoots. So it is exactly level between two
/// equal values, and a plot for a house stays flat beside a hill.
fn resample(values: &[f64], parts: usize) -> Vec<f64> {
    let rises: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let slope_at = |index: usize| {
        let before = rises[index.saturating_sub(1)];
        let after = rises[index.min(rises.len() - 1)];
        if before * after > 0.0 {
            2.0 * before * after / (before + after)
        } else {
            0.0
        }
    };
    let mut fine = Vec::with_capacity(rises.len() * parts + 1);
    for (index, &rise) in rises.iter().enumerate() {
        let start_slope = slope_at(index);
        let end_slope = slope_at(index + 1);
        let quadratic = 3.0 * rise - 2.0 * start_slope - end_slope;
        let cubic = start_slope + end_slope - 2.0 * rise;
        for part in 0..parts {
            let t = part as f64 / parts as f64;
            fine.push(values[index] + t * (start_slope + t * (quadratic + t * cubic)));
        }
    }
    fine.extend(values.last());
    fine
}

/// The heights after resampling, centred on the origin.
struct Grid {
    /// From -X to +X, each from -Z to +Z.
    columns: Vec<Vec<f64>>,
    spacing: f64,
}

impl Grid {
    fn last(&self) -> Node {
        [self.columns[0].len() - 1, self.columns.len() - 1]
    }

    fn point(&self, [row, column]: Node) -> Point {
        let [last_row, last_column] = self.last();
        let x = (column as f64 - last_column as f64 / 2.0) * self.spacing;
        let z = (row as f64 - last_row as f64 / 2.0) * self.spacing;
        Point::new(x, self.columns[column][row], z)
    }

    /// By central differences. It is not of unit length.
    fn normal(&self, [row, column]: Node) -> Vector {
        let [last_row, last_column] = self.last();
        let left = self.point([row, column.saturating_sub(1)]);
        let right = self.point([row, last_column.min(column + 1)]);
        let far = self.point([row.saturating_sub(1), column]);
        let near = self.point([last_row.min(row + 1), column]);
        (near - far).cross(&(right - left))
    }

    fn is_border(&self, [from, to]: [Node; 2]) -> bool {
        let last = self.last();
        (0..2).any(|axis| from[axis] == to[axis] && [0, last[axis]].contains(&from[axis]))
    }

    /// Two for each square, counter-clockwise seen from above.
    fn triangles(&self) -> impl Iterator<Item = [Node; 3]> {
        let [rows, columns] = self.last();
        (0..rows * columns).flat_map(move |index| self.halves([index / columns, index % columns]))
    }

    /// Splits a square along the diagonal that is nearer to level. That follows the contours, so a
    /// ridge gets no notches whichever way it runs.
    fn halves(&self, [row, column]: Node) -> [[Node; 3]; 2] {
        let a = [row, column];
        let b = [row + 1, column];
        let c = [row + 1, column + 1];
        let d = [row, column + 1];
        let rise = |from, to| (self.point(to).y - self.point(from).y).abs();
        if rise(a, c) <= rise(b, d) {
            [[a, b, c], [a, c, d]]
        } else {
            [[a, b, d], [b, c, d]]
        }
    }
}
