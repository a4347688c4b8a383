//! How a solid moves: its pose is a pure function of time.

use nalgebra::{Isometry3, Translation3};

use super::{Point, ShapeError, Vector, flat, turn, up};

/// The motion of a lift, a turntable or both at once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The solid goes this far, pauses, comes back and pauses, at constant speed.
    pub by: Vector,
    /// Seconds for each way.
    pub seconds: f64,
    /// Seconds of rest at each end.
    pub pause: f64,
    /// The share of the round trip, from 0 to 1, that is already done at time zero.
    pub phase: f64,
    /// Degrees a second about the vertical through `pivot`, counter-clockwise seen from above.
    pub spin: f64,
    /// The centre of the spin, which travels with the solid.
    pub pivot: Point,
}

impl Motion {
    /// Goes `by` and back without a pause, taking `seconds` each way.
    pub fn shuttle(by: Vector, seconds: f64) -> Self {
        Self {
            by,
            seconds,
            pause: 0.0,
            phase: 0.0,
            spin: 0.0,
            pivot: Point::origin(),
        }
    }

    /// Turns `spin` degrees a second about the vertical through `pivot`.
    pub fn turntable(pivot: Point, spin: f64) -> Self {
        Self {
            spin,
            pivot,
            ..Self::shuttle(Vector::zeros(), 1.0)
        }
    }

    /// What takes the solid from where it was built to where it is at `time`.
    pub fn pose(&self, time: f64) -> Isometry3<f64> {
        let half = self.seconds + self.pause;
        let clock = (time + self.phase * 2.0 * half).rem_euclid(2.0 * half);
        let out = (clock / self.seconds).min(1.0) - ((clock - half) / self.seconds).clamp(0.0, 1.0);
        let spun = turn(Vector::y_axis(), self.spin * time);
        Translation3::from(self.by * out) * Isometry3::rotation_wrt_point(spun, self.pivot)
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        let timing = Point::new(self.seconds, self.pause, self.spin);
        ShapeError::check_finite(&[self.by.into(), self.pivot, timing])?;
        let sound = self.seconds > 0.0 && self.pause >= 0.0 && (0.0..=1.0).contains(&self.phase);
        if sound {
            Ok(())
        } else {
            Err(ShapeError::BadMotion)
        }
    }

    pub(super) fn top_speed(&self, point: Point) -> f64 {
        self.by.norm() / self.seconds
            + self.spin.to_radians().abs() * flat(point - self.pivot).norm()
    }

    /// Opposite corners of a box that `point` of the solid never leaves.
    pub(super) fn range(&self, point: Point) -> [Point; 2] {
        let mut centre = point;
        let mut orbit = Vector::zeros();
        if self.spin != 0.0 {
            centre = self.pivot + up(point.y - self.pivot.y);
            orbit = Vector::new(1.0, 0.0, 1.0) * flat(point - self.pivot).norm();
        }
        [
            centre - orbit + self.by.inf(&Vector::zeros()),
            centre + orbit + self.by.sup(&Vector::zeros()),
        ]
    }
}
