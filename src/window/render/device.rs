//! What is kept on the graphics device from level to level: pipelines and the shadow map.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::Range;

use macroquad::math::{UVec2, Vec2, Vec3};
use macroquad::miniquad::*;

use super::buffers::{Device, Mesh, with_device};
use super::chunks::Shading;
use super::mesh::{Triangles, Vertex};
use super::prop::Batch;
use super::shaders::{ENLARGE, FLAT, LIT, PACK, SHADOW_SIZE, SKY, Uniforms, blended, pipeline};
use crate::play::Quality;

struct Offscreen {
    pass: RenderPass,
    texture: TextureId,
    pipeline: Pipeline,
}

/// How finely the window's own buffer tells depths apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DepthBuffer {
    Fine,
    /// With 16 bits, at which far roofs flicker. The scene is then drawn into a picture that has more.
    Coarse,
    /// Fine, and the only one: there are no depth textures, and so no shadow map and no picture to draw into.
    Only,
}

/// What the lit shader does only where it must, since every pixel pays for it.
#[derive(Clone, Copy, Default)]
pub(super) struct Extras {
    pub blob: bool,
    pub cut: bool,
}

pub struct Renderer {
    /// By the names that each was compiled with.
    lit: HashMap<[&'static str; 4], Pipeline>,
    pub(super) glass: Pipeline,
    pub(super) sky: Pipeline,
    pub(super) silhouette: Pipeline,
    window_depth: DepthBuffer,
    /// The picture that the scene is drawn into, when that is not the window, with its width and height.
    indirect: Option<(RenderPass, [u32; 2])>,
    enlarge: Pipeline,
    /// The sun's view is drawn into `depths`, and then packed into the shadow map.
    depths: Option<Offscreen>,
    shadow_map: Offscreen,
    screen: Mesh,
    pub(super) props: Batch,
    pub(super) caps: Mesh,
}

impl Renderer {
    pub fn new(window_depth: DepthBuffer) -> Result<Self, ShaderError> {
        with_device(|device| {
            let untested = PipelineParams::default();
            let tested = PipelineParams {
                depth_test: Comparison::LessOrEqual,
                depth_write: true,
                ..untested
            };
            let opaque = PipelineParams {
                cull_face: CullFace::Back,
                ..tested
            };
            let mut lit = HashMap::new();
            for names in lit_variants() {
                if let Entry::Vacant(entry) = lit.entry(names) {
                    entry.insert(pipeline(device, LIT, &names, opaque)?);
                }
            }
            let unwritten = PipelineParams {
                depth_write: false,
                ..opaque
            };
            let packed = target(device, [SHADOW_SIZE; 2], TextureFormat::RGBA8);
            let mut depths = None;
            if window_depth != DepthBuffer::Only {
                let texture = target(device, [SHADOW_SIZE; 2], TextureFormat::Depth);
                let colorless = PipelineParams {
                    color_write: (false, false, false, false),
                    ..opaque
                };
                depths = Some(Offscreen {
                    // Before OpenGL 4.1 a pass is incomplete without a colour target, though it writes no colour.
                    pass: device.new_render_pass(packed, Some(texture)),
                    texture,
                    pipeline: pipeline(device, FLAT, &[], colorless)?,
                });
            }
            let corners = [[-1.0, -1.0, 0.0], [3.0, -1.0, 0.0], [-1.0, 3.0, 0.0]];
            let corners = corners.map(|at| Vertex::plain(at.into(), Vec3::Z, Vec3::ONE));
            Ok(Self {
                lit,
                glass: pipeline(device, LIT, &["ROUND", "GLASS"], blended(opaque))?,
                sky: pipeline(device, SKY, &[], tested)?,
                silhouette: pipeline(device, FLAT, &[], unwritten)?,
                window_depth,
                indirect: None,
                enlarge: pipeline(device, ENLARGE, &[], untested)?,
                depths,
                shadow_map: Offscreen {
                    pass: device.new_render_pass(packed, None),
                    texture: packed,
                    pipeline: pipeline(device, PACK, &[], untested)?,
                },
                screen: Mesh::new(device, &Triangles::welded(&corners)),
                props: Batch::new(device),
                caps: Mesh::changing(device, [1, 1]),
            })
        })
    }

    /// The quality that is drawn when this one is `wanted`.
    pub fn possible(&self, wanted: Quality) -> Quality {
        if self.depths.is_some() {
            wanted
        } else {
            Quality::Low
        }
    }

    pub(super) fn lit(&self, quality: Quality, shading: Shading, extras: Extras) -> &Pipeline {
        &self.lit[&lit_names(quality, shading, extras)]
    }

    /// Keeps the pipeline last applied to a rectangle, whose corners are given from -1 to 1.
    pub(super) fn confine(&self, device: Device, corners: [Vec2; 2]) {
        let size = match self.indirect {
            Some((_, size)) => UVec2::from(size).as_vec2(),
            None => window::screen_size().into(),
        };
        let [low, high] = corners.map(|corner| ((corner + 1.0) / 2.0 * size).as_ivec2());
        device.apply_scissor_rect(low.x, low.y, high.x - low.x + 1, high.y - low.y + 1);
    }

