//! The geometry of each kind of solid.

use std::rc::Rc;

use super::curve::{Curve, Spiral, polar};
use super::holes::Holed;
use super::import::Model;
use super::limits::Cost;
use super::model::Climb;
use super::terrain::Terrain;
use super::values::MIN_SIZE;
use crate::collision::{Convex, Point, Vector};

/// A solid in its own placement, where it stands on the origin and rises toward -Z.
pub enum Shape {
    Box(Vector),
    Holed(Holed),
    Ramp(Wedge),
    Stairs(Stairs),
    Plank(Plank),
    Cylinder(Cylinder),
    Spiral(Spiral),
    Curve(Curve),
    Hull(Convex),
    Terrain(Terrain),
    Model(Rc<Model>),
}

impl Shape {
    pub fn cost(&self) -> Cost {
        match self {
            Self::Box(_) | Self::Ramp(_) | Self::Plank(_) => Cost::of_solids(1, 8),
            Self::Stairs(Stairs { steps, .. }) | Self::Spiral(Spiral { steps, .. }) => {
                Cost::of_solids(*steps, 8)
            }
            Self::Holed(holed) => Cost::of_solids(holed.block_count(), 8),
            Self::Curve(curve) => Cost::of_solids(curve.piece_count(), 8),
            Self::Cylinder(cylinder) => Cost::of_solids(1, 2 * cylinder.sides),
            Self::Hull(hull) => Cost::of_solids(1, hull.points().len()),
            Self::Terrain(terrain) => Cost {
                triangles: terrain.triangle_count(),
                ..Cost::default()
            },
            Self::Model(model) => model.cost(),
        }
    }

    pub fn climb(&self) -> Option<Climb> {
        match self {
            Self::Ramp(ramp) => Some(Climb::slope(ramp.height, ramp.length)),
            Self::Plank(plank) => Some(Climb::slope(plank.height.abs(), plank.length)),
            Self::Stairs(stairs) if stairs.is_hull => Some(Climb::slope(stairs.rise, stairs.run)),
            Self::Stairs(stairs) => Some(Climb::steps(stairs.rise, stairs.run)),
            Self::Spiral(spiral) => Some(spiral.climb()),
            Self::Curve(curve) => Some(curve.climb),
            Self::Box(_)
            | Self::Holed(_)
            | Self::Cylinder(_)
            | Self::Hull(_)
            | Self::Terrain(_)
            | Self::Model(_) => None,
        }
    }

    /// The pieces of a copy that is `raised` by so many metres, and so has further to fill down.
    pub fn pieces(&self, raised: f64) -> Vec<Convex> {
        match self {
            Self::Box(size) => vec![block(size.x, -size.z / 2.0, size.z / 2.0, 0.0, size.y)],
            Self::Holed(holed) => holed.pieces(),
            Self::Ramp(ramp) => vec![ramp.piece(0.0, ramp.length, raised)],
            Self::Stairs(stairs) if stairs.is_hull => vec![stairs.hull(raised)],
            Self::Stairs(stairs) => stairs.steps(raised),
            Self::Cylinder(cylinder) => vec![cylinder.piece()],
            Self::Spiral(spiral) => (0..spiral.steps).map(|index| spiral.tread(index)).collect(),
            Self::Curve(curve) => curve.pieces(),
            Self::Plank(plank) => vec![plank.piece()],
            Self::Hull(piece) => vec![piece.clone()],
            Self::Terrain(terrain) => terrain.pieces(),
            Self::Model(model) => model.solid(),
        }
    }

    pub fn drawn(&self, raised: f64) -> Option<Vec<Convex>> {
        match self {
            Self::Stairs(stairs) if stairs.is_hull => Some(stairs.steps(raised)),
            Self::Model(model) => model.drawn(),
            _ => None,
        }
    }
}

/// What is added behind and under a ramp or a flight.
#[derive(Clone, Copy)]
pub struct Base {
    pub landing: f64,
    /// The height that it is filled down to, from the low end of the first copy.
    pub fill_to: Option<f64>,
}

impl Base {
    /// The height of the underside of a copy that is `raised` by so many metres: zero or less.
    fn bottom(self, raised: f64) -> f64 {
        self.fill_to
            .map_or(0.0, |height| (height - raised).min(0.0))
    }
}

pub struct Wedge {
    pub width: f64,
    pub length: f64,
    pub height: f64,
    pub base: Base,
}

impl Wedge {
    /// A slope from `foot` to `crest` metres ahead, then level to the wedge's length and over the landing.
    fn piece(&self, foot: f64, crest: f64, raised: f64) -> Convex {
        let end = self.length + self.base.landing;
        let bottom = self.base.bottom(raised);
        let mut outline = vec![
            (foot, 0.0),
            (foot, bottom),
            (end, bottom),
            (end, self.height),
            (crest, self.height),
        ];
        outline.dedup_by(|a, b| libm::hypot(a.0 - b.0, a.1 - b.1) < MIN_SIZE / 2.0);
        extrude(self.width, &outline)
    }
}

pub struct Stairs {
    pub width: f64,
    pub steps: usize,
    pub rise: f64,
    pub run: f64,
    pub base: Base,
    pub is_hull: bool,
}

impl Stairs {
    fn hull(&self, raised: f64) -> Convex {
        let wedge = Wedge {
            width: self.width,
            length: self.steps as f64 * self.run,
            height: self.steps as f64 * self.rise,
            base: self.base,
        };
        wedge.piece(-self.run, wedge.length - self.run, raised)
    }

    fn steps(&self, raised: f64) -> Vec<Convex> {
        let bottom = self.base.bottom(raised);
        let step = |number: usize| {
            let near = (number - 1) as f64 * self.run;
            let mut far = number as f64 * self.run;
            if number == self.steps {
                far += self.base.landing;
            }
            block(self.width, near, far, bottom, number as f64 * self.rise)
        };
        (1..=self.steps).map(step).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Plank {
    pub width: f64,
    pub length: f64,
    /// Of the top of its far end, which may be the lower.
    pub height: f64,
    pub thickness: f64,
}

impl Plank {
    fn piece(&self) -> Convex {
        let outline = [
            (0.0, 0.0),
            (0.0, -self.thickness),
            (self.length, self.height - self.thickness),
            (self.length, self.height),
        ];
        extrude(self.width, &outline)
    }
}

pub struct Cylinder {
    pub radius: f64,
    pub top_radius: f64,
    pub height: f64,
    pub sides: usize,
}

impl Cylinder {
    fn piece(&self) -> Convex {
        // Half a side's turn puts a flat toward -Z and, where the count allows, toward each axis.
        let angle = |side: usize| 90.0 + (side as f64 + 0.5) * 360.0 / self.sides as f64;
        let ring = |radius, y| {
            (0..self.sides)
                .map(|side| polar(radius, angle(side), y))
                .collect::<Vec<_>>()
        };
        Convex::loft(&ring(self.radius, 0.0), &ring(self.top_radius, self.height))
    }
}

/// A convex outline of (forward, up) corners, made `width` wide.
fn extrude(width: f64, outline: &[(f64, f64)]) -> Convex {
    let side = |x: f64| -> Vec<Point> {
        let corner = |&(forward, y): &(f64, f64)| Point::new(x, y, -forward);
        outline.iter().map(corner).collect()
    };
    Convex::loft(&side(-width / 2.0), &side(width / 2.0))
}

fn block(width: f64, near: f64, far: f64, bottom: f64, top: f64) -> Convex {
    Convex::cuboid(
        Point::new(-width / 2.0, bottom, -near),
        Point::new(width / 2.0, top, -far),
    )
}
