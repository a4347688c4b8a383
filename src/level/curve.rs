//! The geometry of shapes that wind around a vertical axis: spiral stairs, and curved decks and
//! ramps.

use nalgebra::Isometry3;

use super::model::Climb;
use crate::collision::{Convex, Point, ShapeError, Vector, turn, up};

const MAX_LANES: usize = 5;

pub struct Bend {
    pub inner_radius: f64,
    pub radius: f64,
    /// Degrees from end to end.
    pub turn: f64,
    pub height: f64,
    pub thickness: f64,
    pub segments: usize,
}

/// A curved deck or ramp: one segment, and the screw motion that makes the others from it.
pub struct Curve {
    bend: Bend,
    /// The first segment, from the outside in.
    lanes: Vec<Convex>,
    pub climb: Climb,
}

impl Curve {
    pub fn new(bend: Bend) -> Result<Self, ShapeError> {
        let middle = (bend.inner_radius + bend.radius) / 2.0;
        let sweep = bend.turn.abs();
        let turn_height = bend.height.abs() * 360.0 / sweep;
        let is_over_itself = sweep > 360.0 && bend.height != 0.0;
        Ok(Self {
            lanes: bend.lanes()?,
            climb: Climb {
                headroom: is_over_itself.then_some(turn_height - bend.thickness),
                ..Climb::slope(bend.height.abs(), middle * sweep.to_radians())
            },
            bend,
        })
    }

    pub fn piece_count(&self) -> usize {
        self.lanes.len() * self.bend.segments
    }

    pub fn pieces(&self) -> Vec<Convex> {
        let mut pieces = Vec::with_capacity(self.piece_count());
        for segment in 0..self.bend.segments {
            let share = segment as f64 / self.bend.segments as f64;
            let pose = Isometry3::from_parts(
                up(self.bend.height * share).into(),
                turn(Vector::y_axis(), self.bend.turn * share),
            );
            pieces.extend(self.lanes.iter().map(|lane| lane.placed(&pose)));
        }
        pieces
    }
}

impl Bend {
    /// A sloping segment is twisted, so part of its hull is as steep as its inner edge. In lanes that each reach halfway to
    /// the axis, no part is more than twice as steep as it should be.
    fn lanes(&self) -> Result<Vec<Convex>, ShapeError> {
        let mut lanes = Vec::new();
        let mut outer = self.radius;
        while self.height != 0.0 && outer > 2.5 * self.inner_radius && lanes.len() + 1 < MAX_LANES {
            lanes.push(self.lane(outer / 2.0, outer)?);
            outer /= 2.0;
        }
        lanes.push(self.lane(self.inner_radius, outer)?);
        Ok(lanes)
    }

    fn lane(&self, inner: f64, outer: f64) -> Result<Convex, ShapeError> {
        let from = first_end(self.turn);
        let to = from + self.turn / self.segments as f64;
        let rise = self.height / self.segments as f64;
        let ring = |y: f64| {
            [
                polar(inner, from, y),
                polar(outer, from, y),
                polar(outer, to, y + rise),
                polar(inner, to, y + rise),
            ]
        };
        if rise == 0.0 {
            return Ok(Convex::loft(&ring(-self.thickness), &ring(0.0)));
        }
        Convex::hull(&[ring(0.0), ring(-self.thickness)].concat())
    }
}

/// Where a thing that winds by `turn` begins, in degrees counter-clockwise from +X, so that it is entered heading -Z.
fn first_end(turn: f64) -> f64 {
    if turn < 0.0 { 180.0 } else { 0.0 }
}

pub struct Spiral {
    pub inner_radius: f64,
    pub radius: f64,
    pub steps: usize,
    pub rise: f64,
    pub turn: f64,
    pub thickness: f64,
}

impl Spiral {
    pub fn climb(&self) -> Climb {
        // The best line is the outer one. The next turn overhangs a body by one tread more than a ramp's would.
        let sweep = self.turn.abs();
        let turn_height = self.rise * 360.0 / sweep;
        let is_over_itself = self.steps as f64 * sweep > 360.0;
        Climb {
            headroom: is_over_itself.then_some(turn_height - self.thickness - self.rise),
            ..Climb::steps(self.rise, self.radius * sweep.to_radians())
        }
    }

    pub fn tread(&self, index: usize) -> Convex {
        let from = index as f64 * self.turn + first_end(self.turn);
        let to = from + self.turn;
        let top = (index + 1) as f64 * self.rise;
        let corners = [
            (self.inner_radius, from),
            (self.radius, from),
            (self.radius, to),
            (self.inner_radius, to),
        ];
        let ring = |y| corners.map(|(radius, angle)| polar(radius, angle, y));
        Convex::loft(&ring((top - self.thickness).max(0.0)), &ring(top))
    }
}

/// The point `radius` from the vertical axis, `degrees` counter-clockwise from +X.
pub fn polar(radius: f64, degrees: f64, y: f64) -> Point {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Point::new(radius * cos, y, -radius * sin)
}
