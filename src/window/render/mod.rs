//! Meshes, shaders and render passes. A level's geometry is uploaded once. Everything else is a
//! prop, rebuilt in each frame.

mod buffers;
mod chunks;
mod coplanar;
mod cut;
mod device;
mod drawn;
mod faces;
mod level;
mod mesh;
mod polygon;
mod prop;
mod shaders;
mod shapes;
mod target;
mod view;

pub use buffers::flush;
#[cfg(not(target_family = "wasm"))]
pub use buffers::with_device;
pub use chunks::colored_triangles;
pub use cut::Cut;
pub use device::{Capabilities, Renderer};
pub use drawn::Drawn;
pub use level::{BlobShadow, Frame, LevelRenderer};
pub use polygon::fill_convex;
pub use prop::{Layer, Prop};
pub use shapes::Primitive;
pub use view::View;

use macroquad::math::{Mat4, Quat, Vec3};

use crate::collision::Point;
use crate::level::Color;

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
    let turn = Quat::from_rotation_y((yaw % 360.0).to_radians() as f32);
    Mat4::from_rotation_translation(turn, vec3(at))
}
