//! A level on the device, and the passes that draw it.

use std::collections::BTreeMap;
use std::ops::Range;

use macroquad::math::{Mat4, Vec3, Vec4};
use macroquad::miniquad::{PassAction, RenderingBackend};
use nalgebra::{Matrix4, Orthographic3};

use super::device::{Mesh, SHADOW_SIZE, Uniforms, with_device};
use super::mesh::{Coat, Finish, Vertex};
use super::{Layer, Lens, Prop, Renderer, mat4, rgb, shapes, vec3};
use crate::app::saves::Shadows;
use crate::collision::{Convex, Motion, Point, Vector, up};
use crate::game::heading;
use crate::level::{Level, Look};

/// The side of the cells by which still geometry is culled and sorted, in metres.
const CELL: f64 = 20.0;
/// With more pieces than this, faces are drawn without rims.
const MAX_RIMMED: usize = 20_000;
/// The widest stretch of level that the shadow map covers, in metres. In a wider level it follows the eye.
const SHADOW_SPAN: f64 = 170.0;

/// What changes from frame to frame.
pub struct Frame<'a> {
    pub lens: Lens,
    /// The moment at which moving solids are posed.
    pub time: f64,
    pub props: &'a [Prop],
    /// The ground straight under the figure, and the radius of its shadow there.
    pub blob: Option<(Point, f32)>,
    /// The colour of the figure where it is hidden.
    pub silhouette: Vec3,
    pub max_slope: f64,
    pub shadows: Shadows,
}

/// Triangles that lie or move together.
struct Part {
    range: Range<usize>,
    centre: Point,
    radius: f64,
    motion: Option<Motion>,
}

impl Part {
    fn pose(&self, time: f64) -> Matrix4<f64> {
        self.motion.map_or_else(Matrix4::identity, |motion| motion.pose(time).to_homogeneous())
    }
}

/// What the shadow map holds.
#[derive(Clone, Copy)]
struct Baked {
    centre: Point,
    shadows: Shadows,
    matrix: Matrix4<f64>,
    texel: f64,
}

/// A level's geometry and sky.
pub struct Scene {
    mesh: Mesh,
    sky: Mesh,
    parts: Vec<Part>,
    look: Look,
    bounds: [Point; 2],
    baked: Option<Baked>,
}

impl Scene {
    /// Uploads `level`.
    pub fn new(level: &Level) -> Self {
        let rims = level.world.solids().map(|solid| level.world.pieces(solid).count()).sum::<usize>() < MAX_RIMMED;
        let mut groups = Groups::default();
        for solid in level.world.solids() {
            let (info, motion) = (level.info(solid), level.world.motion(solid).copied());
            let finish = if info.hazard {
                Finish::Hazard
            } else if info.glow {
                Finish::Lamp
            } else {
                Finish::Ground
            };
            let coat = Coat { color: info.color, finish, rims };
            match &info.drawn {
                Some(pieces) => groups.add(pieces.iter(), coat, motion),
                None => groups.add(level.world.pieces(solid), coat, motion),
            }
        }
        for decor in &level.decor {
            groups.add(
                decor.pieces.iter(),
                Coat { color: decor.color, finish: if decor.glow { Finish::Lamp } else { Finish::Plain }, rims: false },
                decor.motion,
            );
        }
        let (vertices, parts) = groups.join();
        let sky = shapes::sky(&level.look, vec3(toward_sun(&level.look)));
        let (mesh, sky) = with_device(|device| (Mesh::new(device, &vertices), Mesh::new(device, &sky)));
        Self {
            mesh,
            sky,
            parts,
            look: level.look,
            bounds: level.world.bounds().unwrap_or([level.spawn.at; 2]),
            baked: None,
        }
    }

    /// Frees what is on the device, which must happen while the window is open.
    pub fn delete(self) {
        with_device(|device| [self.mesh, self.sky].iter().for_each(|mesh| mesh.delete(device)));
    }

