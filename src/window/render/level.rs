//! A level's GPU buffers, and the render passes that draw it.

use std::ops::Range;

use macroquad::math::{Mat4, Vec3};
use nalgebra::{Matrix4, Orthographic3};

use super::buffers::{Device, Mesh, with_device};
use super::chunks::{self, Chunk, Shading};
use super::cut::Caps;
use super::drawn::Drawn;
use super::mesh::{Finish, Triangles};
use super::shaders::{Lit, Program, SHADOW_SIZE, Shadows, Uniforms};
use super::{Cut, Prop, Renderer, View, mat4, rgb, shapes, vec3};
use crate::collision::{Point, SolidId, Vector, looking};
use crate::level::{Level, Look};
use crate::play::Quality;

/// At the lowest quality, pieces are left out once they are this many times as far away as they are wide.
const DETAIL_RANGE: f64 = 20.0;
/// The widest stretch of level that the shadow map covers, in metres. In a wider level it follows the eye.
const SHADOW_SPAN: f64 = 170.0;

/// Caps take no shadows. Those of one cut may lie within the other, so they are cut too.
const CAP_PROGRAM: Program = Program::Lit(Lit {
    shadows: Shadows::Off,
    patterns: true,
    cut: true,
});

/// The round shadow on the ground straight under the figure.
#[derive(Clone, Copy)]
pub struct BlobShadow {
    pub centre: Point,
    pub radius: f64,
}

/// One view of the level. A split screen has several.
pub struct Frame<'a> {
    pub view: View,
    pub time: f64,
    pub props: &'a [Prop],
    pub blob: Option<BlobShadow>,
    /// What is cut out between the figure and the eye, and what over the figure's ceiling.
    pub slot: &'a Cut,
    pub storey: &'a Cut,
    /// The colour of the figure where it is hidden.
    pub silhouette: Vec3,
    pub max_slope: f64,
}

impl Frame<'_> {
    fn cuts(&self, solid: SolidId) -> bool {
        self.slot.opening(solid) > 0.0 || self.storey.opening(solid) > 0.0
    }

    fn may_cut(&self, chunk: &Chunk) -> bool {
        let reaches = |cut: &Cut| cut.is_open() && cut.touches(chunk.bounds(self.time));
        reaches(self.slot) || reaches(self.storey)
    }

    /// `uniforms`, with both cuts as far open as they are in `solid`.
    fn with_cuts(&self, uniforms: Uniforms, solid: SolidId) -> Uniforms {
        Uniforms {
            slot: self.slot.uniform(solid),
            storey: self.storey.uniform(solid),
            ..uniforms
        }
    }
}

/// Ranges of a mesh's indices, each with its uniforms.
#[derive(Default)]
struct DrawList(Vec<(Range<usize>, Uniforms)>);

impl DrawList {
    /// Adds a range, as part of the last one if it can be.
    fn push(&mut self, range: Range<usize>, uniforms: Uniforms) {
        match self.0.last_mut() {
            Some((last, same)) if last.end == range.start && *same == uniforms => {
                last.end = range.end;
            }
            _ => self.0.push((range, uniforms)),
        }
    }
}

#[derive(Clone, Copy)]
struct Baked {
    centre: Point,
    quality: Quality,
    matrix: Matrix4<f64>,
    texel: f64,
}

/// A level's geometry and sky.
pub struct LevelRenderer {
    drawn: Drawn,
    mesh: Mesh,
    /// The dome, and the sun and clouds.
    sky: [Mesh; 2],
    chunks: Vec<Chunk>,
    look: Look,
    bounds: [Point; 2],
    baked: Option<Baked>,
    /// The quality of the frame that is being drawn.
    quality: Quality,
}

impl LevelRenderer {
    pub fn new(level: &Level) -> Self {
        let drawn = Drawn::of(level);
        let (triangles, chunks) = chunks::build(&drawn);
        let sky = shapes::sky(&level.look, vec3(toward_sun(&level.look)));
        let upload = |triangles: &Triangles| with_device(|device| Mesh::new(device, triangles));
        Self {
            drawn,
            mesh: upload(&triangles),
            sky: sky.map(|corners| upload(&Triangles::welded(&corners))),
            chunks,
            look: level.look,
            bounds: level.world.bounds().unwrap_or([level.spawn.at; 2]),
            baked: None,
            quality: Quality::Normal,
        }
    }

    /// All that is drawn, for asking what hides what.
    pub fn drawn(&self) -> &Drawn {
        &self.drawn
    }

