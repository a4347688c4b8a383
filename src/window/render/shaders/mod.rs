//! The shader programs: their GLSL source for each version, their uniforms, and compiling them.

#[cfg(test)]
mod tests;

use macroquad::math::{Mat4, Vec4};
use macroquad::miniquad::*;

use super::buffers::Device;

/// Texels along each side of the shadow map.
pub(super) const SHADOW_SIZE: u32 = 2048;
/// The greatest depth in the shadow map, which has fourteen bits for it.
const DEPTH_STEPS: u32 = (1 << 14) - 1;

/// The versions of GLSL that are offered to the driver, in order. macOS refuses 130, OpenGL 3.1
/// lacks 150, and WebGL, OpenGL ES and OpenGL 2.1 take only 100.
const GLSL_VERSIONS: [u32; 3] = [150, 130, 100];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shadows {
    Off,
    /// One filtered sample of the shadow map.
    Hard,
    /// Four.
    Soft,
}

/// The optional parts of `lit.vert` and `lit.frag`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lit {
    pub shadows: Shadows,
    /// Whether it draws grid lines and stripes.
    pub patterns: bool,
    /// Whether it discards what is inside a cut. That turns off a GPU's early depth test, so it is
    /// used only for what a cut touches.
    pub cut: bool,
}

/// One variant of one shader program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    Lit(Lit),
    /// Lit and translucent, for ghosts and beams of light.
    Glass,
    Sky,
    /// One colour, without a depth test.
    Silhouette,
    /// Writes the depths of shadow casters.
    ShadowDepth,
    /// Makes the shadow map from those depths.
    PackShadows,
    /// Copies a render target to the window.
    Copy,
}

/// The complete GLSL text of a program.
pub struct Source {
    pub vertex: String,
    pub fragment: String,
}

impl Program {
    pub fn all() -> Vec<Self> {
        let mut programs = vec![
            Self::Glass,
            Self::Sky,
            Self::Silhouette,
            Self::ShadowDepth,
            Self::PackShadows,
            Self::Copy,
        ];
        for shadows in [Shadows::Off, Shadows::Hard, Shadows::Soft] {
            for patterns in [false, true] {
                for cut in [false, true] {
                    programs.push(Self::Lit(Lit {
                        shadows,
                        patterns,
                        cut,
                    }));
                }
            }
        }
        programs
    }

    /// Its text in one of the [`GLSL_VERSIONS`].
    fn source(self, version: u32) -> Source {
        let (vertex, fragment) = match self {
            Self::Lit(_) | Self::Glass => (include_str!("lit.vert"), include_str!("lit.frag")),
            Self::Sky => (include_str!("sky.vert"), include_str!("sky.frag")),
            Self::Silhouette | Self::ShadowDepth => {
                (include_str!("unlit.vert"), include_str!("unlit.frag"))
            }
            Self::PackShadows => (include_str!("fullscreen.vert"), include_str!("pack.frag")),
            Self::Copy => (include_str!("fullscreen.vert"), include_str!("copy.frag")),
        };
        let mut head = format!("#define SHADOW_SIZE {SHADOW_SIZE}.0\n");
        head += &format!("#define DEPTH_STEPS {DEPTH_STEPS}.0\n");
        for name in self.defines() {
            head += &format!("#define {name}\n");
        }
        head += include_str!("head.glsl");
        Source {
            vertex: format!("#version {version}\n#define VERTEX\n{head}{vertex}"),
            fragment: format!("#version {version}\n#define FRAGMENT\n{head}{fragment}"),
        }
    }

    fn defines(self) -> Vec<&'static str> {
        let lit = match self {
            Self::Lit(lit) => lit,
            Self::Glass => return vec!["GLASS"],
            _ => return Vec::new(),
        };
        let mut names = match lit.shadows {
            Shadows::Off => vec![],
            Shadows::Hard => vec!["SHADOWS"],
            Shadows::Soft => vec!["SHADOWS", "SOFT_SHADOWS"],
        };
        if lit.patterns {
            names.push("PATTERNS");
        }
        if lit.cut {
            names.push("CUT");
        }
        names
    }

    /// Its depth test, culling and blending. In miniquad, a pipeline that does not write depths
    /// does not test them either.
    fn render_state(self) -> PipelineParams {
        let opaque = PipelineParams {
            depth_test: Comparison::LessOrEqual,
            depth_write: true,
            cull_face: CullFace::Back,
            ..PipelineParams::default()
        };
        let alpha_blend = BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::SourceAlpha),
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        match self {
            Self::Lit(_) => opaque,
            Self::Glass => PipelineParams {
                color_blend: Some(alpha_blend),
                ..opaque
            },
            Self::Sky => PipelineParams {
                cull_face: CullFace::Nothing,
                ..opaque
            },
            Self::Silhouette => PipelineParams {
                depth_write: false,
                ..opaque
            },
            Self::ShadowDepth => PipelineParams {
                color_write: (false, false, false, false),
                ..opaque
            },
            Self::PackShadows | Self::Copy => PipelineParams::default(),
        }
    }

    pub(super) fn pipeline(self, device: Device) -> Result<Pipeline, ShaderError> {
        let shader = self.compile(device)?;
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float3),
            VertexAttribute::new("normal", VertexFormat::Float3),
            VertexAttribute::new("surface", VertexFormat::Float3),
            VertexAttribute::new("paint", VertexFormat::Byte4),
        ];
        let layouts = [BufferLayout::default()];
        Ok(device.new_pipeline(&layouts, &attributes, shader, self.render_state()))
    }

    /// Compiles it in the first version that the driver takes.
    fn compile(self, device: Device) -> Result<ShaderId, ShaderError> {
        let mut compile_as = |version: u32| {
            let source = self.source(version);
            let source = ShaderSource::Glsl {
                vertex: &source.vertex,
                fragment: &source.fragment,
            };
            let meta = ShaderMeta {
                uniforms: Uniforms::layout(),
                images: vec!["image".into()],
            };
            device.new_shader(source, meta)
        };
        let [newest, older, oldest] = GLSL_VERSIONS;
        compile_as(newest)
            .or_else(|_| compile_as(older))
            .or_else(|_| compile_as(oldest))
    }
}

/// The uniforms of all programs. Each shader declares and describes those that it reads.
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

impl Uniforms {
    /// The fields, in their order.
    fn layout() -> UniformBlockLayout {
        let matrices = ["to_clip", "to_world", "to_shadow", "to_slot", "to_storey"];
        let vectors = [
            "slot", "storey", "sun", "sunlight", "sky", "blob", "tint", "fog",
        ];
        let mut uniforms = Vec::new();
        uniforms.extend(matrices.map(|name| UniformDesc::new(name, UniformType::Mat4)));
        uniforms.extend(vectors.map(|name| UniformDesc::new(name, UniformType::Float4)));
        UniformBlockLayout { uniforms }
    }
}
