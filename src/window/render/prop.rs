//! Props: all that is drawn besides the level, as a few unit shapes placed anew in each frame.

use macroquad::math::{Mat4, Quat, Vec3, Vec4};

use super::shapes::Primitive;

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
    pub shape: Primitive,
    pub transform: Mat4,
    pub color: Vec4,
    /// How much of its colour shows regardless of the light, from 0 to 1.
    pub glow: f32,
    pub layer: Layer,
}

impl Prop {
    /// A solid, unlit-from-within prop with half-extents `size`, centred `at`.
    pub fn new(shape: Primitive, at: Vec3, size: Vec3, color: Vec3) -> Self {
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
    pub fn between(shape: Primitive, from: Vec3, to: Vec3, radius: f32, color: Vec3) -> Self {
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

    /// The same prop with this share of its opacity, unless nothing is left.
    pub fn faded(self, share: f32) -> Option<Self> {
        if share >= 1.0 {
            return Some(self);
        }
        (share > 0.0).then(|| self.glass(self.color.w * share))
    }

    pub fn glass(self, opacity: f32) -> Self {
        Self {
            color: self.color.truncate().extend(opacity),
            layer: Layer::Glass,
            ..self
        }
    }
}
