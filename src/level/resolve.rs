//! Converts a solid's table to a shape and a position. Most solids can be written in several ways,
//! such as `at` and `size`, or `from` and `to`.

use super::curve::{Bend, Curve, Spiral};
use super::format::{
    BoxTable, CurveTable, CylinderTable, HullTable, Keys, PlankTable, RampTable, SpiralTable,
    StairsTable, TerrainTable,
};
use super::holes::Holed;
use super::shape::{Base, Cylinder, Plank, Shape, Stairs, Wedge};
use super::terrain::Terrain;
use super::values::{Amount, At, Collider, Coordinate, Length, MIN_SIZE, Xyz};
use crate::collision::{Convex, Point, Vector, flat, yaw_of};
use crate::text::Problem;

/// The tallest riser of stairs that give only `from` and `to`, in metres.
const USUAL_RISE: f64 = 0.2;
const USUAL_THICKNESS: f64 = 0.2;
/// The most degrees in one segment of a curve that does not give their number.
const USUAL_SEGMENT: f64 = 5.0;
/// A size that was worked out is refused below this, in metres. It is a little under [`MIN_SIZE`], for rounding.
const TOO_SMALL: f64 = MIN_SIZE * 0.999;

/// A shape, where its origin is, and the yaw in degrees that `from` and `to` gave it.
pub struct Resolved {
    pub shape: Shape,
    pub at: Point,
    pub yaw: f64,
}

impl Resolved {
    fn new(shape: Shape, at: Point, yaw: f64) -> Self {
        Self { shape, at, yaw }
    }
}

/// A straight way up, from its low end.
struct Ascent {
    at: Point,
    yaw: f64,
    length: f64,
    height: f64,
}

impl Ascent {
    fn of(&self, shape: Shape) -> Resolved {
        Resolved::new(shape, self.at, self.yaw)
    }
}

type Given<'a, T> = Option<&'a At<T>>;

impl<T> At<Keys<T>> {
    pub fn moved(&self, shape: Shape) -> Resolved {
        let at = self.common.at.as_deref().copied();
        Resolved::new(shape, at.map_or(Point::origin(), Xyz::point), 0.0)
    }

    fn standing(&self, shape: Shape) -> Result<Resolved, Problem> {
        Ok(Resolved::new(shape, self.at()?, 0.0))
    }

    fn at(&self) -> Result<Point, Problem> {
        self.need(self.common.at.as_ref(), "at").map(Xyz::point)
    }

    fn need<V: Copy>(&self, key: Given<V>, name: &str) -> Result<V, Problem> {
        match key {
            Some(key) => Ok(**key),
            None => Err(self.problem(format!("this solid is missing \"{name}\""))),
        }
    }

    /// `from` and `to`, which must both be given, and without `at`.
    fn ends(&self, from: Given<Xyz>, to: Given<Xyz>) -> Result<[Point; 2], Problem> {
        forbid(self.common.at.as_ref(), "at")?;
        Ok([self.need(from, "from")?, self.need(to, "to")?].map(Xyz::point))
    }

    fn ascent(&self, from: Given<Xyz>, to: Given<Xyz>, min_height: f64) -> Result<Ascent, Problem> {
        let [from, to] = self.ends(from, to)?;
        let [low, high] = if from.y <= to.y {
            [from, to]
        } else {
            [to, from]
        };
        let way = high - low;
        let length = flat(way).norm();
        if length < MIN_SIZE {
            return Err(self.problem("\"from\" and \"to\" are the same place seen from above"));
        }
        if way.y < min_height {
            let problem = self.problem("\"from\" and \"to\" are at the same height");
            return Err(problem.help("use a [[plank]] for a level way"));
        }
        let yaw = yaw_of(way);
        Ok(Ascent {
            at: low,
            yaw,
            length,
            height: way.y,
        })
    }
}

fn forbid<V>(key: Given<V>, name: &str) -> Result<(), Problem> {
    let Some(key) = key else { return Ok(()) };
    let problem = key.problem(format!(
        "\"{name}\" cannot go with \"from\" and \"to\", which already fix it"
    ));
    Err(problem.help("remove one or the other"))
}

