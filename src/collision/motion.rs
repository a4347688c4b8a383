//! The periodic motion of a lift or a turntable. Its pose is a pure function of time.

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
    /// The fraction of the round trip, from 0 to 1, that is already done at time zero.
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

    /// The transform from where the solid was built to where it is at `time`.
    pub fn pose(&self, time: f64) -> Isometry3<f64> {
        // One cycle is the way out, a pause, the way back and another pause.
        let half_cycle = self.seconds + self.pause;
        let clock = (time + self.phase * 2.0 * half_cycle).rem_euclid(2.0 * half_cycle);
        let gone_out = (clock / self.seconds).min(1.0);
        let come_back = ((clock - half_cycle) / self.seconds).clamp(0.0, 1.0);
        let translation = Translation3::from(self.by * (gone_out - come_back));

        let rotation = turn(Vector::y_axis(), self.spin * time);
        translation * Isometry3::rotation_wrt_point(rotation, self.pivot)
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        ShapeError::check_points(&[self.by.into(), self.pivot])?;
        ShapeError::check_numbers(&[self.seconds, self.pause, self.spin])?;
        if self.seconds > 0.0 && self.pause >= 0.0 && (0.0..=1.0).contains(&self.phase) {
            Ok(())
        } else {
            Err(ShapeError::BadMotion)
        }
    }

    /// An upper bound on the speed of `point` of the solid, in metres a second.
    pub(super) fn top_speed(&self, point: Point) -> f64 {
        let by_travel = self.by.norm() / self.seconds;
        let by_spin = self.spin.to_radians().abs() * flat(point - self.pivot).norm();
        by_travel + by_spin
    }

    /// Opposite corners of a box that `point` of the solid never leaves.
    pub(crate) fn range(&self, point: Point) -> [Point; 2] {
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
