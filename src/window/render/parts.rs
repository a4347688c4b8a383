//! A level's faces, sorted into parts that can be culled and ordered as wholes.

use std::collections::BTreeMap;
use std::ops::Range;

use nalgebra::Matrix4;

use super::mesh::{Coat, Finish, Triangles};
use super::trim::exposed;
use crate::collision::{Motion, Point, Solid, Vector, World, bounds};
use crate::level::{Color, Level};

/// The side of the cells that still faces are sorted into, in metres.
const CELL: f64 = 16.0;
/// The height of the bands that large faces are sorted into, in metres.
const BAND: f64 = 2.0;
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
    /// Large faces are also sorted by their tops, so that a cut into a roof does not slow the drawing of a floor.
    band: i64,
    /// The index of its thing, if that moves.
    mover: Option<usize>,
}

/// The faces that have one key.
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
    pub(super) coats: Vec<Coat>,
}

/// All the triangles of a level, and its parts.
pub fn build(drawn: &Drawn) -> (Triangles, Vec<Part>) {
    let world = &drawn.world;
    let pieces = world.solids().flat_map(|solid| world.pieces(solid));
    let is_polished = pieces.count() < MAX_POLISHED;

    let mut groups: BTreeMap<PartKey, Group> = BTreeMap::new();
    for (solid, &coat) in world.solids().zip(&drawn.coats) {
        let coat = Coat {
            rims: coat.rims && is_polished,
            ..coat
        };
        let is_own = |point| world.pieces(solid).any(|piece| piece.holds(point, 0.0));
        let mover = world.motion(solid).map(|_| solid.index());
        for (number, piece) in world.pieces(solid).enumerate() {
            let [low, high] = bounds(piece.points().iter().copied());
            let middle = nalgebra::center(&low, &high);
            let grain = (high - low).norm();
            for face in piece.faces() {
                let outline = piece.outline(face);
                let is_trimmed =
                    is_polished && mover.is_none() && !piece.is_triangle() && outline.len() > 2;
                let mut fragments = if is_trimmed {
                    exposed(world, face, outline)
                } else {
                    vec![outline]
                };
                fragments.retain(|fragment| fragment.len() > 2);
                if fragments.is_empty() {
                    continue;
                }
                let cell = [middle.x, middle.z].map(|value| (value / CELL).floor() as i64);
                let size_class = SIZES.partition_point(|&size| size < grain);
                let top = bounds(fragments.iter().flatten().copied())[1].y;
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
                        band: 0,
                        mover,
                    },
                    None => PartKey {
                        cell,
                        size_class,
                        shading,
                        underside,
                        band: if grain > SIZES[2] {
                            (top / BAND).floor() as i64
                        } else {
                            0
                        },
                        mover,
                    },
                };
                let group = groups.entry(key).or_default();
                for fragment in &fragments {
                    coat.add(&mut group.triangles, piece, number, face, fragment, is_own);
                }
                group.grain = group.grain.max(grain);
                group.motion = world.motion(solid).copied();
            }
        }
    }

    let mut all = Triangles::default();
    let mut parts = Vec::new();
    for (
        key,
        Group {
            mut triangles,
            grain,
            motion,
        },
    ) in groups
    {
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
            motion,
            underside: key.underside.then_some(high.y),
        });
    }
    (all, parts)
}

impl Drawn {
    pub fn of(level: &Level) -> Self {
        let mut solids = Vec::new();
        let mut coats = Vec::new();
        for solid in level.world.solids() {
            let info = level.info(solid);
            let own = || level.world.pieces(solid).cloned().collect();
            let pieces = info.drawn.clone().unwrap_or_else(own);
            solids.push(Solid::from_parts(
                pieces,
                level.world.motion(solid).copied(),
            ));
            coats.push(Coat {
                color: info.color,
                finish: match (info.hazard, info.glow) {
                    (true, _) => Finish::Hazard,
                    (_, true) => Finish::Lamp,
                    _ => Finish::Ground,
                },
                rims: true,
                two_tone: info.kind == "mesh" && info.color == Color::STONE,
                seamless: info.kind == "box",
            });
        }
        for decor in &level.decor {
            solids.push(Solid::from_parts(decor.pieces.clone(), decor.motion));
            coats.push(Coat {
                color: decor.color,
                finish: if decor.glow {
                    Finish::Lamp
                } else {
                    Finish::Plain
                },
                rims: false,
                two_tone: false,
                seamless: decor.kind == "box",
            });
        }
        Self {
            world: World::new(solids),
            coats,
        }
    }
}
