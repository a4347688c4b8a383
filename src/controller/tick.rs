//! One tick: ride what moves, get out of what overlaps, then move.

use super::body::{Body, Input, Report};
use super::method::{Kind, Method};
use super::mover::Mover;
use super::observer::Observer;
use super::sensor::Sensor;
use super::settings::{InvalidValue, Limits, Settings};
use super::{corrected, minimal_adapter, naive, push_out, raycast};
use crate::collision::{Point, Query, SolidId, Vector, World, flat};

/// The most substeps in a tick, which bounds its cost. Past it substeps grow longer, and still pass through nothing.
const MAX_SUBSTEPS: f64 = 1000.0;

/// Moves bodies through a world. It holds only settings, so one controller can serve many bodies.
#[derive(Clone, Copy, Debug)]
pub struct Controller {
    limits: Limits,
}

impl Controller {
    /// The corrected controller with these settings, or the first setting that is out of range.
    pub fn new(settings: Settings) -> Result<Self, InvalidValue> {
        Self::with_method(settings, Method::default())
    }

    /// A controller that runs another algorithm, or has some corrections switched off.
    pub fn with_method(settings: Settings, method: Method) -> Result<Self, InvalidValue> {
        let limits = Limits::new(settings, method)?;
        Ok(Self { limits })
    }

    /// Whether this controller's capsule overlaps nothing with its lowest point at `feet`, with moving solids where they
    /// are at `time`. Ask the taller controller before standing up from a crouch. A mesh has no inside, so only its
    /// triangles count. Outside the ranges of [`Body::new`] and [`Input::time`], nothing fits.
    pub fn fits(&self, world: &World, feet: impl Into<Point>, time: f64) -> bool {
        let feet = feet.into();
        if InvalidValue::check_place(feet, time).is_err() {
            return false;
        }
        let overlaps =
            Query::new(world, time).contacts(self.limits.capsule, feet, -push_out::SETTLED);
        overlaps.is_empty()
    }

    /// The solids that this controller's capsule overlaps with its lowest point at `feet`, in the order of their ids.
    /// Those that are [switched off](World::set_enabled) count too, so a trigger is a solid that is never on. The rest is
    /// as for [`Controller::fits`].
    pub fn overlaps(&self, world: &World, feet: impl Into<Point>, time: f64) -> Vec<SolidId> {
        let feet = feet.into();
        if InvalidValue::check_place(feet, time).is_err() {
            return Vec::new();
        }
        Query::new(world, time).overlaps(self.limits.capsule, feet, push_out::SETTLED)
    }

    /// Moves `body` through one tick. A number in `input` or `body` that is out of range leaves the body as it was.
    pub fn step(
        &self,
        world: &World,
        body: &mut Body,
        input: Input,
    ) -> Result<Report, InvalidValue> {
        self.run_tick(world, body, input, None)
    }

    /// The same as [`Controller::step`], and tells `observer` the body's path and every query made.
    pub fn step_observed(
        &self,
        world: &World,
        body: &mut Body,
        input: Input,
        observer: &mut dyn Observer,
    ) -> Result<Report, InvalidValue> {
        self.run_tick(world, body, input, Some(observer))
    }

    fn run_tick<'a>(
        &'a self,
        world: &'a World,
        body: &'a mut Body,
        input: Input,
        observer: Option<&'a mut dyn Observer>,
    ) -> Result<Report, InvalidValue> {
        input.check(body)?;
        let is_newcomer = !body.nearby.knows(world);
        let mut mover = Mover {
            sensor: Sensor {
                query: Query::new(world, input.time).remembering(&mut body.nearby),
                limits: &self.limits,
                observer,
            },
            marked: body.state.feet,
            state: &mut body.state,
            gravity: input.gravity,
            report: Report::default(),
        };
        if is_newcomer {
            mover.forget_ground();
            mover.report.crushed = !push_out::depenetrate(&mut mover);
            mover.marked = mover.state.feet;
            corrected::find_ground(&mut mover);
        }
        if input.seconds > 0.0 && !mover.report.crushed {
            if let Some(speed) = input.jump {
                mover.jump(speed);
            }
            self.take_substeps(&mut mover, &input);
        }
        Ok(mover.finish())
    }

    fn take_substeps(&self, mover: &mut Mover, input: &Input) {
        let limits = &self.limits;
        let mut walk = flat(input.walk);
        if walk.norm() * input.seconds < limits.min_move {
            walk = Vector::zeros();
        }

        // A tick is cut into substeps short enough that the body cannot miss a stair, nor a moving solid the body.
        let flight = mover.state.flight;
        let own_speed = (walk + flight.inherited + flight.slid).norm();
        let reach = (own_speed + mover.state.velocity.y.abs()) * input.seconds + limits.substep;
        let query = &mut mover.sensor.query;
        let fastest_solid = query.fastest_near(limits.capsule, mover.state.feet, reach);
        let speed = match limits.method.kind {
            Kind::Minimal | Kind::Corrected => own_speed.max(fastest_solid),
            Kind::Naive | Kind::Raycast => fastest_solid,
        };
        let substeps = (speed * input.seconds / limits.substep)
            .ceil()
            .clamp(1.0, MAX_SUBSTEPS);
        let seconds = input.seconds / substeps;

        for substep in 1..=substeps as u32 {
            if substep == 1 || fastest_solid > 0.0 {
                let time = input.time + input.seconds * f64::from(substep) / substeps;
                mover.ride_until(time, seconds);
                mover.report.crushed = !push_out::push_out(mover);
                // Whatever has moved the body is marked now, before the body walks away from it.
                if mover.report.crushed || mover.state.feet != mover.marked {
                    mover.mark_way();
                }
                if mover.report.crushed {
                    return;
                }
            }
            match limits.method.kind {
                Kind::Naive => naive::advance(mover, walk, seconds),
                Kind::Raycast => raycast::advance(mover, walk, seconds),
                Kind::Minimal => minimal_adapter::advance(mover, walk, seconds),
                Kind::Corrected => corrected::advance(mover, walk, seconds),
            }
            mover.mark_way();
        }
    }
}
