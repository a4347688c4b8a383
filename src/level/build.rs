//! Making the solids of a file: resolving its tables, counting them against the limits, and placing every copy.

use std::ops::Range;

use nalgebra::{Isometry3, Translation3, UnitQuaternion};

use super::color::Color;
use super::format::{Common, Document, Keys, MeshTable, RepeatTable};
use super::import::Library;
use super::limits::{self, Cost};
use super::model::{Decor, SolidInfo};
use super::palette::Palette;
use super::resolve::{self, Resolved};
use super::shape::Shape;
use super::values::{At, Degrees};
use crate::collision::{Convex, Direction, Motion, Point, Solid, Vector};
use crate::text::Problem;

/// All the solids and decor of a level.
#[derive(Default)]
pub struct Built {
    pub solids: Vec<Solid>,
    /// In the order of `solids`.
    pub infos: Vec<SolidInfo>,
    pub decor: Vec<Decor>,
}

/// Builds what can be built of `document`, and adds what is wrong with the rest to `problems`.
pub fn build(
    document: &Document,
    palette: &Palette,
    library: &mut Library,
    problems: &mut Vec<Problem>,
) -> Built {
    let mut planner = Planner {
        plans: Vec::new(),
        problems,
    };
    planner.add("box", &document.r#box, resolve::cuboid);
    planner.add("ramp", &document.ramp, resolve::ramp);
    planner.add("stairs", &document.stairs, resolve::stairs);
    planner.add("plank", &document.plank, resolve::plank);
    planner.add("cylinder", &document.cylinder, resolve::cylinder);
    planner.add("spiral", &document.spiral, resolve::spiral);
    planner.add("hull", &document.hull, resolve::hull);
    planner.add("mesh", &document.mesh, |keys: &At<Keys<MeshTable>>| {
        let model = library.load(&keys.own)?;
        Ok(keys.moved(Shape::Model(model)))
    });
    let mut plans = planner.plans;
    plans.sort_by_key(|plan| plan.span.start);

    let mut built = Built::default();
    if let Err(problem) = check_limits(&plans) {
        problems.push(problem);
        return built;
    }
    for plan in &plans {
        let color = palette.find(plan.common.color.as_ref(), problems);
        if let Err(problem) = built.add(plan, color) {
            problems.push(problem);
        }
    }
    built
}

/// One table of solids, resolved but not yet built.
struct Plan<'a> {
    kind: &'static str,
    span: Range<usize>,
    common: &'a Common,
    resolved: Resolved,
}

struct Planner<'a, 'p> {
    plans: Vec<Plan<'a>>,
    problems: &'p mut Vec<Problem>,
}

impl<'a> Planner<'a, '_> {
    fn add<T>(
        &mut self,
        kind: &'static str,
        tables: &'a [At<Keys<T>>],
        mut resolve: impl FnMut(&At<Keys<T>>) -> Result<Resolved, Problem>,
    ) {
        for keys in tables {
            match resolve(keys) {
                Ok(resolved) => self.plans.push(Plan {
                    kind,
                    span: keys.span(),
                    common: &keys.common,
                    resolved,
                }),
                Err(problem) => self.problems.push(problem),
            }
        }
    }
}

/// The table that takes the level over a limit is the place of the problem.
fn check_limits(plans: &[Plan]) -> Result<(), Problem> {
    let mut total = Cost::default();
    for plan in plans {
        total.add(
            plan.resolved.shape.cost(),
            copies(plan.common.repeat.as_ref()),
        );
        if let Some(limit) = total.limit_passed() {
            return Err(over_limit(plan.span.clone(), &limit));
        }
    }
    Ok(())
}

pub fn over_limit(span: Range<usize>, limit: &str) -> Problem {
    Problem::new(
        span,
        format!("this takes the level over the limit of {limit}"),
    )
}

pub fn check_range(point: &Point, span: &Range<usize>) -> Result<(), Problem> {
    if point.coords.amax() <= limits::COORDINATE {
        return Ok(());
    }
    let cause = format!(
        "this reaches past the limit of {} m from the origin",
        limits::COORDINATE
    );
    Err(Problem::new(span.clone(), cause))
}