    /// Starts drawing the scene: in the window, or at the lowest quality in a picture a third as wide and high.
    pub(super) fn begin(&mut self, device: Device, quality: Quality, background: Vec3) {
        let shrink = if quality == Quality::Lowest { 3 } else { 1 };
        let is_indirect = shrink > 1 || self.window_depth == DepthBuffer::Coarse;
        let size = <[f32; 2]>::from(window::screen_size())
            .map(|side| (side as u32).div_ceil(shrink).max(1));
        let is_stale = |indirect: &mut (_, _)| indirect.1 != size || !is_indirect;
        if let Some((pass, _)) = self.indirect.take_if(is_stale) {
            device.delete_render_pass(pass);
        }
        if is_indirect && self.indirect.is_none() {
            let [color, depth] = [TextureFormat::RGBA8, TextureFormat::Depth32]
                .map(|format| target(device, size, format));
            self.indirect = Some((device.new_render_pass(color, Some(depth)), size));
        }
        let clear = PassAction::Clear {
            color: Some(background.extend(1.0).into()),
            depth: Some(1.0),
            stencil: Some(0),
        };
        device.begin_pass(self.indirect.map(|(pass, _)| pass), clear);
    }

    pub(super) fn end(&self, device: Device) {
        device.end_render_pass();
        if let Some((pass, _)) = self.indirect {
            let picture = device.render_pass_texture(pass);
            self.cover(device, None, &self.enlarge, picture);
        }
    }

    /// Ends a frame. macroquad starts the next by clearing the window, which is wasted if the picture will cover
    /// it. An empty scissor stops that.
    pub fn close_frame(&self) {
        if self.indirect.is_some() {
            with_device(|device| {
                device.apply_pipeline(&self.enlarge);
                device.apply_scissor_rect(0, 0, 0, 0);
            });
        }
    }

    /// Makes the shadow map anew, from the meshes that `casters` draws.
    pub(super) fn draw_shadows(&self, device: Device, casters: impl FnOnce(Device)) {
        let Some(depths) = &self.depths else { return };
        let clear = PassAction::Clear {
            color: None,
            depth: Some(1.0),
            stencil: None,
        };
        device.begin_pass(Some(depths.pass), clear);
        device.apply_pipeline(&depths.pipeline);
        // The border stays clear, so that all beyond the map is in sunlight.
        device.apply_scissor_rect(2, 2, SHADOW_SIZE as i32 - 4, SHADOW_SIZE as i32 - 4);
        casters(device);
        device.end_render_pass();
        let map = &self.shadow_map;
        self.cover(device, Some(map.pass), &map.pipeline, depths.texture);
    }

    /// Draws `image` over the whole of a target, or of the window.
    fn cover(&self, device: Device, pass: Option<RenderPass>, with: &Pipeline, image: TextureId) {
        device.begin_pass(pass, PassAction::Nothing);
        device.apply_pipeline(with);
        device.apply_bindings_from_slice(&[self.screen.vertices], self.screen.indices, &[image]);
        device.draw(0, self.screen.count as i32, 1);
        device.end_render_pass();
    }

    /// Draws chunks of a mesh with the pipeline last applied.
    pub(super) fn draw(
        &self,
        device: Device,
        mesh: &Mesh,
        chunks: impl IntoIterator<Item = (Range<usize>, Uniforms)>,
    ) {
        let textures = [self.shadow_map.texture];
        device.apply_bindings_from_slice(&[mesh.vertices], mesh.indices, &textures);
        let mut applied = None;
        for (chunk, uniforms) in chunks {
            if applied.replace(uniforms) != Some(uniforms) {
                device.apply_uniforms(UniformsSource::table(&uniforms));
            }
            device.draw(chunk.start as i32, chunk.len() as i32, 1);
        }
    }
}

fn lit_variants() -> Vec<[&'static str; 4]> {
    let mut variants = Vec::new();
    for quality in Quality::ALL {
        for shading in Shading::ALL {
            for [blob, cut] in [[false, false], [true, false], [false, true], [true, true]] {
                variants.push(lit_names(quality, shading, Extras { blob, cut }));
            }
        }
    }
    variants
}

/// What `lit.vert` and `lit.frag` are to do.
fn lit_names(quality: Quality, shading: Shading, extras: Extras) -> [&'static str; 4] {
    let shadows = match quality {
        Quality::High => "SOFT_SHADOWS",
        Quality::Normal if shading != Shading::Backdrop => "SHADOWS",
        _ => "NO_SHADOWS",
    };
    let surface = match shading {
        Shading::Patterned => "PATTERNS",
        Shading::Plain => "ROUND",
        Shading::Backdrop => "FLAT",
    };
    let blob = if extras.blob { "BLOB" } else { "NO_BLOB" };
    let cut = if extras.cut { "CUT" } else { "NO_CUT" };
    [shadows, surface, blob, cut]
}

/// A texture to draw into, which is read without filtering.
fn target(device: Device, [width, height]: [u32; 2], format: TextureFormat) -> TextureId {
    device.new_render_texture(TextureParams {
        width,
        height,
        format,
        min_filter: FilterMode::Nearest,
        mag_filter: FilterMode::Nearest,
        ..Default::default()
    })
}
