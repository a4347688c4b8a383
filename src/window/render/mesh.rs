//! Triangles for the lit shader.

use std::collections::HashMap;
use std::ops::Range;

use macroquad::math::{Vec3, Vec4};

use super::{rgb, vec3};
use crate::collision::{Convex, Direction, Plane, Point, SolidId, Vector, centroid, edges};
use crate::level::{Color, Facet};

/// A distance from the rim at which no rim shows, in metres.
const NO_RIM: f32 = 10.0;
/// How far past an edge and under its face a neighbour is looked for, in metres.
const SEAM_PROBE: f64 = 2e-4;
const FLOOR_TINT: Vec3 = Vec3::new(1.12, 1.07, 0.9);
const WALL_TINT: Vec3 = Vec3::new(0.86, 0.9, 1.0);

/// What the shader draws on a surface. The numbers are known to `lit.vert`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Nothing, not even the figure's shadow.
    Prop = 0,
    Plain = 1,
    /// A metre grid, or broad stripes where it is too steep to walk.
    Ground = 2,
    /// Its own light, in fine stripes.
    Hazard = 3,
    /// Its own light.
    Lamp = 4,
    /// The inside of a solid that has been cut through.
    Cap = 5,
    /// As `Ground`, on a smooth surface. Its stripes go by the slope of each triangle.
    Terrain = 6,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Metres along the two directions of the grid, and from the rim of the face. On a prop, its
    /// glow and opacity. Terrain has no rims, so its third is the y of its triangle's own normal.
    pub surface: [f32; 3],
    /// Red, green, blue and the [`Finish`].
    pub paint: [u8; 4],
}

impl Vertex {
    pub fn plain(position: Vec3, normal: Vec3, color: Vec3) -> Self {
        Self {
            position,
            normal,
            surface: [0.0, 0.0, NO_RIM],
            paint: paint(color, Finish::Prop),
        }
    }

    pub fn point(self) -> Point {
        self.position.as_dvec3().to_array().into()
    }

    pub fn of_prop(color: Vec4, glow: f32) -> Self {
        Self {
            surface: [glow, color.w, NO_RIM],
            ..Self::plain(Vec3::ZERO, Vec3::Y, color.truncate())
        }
    }
}

fn paint(color: Vec3, finish: Finish) -> [u8; 4] {
    let [red, green, blue] = (color * 255.0).to_array().map(|it| it.round() as u8);
    [red, green, blue, finish as u8]
}

/// How the pieces of one solid are drawn.
#[derive(Clone, Copy)]
pub struct Material {
    pub color: Color,
    pub finish: Finish,
    /// Whether faces are outlined, which takes more triangles.
    pub rims: bool,
    /// Whether floors and walls are tinted apart, as a whole map in one grey must be.
    pub two_tone: bool,
    /// Whether its pieces must look like one, as the blocks of a box with holes do.
    pub seamless: bool,
}

impl Material {
    /// Adds one face, with this `outline`, of the solid's piece number `index`. `is_own` says whether a point is in the solid.
    pub fn add(
        self,
        into: &mut Triangles,
        piece: &Convex,
        index: usize,
        face: &Plane,
        outline: &[Point],
        is_own: impl Fn(Point) -> bool,
    ) {
        let paint = self.paint(piece, index, face);
        let [across, along] = grid_axes(face.normal);
        let grid = |axis: Vector, point: Point| axis.dot(&point.coords) as f32;
        let vertex = |point: Point, rim: f32| Vertex {
            position: vec3(point),
            normal: vec3(*face.normal),
            surface: [grid(across, point), grid(along, point), rim],
            paint,
        };
        if !self.has_rim(piece, face) {
            return into.add_polygon(outline.iter().map(|&point| vertex(point, NO_RIM)));
        }
        // A fan from the middle gives each edge a triangle of its own, across which the distance to it is linear.
        let middle = centroid(outline);
        for [from, to] in edges(outline) {
            let is_crease = |other: &Plane| {
                other.normal.dot(&face.normal) < 0.92
                    && other.distance(from).abs().max(other.distance(to).abs()) < 1e-4
            };
            let inset =
                ((to - from).cross(&(middle - from)).norm() / (to - from).norm().max(1e-9)) as f32;
            let beyond = ((to - from).cross(&face.normal).normalize() - *face.normal) * SEAM_PROBE;
            let is_seam = self.seamless && is_own(nalgebra::center(&from, &to) + beyond);
            let [edge, centre] = if !is_seam && piece.faces().iter().any(is_crease) {
                [0.0, inset]
            } else {
                [NO_RIM; 2]
            };
            into.add_polygon([vertex(from, edge), vertex(to, edge), vertex(middle, centre)]);
        }
    }

