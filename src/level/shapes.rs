//! The geometry of each kind of solid.
//!
//! A table is first resolved to a [`Shape`], which is cheap and can be counted against the limits, and only then cut
//! into pieces.

use std::rc::Rc;

use super::format::*;
use super::import::Model;
use super::read::{Amount, At, Collider, Coordinate, MIN_SIZE};
use super::{Climb, Problem, limits};
use crate::collision::{Convex, Point, Vector, flat};

/// The tallest riser of stairs that give only `from` and `to`, in metres.
const USUAL_RISE: f64 = 0.2;

/// A solid in its own frame, where it stands on the origin and rises toward -Z.
pub enum Shape {
    Box(Vector),
    Ramp {
        width: f64,
        length: f64,
        height: f64,
        base: Base,
    },
    Stairs {
        width: f64,
        steps: usize,
        rise: f64,
        run: f64,
        base: Base,
        collider: Collider,
    },
    Plank {
        width: f64,
        length: f64,
        height: f64,
        thickness: f64,
    },
    Cylinder {
        radii: [f64; 2],
        height: f64,
        sides: usize,
    },
    Spiral {
        radii: [f64; 2],
        steps: usize,
        rise: f64,
        turn: f64,
        thickness: f64,
    },
    Hull(Convex),
    Model(Rc<Model>),
}

/// What is added behind and under a ramp or a flight.
#[derive(Clone, Copy)]
pub struct Base {
    landing: f64,
    /// The height of the underside: zero or less.
    bottom: f64,
}

/// A shape, where its origin is, and the yaw in degrees that `from` and `to` gave it.
pub struct Resolved {
    pub shape: Shape,
    pub at: Point,
    pub yaw: f64,
}

/// The keys of one solid's table.
pub type Keys<T> = At<(T, Common)>;

impl<T> Keys<T> {
    pub fn at_origin(&self, shape: Shape) -> Resolved {
        Resolved {
            shape,
            at: self.1.at.as_ref().map_or_else(Point::origin, |at| at.value),
            yaw: 0.0,
        }
    }

    fn at(&self) -> Result<Point, Problem> {
        self.need(&self.1.at, "at")
    }

    fn need<V: Copy>(&self, key: &Option<At<V>>, name: &str) -> Result<V, Problem> {
        key.as_ref()
            .map(|key| key.value)
            .ok_or_else(|| self.problem(format!("this solid is missing \"{name}\"")))
    }

    /// `from` and `to`, if the solid is given that way, in which case it must not have the keys that they replace.
    fn ends(
        &self,
        [from, to]: [&Option<At<Point>>; 2],
        replaced: &[Option<Problem>],
    ) -> Result<Option<[Point; 2]>, Problem> {
        if from.is_none() && to.is_none() {
            return Ok(None);
        }
        match replaced
            .iter()
            .cloned()
            .chain([clash(&self.1.at, "at")])
            .flatten()
            .next()
        {
            Some(problem) => Err(problem),
            None => Ok(Some([self.need(from, "from")?, self.need(to, "to")?])),
        }
    }

    /// The lower of two ends, the yaw toward the higher, the distance on the ground and the height between them.
    fn course(
        &self,
        [from, to]: [Point; 2],
        min_height: f64,
    ) -> Result<(Point, f64, f64, f64), Problem> {
        let (low, way) = if from.y <= to.y {
            (from, to - from)
        } else {
            (to, from - to)
        };
        if flat(way).norm() < MIN_SIZE {
            return Err(self.problem("\"from\" and \"to\" are the same place seen from above"));
        }
        if way.y < min_height {
            return Err(self
                .problem("\"from\" and \"to\" are at the same height")
                .help("use a [[plank]] for a level way"));
        }
        Ok((
            low,
            (-way.x).atan2(-way.z).to_degrees(),
            flat(way).norm(),
            way.y,
        ))
    }
}

fn clash<V>(key: &Option<At<V>>, name: &str) -> Option<Problem> {
    let cause = || format!("\"{name}\" cannot go with \"from\" and \"to\", which already fix it");
    key.as_ref()
        .map(|key| key.problem(cause()).help("remove one or the other"))
}

