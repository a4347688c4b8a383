//! What an author points at: a solid or decor, and its place in the file.

use super::model::{Decor, Level};
use crate::collision::{CastHit, Direction, Point, Query, Solid, SolidId, Vector, World};
use crate::text::Site;

/// One face of something in a level.
#[derive(Clone, Debug)]
pub struct Sighting<'a> {
    /// The name of its table.
    pub kind: &'static str,
    /// Its table.
    pub site: &'a Site,
    /// Whether it is only drawn.
    pub is_decor: bool,
    /// The height of its highest corner.
    pub top: f64,
    /// The point on it.
    pub point: Point,
    /// The face's normal.
    pub normal: Direction,
}

impl Level {
    /// The first thing, solid or decor, on the line from `eye` to `eye + reach` at `time`.
    pub fn look_at(&self, eye: Point, reach: Vector, time: f64) -> Option<Sighting<'_>> {
        let scenery = self
            .scenery
            .get_or_init(|| World::new(self.decor.iter().map(as_solid)));
        let solid = Query::new(&self.world, time).ray(eye, reach);
        let clear = solid.as_ref().map_or(reach, |hit| hit.point - eye);
        let Some(CastHit {
            solid: id,
            point,
            normal,
            ..
        }) = Query::new(scenery, time).ray(eye, clear)
        else {
            return solid.map(|hit| self.sighting(hit.solid, hit.point, hit.normal, time));
        };
        let decor = &self.decor[id.index()];
        Some(Sighting {
            kind: decor.kind,
            site: &decor.site,
            is_decor: true,
            top: top(scenery, id, time),
            point,
            normal,
        })
    }

    /// The face of `solid` that has this `normal` at `point`.
    pub fn sighting(
        &self,
        solid: SolidId,
        point: Point,
        normal: Direction,
        time: f64,
    ) -> Sighting<'_> {
        let info = self.info(solid);
        Sighting {
            kind: info.kind,
            site: &info.site,
            is_decor: false,
            top: top(&self.world, solid, time),
            point,
            normal,
        }
    }
}

fn as_solid(decor: &Decor) -> Solid {
    Solid::from_parts(decor.pieces.clone(), decor.motion)
}

fn top(world: &World, solid: SolidId, time: f64) -> f64 {
    let lift = world
        .motion(solid)
        .map_or(0.0, |motion| motion.pose(time).translation.y);
    let corners = world.pieces(solid).flat_map(|piece| piece.points());
    corners
        .map(|corner| corner.y + lift)
        .fold(f64::MIN, f64::max)
}