    /// Draws over the whole window.
    pub fn draw(&mut self, renderer: &Renderer, frame: &Frame) {
        with_device(|device| {
            let baked = self.bake_shadows(device, renderer, frame);
            let (look, lens) = (&self.look, &frame.lens);
            let (blob, blob_radius) = frame.blob.unwrap_or((lens.eye + up(1e4), 1.0));
            let base = Uniforms {
                to_clip: mat4(lens.matrix),
                to_world: Mat4::IDENTITY,
                to_shadow: mat4(baked.matrix),
                sun: vec3(toward_sun(look)).extend(baked.texel as f32),
                sunlight: rgb(look.sun).extend(frame.max_slope.to_radians().cos() as f32 - 1e-4),
                sky: rgb(look.sky).extend(0.0),
                blob: vec3(blob).extend(blob_radius.recip()),
                tint: Vec4::ONE,
                fog: rgb(look.horizon).extend(look.fog.recip() as f32),
            };
            let props = |device: &mut dyn RenderingBackend, layer: Layer, flat: Option<Vec4>| {
                for prop in frame.props.iter().filter(|prop| prop.layer == layer) {
                    let (to_world, mesh) = (prop.transform, renderer.shape(prop.shape));
                    let (sky, tint) = (base.sky.truncate().extend(prop.glow), flat.unwrap_or(prop.color));
                    renderer.draw(
                        device,
                        mesh,
                        0..mesh.count,
                        &Uniforms { to_clip: base.to_clip * to_world, to_world, sky, tint, ..base },
                    );
                }
            };

            device.begin_default_pass(PassAction::Clear { color: None, depth: Some(1.0), stencil: None });
            device.apply_pipeline(renderer.lit(frame.shadows, false));
            for (_, part) in self.visible(frame) {
                let pose = part.pose(frame.time);
                let uniforms = Uniforms { to_clip: mat4(lens.matrix * pose), to_world: mat4(pose), ..base };
                renderer.draw(device, &self.mesh, part.range.clone(), &uniforms);
            }
            props(device, Layer::Solid, None);
            device.apply_pipeline(&renderer.sky);
            renderer.draw(device, &self.sky, 0..self.sky.count, &base);
            // The figure is drawn flat over everything, then properly. What stays flat is what is hidden.
            device.apply_pipeline(&renderer.silhouette);
            props(device, Layer::Figure, Some(frame.silhouette.extend(1.0)));
            device.apply_pipeline(renderer.lit(frame.shadows, false));
            props(device, Layer::Figure, None);
            device.apply_pipeline(renderer.lit(Shadows::Off, true));
            props(device, Layer::Glass, None);
            device.end_render_pass();
        });
    }

    /// The parts in view, nearest first, so that few pixels are shaded twice.
    fn visible(&self, frame: &Frame) -> Vec<(f64, &Part)> {
        let placed = self.parts.iter().map(|part| (part.pose(frame.time).transform_point(&part.centre), part));
        let seen = placed.filter(|(centre, part)| frame.lens.sees(*centre, part.radius));
        let mut parts: Vec<_> =
            seen.map(|(centre, part)| ((centre - frame.lens.eye).norm() + part.radius, part)).collect();
        parts.sort_by(|a, b| a.0.total_cmp(&b.0));
        parts
    }

