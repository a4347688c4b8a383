//! The shape that is swept: an upright capsule.

use super::{Direction, Plane, Point, Vector, up};

/// An upright capsule, placed by its lowest point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// In metres.
    pub radius: f64,
    /// From the lowest point to the highest, in metres.
    pub height: f64,
}

impl Capsule {
    /// A sphere, as a capsule with no straight part.
    pub const fn ball(radius: f64) -> Self {
        let height = 2.0 * radius;
        Self { radius, height }
    }

    /// The capsule's axis when its lowest point is at `feet`.
    pub(super) fn axis(self, feet: Point) -> Axis {
        Axis {
            low: feet + up(self.radius),
            length: self.height - 2.0 * self.radius,
        }
    }
}

/// The vertical segment between the centres of a capsule's two ends. The capsule is every point
/// within its radius of this segment, so a distance to the capsule is a distance to the axis minus
/// the radius.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The lower end.
    pub low: Point,
    pub length: f64,
}

impl Axis {
    /// A single point, as an axis of no length.
    pub fn point(point: Point) -> Self {
        Self {
            low: point,
            length: 0.0,
        }
    }

    pub fn moved(self, by: Vector) -> Self {
        Self {
            low: self.low + by,
            ..self
        }
    }

    /// How far the nearer end is in front of `plane`. It is negative if that end is behind it.
    pub fn distance_to(&self, plane: &Plane) -> f64 {
        plane.distance(self.low) + (plane.normal.y * self.length).min(0.0)
    }
}

/// A straight move of an axis that must stay `clearance` away from solids.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    /// Where it starts.
    pub axis: Axis,
    pub direction: Direction,
    pub length: f64,
    /// The capsule's radius plus its skin, or zero for a ray.
    pub clearance: f64,
}

impl Sweep {
    /// The axis after it has moved by `travel` metres.
    pub fn axis_at(&self, travel: f64) -> Axis {
        self.axis.moved(*self.direction * travel)
    }

    /// The whole move.
    pub fn motion(&self) -> Vector {
        *self.direction * self.length
    }

    /// The metres by which the sweep approaches a plane with this `normal`, per metre of travel.
    pub fn closing_rate(&self, normal: Direction) -> f64 {
        -normal.dot(&self.direction)
    }
}
