//! From the simulation's numbers to the renderer's.

use macroquad::math::{Mat4, Quat, Vec3};

use crate::collision::Point;
use crate::level::Color;

/// A point or a vector in single precision.
pub fn vec3(point: impl Into<Point>) -> Vec3 {
    let point = point.into();
    Vec3::new(point.x as f32, point.y as f32, point.z as f32)
}

/// A colour with channels from 0 to 1.
pub fn rgb(color: Color) -> Vec3 {
    Vec3::from_array(color.0.map(|channel| f32::from(channel) / 255.0))
}

pub fn mat4(matrix: nalgebra::Matrix4<f64>) -> Mat4 {
    Mat4::from_cols_slice(matrix.cast::<f32>().as_slice())
}

/// The transform of something that stands `at` and faces `yaw` degrees.
pub fn standing(at: Point, yaw: f64) -> Mat4 {
    Mat4::from_rotation_translation(
        Quat::from_rotation_y((yaw % 360.0).to_radians() as f32),
        vec3(at),
    )
}
