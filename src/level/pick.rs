//! Picking: finds the solid or decor along a ray, and its line in the level file.

use super::model::{Level, SolidInfo};
use crate::collision::{Direction, Point, Query, SolidId, Vector, World};

pub struct Pick<'a> {
    pub info: &'a SolidInfo,
    pub is_decor: bool,
    pub top: f64,
    pub point: Point,
    pub normal: Direction,
}

impl Level {
    /// The first thing, solid or decor, on the line from `eye` to `eye + reach` at `time`.
    pub fn pick(&self, eye: Point, reach: Vector, time: f64) -> Option<Pick<'_>> {
        let solid = Query::new(&self.world, time).ray(eye, reach);
        let clear = solid.as_ref().map_or(reach, |hit| hit.point - eye);
        let Some(decor) = Query::new(&self.decor_world, time).ray(eye, clear) else {
            return solid.map(|hit| self.face(hit.solid, hit.point, hit.normal, time));
        };
        Some(Pick {
            info: &self.decor[decor.solid.index()],
            is_decor: true,
            top: top(&self.decor_world, decor.solid, time),
            point: decor.point,
            normal: decor.normal,
        })
    }

    pub fn face(&self, solid: SolidId, point: Point, normal: Direction, time: f64) -> Pick<'_> {
        Pick {
            info: self.info(solid),
            is_decor: false,
            top: top(&self.world, solid, time),
            point,
            normal,
        }
    }
}

fn top(world: &World, solid: SolidId, time: f64) -> f64 {
    let lift = world.pose(solid, time).translation.y;
    let tops = world.pieces(solid).map(|piece| piece.bounds()[1].y + lift);
    tops.fold(f64::MIN, f64::max)
}
