//! A level's faces, sorted into chunks that can be culled and ordered as wholes.

use std::collections::BTreeMap;
use std::ops::Range;

use nalgebra::Isometry3;

use super::drawn::{Drawn, posed_bounds};
use super::mesh::{Finish, SolidRange, Triangles};
use crate::collision::{Motion, Plane, Point, SolidId, Vector, bounds};

/// The side of the cells that still faces are sorted into, in metres.
const CELL: f64 = 16.0;
/// With more pieces than this, a level is drawn without rims, to load quickly.
const MAX_RIMMED: usize = 5_000;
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
    /// That range again, split by solid.
    pub solids: Vec<SolidRange>,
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

    /// The least and the greatest corner of a box around it, where it is at `time`.
    pub fn bounds(&self, time: f64) -> [Point; 2] {
        let built = [self.centre - self.half, self.centre + self.half];
        posed_bounds(built, &self.pose(time))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct ChunkKey {
    cell: [i64; 2],
    size_class: usize,
    shading: Shading,
    underside: bool,
    /// The index of its solid, if that moves.
    mover: Option<usize>,
}

#[derive(Default)]
struct Group {
    triangles: Triangles,
    solids: Vec<SolidRange>,
    grain: f64,
    motion: Option<Motion>,
}

impl Group {
    /// Notes that all triangles since the last call belong to `solid`.
    fn assign_to(&mut self, solid: SolidId) {
        let end = self.triangles.index_count();
        match self.solids.last_mut() {
            Some(last) if last.solid == solid => last.range.end = end,
            last => {
                let range = last.map_or(0, |last| last.range.end)..end;
                self.solids.push(SolidRange { solid, range });
            }
        }
    }
}

pub fn build(drawn: &Drawn) -> (Triangles, Vec<Chunk>) {
    let mut all = Triangles::default();
    let mut chunks = Vec::new();
    for (key, mut group) in group_faces(drawn) {
        let corners = group.triangles.vertices.iter();
        let [low, high] = bounds(corners.map(|it| it.position.as_dvec3().to_array().into()));
        let range = all.append(&group.triangles, |vertex| vertex);
        for part in &mut group.solids {
            part.range = range.start + part.range.start..range.start + part.range.end;
        }
        chunks.push(Chunk {
            range,
            solids: group.solids,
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

fn group_faces(drawn: &Drawn) -> BTreeMap<ChunkKey, Group> {
    let world = &drawn.world;
    let pieces = world.solids().flat_map(|solid| world.pieces(solid));
    let has_rims = pieces.count() < MAX_RIMMED;

    let mut groups: BTreeMap<ChunkKey, Group> = BTreeMap::new();
    for (solid, mut material) in world.solids().zip(drawn.materials.iter().copied()) {
        material.rims &= has_rims;
        let is_own = |point| world.pieces(solid).any(|piece| piece.holds(point, 0.0));
        let mover = world.motion(solid).map(|_| solid.index());
        for (number, piece) in world.pieces(solid).enumerate() {
            let [low, high] = piece.bounds();
            let middle = nalgebra::center(&low, &high);
            let grain = (high - low).norm();
            for face in piece.faces() {
                let outline = face.outline(piece.points());
                if outline.len() < 3 {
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
                let group = groups.entry(key).or_default();
                material.add(&mut group.triangles, piece, number, face, &outline, is_own);
                group.assign_to(solid);
                group.grain = group.grain.max(grain);
                group.motion = world.motion(solid).copied();
            }
        }
    }
    groups
}
