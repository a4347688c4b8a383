//! Sorts a level's faces into chunks, for culling and front-to-back drawing.

use std::collections::BTreeMap;
use std::ops::Range;

use nalgebra::Isometry3;

use super::drawn::{Drawn, Piece, posed_bounds};
use super::faces::Mesher;
use super::mesh::{Finish, SolidRange, Triangles, Vertex};
use crate::collision::{Motion, Plane, Point, SolidId, Vector, bounds};
use crate::level::Color;

/// The side of the cells that still faces are sorted into, in metres.
const CELL: f64 = 16.0;
/// A chunk of terrain is at least this many of its squares across.
const FACETS_ACROSS: f64 = 8.0;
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
            Finish::Ground | Finish::Terrain | Finish::Hazard => Self::Patterned,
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
        let [low, high] = bounds(corners.copied().map(Vertex::point));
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

/// Every triangle that is drawn of a level, with its colour, for tests that have no window.
pub fn colored_triangles(drawn: &Drawn) -> Vec<([Point; 3], Color)> {
    let (all, _) = build(drawn);
    let colored = |indices: &[u32; 3]| {
        let vertices = indices.map(|index| all.vertices[index as usize]);
        let [red, green, blue, _finish] = vertices[0].paint;
        (vertices.map(Vertex::point), Color([red, green, blue]))
    };
    all.indices.iter().map(colored).collect()
}

fn group_faces(drawn: &Drawn) -> BTreeMap<ChunkKey, Group> {
    let mut mesher = Mesher::new(drawn);
    let mut groups: BTreeMap<ChunkKey, Group> = BTreeMap::new();
    for piece in drawn.pieces() {
        let [low, high] = piece.shape.bounds();
        let middle = nalgebra::center(&low, &high);
        let grain = grain_of(&piece, drawn);
        // A coarse terrain would have only a few triangles in each cell, so it joins several.
        let joined = match piece.facet {
            Some(_) => ((high.x - low.x) * FACETS_ACROSS / CELL).ceil(),
            None => 1.0,
        };
        let cell_of = |value: f64| ((value / CELL / joined).floor() * joined) as i64;
        mesher.each_face(&piece, |face, triangles| {
            let mut key = ChunkKey {
                shading: Shading::of(piece.material.finish, face, grain),
                mover: piece.motion.map(|_| piece.solid.index()),
                ..ChunkKey::default()
            };
            if key.mover.is_none() {
                key.cell = [middle.x, middle.z].map(cell_of);
                key.size_class = SIZES.partition_point(|&size| size < grain);
                key.underside = face.normal.y < -1.0 + 1e-9;
            }
            let group = groups.entry(key).or_default();
            group.triangles.append(triangles, |vertex| vertex);
            group.assign_to(piece.solid);
            group.grain = group.grain.max(grain);
            group.motion = piece.motion.copied();
        });
    }
    groups
}

/// How far across a piece is. A terrain counts as one piece, so that it is shaded alike all over
/// and no part of it is left out as a speck.
fn grain_of(piece: &Piece, drawn: &Drawn) -> f64 {
    let [low, high] = match piece.facet {
        Some(_) => drawn.bounds(piece.solid, 0.0),
        None => piece.shape.bounds(),
    };
    (high - low).norm()
}