    /// Frees what is on the device, which must happen while the window is open. It is not to be drawn again.
    pub fn delete(&self) {
        with_device(|device| {
            for mesh in self.sky.iter().chain([&self.mesh]) {
                mesh.delete(device);
            }
        });
    }

    /// Draws each of `frames` in its own area of the screen. There must be at least one.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        quality: Quality,
        smooth_edges: bool,
        frames: &[Frame],
    ) {
        self.quality = renderer.possible(quality);
        with_device(|device| renderer.fit_target(device, self.quality, smooth_edges));
        with_device(|device| {
            let baked = self.bake_shadows(device, renderer, &frames[0]);
            renderer.begin_scene(device, shapes::depths(&self.look));
            for frame in frames {
                renderer.scissor(device, frame.view.share_of_screen());
                self.draw_frame(device, renderer, frame, self.uniforms(frame, baked));
            }
            renderer.end_scene(device);
        });
    }

    fn draw_frame(&self, device: Device, renderer: &mut Renderer, frame: &Frame, base: Uniforms) {
        self.draw_caps(device, renderer, frame, base);
        let [solid, figure, glass] = renderer.props.fill(device, frame.props);
        let draw_props = |device: Device, program: Program, range: Range<usize>| {
            renderer.draw(device, program, &renderer.props.mesh, [(range, base)]);
        };
        let lit_prop = lit_program(self.quality, Shading::Plain, false);
        draw_props(device, lit_prop, solid);
        self.draw_chunks(device, renderer, frame, base);

        let [dome, clouds] = &self.sky;
        renderer.draw(device, Program::Sky, dome, [(0..dome.count, base)]);
        if self.quality > Quality::Lowest {
            renderer.draw(device, Program::Sky, clouds, [(0..clouds.count, base)]);
        }
        // The silhouette is drawn over everything, and the lit character then covers the part of it
        // that is not hidden.
        draw_props(device, Program::Silhouette, figure.clone());
        draw_props(device, lit_prop, figure);
        draw_props(device, Program::Glass, glass);
    }

    fn draw_caps(&self, device: Device, renderer: &mut Renderer, frame: &Frame, base: Uniforms) {
        let mut caps = Caps::default();
        for cut in [frame.slot, frame.storey] {
            cut.add_caps(&mut caps, &self.drawn, frame.view.eye, frame.time);
        }
        renderer.caps.change(device, &caps.triangles);
        let mut list = DrawList::default();
        for cap in caps.solids {
            list.push(cap.range, frame.with_cuts(base, cap.solid));
        }
        renderer.draw(device, CAP_PROGRAM, &renderer.caps, list.0);
    }

    /// Draws the chunks that are in view, grouped by the program that they need.
    fn draw_chunks(&self, device: Device, renderer: &Renderer, frame: &Frame, base: Uniforms) {
        let visible = self.visible(frame);
        // Backdrops come last, since they are usually behind the rest.
        for shading in [Shading::Patterned, Shading::Plain, Shading::Backdrop] {
            let mut whole = DrawList::default();
            let mut cut = DrawList::default();
            for chunk in visible.iter().filter(|chunk| chunk.shading == shading) {
                let pose = chunk.pose(frame.time).to_homogeneous();
                let uniforms = Uniforms {
                    to_clip: mat4(frame.view.matrix * pose),
                    to_world: mat4(pose),
                    ..base
                };
                if !frame.may_cut(chunk) {
                    whole.push(chunk.range.clone(), uniforms);
                    continue;
                }
                for part in &chunk.solids {
                    if !frame.cuts(part.solid) {
                        whole.push(part.range.clone(), uniforms);
                    } else if !self.is_removed(frame, part.solid) {
                        cut.push(part.range.clone(), frame.with_cuts(uniforms, part.solid));
                    }
                }
            }
            renderer.draw(
                device,
                lit_program(self.quality, shading, true),
                &self.mesh,
                cut.0,
            );
            renderer.draw(
                device,
                lit_program(self.quality, shading, false),
                &self.mesh,
                whole.0,
            );
        }
    }

    /// Whether a cut leaves nothing of `solid`. Left to the shader, its edge-on faces would show as
    /// specks on a driver without centroid interpolation.
    fn is_removed(&self, frame: &Frame, solid: SolidId) -> bool {
        let bounds = self.drawn.bounds(solid, frame.time);
        // The slot leaves some of a hazard's pixels.
        let is_hazard = self.drawn.materials[solid.index()].finish == Finish::Hazard;
        frame.storey.removes(solid, bounds) || (frame.slot.removes(solid, bounds) && !is_hazard)
    }

    fn uniforms(&self, frame: &Frame, baked: Baked) -> Uniforms {
        let look = &self.look;
        let blob = frame
            .blob
            .map(|it| vec3(it.centre).extend(it.radius.recip() as f32));
        Uniforms {
            to_slot: frame.slot.matrix(),
            to_storey: frame.storey.matrix(),
            to_clip: mat4(frame.view.matrix),
            to_world: Mat4::IDENTITY,
            to_shadow: mat4(baked.matrix),
            sun: vec3(toward_sun(look)).extend(baked.texel as f32),
            sunlight: rgb(look.sun).extend(frame.max_slope.to_radians().cos() as f32 - 1e-4),
            sky: rgb(look.sky).extend(1.0),
            blob: blob.unwrap_or_default(),
            tint: frame.silhouette.extend(1.0),
            fog: rgb(look.horizon).extend(look.fog.recip() as f32),
            ..Uniforms::default()
        }
    }

    /// The chunks in view, nearest first, so that few pixels are shaded twice.
    fn visible(&self, frame: &Frame) -> Vec<&Chunk> {
        let eye = frame.view.eye;
        let mut chunks = Vec::new();
        for chunk in &self.chunks {
            let centre = chunk.pose(frame.time) * chunk.centre;
            let distance = (centre - eye).norm();
            let is_speck = distance - chunk.radius() > DETAIL_RANGE * chunk.grain;
            if frame.view.sees(centre, chunk.radius())
                && chunk.underside.is_none_or(|height| eye.y < height)
                && !(is_speck && self.quality == Quality::Lowest)
            {
                chunks.push((distance + chunk.radius(), chunk));
            }
        }
        chunks.sort_by(|a, b| a.0.total_cmp(&b.0));
        chunks.into_iter().map(|(_, chunk)| chunk).collect()
    }

    /// Draws the shadow map, if it is out of date. Only at the highest quality do moving solids cast shadows, since
    /// that means drawing it on every frame.
    fn bake_shadows(&mut self, device: Device, renderer: &Renderer, frame: &Frame) -> Baked {
        let [low, high] = self.bounds;
        let half = ((high - low) / 2.0).inf(&Vector::repeat(SHADOW_SPAN / 2.0));
        let wanted = frame.view.eye.sup(&(low + half)).inf(&(high - half));
        let still_good = self.baked.filter(|it| {
            it.quality == self.quality && (it.centre - wanted).amax() < SHADOW_SPAN / 4.0
        });
        let is_live =
            self.quality == Quality::High && self.chunks.iter().any(|chunk| chunk.motion.is_some());
        if let Some(baked) = still_good.filter(|_| !is_live) {
            return baked;
        }

        let centre = still_good.map_or(wanted, |baked| baked.centre);
        let view = Matrix4::look_at_rh(&centre, &(centre - toward_sun(&self.look)), &Vector::y());
        let reach = (view.fixed_view::<3, 3>(0, 0).abs() * half).add_scalar(2.0);
        let [x, y, z] = reach.into();
        let matrix = Orthographic3::new(-x, x, -y, y, -z - 40.0, z).as_matrix() * view;
        if self.quality >= Quality::Normal {
            let casts = |chunk: &&Chunk| is_live || chunk.motion.is_none();
            let casters = self.chunks.iter().filter(casts).map(|chunk| {
                let uniforms = Uniforms {
                    to_clip: mat4(matrix * chunk.pose(frame.time).to_homogeneous()),
                    ..Uniforms::default()
                };
                (chunk.range.clone(), uniforms)
            });
            renderer.draw_shadows(device, &self.mesh, casters);
        }
        let texel = 2.0 * reach.x.max(reach.y) / f64::from(SHADOW_SIZE);
        *self.baked.insert(Baked {
            centre,
            quality: self.quality,
            matrix,
            texel,
        })
    }
}

fn toward_sun(look: &Look) -> Vector {
    looking(look.sun_yaw, -look.sun_pitch)
}

fn lit_program(quality: Quality, shading: Shading, cut: bool) -> Program {
    let shadows = match quality {
        Quality::High => Shadows::Soft,
        Quality::Normal if shading != Shading::Backdrop => Shadows::Hard,
        _ => Shadows::Off,
    };
    Program::Lit(Lit {
        shadows,
        patterns: shading == Shading::Patterned,
        cut,
    })
}
