//! Props: the objects other than the level. They are made of a few unit shapes, and are rebuilt in
//! each frame.

use std::ops::Range;

use macroquad::math::{Mat3, Mat4, Quat, Vec3, Vec4};
use strum::VariantArray;

use super::buffers::{Device, Mesh};
use super::mesh::{Triangles, Vertex};
use super::shapes::Primitive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Solid,
    /// Solid, and shown in one flat colour where something hides it.
    Figure,
    Glass,
}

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
    /// A solid prop with half-extents `size`, centred `at`.
    pub fn new(shape: Primitive, at: impl Into<Vec3>, size: impl Into<Vec3>, color: Vec3) -> Self {
        let transform = Mat4::from_translation(at.into()) * Mat4::from_scale(size.into());
        Self {
            shape,
            transform,
            color: color.extend(1.0),
            glow: 0.0,
            layer: Layer::Solid,
        }
    }

    pub fn between(shape: Primitive, from: Vec3, to: Vec3, radius: f32, color: Vec3) -> Self {
        let along =
            Quat::from_rotation_arc(Vec3::Y, (to - from).try_normalize().unwrap_or(Vec3::Y));
        let size = Vec3::new(radius, (from.distance(to) / 2.0).max(0.001), radius);
        Self::new(shape, Vec3::ZERO, size, color)
            .within(Mat4::from_rotation_translation(along, (from + to) / 2.0))
    }

    /// The same prop as part of something with this transform.
    pub fn within(mut self, parent: Mat4) -> Self {
        self.transform = parent * self.transform;
        self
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

    pub fn glass(mut self, opacity: f32) -> Self {
        self.color.w = opacity;
        self.layer = Layer::Glass;
        self
    }
}

/// The unit shapes, and the mesh that their placed copies are written to. A draw call for each would cost more than
/// all their triangles.
pub(super) struct Batch {
    shapes: Vec<Triangles>,
    placed: Triangles,
    pub mesh: Mesh,
}

impl Batch {
    pub fn new(device: Device) -> Self {
        let welded = |shape: &Primitive| Triangles::welded(&shape.vertices());
        let shapes = Primitive::VARIANTS.iter().map(welded).collect();
        Self {
            shapes,
            placed: Triangles::default(),
            mesh: Mesh::changing(device, [1, 1]),
        }
    }

    /// Uploads `props`, and returns where the indices of the solid ones, the figure and the glass went.
    pub fn fill(&mut self, device: Device, props: &[Prop]) -> [Range<usize>; 3] {
        self.placed.vertices.clear();
        self.placed.indices.clear();
        let ranges = [Layer::Solid, Layer::Figure, Layer::Glass].map(|layer| {
            let start = 3 * self.placed.indices.len();
            for prop in props.iter().filter(|prop| prop.layer == layer) {
                let turn = Mat3::from_mat4(prop.transform).inverse().transpose();
                let look = Vertex::of_prop(prop.color, prop.glow);
                let place = |vertex: Vertex| Vertex {
                    position: prop.transform.transform_point3(vertex.position),
                    normal: turn * vertex.normal,
                    ..look
                };
                self.placed.append(&self.shapes[prop.shape as usize], place);
            }
            start..3 * self.placed.indices.len()
        });
        self.mesh.change(device, &self.placed);
        ranges
    }
}
