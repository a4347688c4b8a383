//! Converts the meshes of a glTF scene to coloured triangles.

use std::collections::HashMap;
use std::collections::hash_map::Entry::Vacant;
use std::rc::Rc;

use gltf::json;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::{Invalid, Valid};

use super::accessors::Accessors;
use super::document::{Document, entry};
use super::scene::Instance;
use crate::collision::{Convex, Point};
use crate::level::color::Color;
use crate::level::import::model::{Model, Units};
use crate::level::limits::{COORDINATE, GLTF_VERTICES, TRIANGLES};

/// What the meshes that were read have, and the game does not use.
#[derive(Clone, Copy, Default)]
pub struct LeftOut {
    pub textures: bool,
    pub vertex_colors: bool,
    pub morph_targets: bool,
    pub points_or_lines: bool,
}

struct Triangle {
    corners: [[f32; 3]; 3],
    color: Option<Color>,
}

pub struct MeshReader<'a> {
    document: &'a Document,
    accessors: &'a Accessors,
    /// By accessor, since the primitives of a mesh often share one.
    positions: HashMap<usize, Rc<[[f32; 3]]>>,
    vertices_read: usize,
    pub left_out: LeftOut,
}

impl<'a> MeshReader<'a> {
    pub fn new(document: &'a Document, accessors: &'a Accessors) -> Self {
        Self {
            document,
            accessors,
            positions: HashMap::new(),
            vertices_read: 0,
            left_out: LeftOut::default(),
        }
    }

    pub fn model(&mut self, instances: &[Instance], units: Units) -> Result<Model, String> {
        self.check_limit(instances)?;
        let mut meshes = HashMap::new();
        let mut model = Model::default();
        for instance in instances {
            if let Vacant(slot) = meshes.entry(instance.mesh) {
                slot.insert(self.mesh(instance.mesh)?);
            }
            let is_mirrored = instance.transform.fixed_view::<3, 3>(0, 0).determinant() < 0.0;
            for triangle in &meshes[&instance.mesh] {
                let mut corners = triangle.corners.map(|corner| {
                    let local = Point::from(corner.map(f64::from));
                    units.convert(instance.transform.transform_point(&local))
                });
                if !corners
                    .iter()
                    .flat_map(Point::iter)
                    .all(|it| it.abs() <= COORDINATE)
                {
                    return Err(format!(
                        "mesh {} is not within the limit of {COORDINATE} m from the origin",
                        instance.mesh
                    ));
                }
                if is_mirrored {
                    corners.swap(1, 2);
                }
                model.seen.extend(Convex::triangle(corners));
                model.color_new_pieces(triangle.color);
            }
        }
        Ok(model)
    }

    /// Counts the triangles of every instance, before any is read.
    fn check_limit(&self, instances: &[Instance]) -> Result<(), String> {
        let mut uses = vec![0_usize; self.document.meshes.len()];
        for instance in instances {
            entry(&uses, instance.mesh, "mesh")?;
            uses[instance.mesh] += 1;
        }
        let mut total: usize = 0;
        for (mesh, uses) in self.document.meshes.iter().zip(uses) {
            for primitive in mesh.primitives.iter().filter(|_| uses > 0) {
                let triangles = self.triangle_count(primitive)?;
                total = total.saturating_add(triangles.saturating_mul(uses));
            }
        }
        if total > TRIANGLES {
            return Err(format!(
                "with each instance counted, this model has {total} triangles, over the limit of {TRIANGLES}"
            ));
        }
        Ok(())
    }

    fn triangle_count(&self, primitive: &Primitive) -> Result<usize, String> {
        let Some(positions) = position_accessor(primitive) else {
            return Ok(0);
        };
        let indices = primitive.indices.map(|indices| indices.value());
        let corners = self.accessors.count(indices.unwrap_or(positions))?;
        match primitive.mode {
            Valid(Mode::Triangles) => Ok(corners / 3),
            Valid(Mode::TriangleStrip | Mode::TriangleFan) => Ok(corners.saturating_sub(2)),
            Valid(_) => Ok(0),
            Invalid => Err("a primitive has a mode that glTF does not define".into()),
        }
    }

    fn mesh(&mut self, index: usize) -> Result<Vec<Triangle>, String> {
        let mut triangles = Vec::new();
        for primitive in &self.document.meshes[index].primitives {
            let added = self.add_primitive(primitive, &mut triangles);
            added.map_err(|cause| format!("in mesh {index}, {cause}"))?;
        }
        Ok(triangles)
    }

    fn add_primitive(
        &mut self,
        primitive: &Primitive,
        into: &mut Vec<Triangle>,
    ) -> Result<(), String> {
        let count = self.triangle_count(primitive)?;
        let Some(accessor) = position_accessor(primitive).filter(|_| count > 0) else {
            self.left_out.points_or_lines |= primitive.mode != Valid(Mode::Triangles);
            return Ok(());
        };
        self.left_out.morph_targets |= primitive.targets.iter().flatten().next().is_some();
        self.left_out.vertex_colors |= primitive
            .attributes
            .contains_key(&Valid(Semantic::Colors(0)));

        let color = match primitive.material {
            Some(index) => {
                self.base_color(entry(&self.document.materials, index.value(), "material")?)
            }
            None => None,
        };
        let positions = self.positions(accessor)?;
        let indices = match primitive.indices {
            Some(indices) => self.accessors.indices(indices.value())?,
            None => (0..positions.len() as u32).collect(),
        };
        let corner = |place: usize| {
            let vertex = *entry(&indices, place, "index")?;
            entry(&positions, vertex as usize, "vertex").copied()
        };
        for n in 0..count {
            let [a, b, c] = match primitive.mode {
                Valid(Mode::TriangleStrip) => [n, n + 1 + n % 2, n + 2 - n % 2],
                Valid(Mode::TriangleFan) => [0, n + 1, n + 2],
                _ => [3 * n, 3 * n + 1, 3 * n + 2],
            };
            let corners = [corner(a)?, corner(b)?, corner(c)?];
            into.push(Triangle { corners, color });
        }
        Ok(())
    }

    fn positions(&mut self, accessor: usize) -> Result<Rc<[[f32; 3]]>, String> {
        if let Vacant(slot) = self.positions.entry(accessor) {
            let count = self.accessors.count(accessor)?;
            self.vertices_read = self.vertices_read.saturating_add(count);
            if self.vertices_read > GLTF_VERTICES {
                return Err(format!(
                    "the model is over the limit of {GLTF_VERTICES} vertices"
                ));
            }
            slot.insert(self.accessors.positions(accessor)?.into());
        }
        Ok(self.positions[&accessor].clone())
    }

    fn base_color(&mut self, material: &json::Material) -> Option<Color> {
        let extensions = material.extensions.as_ref();
        let usual = &material.pbr_metallic_roughness;
        let (factor, texture) = match extensions.and_then(|it| it.pbr_specular_glossiness.as_ref())
        {
            Some(older) => (older.diffuse_factor.0, &older.diffuse_texture),
            None => (usual.base_color_factor.0, &usual.base_color_texture),
        };
        let [red, green, blue, _alpha] = factor.map(f64::from);
        let color = Color::from_linear([red, green, blue]);
        self.left_out.textures |= texture.is_some();
        (texture.is_none() || color.is_tint()).then_some(color)
    }
}

fn position_accessor(primitive: &Primitive) -> Option<usize> {
    let accessor = primitive.attributes.get(&Valid(Semantic::Positions))?;
    Some(accessor.value())
}
