//! All that is drawn of a level, as solids: with its decor, and without what is solid but unseen.

use nalgebra::Isometry3;

use super::mesh::{Finish, Material};
use crate::collision::{Convex, Point, Solid, SolidId, World, bounds};
use crate::level::{Color, Level, SolidInfo};

pub struct Drawn {
    pub world: World,
    /// For each solid of that world.
    pub(super) materials: Vec<Material>,
    /// For each solid, where it was built.
    bounds: Vec<[Point; 2]>,
}

impl Drawn {
    pub fn of(level: &Level) -> Self {
        let mut solids = Vec::new();
        let mut materials = Vec::new();
        let mut add = |world: &World, infos: &[SolidInfo], is_solid: bool| {
            for (solid, info) in world.solids().zip(infos) {
                let own = || world.pieces(solid).cloned().collect();
                let pieces = info.drawn.clone().unwrap_or_else(own);
                solids.push(Solid::from_pieces(pieces, world.motion(solid).copied()));
                materials.push(Material {
                    color: info.color,
                    finish: match (info.hazard, info.glow) {
                        (true, _) => Finish::Hazard,
                        (_, true) => Finish::Lamp,
                        _ if is_solid => Finish::Ground,
                        _ => Finish::Plain,
                    },
                    rims: is_solid,
                    two_tone: is_solid && info.kind == "mesh" && info.color == Color::STONE,
                    seamless: info.kind == "box",
                });
            }
        };
        add(&level.world, &level.solids, true);
        add(&level.decor_world, &level.decor, false);
        let world = World::new(solids);
        let corners = |solid| world.pieces(solid).flat_map(Convex::bounds);
        Self {
            bounds: world.solids().map(|solid| bounds(corners(solid))).collect(),
            world,
            materials,
        }
    }

    /// The least and the greatest corner of a box around `solid`, where it is at `time`.
    pub fn bounds(&self, solid: SolidId, time: f64) -> [Point; 2] {
        let built = self.bounds[solid.index()];
        match self.world.motion(solid) {
            Some(motion) => posed_bounds(built, &motion.pose(time)),
            None => built,
        }
    }
}

/// The box around another box, given by two corners, once that has been moved to `pose`.
pub(super) fn posed_bounds([low, high]: [Point; 2], pose: &Isometry3<f64>) -> [Point; 2] {
    let centre = pose * nalgebra::center(&low, &high);
    let half = pose.rotation.to_rotation_matrix().matrix().abs() * (high - low) / 2.0;
    [centre - half, centre + half]
}
