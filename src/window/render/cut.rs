//! The boxes that are cut out of the picture, and the caps that close the solids which they cut through.
//!
//! The shader discards what is inside a box. A cap is real geometry, the section of a convex piece, so overlapping solids
//! and buried faces need no care.

use macroquad::math::{Mat4, Vec4};
use nalgebra::Isometry3;

use super::chunks::Drawn;
use super::mat4;
use super::mesh::{Finish, Material, Triangles};
use crate::collision::{Convex, Direction, Plane, Point, Vector, bounds, clip_polygon, turn, up};

/// How high the sides of a box are capped, in metres.
const CAPPED_HEIGHT: f64 = 60.0;
/// Caps lie up to this far outside their box, in metres, or the shader would discard them too.
const CAP_MARGIN: f64 = 0.008;

/// An upright box with no top.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cut {
    /// The middle of its floor.
    pub centre: Point,
    /// In degrees counter-clockwise from -Z.
    pub yaw: f64,
    /// Half its size along its own X and Z.
    pub half: [f64; 2],
    /// How far what is inside has faded, from 0 to 1.
    pub opening: f64,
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

    /// Whether it is open, and may reach into a box that has this `half` size and any yaw.
    pub(super) fn touches(&self, centre: Point, half: Vector) -> bool {
        let top = centre.y + half.y;
        let over_centre = Point::new(centre.x, self.centre.y, centre.z);
        self.opening > 0.0 && top > self.centre.y && self.depth(over_centre) > -half.xz().norm()
    }

    /// From the world to its own space, and its half size and opening, as `lit.vert` and `lit.frag` read them.
    pub(super) fn uniforms(&self) -> (Mat4, Vec4) {
        let [width, length] = self.half.map(|half| half as f32);
        let shape = Vec4::new(width, 0.0, length, self.opening as f32);
        (mat4(self.pose().inverse().to_homogeneous()), shape)
    }

    /// Adds the caps that can be seen from `eye`, with moving solids where they are at `time`.
    pub(super) fn add_caps(&self, into: &mut Triangles, drawn: &Drawn, eye: Point, time: f64) {
        if self.opening == 0.0 {
            return;
        }
        let corner = Vector::new(self.half[0], 0.0, self.half[1]).add_scalar(CAP_MARGIN);
        let hole = Convex::cuboid((-corner).into(), (corner + up(CAPPED_HEIGHT)).into());
        let hole = hole.placed(&self.pose());
        for face in hole.faces().iter().filter(|face| face.distance(eye) < 0.0) {
            let mut outline = face.outline(hole.points());
            outline.reverse();
            cap(into, drawn, &outline, -face.normal, time);
        }
    }
}

/// Adds the parts of one face of a box that lie within solids. Its `normal` points into the box.
fn cap(into: &mut Triangles, drawn: &Drawn, outline: &[Point], normal: Direction, time: f64) {
    for (solid, piece) in drawn.world.pieces_within(bounds(outline.iter().copied())) {
        if piece.is_triangle() {
            continue;
        }
        let motion = drawn.world.motion(solid);
        let posed = motion.map(|motion| piece.placed(&motion.pose(time)));
        let piece = posed.as_ref().unwrap_or(piece);
        let color = drawn.materials[solid.index()].color;
        // Where solids of two colours overlap, the lighter cap lies on top, so that the two do not flicker.
        let brightness = color.0.map(f64::from).iter().sum::<f64>() / (4.0 * 255.0);
        let offset = *normal * CAP_MARGIN * brightness;
        let section: Vec<Point> = outline.iter().map(|corner| corner + offset).collect();
        let face = Plane::through(section[0], normal);
        let section = clip_polygon(section, piece.planes());
        let material = Material {
            color,
            finish: Finish::Cap,
            rims: false,
            two_tone: false,
            seamless: true,
        };
        material.add(into, piece, 0, &face, &section, |_| false);
    }
}
