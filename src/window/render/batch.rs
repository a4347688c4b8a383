//! A frame's props as one mesh. A draw call for each would cost more than all their triangles.

use std::ops::Range;

use macroquad::math::{Mat3, Vec3};
use macroquad::miniquad::RenderingBackend;

use super::buffers::Mesh;
use super::mesh::{Triangles, Vertex};
use super::{Layer, Primitive, Prop};

/// The unit shapes, and the mesh that their placed copies are written to.
pub(super) struct Batch {
    shapes: [Triangles; Primitive::ALL.len()],
    placed: Triangles,
    pub mesh: Mesh,
}

impl Batch {
    pub fn new(device: &mut dyn RenderingBackend) -> Self {
        let shapes = Primitive::ALL.map(|shape| Triangles::welded(&shape.vertices()));
        Self {
            shapes,
            placed: Triangles::default(),
            mesh: Mesh::changing(device, [1, 1]),
        }
    }

    /// Uploads `props`, and returns where the indices of the solid ones, the figure and the glass went.
    pub fn fill(&mut self, device: &mut dyn RenderingBackend, props: &[Prop]) -> [Range<usize>; 3] {
        self.placed.vertices.clear();
        self.placed.indices.clear();
        let ranges = [Layer::Solid, Layer::Figure, Layer::Glass].map(|layer| {
            let start = 3 * self.placed.indices.len();
            for prop in props.iter().filter(|prop| prop.layer == layer) {
                let turn = Mat3::from_mat4(prop.transform).inverse().transpose();
                let look = Vertex::of_prop(prop.color, prop.glow);
                self.placed
                    .append(&self.shapes[prop.shape as usize], |vertex| Vertex {
                        position: prop
                            .transform
                            .transform_point3(vertex.position.into())
                            .into(),
                        normal: (turn * Vec3::from(vertex.normal)).into(),
                        ..look
                    });
            }
            start..3 * self.placed.indices.len()
        });
        self.mesh.change(device, &self.placed);
        ranges
    }
}
