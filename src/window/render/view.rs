//! The view and projection transforms.

use macroquad::math::{DVec2, Rect, Vec2};
use nalgebra::{Matrix4, Perspective3};

use crate::collision::{Point, Vector};

const FIELD_OF_VIEW: f64 = 54.0;
const NEAR: f64 = 0.12;
const FAR: f64 = 1500.0;
/// A window narrower than this sees more up and down, not less to the sides.
const MIN_ASPECT: f64 = 4.0 / 3.0;

#[derive(Clone, Copy, Debug)]
pub struct View {
    pub eye: Point,
    pub forward: Vector,
    /// From the world to clip space.
    pub matrix: Matrix4<f64>,
    screen: Vec2,
    /// The part of the screen that it fills.
    area: Rect,
}

impl View {
    /// Looks from `eye` at `target`, onto a `screen` of any unit.
    pub fn new(eye: Point, target: Point, screen: Vec2) -> Self {
        Self::in_area(eye, target, screen, Rect::new(0.0, 0.0, screen.x, screen.y))
    }

    /// The same, onto one `area` of the screen.
    pub fn in_area(eye: Point, target: Point, screen: Vec2, area: Rect) -> Self {
        let aspect = f64::from(area.w.max(1.0) / area.h.max(1.0));
        let half = (FIELD_OF_VIEW.to_radians() / 2.0).tan() * (MIN_ASPECT / aspect).clamp(1.0, 2.0);
        let forward = (target - eye).try_normalize(1e-9).unwrap_or(-Vector::z());
        let view = Matrix4::look_at_rh(&eye, &(eye + forward), &Vector::y());
        let projection = Perspective3::new(aspect, 2.0 * half.atan(), NEAR, FAR);
        let scale = (area.size() / screen).as_dvec2();
        let centre = (area.center() / screen * 2.0 - 1.0).as_dvec2();
        let to_area = Matrix4::new_nonuniform_scaling(&Vector::new(scale.x, scale.y, 1.0))
            .append_translation(&Vector::new(centre.x, -centre.y, 0.0));
        Self {
            eye,
            forward,
            matrix: to_area * projection.as_matrix() * view,
            screen,
            area,
        }
    }

    /// Its area, as shares of the screen's width and height from the top left corner.
    pub fn share_of_screen(&self) -> Rect {
        let corner = self.area.point() / self.screen;
        let size = self.area.size() / self.screen;
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    pub fn depth(&self, point: Point) -> f64 {
        self.forward.dot(&(point - self.eye))
    }

    /// Where `point` is on the screen, unless it is behind the eye.
    pub fn project(&self, point: Point) -> Option<Vec2> {
        let clip = self.matrix * point.to_homogeneous();
        if clip.w < NEAR {
            return None;
        }
        let at = (DVec2::new(clip.x, clip.y) / clip.w).as_vec2();
        Some(Vec2::new(at.x + 1.0, 1.0 - at.y) * self.screen / 2.0)
    }

    /// The ends on the screen of the part of a line that is in front of the eye.
    pub fn project_line(&self, a: Point, b: Point) -> Option<[Vec2; 2]> {
        let end = |this: Point, other: Point| {
            let here = self.depth(this) - 2.0 * NEAR;
            let there = self.depth(other) - 2.0 * NEAR;
            self.project(if here < 0.0 && there > 0.0 {
                this.lerp(&other, here / (here - there))
            } else {
                this
            })
        };
        Some([end(a, b)?, end(b, a)?])
    }

    /// Whether any of a ball may be on the screen.
    pub fn sees(&self, centre: Point, radius: f64) -> bool {
        let rows = &self.matrix;
        let point = centre.to_homogeneous();
        [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)]
            .into_iter()
            .all(|(axis, sign)| {
                let side = (rows.row(3) + rows.row(axis) * sign).transpose();
                side.dot(&point) >= -radius * side.xyz().norm()
            })
    }
}
