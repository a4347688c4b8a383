//! Drawing the scene: the level, the props, the sky and the shadows.
//!
//! A level's geometry is uploaded once. All else is a prop: one of a few unit shapes, placed anew in each frame.

mod batch;
mod device;
mod lens;
mod mesh;
mod parts;
mod scene;
mod shaders;
mod shapes;
mod trim;

pub use device::{Renderer, finish, flush};
pub use lens::Lens;
use macroquad::math::{Mat4, Quat, Vec3, Vec4};
pub use scene::{Frame, Scene};
pub use shaders::plain_material;
pub use shapes::Shape;

use crate::collision::Point;
use crate::level::Color;

/// How a prop is laid over the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Like any solid.
    Solid,
    /// Solid, and shown in one flat colour where something hides it.
    Figure,
    /// See-through.
    Glass,
}

/// One unit shape, placed and coloured.
#[derive(Clone, Copy, Debug)]
pub struct Prop {
    pub shape: Shape,
    pub transform: Mat4,
    pub color: Vec4,
    /// How much of its colour shows regardless of the light, from 0 to 1.
    pub glow: f32,
    pub layer: Layer,
}

impl Prop {
    /// A solid, unlit-from-within prop with half-extents `size`, centred `at`.
    pub fn new(shape: Shape, at: Vec3, size: Vec3, color: Vec3) -> Self {
        let transform = Mat4::from_scale_rotation_translation(size, Quat::IDENTITY, at);
        Self {
            shape,
            transform,
            color: color.extend(1.0),
            glow: 0.0,
            layer: Layer::Solid,
        }
    }

    /// A shape stretched between two points.
    pub fn between(shape: Shape, from: Vec3, to: Vec3, radius: f32, color: Vec3) -> Self {
        let along =
            Quat::from_rotation_arc(Vec3::Y, (to - from).try_normalize().unwrap_or(Vec3::Y));
        let size = Vec3::new(radius, (from.distance(to) / 2.0).max(0.001), radius);
        Self::new(shape, Vec3::ZERO, size, color)
            .within(Mat4::from_rotation_translation(along, (from + to) / 2.0))
    }

    /// The same prop as part of something with this transform.
    pub fn within(self, parent: Mat4) -> Self {
        Self {
            transform: parent * self.transform,
            ..self
        }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub fn glass(self, opacity: f32) -> Self {
        Self {
            color: self.color.truncate().extend(opacity),
            layer: Layer::Glass,
            ..self
        }
    }
}

/// From the simulation's numbers to the renderer's.
pub fn vec3(point: impl Into<Point>) -> Vec3 {
    let point = point.into();
    Vec3::new(point.x as f32, point.y as f32, point.z as f32)
}

/// A colour with channels from 0 to 1.
pub fn rgb(color: Color) -> Vec3 {
    Vec3::from_array(color.0.map(|channel| f32::from(channel) / 255.0))
}

fn mat4(matrix: nalgebra::Matrix4<f64>) -> Mat4 {
    Mat4::from_cols_slice(matrix.cast::<f32>().as_slice())
}

/// The transform of something that stands `at` and faces `yaw` degrees.
pub fn standing(at: Point, yaw: f64) -> Mat4 {
    Mat4::from_rotation_translation(
        Quat::from_rotation_y((yaw % 360.0).to_radians() as f32),
        vec3(at),
    )
}