    /// Adds the top of one prism of a terrain, which is its first face.
    pub fn add_facet(self, into: &mut Triangles, prism: &Convex, facet: &Facet) {
        let top = &prism.faces()[0];
        let paint = self.paint(prism, 0, top);
        let is_striped = self.finish == Finish::Terrain;
        let third = if is_striped {
            top.normal.y as f32
        } else {
            NO_RIM
        };
        let corners = prism.points().iter().zip(facet.normals);
        into.add_polygon(corners.map(|(&corner, normal)| Vertex {
            position: vec3(corner),
            normal: Vec3::from_slice(normal.as_slice()),
            surface: [corner.x as f32, corner.z as f32, third],
            paint,
        }));
    }

    /// The paint of a face, unless it has a rim or smooth shading that set it apart from others.
    pub fn flat_paint(self, piece: &Convex, index: usize, face: &Plane) -> Option<[u8; 4]> {
        let is_flat = !self.has_rim(piece, face) && self.finish != Finish::Terrain;
        is_flat.then(|| self.paint(piece, index, face))
    }

    /// Only what can be stood on needs its edges shown.
    fn has_rim(self, piece: &Convex, face: &Plane) -> bool {
        self.rims && !piece.is_triangle() && face.normal.y >= 0.5
    }

    fn paint(self, piece: &Convex, index: usize, face: &Plane) -> [u8; 4] {
        // Every other step of a flight is a shade darker, so that treads can be counted from above.
        let is_darker = index % 2 == 1 && !self.seamless && !piece.is_triangle();
        let shade = if is_darker { 0.93 } else { 1.0 };
        let tint = match self.two_tone {
            true if face.normal.y > 0.7 => FLOOR_TINT,
            true => WALL_TINT,
            false => Vec3::ONE,
        };
        paint(rgb(self.color) * tint * shade, self.finish)
    }
}

/// The indices of a mesh that draw one solid, or a part of it.
#[derive(Clone)]
pub struct SolidRange {
    pub solid: SolidId,
    pub range: Range<usize>,
}

#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    /// From three vertices for each triangle, sharing those that are the same.
    pub fn welded(corners: &[Vertex]) -> Self {
        let mut vertices = Vec::new();
        let mut known = HashMap::new();
        let mut index = |vertex: Vertex| {
            let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
            let key = (bits(vertex.position), bits(vertex.normal), vertex.paint);
            *known.entry(key).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() as u32 - 1
            })
        };
        let indices = corners
            .chunks_exact(3)
            .map(|it| [it[0], it[1], it[2]].map(&mut index))
            .collect();
        Self { vertices, indices }
    }

    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.indices
            .extend((first + 2..self.vertices.len() as u32).map(|last| [first, last - 1, last]));
    }

    /// How many indices it has.
    pub fn index_count(&self) -> usize {
        3 * self.indices.len()
    }

    /// Adds `other` with each vertex changed, and returns where its indices went.
    pub fn append(&mut self, other: &Self, change: impl Fn(Vertex) -> Vertex) -> Range<usize> {
        let start = self.index_count();
        let shift = self.vertices.len() as u32;
        for triangle in &other.indices {
            self.indices.push(triangle.map(|index| index + shift));
        }
        let vertices = other.vertices.iter().copied();
        self.vertices.extend(vertices.map(change));
        start..self.index_count()
    }
}

/// The directions of the grid on a face: the world's X and Z on ground, and along and up on a wall.
fn grid_axes(normal: Direction) -> [Vector; 2] {
    if normal.y.abs() > 0.7 {
        [Vector::x(), Vector::z()]
    } else {
        [Vector::y().cross(&normal).normalize(), Vector::y()]
    }
}