fn base(
    at: Point,
    landing: Option<Amount>,
    fill_to: &Option<At<Coordinate>>,
) -> Result<Base, Problem> {
    match fill_to {
        Some(fill) if fill.0 > at.y => {
            Err(fill.problem(format!("\"fill_to\" is above the low end, at {}", at.y)))
        }
        _ => Ok(Base {
            landing: landing.map_or(0.0, |it| it.0),
            bottom: fill_to.as_ref().map_or(0.0, |it| it.0 - at.y),
        }),
    }
}

pub fn cuboid(keys: &Keys<BoxTable>) -> Result<Resolved, Problem> {
    let own = &keys.0;
    let (at, size) = match keys.ends([&own.from, &own.to], &[clash(&own.size, "size")])? {
        Some([a, b]) => (
            Point::new((a.x + b.x) / 2.0, a.y.min(b.y), (a.z + b.z) / 2.0),
            (b - a).abs(),
        ),
        None => (keys.at()?, keys.need(&own.size, "size")?.0),
    };
    if size.min() < MIN_SIZE * 0.999 {
        return Err(keys
            .problem("this box has a size of zero: its corners must differ in x, in y and in z"));
    }
    Ok(Resolved {
        shape: Shape::Box(size),
        at,
        yaw: 0.0,
    })
}

pub fn ramp(keys: &Keys<RampTable>) -> Result<Resolved, Problem> {
    let own = &keys.0;
    let replaced = [
        clash(&own.length, "length"),
        clash(&own.height, "height"),
        clash(&own.angle, "angle"),
    ];
    let gradient = own.angle.as_ref().map(|angle| angle.0.to_radians().tan());
    let (at, yaw, length, height) = match (
        keys.ends([&own.from, &own.to], &replaced)?,
        &own.length,
        &own.height,
        gradient,
    ) {
        (Some(ends), ..) => keys.course(ends, MIN_SIZE)?,
        (None, Some(length), Some(height), None) => (keys.at()?, 0.0, length.0, height.0),
        (None, Some(length), None, Some(gradient)) => {
            (keys.at()?, 0.0, length.0, length.0 * gradient)
        }
        (None, None, Some(height), Some(gradient)) => {
            (keys.at()?, 0.0, height.0 / gradient, height.0)
        }
        _ => {
            return Err(keys.problem(
                    "a ramp needs exactly two of \"length\", \"height\" and \"angle\", or \"from\" and \"to\"",
                ));
        }
    };
    if length.min(height) < MIN_SIZE * 0.999 {
        return Err(keys.problem(format!("this ramp is less than {MIN_SIZE} m long or high")));
    }
    let base = base(at, own.landing, &own.fill_to)?;
    Ok(Resolved {
        shape: Shape::Ramp {
            width: own.width.0,
            length,
            height,
            base,
        },
        at,
        yaw,
    })
}

pub fn stairs(keys: &Keys<StairsTable>) -> Result<Resolved, Problem> {
    let own = &keys.0;
    let replaced = [
        clash(&own.run, "run"),
        own.steps.as_ref().and(clash(&own.rise, "rise")),
    ];
    let (at, yaw, steps, rise, run) = match keys.ends([&own.from, &own.to], &replaced)? {
        Some(ends) => {
            let (at, yaw, length, height) = keys.course(ends, MIN_SIZE)?;
            let enough = (height / own.rise.as_ref().map_or(USUAL_RISE, |rise| rise.0) - 1e-9)
                .ceil()
                .max(1.0);
            let steps = own.steps.as_ref().map_or(enough as usize, |steps| steps.0);
            (at, yaw, steps, height / steps as f64, length / steps as f64)
        }
        None => (
            keys.at()?,
            0.0,
            keys.need(&own.steps, "steps")?.0,
            keys.need(&own.rise, "rise")?.0,
            keys.need(&own.run, "run")?.0,
        ),
    };
    if rise.min(run) < MIN_SIZE * 0.999 {
        return Err(keys.problem(format!(
            "each of these {steps} steps is less than {MIN_SIZE} m high or deep"
        )));
    }
    let base = base(at, own.landing, &own.fill_to)?;
    let collider = own.collider.unwrap_or(Collider::Steps);
    Ok(Resolved {
        shape: Shape::Stairs {
            width: own.width.0,
            steps,
            rise,
            run,
            base,
            collider,
        },
        at,
        yaw,
    })
}