fn base(at: Point, landing: Option<Amount>, fill_to: Given<Coordinate>) -> Result<Base, Problem> {
    if let Some(fill_to) = fill_to.filter(|height| height.0 > at.y) {
        return Err(fill_to.problem(format!("\"fill_to\" is above the low end, at {}", at.y)));
    }
    Ok(Base {
        landing: landing.unwrap_or_default().0,
        fill_to: fill_to.map(|height| height.0 - at.y),
    })
}

fn inner_radius(inner: Given<Amount>, radius: Length) -> Result<f64, Problem> {
    match inner {
        Some(inner) if inner.0 + MIN_SIZE > radius.0 => {
            Err(inner.problem("\"inner_radius\" must be less than \"radius\""))
        }
        Some(inner) => Ok(inner.0),
        None => Ok(0.0),
    }
}

pub fn cuboid(keys: &At<Keys<BoxTable>>) -> Result<Resolved, Problem> {
    let own = &keys.own;
    if own.from.is_none() && own.to.is_none() {
        let at = keys.at()?;
        let size = keys.need(own.size.as_ref(), "size")?;
        return box_at(at, size.vector(), own);
    }
    forbid(own.size.as_ref(), "size")?;
    let [from, to] = keys.ends(own.from.as_ref(), own.to.as_ref())?;
    let size = (to - from).abs();
    if size.min() < TOO_SMALL {
        return Err(keys
            .problem("this box has a size of zero: its corners must differ in x, in y and in z"));
    }
    let mut at = nalgebra::center(&from, &to);
    at.y = from.y.min(to.y);
    box_at(at, size, own)
}

fn box_at(at: Point, size: Vector, table: &BoxTable) -> Result<Resolved, Problem> {
    let shape = if table.holes.is_empty() {
        Shape::Box(size)
    } else {
        Shape::Holed(Holed::new(at, size, &table.holes)?)
    };
    Ok(Resolved::new(shape, at, 0.0))
}

pub fn ramp(keys: &At<Keys<RampTable>>) -> Result<Resolved, Problem> {
    let own = &keys.own;
    let ascent = if own.from.is_none() && own.to.is_none() {
        ramp_by_sizes(keys)?
    } else {
        forbid(own.length.as_ref(), "length")?;
        forbid(own.height.as_ref(), "height")?;
        forbid(own.angle.as_ref(), "angle")?;
        keys.ascent(own.from.as_ref(), own.to.as_ref(), MIN_SIZE)?
    };
    if ascent.length.min(ascent.height) < TOO_SMALL {
        return Err(keys.problem(format!("this ramp is less than {MIN_SIZE} m long or high")));
    }
    Ok(ascent.of(Shape::Ramp(Wedge {
        width: own.width.0,
        length: ascent.length,
        height: ascent.height,
        base: base(ascent.at, own.landing, own.fill_to.as_ref())?,
    })))
}

fn ramp_by_sizes(keys: &At<Keys<RampTable>>) -> Result<Ascent, Problem> {
    let length = keys.own.length.as_deref().map(|length| length.0);
    let height = keys.own.height.as_deref().map(|height| height.0);
    let angle = keys.own.angle.as_deref();
    let gradient = angle.map(|angle| libm::tan(angle.0.to_radians()));
    let [length, height] = match (length, height, gradient) {
        (Some(length), Some(height), None) => [length, height],
        (Some(length), None, Some(gradient)) => [length, length * gradient],
        (None, Some(height), Some(gradient)) => [height / gradient, height],
        _ => {
            let cause = "a ramp needs exactly two of \"length\", \"height\" and \"angle\", or \"from\" and \"to\"";
            return Err(keys.problem(cause));
        }
    };
    Ok(Ascent {
        at: keys.at()?,
        yaw: 0.0,
        length,
        height,
    })
}

