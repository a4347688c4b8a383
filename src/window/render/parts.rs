//! A level's faces, sorted into parts that can be culled and ordered as wholes.

use std::collections::BTreeMap;
use std::ops::Range;

use nalgebra::Matrix4;

use super::mesh::{Coat, Finish, Triangles};
use super::trim::exposed;
use crate::collision::{Convex, Motion, Point, Solid, Vector, World};
use crate::level::Level;

/// The side of the cells that still faces are sorted into, in metres.
const CELL: f64 = 16.0;
/// With more pieces than this, a level is drawn without rims and untrimmed, to load quickly.
const MAX_POLISHED: usize = 5_000;
/// The widths in metres that part the classes of piece.
const SIZES: [f64; 3] = [1.2, 5.0, 18.0];

/// How much a shader must do for a part, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    /// Grids or stripes, as well as light and shadow.
    Patterned,
    /// Light and shadow.
    Plain,
    /// Large decor, such as a sea, a mountain or the side of a house. Shadows fall on it only at the highest quality.
    Backdrop,
}

impl Shading {
    pub const ALL: [Self; 3] = [Self::Patterned, Self::Plain, Self::Backdrop];
}

/// Faces that lie or move together.
pub struct Part {
    /// Of the indices.
    pub range: Range<usize>,
    pub centre: Point,
    /// Half its size along each axis.
    pub half: Vector,
    /// The most that a piece in it is across.
    pub grain: f64,
    pub shading: Shading,
    pub motion: Option<Motion>,
    /// If its faces all look straight down, the highest of them. It cannot be seen from above that.
    pub underside: Option<f64>,
}

impl Part {
    /// Of the ball that holds it.
    pub fn radius(&self) -> f64 {
        self.half.norm()
    }

    pub fn pose(&self, time: f64) -> Matrix4<f64> {
        self.motion.map_or_else(Matrix4::identity, |motion| {
            motion.pose(time).to_homogeneous()
        })
    }

    /// Whether any of it may be within `reach` of `point` at `time`.
    pub fn is_near(&self, point: Point, reach: f64, time: f64) -> bool {
        let point = self
            .motion
            .map_or(point, |motion| motion.pose(time).inverse() * point);
        ((point - self.centre).abs() - self.half).max() < reach
    }
}

/// Which part a face belongs to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PartKey {
    cell: [i64; 2],
    size_class: usize,
    shading: Shading,
    underside: bool,
    /// The index of its thing, if that moves.
    mover: Option<usize>,
}

/// A solid or a piece of decor, as it is drawn.
struct Thing<'a> {
    pieces: Vec<&'a Convex>,
    coat: Coat,
    motion: Option<Motion>,
}

/// All the triangles of `level`, and its parts.
pub fn build(level: &Level) -> (Triangles, Vec<Part>) {
    let things = things(level);
    let is_polished = things.iter().map(|thing| thing.pieces.len()).sum::<usize>() < MAX_POLISHED;
    let still = things
        .iter()
        .filter(|thing| is_polished && thing.motion.is_none())
        .flat_map(|thing| &thing.pieces);
    let covers = World::new([Solid::from_pieces(
        still
            .filter(|piece| !piece.is_triangle())
            .map(|&piece| piece.clone())
            .collect(),
    )]);

    let mut groups: BTreeMap<PartKey, (Triangles, f64)> = BTreeMap::new();
    for (index, thing) in things.iter().enumerate() {
        let coat = Coat {
            rims: thing.coat.rims && is_polished,
            ..thing.coat
        };
        let mover = thing.motion.map(|_| index);
        for (number, piece) in thing.pieces.iter().enumerate() {
            let [low, high] = bounds(piece.points().iter().copied());
            let middle = nalgebra::center(&low, &high);
            let grain = (high - low).norm();
            for face in piece.faces() {
                let outline = piece.outline(face);
                let is_trimmed = mover.is_none() && !piece.is_triangle() && outline.len() > 2;
                let mut fragments = if is_trimmed {
                    exposed(&covers, face, outline)
                } else {
                    vec![outline]
                };
                fragments.retain(|fragment| fragment.len() > 2);
                if fragments.is_empty() {
                    continue;
                }
                let cell = [middle.x, middle.z].map(|value| (value / CELL).floor() as i64);
                let size_class = SIZES.partition_point(|&size| size < grain);
                let underside = face.normal.y < -1.0 + 1e-9;
                let shading = match coat.finish {
                    Finish::Ground | Finish::Hazard => Shading::Patterned,
                    _ if grain > SIZES[if face.normal.y > 0.99 { 2 } else { 1 }] => {
                        Shading::Backdrop
                    }
                    _ => Shading::Plain,
                };
                let key = match mover {
                    Some(_) => PartKey {
                        cell: [0; 2],
                        size_class: 0,
                        shading,
                        underside: false,
                        mover,
                    },
                    None => PartKey {
                        cell,
                        size_class,
                        shading,
                        underside,
                        mover,
                    },
                };
                let (triangles, coarsest) = groups.entry(key).or_default();
                for fragment in &fragments {
                    coat.add(triangles, piece, number, face, fragment);
                }
                *coarsest = coarsest.max(grain);
            }
        }
    }

    let mut all = Triangles::default();
    let mut parts = Vec::new();
    for (key, (mut triangles, grain)) in groups {
        let [low, high] = bounds(
            triangles
                .vertices
                .iter()
                .map(|vertex| Point::from(vertex.position.map(f64::from))),
        );
        triangles.sort_from_the_top();
        parts.push(Part {
            range: all.append(&triangles, |vertex| vertex),
            centre: nalgebra::center(&low, &high),
            half: (high - low) / 2.0,
            grain,
            shading: key.shading,
            motion: key.mover.and_then(|index| things[index].motion),
            underside: key.underside.then_some(high.y),
        });
    }
    (all, parts)
}

fn things(level: &Level) -> Vec<Thing<'_>> {
    let solids = level.world.solids().map(|solid| {
        let info = level.info(solid);
        let finish = match (info.hazard, info.glow) {
            (true, _) => Finish::Hazard,
            (_, true) => Finish::Lamp,
            _ => Finish::Ground,
        };
        let pieces = info.drawn.as_ref().map_or_else(
            || level.world.pieces(solid).collect(),
            |drawn| drawn.iter().collect(),
        );
        Thing {
            pieces,
            coat: Coat {
                color: info.color,
                finish,
                rims: true,
            },
            motion: level.world.motion(solid).copied(),
        }
    });
    let decor = level.decor.iter().map(|decor| {
        let coat = Coat {
            color: decor.color,
            finish: if decor.glow {
                Finish::Lamp
            } else {
                Finish::Plain
            },
            rims: false,
        };
        Thing {
            pieces: decor.pieces.iter().collect(),
            coat,
            motion: decor.motion,
        }
    });
    solids.chain(decor).collect()
}

fn bounds(points: impl Iterator<Item = Point>) -> [Point; 2] {
    let start = [
        Point::from(Vector::repeat(f64::MAX)),
        Point::from(Vector::repeat(f64::MIN)),
    ];
    points.fold(start, |[low, high], point| {
        [low.inf(&point), high.sup(&point)]
    })
}
