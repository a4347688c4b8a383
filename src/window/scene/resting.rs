//! Fits a marker's ring and pole to the slope that the marker stands on.

use macroquad::math::{Mat4, Quat, Vec3, vec3};

use crate::collision::{Point, SolidId, Vector, World, up};
use crate::window::render;

/// How far above or below a marker its ground may be, in metres.
const GROUND_RANGE: f64 = 0.2;

/// The surface around a marker. Only the solid right under the marker counts, so that a kerb or a
/// wall beside it tilts nothing.
pub struct Surface<'a> {
    world: &'a World,
    marker: Point,
    time: f64,
    /// The solid that the marker stands on, if any.
    solid: Option<SolidId>,
}

impl<'a> Surface<'a> {
    pub fn under(world: &'a World, marker: Point, time: f64) -> Self {
        let hit = world.cast_ray(marker + up(GROUND_RANGE), up(-2.0 * GROUND_RANGE), time);
        Self {
            world,
            marker,
            time,
            solid: hit.map(|hit| hit.solid),
        }
    }

    /// The surface's height above the marker at a horizontal `offset`, or 0 if there is none.
    pub fn height(&self, offset: Vector) -> f64 {
        // This range covers slopes of up to 45°.
        let range = GROUND_RANGE + offset.norm();
        let from = self.marker + offset + up(range);
        match self.world.cast_ray(from, up(-2.0 * range), self.time) {
            Some(hit) if Some(hit.solid) == self.solid => hit.point.y - self.marker.y,
            _ => 0.0,
        }
    }

    /// The transform that lays a horizontal ring of this `radius` on the surface.
    pub fn lay_ring(&self, radius: f64) -> Mat4 {
        let [west, east] = [-radius, radius].map(|x| self.height(Vector::x() * x));
        let [north, south] = [-radius, radius].map(|z| self.height(Vector::z() * z));
        let normal = vec3(
            (west - east) as f32,
            2.0 * radius as f32,
            (north - south) as f32,
        );
        let tilt = Quat::from_rotation_arc(Vec3::Y, normal.normalize_or(Vec3::Y));
        // In a hollow, the rim is higher than the middle.
        let lift = (west + east).max(north + south).max(0.0) / 2.0;
        Mat4::from_rotation_translation(tilt, render::vec3(self.marker + up(lift)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::Solid;

    fn rim_heights(solids: Vec<Solid>) -> [f32; 2] {
        let world = World::new(solids);
        let surface = Surface::under(&world, Point::origin(), 0.0);
        let ring = surface.lay_ring(1.0);
        [Vec3::NEG_X, Vec3::X].map(|rim| ring.transform_point3(rim).y)
    }

    #[test]
    fn a_ring_tilts_with_a_ramp_and_stays_flat_beside_a_kerb() {
        let side = |z| [[-4.0, -2.0, z], [4.0, -2.0, z], [4.0, 2.0, z]].map(Point::from);
        let ramp = Solid::hull(&[side(-4.0), side(4.0)].concat()).unwrap();
        let [low, high] = rim_heights(vec![ramp]);
        let rise = 0.5_f32.atan().sin();
        assert!((low + rise).abs() < 1e-3 && (high - rise).abs() < 1e-3);

        let floor = Solid::cuboid([-4.0, -1.0, -4.0], [4.0, 0.0, 4.0]).unwrap();
        let kerb = Solid::cuboid([0.5, 0.0, -4.0], [4.0, 0.3, 4.0]).unwrap();
        let heights = rim_heights(vec![floor, kerb]);
        assert!(heights.iter().all(|height| height.abs() < 1e-6));
    }
}
