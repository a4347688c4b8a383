//! Triangles for the lit shader.

use macroquad::math::Vec3;

use super::{rgb, vec3};
use crate::collision::{Convex, Direction, Point, Vector};
use crate::level::Color;

/// A distance from the rim at which no rim shows, in metres.
const NO_RIM: f32 = 10.0;

/// What the shader draws on a surface. The numbers are known to `lit.vert`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Nothing, not even the figure's shadow.
    Prop = 0,
    /// Nothing but light and shadow.
    Plain = 1,
    /// A metre grid, or broad stripes where it is too steep to walk.
    Ground = 2,
    /// Its own light, in fine stripes.
    Hazard = 3,
    /// Its own light.
    Lamp = 4,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// Metres along the two directions of the grid, and from the rim of the face.
    pub surface: [f32; 3],
    /// Red, green, blue and the [`Finish`].
    pub paint: [u8; 4],
}

impl Vertex {
    pub fn plain(position: Vec3, normal: Vec3, color: Vec3) -> Self {
        Self {
            position: position.into(),
            normal: normal.into(),
            surface: [0.0, 0.0, NO_RIM],
            paint: paint(color, Finish::Prop),
        }
    }
}

fn paint(color: Vec3, finish: Finish) -> [u8; 4] {
    let [red, green, blue] = color.to_array().map(|channel| (channel * 255.0).round() as u8);
    [red, green, blue, finish as u8]
}

/// How the pieces of one solid are drawn.
#[derive(Clone, Copy)]
pub struct Coat {
    pub color: Color,
    pub finish: Finish,
    /// Whether faces are outlined, which takes twice the triangles.
    pub rims: bool,
}

impl Coat {
    /// Adds the faces of the solid's piece number `index`.
    pub fn add(self, into: &mut Vec<Vertex>, piece: &Convex, index: usize) {
        // Every other step of a flight is a shade darker, so that treads can be counted from above.
        let shade = if index % 2 == 1 && !piece.is_triangle() { 0.93 } else { 1.0 };
        let paint = paint(rgb(self.color) * shade, self.finish);
        for face in piece.faces() {
            let (outline, [across, along]) = (piece.outline(face), grid_axes(face.normal));
            let vertex = |point: Point, rim: f32| Vertex {
                position: vec3(point).into(),
                normal: vec3(*face.normal).into(),
                surface: [across.dot(&point.coords) as f32, along.dot(&point.coords) as f32, rim],
                paint,
            };
            if outline.len() < 3 {
                continue;
            }
            if !self.rims || piece.is_triangle() {
                let fan = outline[1..].windows(2).flat_map(|pair| [outline[0], pair[0], pair[1]]);
                into.extend(fan.map(|point| vertex(point, NO_RIM)));
                continue;
            }
            // A fan from the middle gives each edge a triangle of its own, across which the distance to it is linear.
            let middle = Point::from(outline.iter().map(|point| point.coords).sum::<Vector>() / outline.len() as f64);
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let is_crease = |other: &crate::collision::Plane| {
                    other.normal.dot(&face.normal) < 0.92
                        && other.distance(from).abs().max(other.distance(to).abs()) < 1e-4
                };
                let inset = ((to - from).cross(&(middle - from)).norm() / (to - from).norm().max(1e-9)) as f32;
                let [edge, centre] = if piece.faces().iter().any(is_crease) { [0.0, inset] } else { [NO_RIM; 2] };
                into.extend([vertex(from, edge), vertex(to, edge), vertex(middle, centre)]);
            }
        }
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
