//! A level's faces, sorted into chunks that can be culled and ordered as wholes.

use std::collections::BTreeMap;
use std::ops::Range;

use nalgebra::Isometry3;

use super::mesh::{Finish, Material, Triangles};
use super::trim::exposed;
use crate::collision::{Motion, Plane, Point, Solid, Vector, World, bounds};
use crate::level::{Color, Level, SolidInfo};

/// The side of the cells that still faces are sorted into, in metres.
const CELL: f64 = 16.0;
/// The height of the bands that large faces are sorted into, in metres.
const BAND: f64 = 2.0;
/// With more pieces than this, a level is drawn without rims and untrimmed, to load quickly.
const MAX_POLISHED: usize = 5_000;
/// The widths in metres that part the classes of piece.
const SIZES: [f64; 3] = [1.2, 5.0, 18.0];

/// How much a shader must do for a chunk, from the most to the least.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    /// Grids or stripes, as well as light and shadow.
    #[default]
    Patterned,
    Plain,
    /// Large decor, such as a sea, a mountain or the side of a house. Shadows fall on it only at the highest quality.
    Backdrop,
}

impl Shading {
    /// For a `face` of a piece that is `grain` across.
    fn of(finish: Finish, face: &Plane, grain: f64) -> Self {
        let large = SIZES[if face.normal.y > 0.99 { 2 } else { 1 }];
        match finish {
            Finish::Ground | Finish::Hazard => Self::Patterned,
            _ if grain > large => Self::Backdrop,
            _ => Self::Plain,
        }
    }
}

/// Faces that lie or move together.
pub struct Chunk {
    pub range: Range<usize>,
    pub centre: Point,
    pub half: Vector,
    /// The most that a piece in it is across.
    pub grain: f64,
    pub shading: Shading,
    pub motion: Option<Motion>,
    /// If its faces all look straight down, the highest of them. It cannot be seen from above that.
    pub underside: Option<f64>,
}

impl Chunk {
    /// Of the ball that holds it.
    pub fn radius(&self) -> f64 {
        self.half.norm()
    }

    pub fn pose(&self, time: f64) -> Isometry3<f64> {
        self.motion.map(|it| it.pose(time)).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct ChunkKey {
    cell: [i64; 2],
    size_class: usize,
    shading: Shading,
    underside: bool,
    /// Large faces are also sorted by their tops, so that a cut into a roof does not slow the drawing of a floor.
    band: i64,
    /// The index of its thing, if that moves.
    mover: Option<usize>,
}

#[derive(Default)]
struct Group {
    triangles: Triangles,
    grain: f64,
    motion: Option<Motion>,
}

/// All that is drawn of a level, as solids: with its decor, and without what is solid but unseen.
pub struct Drawn {
    pub world: World,
    /// For each solid of that world.
    pub(super) materials: Vec<Material>,
}

pub fn build(drawn: &Drawn) -> (Triangles, Vec<Chunk>) {
    let world = &drawn.world;
    let pieces = world.solids().flat_map(|solid| world.pieces(solid));
    let is_polished = pieces.count() < MAX_POLISHED;

    let mut groups: BTreeMap<ChunkKey, Group> = BTreeMap::new();
    for (solid, mut material) in world.solids().zip(drawn.materials.iter().copied()) {
        material.rims &= is_polished;
        let is_own = |point| world.pieces(solid).any(|piece| piece.holds(point, 0.0));
        let mover = world.motion(solid).map(|_| solid.index());
        for (number, piece) in world.pieces(solid).enumerate() {
            let [low, high] = piece.bounds();
            let middle = nalgebra::center(&low, &high);
            let grain = (high - low).norm();
            let is_trimmed = is_polished && mover.is_none() && !piece.is_triangle();
            for face in piece.faces() {
                let outline = face.outline(piece.points());
                let mut fragments = if is_trimmed && outline.len() > 2 {
                    exposed(world, face, outline)
                } else {
                    vec![outline]
                };
                fragments.retain(|fragment| fragment.len() > 2);
                if fragments.is_empty() {
                    continue;
                }
                let mut key = ChunkKey {
                    shading: Shading::of(material.finish, face, grain),
                    mover,
                    ..ChunkKey::default()
                };
                if mover.is_none() {
                    key.cell = [middle.x, middle.z].map(|value| (value / CELL).floor() as i64);
                    key.size_class = SIZES.partition_point(|&size| size < grain);
                    key.underside = face.normal.y < -1.0 + 1e-9;
                }
                if key.size_class == SIZES.len() {
                    let [_, top] = bounds(fragments.iter().flatten().copied());
                    key.band = (top.y / BAND).floor() as i64;
                }
                let group = groups.entry(key).or_default();
                for fragment in &fragments {
                    material.add(&mut group.triangles, piece, number, face, fragment, is_own);
                }
                group.grain = group.grain.max(grain);
                group.motion = world.motion(solid).copied();
            }
        }
    }

    let mut all = Triangles::default();
    let mut chunks = Vec::new();
    for (key, mut group) in groups {
        let corners = group.triangles.vertices.iter();
        let [low, high] = bounds(corners.map(|it| it.position.as_dvec3().to_array().into()));
        group.triangles.sort_from_the_top();
        chunks.push(Chunk {
            range: all.append(&group.triangles, |vertex| vertex),
            centre: nalgebra::center(&low, &high),
            half: (high - low) / 2.0,
            grain: group.grain,
            shading: key.shading,
            motion: group.motion,
            underside: key.underside.then_some(high.y),
        });
    }
    (all, chunks)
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
        Self { world, materials }
    }
}
