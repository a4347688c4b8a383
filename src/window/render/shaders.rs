//! The shaders, and the pipelines made of them.

use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::math::{Mat4, Vec4};
use macroquad::miniquad::*;

use super::buffers::Device;

/// Texels along each side of the shadow map.
pub(super) const SHADOW_SIZE: u32 = 2048;
/// The greatest depth in the shadow map, which has fourteen bits for it.
const DEPTH_STEPS: u32 = (1 << 14) - 1;

/// The versions of GLSL that are tried, in order. `head.glsl` hides the differences.
const VERSIONS: [u32; 2] = [130, 100];

type Program = [&'static str; 2];

pub(super) const LIT: Program = [include_str!("lit.vert"), include_str!("lit.frag")];
/// Puts the sky on the far plane, so that it is shaded only where nothing else was drawn. Its layers are a hair apart,
/// by the number in `paint.a`.
pub(super) const SKY: Program = [
    "attribute vec3 position; attribute vec4 paint; uniform mat4 to_clip; uniform vec4 sky; varying vec3 color;
    void main() {
        gl_Position = (to_clip * vec4(position, 0.0)).xyww;
        gl_Position.z *= 1.0 - 3e-7 * (paint.a + 1.0);
        color = paint.rgb / 255.0 * sky.w;
    }",
    "varying vec3 color; void main() { gl_FragColor = vec4(color, 1.0); }",
];
/// All in the tint.
pub(super) const FLAT: Program = [
    "attribute vec3 position; uniform mat4 to_clip; void main() { gl_Position = to_clip * vec4(position, 1.0); }",
    "uniform vec4 tint; void main() { gl_FragColor = tint; }",
];
/// Stretches a texture over the target, which one triangle covers.
const COVER: &str = "attribute vec3 position; screenwise vec2 at;
    void main() { gl_Position = vec4(position, 1.0); at = position.xy * 0.5 + 0.5; }";
pub(super) const ENLARGE: Program = [
    COVER,
    "uniform sampler2D image; screenwise vec2 at; void main() { gl_FragColor = vec4(texture2D(image, at).rgb, 1.0); }",
];
pub(super) const PACK: Program = [COVER, include_str!("pack.frag")];

/// What `lit.vert` and `lit.frag` read, where each field is explained. The other shaders read a part of it.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub(super) struct Uniforms {
    pub to_clip: Mat4,
    pub to_world: Mat4,
    pub to_shadow: Mat4,
    pub to_slot: Mat4,
    pub to_storey: Mat4,
    pub slot: Vec4,
    pub storey: Vec4,
    pub sun: Vec4,
    pub sunlight: Vec4,
    pub sky: Vec4,
    pub blob: Vec4,
    pub tint: Vec4,
    pub fog: Vec4,
}

pub(super) fn pipeline(
    device: Device,
    [vertex, fragment]: Program,
    defines: &[&str],
    params: PipelineParams,
) -> Result<Pipeline, ShaderError> {
    let matrices = ["to_clip", "to_world", "to_shadow", "to_slot", "to_storey"]
        .map(|name| UniformDesc::new(name, UniformType::Mat4));
    let vectors = [
        "slot", "storey", "sun", "sunlight", "sky", "blob", "tint", "fog",
    ]
    .map(|name| UniformDesc::new(name, UniformType::Float4));
    let uniforms = UniformBlockLayout {
        uniforms: matrices.into_iter().chain(vectors).collect(),
    };
    let meta = ShaderMeta {
        uniforms,
        images: vec!["image".into()],
    };
    let mut head =
        format!("#define SHADOW_SIZE {SHADOW_SIZE}.0\n#define DEPTH_STEPS {DEPTH_STEPS}.0\n");
    head.extend(defines.iter().map(|name| format!("#define {name}\n")));
    head += include_str!("head.glsl");
    let mut compile = |version: u32| {
        let vertex = &format!("#version {version}\n#define VERTEX\n{head}{vertex}");
        let fragment = &format!("#version {version}\n#define FRAGMENT\n{head}{fragment}");
        device.new_shader(ShaderSource::Glsl { vertex, fragment }, meta.clone())
    };
    let shader = compile(VERSIONS[0]).or_else(|_| compile(VERSIONS[1]))?;

    let attributes = [
        VertexAttribute::new("position", VertexFormat::Float3),
        VertexAttribute::new("normal", VertexFormat::Float3),
        VertexAttribute::new("surface", VertexFormat::Float3),
        VertexAttribute::new("paint", VertexFormat::Byte4),
    ];
    Ok(device.new_pipeline(&[BufferLayout::default()], &attributes, shader, params))
}

pub(super) fn blended(params: PipelineParams) -> PipelineParams {
    let [over, under] =
        [BlendFactor::Value, BlendFactor::OneMinusValue].map(|of| of(BlendValue::SourceAlpha));
    PipelineParams {
        color_blend: Some(BlendState::new(Equation::Add, over, under)),
        ..params
    }
}

/// For macroquad's flat shapes. Its own material reads a white texture at every pixel.
pub fn plain_material() -> Result<Material, macroquad::Error> {
    let vertex = "#version 100
        attribute vec3 position; attribute vec4 color0; uniform mat4 Projection; varying lowp vec4 color;
        void main() { gl_Position = Projection * vec4(position, 1.0); color = color0 / 255.0; }";
    let fragment = "#version 100
        varying lowp vec4 color; void main() { gl_FragColor = color; }";
    let params = MaterialParams {
        pipeline_params: blended(PipelineParams::default()),
        ..Default::default()
    };
    load_material(ShaderSource::Glsl { vertex, fragment }, params)
}
