//! The cutaway's boxes, and the caps that close the solids which they cut through.
//!
//! The shader discards what is inside a box. A cap is real geometry, the section of a convex piece, so overlapping solids
//! and buried faces need no care.

use std::collections::HashMap;

use macroquad::math::{Mat4, Vec4};
use nalgebra::Isometry3;

use super::drawn::Drawn;
use super::mat4;
use super::mesh::{Finish, Material, SolidRange, Triangles};
use crate::collision::{
    Convex, Direction, Plane, Point, SolidId, Vector, bounds, clip_polygon, turn, up,
};

/// How high the sides of a box are capped, in metres.
const CAPPED_HEIGHT: f64 = 60.0;
/// Caps lie up to this far outside their box, in metres, or the shader would discard them too.
const CAP_MARGIN: f64 = 0.02;

/// An upright box with no top, and the solids that it cuts.
#[derive(Debug, Default)]
pub struct Cut {
    /// The middle of its floor.
    pub centre: Point,
    /// In degrees counter-clockwise from -Z.
    pub yaw: f64,
    /// Half its size along its own X and Z.
    pub half: [f64; 2],
    /// For each solid that it cuts, how far the part inside has faded, from 0 to 1.
    pub openings: HashMap<SolidId, f64>,
}

impl Cut {
    fn pose(&self) -> Isometry3<f64> {
        Isometry3::from_parts(self.centre.into(), turn(Vector::y_axis(), self.yaw))
    }

    /// How far `point` is from the nearest of its faces; negative outside.
    pub fn depth(&self, point: Point) -> f64 {
        let local = self.pose().inverse_transform_point(&point);
        let [width, length] = self.half;
        let from_sides = (width - local.x.abs()).min(length - local.z.abs());
        local.y.min(from_sides)
    }

    pub fn is_open(&self) -> bool {
        !self.openings.is_empty()
    }

    pub fn opening(&self, solid: SolidId) -> f64 {
        self.openings.get(&solid).copied().unwrap_or(0.0)
    }

    /// Whether it may reach into the box between these two corners.
    pub fn touches(&self, [low, high]: [Point; 2]) -> bool {
        if high.y <= self.centre.y {
            return false;
        }
        let middle = nalgebra::center(&low, &high);
        let radius = (high - middle).xz().norm();
        self.depth(Point::new(middle.x, self.centre.y, middle.z)) > -radius
    }

    /// Whether nothing is left of `solid`, which is in the box between these two corners.
    pub(super) fn removes(&self, solid: SolidId, [low, high]: [Point; 2]) -> bool {
        // A cut has no top, so it contains the whole box if it contains the bottom corners.
        let is_inside = |x, z| self.depth(Point::new(x, low.y, z)) >= 0.0;
        self.opening(solid) >= 1.0
            && is_inside(low.x, low.z)
            && is_inside(low.x, high.z)
            && is_inside(high.x, low.z)
            && is_inside(high.x, high.z)
    }

    /// From the world to its own space, for `lit.vert`.
    pub(super) fn matrix(&self) -> Mat4 {
        mat4(self.pose().inverse().to_homogeneous())
    }

    /// Its half size, and how far it has opened in `solid`, for `lit.frag`.
    pub(super) fn uniform(&self, solid: SolidId) -> Vec4 {
        let [width, length] = self.half.map(|half| half as f32);
        Vec4::new(width, 0.0, length, self.opening(solid) as f32)
    }

    /// Adds the caps that can be seen from `eye`, with moving solids where they are at `time`.
    pub(super) fn add_caps(&self, caps: &mut Caps, drawn: &Drawn, eye: Point, time: f64) {
        if !self.is_open() {
            return;
        }
        let corner = Vector::new(self.half[0], 0.0, self.half[1]).add_scalar(CAP_MARGIN);
        let hole = Convex::cuboid((-corner).into(), (corner + up(CAPPED_HEIGHT)).into());
        let hole = hole.placed(&self.pose());
        for face in hole.faces().iter().filter(|face| face.distance(eye) < 0.0) {
            let mut outline = face.outline(hole.points());
            outline.reverse();
            self.cap_face(caps, drawn, &outline, -face.normal, time);
        }
    }

    /// Adds the parts of one face of the box that lie within solids. Its `normal` points into the box.
    fn cap_face(
        &self,
        caps: &mut Caps,
        drawn: &Drawn,
        outline: &[Point],
        normal: Direction,
        time: f64,
    ) {
        let mut pieces = drawn.world.pieces_within(bounds(outline.iter().copied()));
        pieces.retain(|(solid, piece)| self.opening(*solid) > 0.0 && !piece.is_triangle());
        pieces.sort_by_key(|(solid, _)| solid.index());
        let solids: Vec<_> = pieces.chunk_by(|a, b| a.0 == b.0).collect();
        for (rank, pieces) in solids.iter().enumerate() {
            let (solid, _) = pieces[0];
            // Where solids overlap, the cap of the later one lies on top, so that they do not flicker.
            let offset = *normal * CAP_MARGIN * 0.9 * rank as f64 / solids.len() as f64;
            let moved: Vec<Point> = outline.iter().map(|corner| corner + offset).collect();
            let face = Plane::through(moved[0], normal);
            let material = Material {
                color: drawn.materials[solid.index()].color,
                finish: Finish::Cap,
                rims: false,
                two_tone: false,
                seamless: true,
            };
            let start = caps.triangles.index_count();
            for &(_, piece) in *pieces {
                let motion = drawn.world.motion(solid);
                let posed = motion.map(|motion| piece.placed(&motion.pose(time)));
                let piece = posed.as_ref().unwrap_or(piece);
                let section = clip_polygon(moved.clone(), piece.planes());
                material.add(&mut caps.triangles, piece, 0, &face, &section, |_| false);
            }
            let range = start..caps.triangles.index_count();
            caps.solids.push(SolidRange { solid, range });
        }
    }
}

/// The caps of one frame.
#[derive(Default)]
pub(super) struct Caps {
    pub triangles: Triangles,
    pub solids: Vec<SolidRange>,
}