    /// Draws the shadow map, if it is out of date. Only at the highest quality do moving solids cast shadows, since
    /// that means drawing it on every frame.
    fn bake_shadows(&mut self, device: &mut dyn RenderingBackend, renderer: &Renderer, frame: &Frame) -> Baked {
        let [low, high] = self.bounds;
        let half = ((high - low) / 2.0).inf(&Vector::repeat(SHADOW_SPAN / 2.0));
        let wanted = frame.lens.eye.sup(&(low + half)).inf(&(high - half));
        let still_good =
            self.baked.filter(|it| it.shadows == frame.shadows && (it.centre - wanted).amax() < SHADOW_SPAN / 4.0);
        let is_live = frame.shadows == Shadows::High && self.parts.iter().any(|part| part.motion.is_some());
        if let Some(baked) = still_good.filter(|_| !is_live) {
            return baked;
        }

        let centre = still_good.map_or(wanted, |baked| baked.centre);
        let view = Matrix4::look_at_rh(&centre, &(centre - toward_sun(&self.look)), &Vector::y());
        let reach = (view.fixed_view::<3, 3>(0, 0).abs() * half).add_scalar(2.0);
        let matrix =
            Orthographic3::new(-reach.x, reach.x, -reach.y, reach.y, -reach.z - 40.0, reach.z).as_matrix() * view;
        device
            .begin_pass(Some(renderer.shadow_pass), PassAction::Clear { color: None, depth: Some(1.0), stencil: None });
        device.apply_pipeline(&renderer.depth_only);
        // The border stays clear, so that all beyond the map is in sunlight.
        device.apply_scissor_rect(1, 1, SHADOW_SIZE as i32 - 2, SHADOW_SIZE as i32 - 2);
        for part in self.parts.iter().filter(|part| frame.shadows != Shadows::Off && (is_live || part.motion.is_none()))
        {
            let uniforms = Uniforms { to_clip: mat4(matrix * part.pose(frame.time)), ..Uniforms::default() };
            renderer.draw(device, &self.mesh, part.range.clone(), &uniforms);
        }
        device.end_render_pass();
        let texel = 2.0 * reach.x.max(reach.y) / f64::from(SHADOW_SIZE);
        *self.baked.insert(Baked { centre, shadows: frame.shadows, matrix, texel })
    }
}

fn toward_sun(look: &Look) -> Vector {
    let (sin, cos) = look.sun_pitch.to_radians().sin_cos();
    heading(look.sun_yaw) * cos + up(sin)
}

/// Vertices sorted into cells, and those of each moving solid apart.
#[derive(Default)]
struct Groups {
    /// By cell. Pieces much larger than a cell are kept apart from the rest, to be drawn after them.
    still: BTreeMap<([i64; 3], bool), Vec<Vertex>>,
    moving: Vec<(Vec<Vertex>, Option<Motion>)>,
}

impl Groups {
    fn add<'a>(&mut self, pieces: impl Iterator<Item = &'a Convex>, coat: Coat, motion: Option<Motion>) {
        let mut own = Vec::new();
        for (index, piece) in pieces.enumerate() {
            let first = piece.points()[0];
            let is_large = piece.points().iter().any(|point| (point - first).norm() > CELL);
            let cell = (first.coords.map(|value| (value / CELL).floor() as i64).into(), is_large);
            coat.add(if motion.is_some() { &mut own } else { self.still.entry(cell).or_default() }, piece, index);
        }
        if motion.is_some() {
            self.moving.push((own, motion));
        }
    }

    fn join(self) -> (Vec<Vertex>, Vec<Part>) {
        let (mut all, mut parts) = (Vec::new(), Vec::new());
        let groups = self.still.into_values().map(|vertices| (vertices, None)).chain(self.moving);
        for (vertices, motion) in groups.filter(|(vertices, _)| !vertices.is_empty()) {
            let points = || vertices.iter().map(|vertex| Point::from(vertex.position.map(f64::from)));
            let start = [Point::from([f64::MAX; 3]), Point::from([f64::MIN; 3])];
            let [low, high] = points().fold(start, |[low, high], point| [low.inf(&point), high.sup(&point)]);
            let range = all.len()..all.len() + vertices.len();
            parts.push(Part {
                range,
                centre: nalgebra::center(&low, &high),
                radius: (high - low).norm() / 2.0,
                motion,
            });
            all.extend(vertices);
        }
        (all, parts)
    }
}
