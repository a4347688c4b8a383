//! The visible solids of a level: decor is included, and invisible colliders are not.

use nalgebra::Isometry3;

use super::mesh::{Finish, Material};
use crate::collision::{Convex, Motion, Point, Solid, SolidId, World, bounds};
use crate::level::{Appearance, Budget, Color, Facet, Level, SolidInfo};

/// Pieces this close are neighbours, in metres.
const TOUCHING: f64 = 0.001;

pub struct Drawn {
    pub world: World,
    /// For each solid of that world.
    pub(super) materials: Vec<Material>,
    appearances: Vec<Appearance>,
    /// For each solid, its place in the order of the file.
    orders: Vec<usize>,
    /// For each solid, where it was built.
    bounds: Vec<[Point; 2]>,
}

/// One convex piece of a solid, and how it is drawn.
pub(super) struct Piece<'a> {
    pub solid: SolidId,
    /// Its place among the pieces of that solid.
    pub number: usize,
    pub shape: &'a Convex,
    pub motion: Option<&'a Motion>,
    pub material: Material,
    /// Set if it is a prism of a terrain.
    pub facet: Option<&'a Facet>,
    /// Where two faces share a plane, the one with the greater rank shows.
    pub rank: (usize, usize),
}

impl Drawn {
    pub fn of(level: &Level) -> Self {
        let mut solids = Vec::new();
        let mut materials = Vec::new();
        let mut appearances = Vec::new();
        let mut orders = Vec::new();
        let mut add = |world: &World, infos: &[SolidInfo], is_solid: bool| {
            for (solid, info) in world.solids().zip(infos) {
                let own = || world.pieces(solid).cloned().collect();
                let pieces = info.drawn.clone().unwrap_or_else(own);
                solids.push(Solid::from_pieces(pieces, world.motion(solid).copied()));
                appearances.push(info.appearance.clone());
                orders.push(info.order);
                let is_terrain = matches!(info.appearance, Appearance::Terrain(_));
                let is_grey = info.color == Color::STONE && info.appearance.colors().is_none();
                materials.push(Material {
                    color: info.color,
                    finish: match (info.hazard, info.glow) {
                        (true, _) => Finish::Hazard,
                        (_, true) => Finish::Lamp,
                        _ if is_solid && is_terrain => Finish::Terrain,
                        _ if is_solid => Finish::Ground,
                        _ => Finish::Plain,
                    },
                    rims: is_solid && !is_terrain,
                    two_tone: is_solid && info.kind == "mesh" && is_grey,
                    seamless: info.kind == "box" || is_terrain,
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
            appearances,
            orders,
        }
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        self.world.solids().flat_map(move |solid| {
            let shapes = self.world.pieces(solid).enumerate();
            shapes.map(move |(number, shape)| self.piece(solid, number, shape))
        })
    }

    /// The pieces that can touch the box between two corners; none once `budget` is spent.
    pub(super) fn pieces_near(
        &self,
        [low, high]: [Point; 2],
        budget: &mut Budget,
    ) -> Vec<Piece<'_>> {
        if budget.is_spent() {
            return Vec::new();
        }
        let region = [low.map(|it| it - TOUCHING), high.map(|it| it + TOUCHING)];
        let found = self.world.numbered_pieces_within(region);
        budget.spend(found.len());
        let found = found.into_iter();
        found
            .map(|(solid, number, shape)| self.piece(solid, number, shape))
            .collect()
    }

    fn piece<'a>(&'a self, solid: SolidId, number: usize, shape: &'a Convex) -> Piece<'a> {
        let mut piece = Piece {
            solid,
            number,
            shape,
            motion: self.world.motion(solid),
            material: self.materials[solid.index()],
            facet: None,
            rank: (self.orders[solid.index()], number),
        };
        match &self.appearances[solid.index()] {
            Appearance::Plain => {}
            Appearance::Colored(colors) => piece.material.color = colors[number],
            Appearance::Terrain(facets) => piece.facet = Some(&facets[number]),
        }
        piece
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