impl Built {
    /// Builds every copy of one table.
    fn add(&mut self, plan: &Plan, color: Option<Color>) -> Result<(), Problem> {
        let Plan {
            kind,
            span,
            common,
            resolved,
        } = plan;
        let hazard = common.hazard.as_ref().filter(|hazard| *hazard.value());
        let is_decor = common.decor == Some(true);
        if let Some(hazard) = hazard.filter(|_| is_decor) {
            return Err(hazard.problem("decor cannot be a hazard, since nothing touches it"));
        }
        let color = color.unwrap_or(if hazard.is_some() {
            Color::HAZARD
        } else {
            Color::STONE
        });
        let glow = common.glow == Some(true);
        let tilt = turn(Vector::x_axis(), degrees(common.pitch))
            * turn(Vector::z_axis(), degrees(common.roll));
        let rotation = turn(Vector::y_axis(), resolved.yaw + degrees(common.yaw)) * tilt;
        let pivot = common.pivot.map_or(resolved.at, |pivot| pivot.point());
        let own = resolved.shape.pieces();

        for copy in 0..copies(common.repeat.as_ref()) {
            let shift = repetition(common.repeat.as_ref(), copy, resolved.at);
            let pose = shift * Isometry3::from_parts(resolved.at.into(), rotation);
            let pieces = placed(&own.solid, &pose);
            let drawn = own.drawn.as_ref().map(|drawn| placed(drawn, &pose));
            for point in pieces.iter().flat_map(Convex::points) {
                check_range(point, span)?;
            }
            let motion = motion(common, copy, shift * pivot);
            if is_decor {
                let pieces = drawn.unwrap_or(pieces);
                self.decor.push(Decor {
                    pieces,
                    color,
                    glow,
                    motion,
                });
                continue;
            }
            let mut solid = Solid::from_pieces(pieces);
            if let Some(motion) = motion {
                solid = solid
                    .moving(motion)
                    .map_err(|error| Problem::new(span.clone(), error.to_string()))?;
            }
            self.solids.push(solid);
            self.infos.push(SolidInfo {
                kind,
                span: span.clone(),
                color,
                glow,
                hazard: hazard.is_some(),
                intended: common.intended == Some(true),
                climb: resolved.shape.climb(),
                drawn,
            });
        }
        Ok(())
    }
}

fn placed(pieces: &[Convex], pose: &Isometry3<f64>) -> Vec<Convex> {
    pieces.iter().map(|piece| piece.placed(pose)).collect()
}

pub fn degrees(angle: Option<Degrees>) -> f64 {
    angle.unwrap_or_default().0
}

fn turn(axis: Direction, degrees: f64) -> UnitQuaternion<f64> {
    UnitQuaternion::from_axis_angle(&axis, degrees.to_radians())
}

pub fn copies(repeat: Option<&RepeatTable>) -> usize {
    repeat.map_or(1, |repeat| repeat.count.get())
}

/// What takes the first of a repeated thing, which is `at`, to its `copy`.
pub fn repetition(repeat: Option<&RepeatTable>, copy: usize, at: Point) -> Isometry3<f64> {
    let Some(repeat) = repeat else {
        return Isometry3::identity();
    };
    let rotation = turn(Vector::y_axis(), degrees(repeat.turn) * copy as f64);
    let about = repeat.about.map_or(at, |about| about.point());
    let offset = repeat
        .offset
        .map_or(Vector::zeros(), |offset| offset.vector());
    Translation3::from(offset * copy as f64) * Isometry3::rotation_wrt_point(rotation, about)
}

fn motion(common: &Common, copy: usize, pivot: Point) -> Option<Motion> {
    let mut motion = Motion::turntable(pivot, degrees(common.spin));
    if let Some(table) = &common.motion {
        let stagger = common
            .repeat
            .as_ref()
            .and_then(|repeat| repeat.phase)
            .unwrap_or_default()
            .0;
        motion.by = table.by.vector();
        motion.seconds = table.seconds.0;
        motion.pause = table.pause.unwrap_or_default().0;
        motion.phase = (table.phase.unwrap_or_default().0 + stagger * copy as f64).fract();
    }
    (motion.spin != 0.0 || motion.by != Vector::zeros()).then_some(motion)
}
