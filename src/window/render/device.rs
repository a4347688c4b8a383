//! The GPU resources that outlive a level: pipelines, the scene's render target and the shadow map.

use std::collections::HashMap;
use std::ops::Range;

use macroquad::math::{Rect, UVec2, Vec2, Vec3};
use macroquad::miniquad::*;

use super::buffers::{Device, Mesh, with_device};
use super::mesh::{Triangles, Vertex};
use super::prop::Batch;
use super::shaders::{Program, SHADOW_SIZE, Uniforms};
use super::target::{SceneTarget, TargetFormat, render_texture};
use crate::play::Quality;

/// At the lowest quality, each pixel of the scene is this many pixels of the window across.
const LOWEST_PIXEL_SIZE: u32 = 3;

/// What the window and its driver can do.
#[derive(Clone, Copy)]
pub struct Capabilities {
    /// Without them there is no shadow map and no off-screen target.
    pub has_depth_textures: bool,
    /// Whether an off-screen target can be multisampled, which is how edges are smoothed.
    pub can_multisample: bool,
    /// Whether the window's depth buffer has only 16 bits, at which far roofs flicker. The scene is
    /// then drawn off-screen.
    pub has_coarse_depth: bool,
}

/// A render pass, and the texture that it draws into.
struct TexturePass {
    pass: RenderPass,
    texture: TextureId,
}

pub struct Renderer {
    capabilities: Capabilities,
    pipelines: HashMap<Program, Pipeline>,
    /// Where the scene is drawn, unless that is the window.
    target: Option<SceneTarget>,
    /// The sun's view is drawn into this, and then packed into the shadow map.
    shadow_depths: Option<TexturePass>,
    shadow_map: TexturePass,
    fullscreen_triangle: Mesh,
    pub(super) props: Batch,
    pub(super) caps: Mesh,
}

impl Renderer {
    pub fn new(capabilities: Capabilities) -> Result<Self, ShaderError> {
        with_device(|device| {
            let mut pipelines = HashMap::new();
            for program in Program::all() {
                pipelines.insert(program, program.pipeline(device)?);
            }
            let packed = render_texture(device, [SHADOW_SIZE; 2], TextureFormat::RGBA8);
            let shadow_map = TexturePass {
                pass: device.new_render_pass(packed, None),
                texture: packed,
            };
            let mut shadow_depths = None;
            if capabilities.has_depth_textures {
                let texture = render_texture(device, [SHADOW_SIZE; 2], TextureFormat::Depth);
                // Before OpenGL 4.1 a pass needs a colour target, even if it writes no colour.
                let pass = device.new_render_pass(packed, Some(texture));
                shadow_depths = Some(TexturePass { pass, texture });
            }
            let corners = [[-1.0, -1.0, 0.0], [3.0, -1.0, 0.0], [-1.0, 3.0, 0.0]];
            let corners = corners.map(|at| Vertex::plain(at.into(), Vec3::Z, Vec3::ONE));
            Ok(Self {
                capabilities,
                pipelines,
                target: None,
                shadow_depths,
                shadow_map,
                fullscreen_triangle: Mesh::new(device, &Triangles::welded(&corners)),
                props: Batch::new(device),
                caps: Mesh::changing(device, [1, 1]),
            })
        })
    }

    /// The quality that is drawn when this one is `wanted`.
    pub(super) fn possible(&self, wanted: Quality) -> Quality {
        if self.capabilities.has_depth_textures {
            wanted
        } else {
            Quality::Low
        }
    }

    /// Makes, replaces or frees the scene's off-screen target, to suit the settings and the size of
    /// the window.
    pub(super) fn fit_target(&mut self, device: Device, quality: Quality, smooth_edges: bool) {
        let wanted = self.target_format(quality, smooth_edges);
        if let Some(stale) = self.target.take_if(|target| Some(target.format) != wanted) {
            stale.delete(device);
        }
        if self.target.is_none() {
            self.target = wanted.map(|format| SceneTarget::new(device, format));
        }
    }

