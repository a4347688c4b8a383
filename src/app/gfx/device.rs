//! The graphics device: pipelines, buffers and the shadow map.

use std::ops::Range;

use macroquad::math::{Mat4, Vec3, Vec4};
use macroquad::miniquad::*;

use super::Shape;
use super::mesh::{Triangles, Vertex};
use crate::app::saves::Quality;

/// Texels along each side of the shadow map.
pub(super) const SHADOW_SIZE: u32 = 2048;

const FRAGMENT_HEAD: &str =
    "#ifdef GL_OES_standard_derivatives\n#extension GL_OES_standard_derivatives : enable\n#endif\n";
/// Puts the sky on the far plane, so that it is shaded only where nothing else was drawn. Its layers are
/// a hair apart, by the number in `paint.a`.
const SKY_VERTEX: &str = "attribute vec3 position; attribute vec4 paint; uniform mat4 to_clip; varying vec3 color;
    void main() { gl_Position = (to_clip * vec4(position, 0.0)).xyww; gl_Position.z *= 1.0 - 3e-7 * (paint.a + 1.0); color = paint.rgb / 255.0; }";
const SKY_FRAGMENT: &str = "varying vec3 color; void main() { gl_FragColor = vec4(color, 1.0); }";
const FLAT_VERTEX: &str =
    "attribute vec3 position; uniform mat4 to_clip; void main() { gl_Position = to_clip * vec4(position, 1.0); }";
const FLAT_FRAGMENT: &str = "uniform vec4 tint; void main() { gl_FragColor = tint; }";
/// Stretches a texture over the window, which two triangles cover.
const ENLARGE_VERTEX: &str = "attribute vec3 position; varying vec2 at;
    void main() { gl_Position = vec4(position, 1.0); at = position.xy * 0.5 + 0.5; }";
const ENLARGE_FRAGMENT: &str =
    "uniform sampler2D image; varying vec2 at; void main() { gl_FragColor = texture2D(image, at); }";

/// What `lit.vert` and `lit.frag` read, where each field is explained. The other shaders read a part of it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Uniforms {
    pub to_clip: Mat4,
    pub to_world: Mat4,
    pub to_shadow: Mat4,
    pub sun: Vec4,
    pub sunlight: Vec4,
    pub sky: Vec4,
    pub blob: Vec4,
    pub tint: Vec4,
    pub fog: Vec4,
}

/// Runs `draw` on the device, after what macroquad has queued.
#[allow(unsafe_code)]
pub(super) fn with_device<T>(draw: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: this runs on the window's thread, and `draw` is given no way to reach macroquad's context a second time.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    draw(gl.quad_context)
}

/// Draws what macroquad has queued.
pub fn flush() {
    with_device(|_| ());
}

/// Waits until all that was drawn is done, so that its cost can be timed.
#[allow(unsafe_code)]
pub fn finish() {
    // SAFETY: the window's GL context is current, and the call takes no arguments.
    with_device(|_| unsafe { gl::glFinish() });
}

/// Triangles on the device.
pub(super) struct Mesh {
    vertices: BufferId,
    indices: BufferId,
    pub count: usize,
}

impl Mesh {
    pub fn new(device: &mut dyn RenderingBackend, triangles: &Triangles) -> Self {
        let mut buffer = |kind, source| device.new_buffer(kind, BufferUsage::Immutable, source);
        Self {
            vertices: buffer(BufferType::VertexBuffer, BufferSource::slice(&triangles.vertices)),
            indices: buffer(BufferType::IndexBuffer, BufferSource::slice(triangles.indices.as_flattened())),
            count: 3 * triangles.indices.len(),
        }
    }

    pub fn delete(&self, device: &mut dyn RenderingBackend) {
        device.delete_buffer(self.vertices);
        device.delete_buffer(self.indices);
    }
}

/// All that is kept on the device from one level to the next.
pub struct Renderer {
    /// The plain and the patterned pipeline, for no shadows, normal ones and soft ones.
    lit: Vec<[Pipeline; 2]>,
    pub(super) glass: Pipeline,
    /// The small picture of the lowest quality, with its width and height.
    small: Option<(RenderPass, [u32; 2])>,
    enlarge: Pipeline,
    pub(super) sky: Pipeline,
    pub(super) depth_only: Pipeline,
    pub(super) silhouette: Pipeline,
    pub(super) shadow_pass: RenderPass,
    shadow_map: TextureId,
    screen: Mesh,
    shapes: [Mesh; Shape::ALL.len()],
}

