//! The ground that `on_ground` counts heights from.

use super::limits::COORDINATE;
use crate::collision::{Convex, Point, Solid, World};
use crate::text::{Problem, Site};

/// A point this close to a piece is on it, in metres, so that none falls between two neighbours.
const SEAM: f64 = 1e-6;

/// The still solids that are not `on_ground` themselves.
pub struct Ground {
    solids: World,
    /// Terrain that is decor. Only decor is set on it, since all else would fall through.
    scenery: World,
}

impl Ground {
    pub fn new(solids: Vec<Solid>, scenery: Vec<Solid>) -> Self {
        Self {
            solids: World::new(solids),
            scenery: World::new(scenery),
        }
    }

    /// The height of the highest top at the x and z of `point`, for the thing written at `site`.
    pub fn height(&self, point: Point, is_decor: bool, site: &Site) -> Result<f64, Problem> {
        let line = [-COORDINATE, COORDINATE].map(|y| Point::new(point.x, y, point.z));
        let region = [line[0].map(|it| it - SEAM), line[1].map(|it| it + SEAM)];
        let mut pieces = self.solids.pieces_within(region);
        if is_decor {
            pieces.extend(self.scenery.pieces_within(region));
        }
        let tops = pieces.iter().filter_map(|(_, piece)| top_of(piece, point));
        tops.reduce(f64::max).ok_or_else(|| {
            let cause = format!(
                "this is on_ground, but there is no ground at x = {:.2}, z = {:.2}",
                point.x, point.z
            );
            let help = "the ground is any solid that does not move, and is neither decor nor on_ground itself";
            Problem::new(site.clone(), cause).help(help)
        })
    }
}

/// The height at which the vertical line through `point` leaves the top of `piece`, if it meets it.
fn top_of(piece: &Convex, point: Point) -> Option<f64> {
    let tops = piece.faces().iter().filter(|face| face.normal.y > SEAM);
    let heights = tops.map(|face| point.y - face.distance(point) / face.normal.y);
    let height = heights.reduce(f64::min)?;
    let on_top = Point::new(point.x, height, point.z);
    piece.holds(on_top, SEAM).then_some(height)
}