    /// `None` if the window itself will do.
    fn target_format(&self, quality: Quality, smooth_edges: bool) -> Option<TargetFormat> {
        let pixel_size = match quality {
            Quality::Lowest => LOWEST_PIXEL_SIZE,
            _ => 1,
        };
        let (width, height) = window::screen_size();
        let size = [width, height].map(|side| (side as u32).div_ceil(pixel_size).max(1));
        let is_multisampled = smooth_edges && self.capabilities.can_multisample;
        let is_needed = pixel_size > 1 || is_multisampled || self.capabilities.has_coarse_depth;
        is_needed.then_some(TargetFormat {
            size,
            is_multisampled,
        })
    }

    pub(super) fn begin_scene(&self, device: Device, background: Vec3) {
        let clear = PassAction::Clear {
            color: Some(background.extend(1.0).into()),
            depth: Some(1.0),
            stencil: Some(0),
        };
        device.begin_pass(self.target.as_ref().map(|target| target.pass), clear);
    }

    /// Keeps what is drawn next to an `area` of the scene, given in shares of its size.
    pub(super) fn scissor(&self, device: Device, area: Rect) {
        let size = match &self.target {
            Some(target) => UVec2::from(target.format.size).as_vec2(),
            None => Vec2::from(window::screen_size()),
        };
        // OpenGL counts rows from the bottom.
        let corner = (Vec2::new(area.x, 1.0 - area.bottom()) * size).round();
        let extent = (area.size() * size).ceil();
        let [x, y] = corner.as_ivec2().to_array();
        let [width, height] = extent.as_ivec2().to_array();
        device.apply_scissor_rect(x, y, width, height);
    }

    pub(super) fn end_scene(&self, device: Device) {
        // The scissor also limits the resolve of a multisampled target.
        self.scissor(device, Rect::new(0.0, 0.0, 1.0, 1.0));
        device.end_render_pass();
        if let Some(target) = &self.target {
            self.fullscreen_pass(device, None, Program::Copy, target.image);
        }
    }

    /// Draws the shadow map again, from these `chunks` of a mesh.
    pub(super) fn draw_shadows(
        &self,
        device: Device,
        mesh: &Mesh,
        chunks: impl IntoIterator<Item = (Range<usize>, Uniforms)>,
    ) {
        let Some(depths) = &self.shadow_depths else {
            return;
        };
        let clear = PassAction::Clear {
            color: None,
            depth: Some(1.0),
            stencil: None,
        };
        device.begin_pass(Some(depths.pass), clear);
        // The border stays clear, so that all beyond the map is in sunlight.
        device.apply_scissor_rect(2, 2, SHADOW_SIZE as i32 - 4, SHADOW_SIZE as i32 - 4);
        self.draw(device, Program::ShadowDepth, mesh, chunks);
        device.end_render_pass();
        let shadow_map = Some(self.shadow_map.pass);
        self.fullscreen_pass(device, shadow_map, Program::PackShadows, depths.texture);
    }

    /// Runs a `program` that reads `image` on every pixel of a `pass`, or of the window.
    fn fullscreen_pass(
        &self,
        device: Device,
        pass: Option<RenderPass>,
        program: Program,
        image: TextureId,
    ) {
        let triangle = &self.fullscreen_triangle;
        device.begin_pass(pass, PassAction::Nothing);
        device.apply_pipeline(&self.pipelines[&program]);
        device.apply_bindings_from_slice(&[triangle.vertices], triangle.indices, &[image]);
        device.draw(0, triangle.count as i32, 1);
        device.end_render_pass();
    }

    /// Draws `chunks` of a mesh. Each is a range of its indices, with the uniforms for that range.
    pub(super) fn draw(
        &self,
        device: Device,
        program: Program,
        mesh: &Mesh,
        chunks: impl IntoIterator<Item = (Range<usize>, Uniforms)>,
    ) {
        let mut applied = None;
        for (range, uniforms) in chunks {
            if range.is_empty() {
                continue;
            }
            if applied.is_none() {
                let textures = [self.shadow_map.texture];
                device.apply_pipeline(&self.pipelines[&program]);
                device.apply_bindings_from_slice(&[mesh.vertices], mesh.indices, &textures);
            }
            if applied != Some(uniforms) {
                device.apply_uniforms(UniformsSource::table(&uniforms));
                applied = Some(uniforms);
            }
            device.draw(range.start as i32, range.len() as i32, 1);
        }
    }
}