pub fn stairs(keys: &At<Keys<StairsTable>>) -> Result<Resolved, Problem> {
    let own = &keys.own;
    let flight = |at: Point, steps: usize, rise: f64, run: f64| {
        if rise.min(run) < TOO_SMALL {
            return Err(keys.problem(format!(
                "each of these {steps} steps is less than {MIN_SIZE} m high or deep"
            )));
        }
        let base = base(at, own.landing, own.fill_to.as_ref())?;
        Ok(Shape::Stairs(Stairs {
            width: own.width.0,
            steps,
            rise,
            run,
            base,
            is_hull: own.collider == Some(Collider::Hull),
        }))
    };
    if own.from.is_none() && own.to.is_none() {
        let at = keys.at()?;
        let steps = keys.need(own.steps.as_ref(), "steps")?.get();
        let rise = keys.need(own.rise.as_ref(), "rise")?.0;
        let run = keys.need(own.run.as_ref(), "run")?.0;
        return keys.standing(flight(at, steps, rise, run)?);
    }

    forbid(own.run.as_ref(), "run")?;
    if own.steps.is_some() {
        forbid(own.rise.as_ref(), "rise")?;
    }
    let ascent = keys.ascent(own.from.as_ref(), own.to.as_ref(), MIN_SIZE)?;
    let tallest = own.rise.as_ref().map_or(USUAL_RISE, |rise| rise.0);
    let enough = (ascent.height / tallest - 1e-9).ceil().max(1.0) as usize;
    let steps = own.steps.as_ref().map_or(enough, |steps| steps.get());
    let rise = ascent.height / steps as f64;
    let run = ascent.length / steps as f64;
    Ok(ascent.of(flight(ascent.at, steps, rise, run)?))
}

pub fn plank(keys: &At<Keys<PlankTable>>) -> Result<Resolved, Problem> {
    let own = &keys.own;
    let ascent = keys.ascent(Some(&own.from), Some(&own.to), 0.0)?;
    Ok(ascent.of(Shape::Plank(Plank {
        width: own.width.0,
        length: ascent.length,
        height: ascent.height,
        thickness: own.thickness.map_or(USUAL_THICKNESS, |it| it.0),
    })))
}

pub fn cylinder(keys: &At<Keys<CylinderTable>>) -> Result<Resolved, Problem> {
    let own = &keys.own;
    keys.standing(Shape::Cylinder(Cylinder {
        radius: own.radius.0,
        top_radius: own.top_radius.map_or(own.radius.0, |top| top.0),
        height: own.height.0,
        sides: own.sides.map_or(24, |sides| sides.get()),
    }))
}

pub fn spiral(keys: &At<Keys<SpiralTable>>) -> Result<Resolved, Problem> {
    let own = &keys.own;
    let turn = own.turn.0;
    if !(0.1..=90.0).contains(&turn.abs()) {
        return Err(own
            .turn
            .problem("\"turn\" is the angle of one tread, from 0.1 to 90 degrees either way"));
    }
    keys.standing(Shape::Spiral(Spiral {
        inner_radius: inner_radius(own.inner_radius.as_ref(), own.radius)?,
        radius: own.radius.0,
        steps: own.steps.get(),
        rise: own.rise.0,
        turn,
        thickness: own.thickness.map_or(2.0 * own.rise.0, |it| it.0),
    }))
}

pub fn curve(keys: &At<Keys<CurveTable>>) -> Result<Resolved, Problem> {
    let own = &keys.own;
    let turn = own.turn.0;
    let enough = (turn.abs() / USUAL_SEGMENT).ceil().max(1.0) as usize;
    let segments = own.segments.as_ref().map_or(enough, |it| it.get());
    if !(0.1..=90.0).contains(&(turn.abs() / segments as f64)) {
        let cause = "each segment of a curve must turn by 0.1 to 90 degrees, either way";
        let problem = own.turn.problem(cause);
        return Err(problem.help("change \"turn\" or \"segments\""));
    }
    let curve = Curve::new(Bend {
        inner_radius: inner_radius(own.inner_radius.as_ref(), own.radius)?,
        radius: own.radius.0,
        turn,
        height: own.height.map_or(0.0, |height| height.0),
        thickness: own.thickness.map_or(USUAL_THICKNESS, |it| it.0),
        segments,
    });
    let curve = curve.map_err(|_| keys.problem("the segments of this curve are too small"))?;
    keys.standing(Shape::Curve(curve))
}

pub fn hull(keys: &At<Keys<HullTable>>) -> Result<Resolved, Problem> {
    let corners = &keys.own.points;
    let points: Vec<Point> = corners.0.iter().map(|it| it.point()).collect();
    let hull = Convex::hull(&points).map_err(|error| corners.problem(error.to_string()))?;
    Ok(keys.moved(Shape::Hull(hull)))
}

pub fn terrain(keys: &At<Keys<TerrainTable>>) -> Result<Resolved, Problem> {
    Ok(keys.moved(Shape::Terrain(Terrain::new(&keys.own)?)))
}