pub fn plank(keys: &Keys<PlankTable>) -> Result<Resolved, Problem> {
    let own = &keys.0;
    clash(&keys.1.at, "at").map_or(Ok(()), Err)?;
    let (at, yaw, length, height) = keys.course([own.from.value, own.to.value], 0.0)?;
    let thickness = own.thickness.map_or(0.2, |thickness| thickness.0);
    Ok(Resolved {
        shape: Shape::Plank {
            width: own.width.0,
            length,
            height,
            thickness,
        },
        at,
        yaw,
    })
}

pub fn cylinder(keys: &Keys<CylinderTable>) -> Result<Resolved, Problem> {
    let own = &keys.0;
    let radii = [
        own.radius.0,
        own.top_radius.map_or(own.radius.0, |top| top.0),
    ];
    let shape = Shape::Cylinder {
        radii,
        height: own.height.0,
        sides: own.sides.map_or(24, |sides| sides.0),
    };
    Ok(Resolved {
        shape,
        at: keys.at()?,
        yaw: 0.0,
    })
}

pub fn spiral(keys: &Keys<SpiralTable>) -> Result<Resolved, Problem> {
    let own = &keys.0;
    if !(0.1..=90.0).contains(&own.turn.0.abs()) {
        return Err(own
            .turn
            .problem("\"turn\" is the angle of one tread, from 0.1 to 90 degrees either way"));
    }
    if let Some(inner) = own
        .inner_radius
        .as_ref()
        .filter(|inner| inner.0 + MIN_SIZE > own.radius.0)
    {
        return Err(inner.problem("\"inner_radius\" must be less than \"radius\""));
    }
    let radii = [
        own.inner_radius.as_ref().map_or(0.0, |inner| inner.0),
        own.radius.0,
    ];
    let thickness = own
        .thickness
        .map_or(2.0 * own.rise.0, |thickness| thickness.0);
    let shape = Shape::Spiral {
        radii,
        steps: own.steps.0,
        rise: own.rise.0,
        turn: own.turn.0,
        thickness,
    };
    Ok(Resolved {
        shape,
        at: keys.at()?,
        yaw: 0.0,
    })
}

pub fn hull(keys: &Keys<HullTable>) -> Result<Resolved, Problem> {
    let points = &keys.0.points;
    Ok(keys.at_origin(Shape::Hull(
        Convex::hull(points).map_err(|error| points.problem(error.to_string()))?,
    )))
}

/// How much of each limit one copy of a shape uses: solids, their corners, and triangles.
pub const COSTS: [(usize, &str); 3] = [
    (limits::SOLIDS, "solids"),
    (limits::CORNERS, "corners of solids"),
    (limits::TRIANGLES, "triangles"),
];

impl Shape {
    /// In the order of [`COSTS`].
    pub fn cost(&self) -> [usize; 3] {
        match self {
            Self::Box(_) | Self::Ramp { .. } | Self::Plank { .. } => [1, 8, 0],
            Self::Stairs { steps, .. } | Self::Spiral { steps, .. } => {
                [*steps, steps.saturating_mul(8), 0]
            }
            Self::Cylinder { sides, .. } => [1, 2 * sides, 0],
            Self::Hull(hull) => [1, hull.points().len(), 0],
            Self::Model(model) => model.cost(),
        }
    }

    pub fn climb(&self) -> Option<Climb> {
        let slope =
            |height: f64, length: f64| Some(Climb::Slope(height.atan2(length).to_degrees()));
        match *self {
            Self::Ramp { length, height, .. } | Self::Plank { length, height, .. } => {
                slope(height, length)
            }
            Self::Stairs {
                rise,
                run,
                collider: Collider::Hull,
                ..
            } => slope(rise, run),
            Self::Stairs { rise, .. } | Self::Spiral { rise, .. } => Some(Climb::Risers(rise)),
            _ => None,
        }
    }