impl Renderer {
    pub fn new() -> Result<Self, ShaderError> {
        with_device(|device| {
            let tested =
                PipelineParams { depth_test: Comparison::LessOrEqual, depth_write: true, ..Default::default() };
            let opaque = PipelineParams { cull_face: CullFace::Back, ..tested };
            let alpha =
                [BlendFactor::Value(BlendValue::SourceAlpha), BlendFactor::OneMinusValue(BlendValue::SourceAlpha)];
            let glass =
                PipelineParams { color_blend: Some(BlendState::new(Equation::Add, alpha[0], alpha[1])), ..opaque };
            let mut lit = |defines: &str, params| -> Result<Pipeline, ShaderError> {
                let defines = format!("#define SHADOW_SIZE {SHADOW_SIZE}.0\n{defines}");
                let shader = shader(device, &defines, include_str!("lit.vert"), include_str!("lit.frag"))?;
                Ok(pipeline(device, shader, params))
            };
            let glass = lit("", glass)?;
            let [none, normal, soft] = ["", "#define SHADOWS\n", "#define SHADOWS\n#define SOFT\n"]
                .map(|defines| Ok([lit(defines, opaque)?, lit(&format!("{defines}#define PATTERNS\n"), opaque)?]));
            let lit = [none, normal, soft].into_iter().collect::<Result<_, ShaderError>>()?;
            let (sky, flat) =
                (shader(device, "", SKY_VERTEX, SKY_FRAGMENT)?, shader(device, "", FLAT_VERTEX, FLAT_FRAGMENT)?);
            let enlarge = shader(device, "", ENLARGE_VERTEX, ENLARGE_FRAGMENT)?;
            let shadow_map = target(device, [SHADOW_SIZE; 2], TextureFormat::Depth);
            let corners = [
                [-1.0, -1.0, 0.0],
                [1.0, -1.0, 0.0],
                [1.0, 1.0, 0.0],
                [-1.0, -1.0, 0.0],
                [1.0, 1.0, 0.0],
                [-1.0, 1.0, 0.0],
            ];
            Ok(Self {
                lit,
                glass,
                small: None,
                enlarge: pipeline(device, enlarge, PipelineParams::default()),
                sky: pipeline(device, sky, tested),
                depth_only: pipeline(device, flat, opaque),
                silhouette: pipeline(device, flat, PipelineParams { depth_write: false, ..opaque }),
                shadow_pass: device.new_render_pass_mrt(&[], None, Some(shadow_map)),
                shadow_map,
                screen: Mesh::new(
                    device,
                    &Triangles::welded(&corners.map(|at| Vertex::plain(at.into(), Vec3::Z, Vec3::ONE))),
                ),
                shapes: Shape::ALL.map(|shape| Mesh::new(device, &Triangles::welded(&shape.vertices()))),
            })
        })
    }

    pub(super) fn lit(&self, quality: Quality, patterned: bool) -> &Pipeline {
        let shadows = match quality {
            Quality::Lowest | Quality::Low => 0,
            Quality::Normal => 1,
            Quality::High => 2,
        };
        &self.lit[shadows][usize::from(patterned)]
    }

    /// Starts drawing the scene: in the window, or at the lowest quality in a picture a third as wide and high.
    pub(super) fn begin(&mut self, device: &mut dyn RenderingBackend, quality: Quality, background: Vec3) {
        let size = <[f32; 2]>::from(window::screen_size()).map(|side| (side as u32).div_ceil(3).max(1));
        if let Some((pass, _)) = self.small.take_if(|small| small.1 != size || quality != Quality::Lowest) {
            device.delete_render_pass(pass);
        }
        if quality == Quality::Lowest && self.small.is_none() {
            let [color, depth] =
                [TextureFormat::RGBA8, TextureFormat::Depth].map(|format| target(device, size, format));
            self.small = Some((device.new_render_pass(color, Some(depth)), size));
        }
        let clear =
            PassAction::Clear { color: Some(background.extend(1.0).into()), depth: Some(1.0), stencil: Some(0) };
        device.begin_pass(self.small.map(|(pass, _)| pass), clear);
    }

    /// Ends drawing the scene, and leaves it in the window.
    pub(super) fn end(&self, device: &mut dyn RenderingBackend) {
        device.end_render_pass();
        if let Some((pass, _)) = self.small {
            device.begin_default_pass(PassAction::Nothing);
            device.apply_pipeline(&self.enlarge);
            device.apply_bindings_from_slice(
                &[self.screen.vertices],
                self.screen.indices,
                &[device.render_pass_texture(pass)],
            );
            device.draw(0, self.screen.count as i32, 1);
            device.end_render_pass();
        }
    }

    pub(super) fn shape(&self, shape: Shape) -> &Mesh {
        &self.shapes[shape as usize]
    }

    /// Draws part of a mesh with the pipeline last applied.
    pub(super) fn draw(&self, device: &mut dyn RenderingBackend, mesh: &Mesh, part: Range<usize>, uniforms: &Uniforms) {
        device.apply_bindings_from_slice(&[mesh.vertices], mesh.indices, &[self.shadow_map]);
        device.apply_uniforms(UniformsSource::table(uniforms));
        device.draw(part.start as i32, part.len() as i32, 1);
    }
}

/// A texture to draw into, which is read without filtering.
fn target(device: &mut dyn RenderingBackend, [width, height]: [u32; 2], format: TextureFormat) -> TextureId {
    let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
    device.new_render_texture(TextureParams { width, height, format, min_filter, mag_filter, ..Default::default() })
}

fn shader(
    device: &mut dyn RenderingBackend,
    defines: &str,
    vertex: &str,
    fragment: &str,
) -> Result<ShaderId, ShaderError> {
    let matrices = ["to_clip", "to_world", "to_shadow"].map(|name| UniformDesc::new(name, UniformType::Mat4));
    let vectors =
        ["sun", "sunlight", "sky", "blob", "tint", "fog"].map(|name| UniformDesc::new(name, UniformType::Float4));
    let uniforms = UniformBlockLayout { uniforms: matrices.into_iter().chain(vectors).collect() };
    let vertex = &format!("#version 100\n{defines}{vertex}");
    let fragment = &format!(
        "#version 100\n{FRAGMENT_HEAD}precision highp float;\nprecision highp sampler2D;\n{defines}{fragment}"
    );
    device.new_shader(ShaderSource::Glsl { vertex, fragment }, ShaderMeta { uniforms, images: vec!["image".into()] })
}

fn pipeline(device: &mut dyn RenderingBackend, shader: ShaderId, params: PipelineParams) -> Pipeline {
    let [position, normal, surface] =
        ["position", "normal", "surface"].map(|name| VertexAttribute::new(name, VertexFormat::Float3));
    let attributes = [position, normal, surface, VertexAttribute::new("paint", VertexFormat::Byte4)];
    device.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
}