    /// What is solid, and what is drawn if that differs.
    pub fn pieces(&self) -> (Vec<Convex>, Option<Vec<Convex>>) {
        let solid = match *self {
            Self::Box(size) => vec![block(size.x, [-size.z / 2.0, size.z / 2.0], [0.0, size.y])],
            Self::Ramp {
                width,
                length,
                height,
                base,
            } => vec![wedge(width, [0.0, length, length], height, base)],
            Self::Stairs {
                width,
                steps,
                rise,
                run,
                base,
                collider,
            } => {
                let step = |i: usize| {
                    let far =
                        (i + 1) as f64 * run + if i + 1 == steps { base.landing } else { 0.0 };
                    block(
                        width,
                        [i as f64 * run, far],
                        [base.bottom, (i + 1) as f64 * rise],
                    )
                };
                let treads = (0..steps).map(step).collect();
                let length = steps as f64 * run;
                if collider == Collider::Hull {
                    return (
                        vec![wedge(
                            width,
                            [-run, length - run, length],
                            steps as f64 * rise,
                            base,
                        )],
                        Some(treads),
                    );
                }
                treads
            }
            Self::Plank {
                width,
                length,
                height,
                thickness,
            } => {
                vec![extrude(
                    width,
                    &[
                        (0.0, 0.0),
                        (0.0, -thickness),
                        (length, height - thickness),
                        (length, height),
                    ],
                )]
            }
            Self::Cylinder {
                radii,
                height,
                sides,
            } => {
                // Half a side's turn puts a flat toward -Z and, where the count allows, toward each axis.
                let angle = |i: usize| 90.0 + (i as f64 + 0.5) * 360.0 / sides as f64;
                let ring = |radius, y| {
                    (0..sides)
                        .map(|i| polar(radius, angle(i), y))
                        .collect::<Vec<_>>()
                };
                vec![Convex::loft(&ring(radii[0], 0.0), &ring(radii[1], height))]
            }
            Self::Spiral {
                radii: [inner, outer],
                steps,
                rise,
                turn,
                thickness,
            } => {
                let tread = |i: usize| {
                    let from = i as f64 * turn + if turn < 0.0 { 180.0 } else { 0.0 };
                    let top = (i + 1) as f64 * rise;
                    let corners = [
                        (inner, from),
                        (outer, from),
                        (outer, from + turn),
                        (inner, from + turn),
                    ];
                    let ring = |y| corners.map(|(radius, angle)| polar(radius, angle, y));
                    Convex::loft(&ring((top - thickness).max(0.0)), &ring(top))
                };
                (0..steps).map(tread).collect()
            }
            Self::Hull(ref hull) => vec![hull.clone()],
            Self::Model(ref model) => return model.pieces(),
        };
        (solid, None)
    }
}

/// The point `radius` from the vertical axis, `degrees` counter-clockwise from +X.
fn polar(radius: f64, degrees: f64, y: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Point::new(radius * cos, y, -radius * sin)
}

/// A convex outline of (forward, up) corners, made `width` wide.
fn extrude(width: f64, outline: &[(f64, f64)]) -> Convex {
    let side = |x: f64| {
        outline
            .iter()
            .map(|&(forward, y)| Point::new(x, y, -forward))
            .collect::<Vec<_>>()
    };
    Convex::loft(&side(-width / 2.0), &side(width / 2.0))
}

fn block(width: f64, [near, far]: [f64; 2], [bottom, top]: [f64; 2]) -> Convex {
    Convex::cuboid(
        Point::new(-width / 2.0, bottom, -near),
        Point::new(width / 2.0, top, -far),
    )
}

/// A slope from `foot` to `crest`, then level to `end` and over the landing.
fn wedge(
    width: f64,
    [foot, crest, end]: [f64; 3],
    height: f64,
    Base { landing, bottom }: Base,
) -> Convex {
    let mut outline = vec![
        (foot, 0.0),
        (foot, bottom),
        (end + landing, bottom),
        (end + landing, height),
        (crest, height),
    ];
    outline.dedup_by(|a, b| (a.0 - b.0).hypot(a.1 - b.1) < MIN_SIZE / 2.0);
    extrude(width, &outline)
}
