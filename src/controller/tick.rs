//! One tick, for all four controllers: cuts it into substeps, and in each one carries the body with
//! its platform, pushes it out of overlaps, and then moves it.

use super::body::Body;
use super::depenetration::{ALLOWED_OVERLAP, Cause, depenetrate};
use super::input::Input;
use super::invalid_value::InvalidValue;
use super::method::{Kind, Method};
use super::mover::Mover;
use super::observer::Observer;
use super::report::Report;
use super::sensor::{CONTACT_DISTANCE, Sensor};
use super::settings::{Limits, Settings};
use super::{corrected, minimal_adapter, naive, raycast, ride};
use crate::collision::{Point, Query, SolidId, Vector, World, flat};

/// The most substeps in a tick, which bounds its cost. Beyond it the substeps grow longer. They
/// still pass through nothing, but may miss a stair.
const MAX_SUBSTEPS: f64 = 1000.0;

/// Moves bodies through a world. It holds only settings, so one controller can serve many bodies.
#[derive(Clone, Copy, Debug)]
pub struct Controller {
    limits: Limits,
}

impl Controller {
    /// The corrected controller with these settings.
    ///
    /// # Errors
    /// The first setting that is out of range.
    pub fn new(settings: Settings) -> Result<Self, InvalidValue> {
        Self::with_method(settings, Method::default())
    }

    /// A controller that runs another algorithm, or has some corrections switched off.
    ///
    /// # Errors
    /// The first setting that is out of range.
    pub fn with_method(settings: Settings, method: Method) -> Result<Self, InvalidValue> {
        let limits = Limits::new(settings, method)?;
        Ok(Self { limits })
    }

    /// Whether this controller's capsule overlaps nothing with its lowest point at `feet`, with
    /// moving solids where they are at `time`. Ask the taller controller before standing up from a
    /// crouch. A mesh has no inside, so only its triangles count. Outside the ranges of
    /// [`Body::new`] and [`Input::time`], nothing fits.
    pub fn fits(&self, world: &World, feet: impl Into<Point>, time: f64) -> bool {
        let feet = feet.into();
        if InvalidValue::check_place(feet, time).is_err() {
            return false;
        }
        let mut query = Query::new(world, time);
        let overlaps = query.contacts(self.limits.capsule, feet, -ALLOWED_OVERLAP);
        overlaps.is_empty()
    }

    /// The solids that this controller's capsule overlaps with its lowest point at `feet`, in the
    /// order of their ids. Those that are [switched off](World::set_enabled) count too, so a
    /// trigger is a solid that is never on. The rest is as for [`Controller::fits`].
    pub fn overlaps(&self, world: &World, feet: impl Into<Point>, time: f64) -> Vec<SolidId> {
        let feet = feet.into();
        if InvalidValue::check_place(feet, time).is_err() {
            return Vec::new();
        }
        Query::new(world, time).overlaps(self.limits.capsule, feet, ALLOWED_OVERLAP)
    }

    /// Moves `body` through one tick.
    ///
    /// # Errors
    /// A number in `input` or `body` is out of range, or the body is at a moving solid and
    /// [`Input::time`] is the same as in its last two ticks. The body is left as it was.
    pub fn step(
        &self,
        world: &World,
        body: &mut Body,
        input: Input,
    ) -> Result<Report, InvalidValue> {
        self.run_tick(world, body, input, None)
    }

    /// The same as [`Controller::step`], and tells `observer` the body's path and every query made.
    ///
    /// # Errors
    /// As for [`Controller::step`].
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
        input.check()?;
        InvalidValue::check_place(body.feet(), input.time)?;

        let mut mover = Mover {
            sensor: Sensor {
                query: Query::with_cache(world, input.time, &mut body.cache),
                limits: &self.limits,
                observer,
            },
            path_end: body.state.feet,
            state: &mut body.state,
            gravity: input.gravity,
            report: Report::default(),
        };
        if mover.state.world == Some(world.id()) {
            check_clock(&mut mover, &input)?;
        } else {
            enter_world(&mut mover);
        }
        if input.seconds > 0.0 && !mover.report.crushed {
            mover.state.last_tick_times = [Some(input.time), mover.state.last_tick_times[0]];
            if let Some(speed) = input.jump {
                mover.jump(speed);
            }
            run_substeps(&mut mover, &input);
        }
        Ok(mover.finish())
    }
}

/// Refuses a third tick at the same time, if a moving solid is at the body. The solid would stay
/// where it is, and yet carry the body on in every tick. A second one is allowed, since a game may
/// settle a body with one tick and then start its clock.
fn check_clock(mover: &mut Mover, input: &Input) -> Result<(), InvalidValue> {
    let has_stopped = mover.state.last_tick_times == [Some(input.time); 2];
    if has_stopped && input.seconds > 0.0 && is_in_path_of_moving_solid(mover) {
        return Err(InvalidValue::stopped_clock(input.time, input.seconds));
    }
    Ok(())
}

/// Settles a body that is new, or was teleported, or was last stepped in another world.
fn enter_world(mover: &mut Mover) {
    mover.state.world = Some(mover.sensor.query.world().id());
    mover.state.last_tick_times = [None; 2];
    mover.forget_ground();
    depenetrate(mover, Cause::Placed);
    // The way out of a solid is not part of the body's path.
    mover.path_end = mover.state.feet;
    corrected::find_ground(mover);
}

fn run_substeps(mover: &mut Mover, input: &Input) {
    let limits = mover.sensor.limits;
    let mut walk = flat(input.walk);
    if walk.norm() * input.seconds < limits.min_move {
        walk = Vector::zeros();
    }

    // Substeps are short enough that the body cannot skip a stair, and that a moving solid cannot
    // pass through the body. Naive and raycast need only the second, as they do not sweep for
    // stairs.
    let flight = mover.state.flight;
    let own_speed = (walk + flight.inherited + flight.slide).norm();
    let solid_speed = fastest_solid_nearby(mover, own_speed, input.seconds);
    let speed = match limits.method.kind {
        Kind::Minimal | Kind::Corrected => own_speed.max(solid_speed),
        Kind::Naive | Kind::Raycast => solid_speed,
    };
    let distance = speed * input.seconds;
    let substeps = (distance / limits.substep).ceil().clamp(1.0, MAX_SUBSTEPS);
    let seconds = input.seconds / substeps;

    for substep in 1..=substeps as u32 {
        let time = input.time + input.seconds * f64::from(substep) / substeps;
        ride::ride(mover, time, seconds);

        // After the first substep, only a moving solid can cause an overlap. This is asked each
        // time, because steps can take the body further than its speed suggests.
        if substep == 1 || is_in_path_of_moving_solid(mover) {
            depenetrate(mover, Cause::WorldMoved);
        }
        // Record what carried or pushed the body now, before the body walks away from it.
        if mover.report.crushed || mover.state.feet != mover.path_end {
            mover.record_path();
        }
        if mover.report.crushed {
            return;
        }

        match limits.method.kind {
            Kind::Naive => naive::advance(mover, walk, seconds),
            Kind::Raycast => raycast::advance(mover, walk, seconds),
            Kind::Minimal => minimal_adapter::advance(mover, walk, seconds),
            Kind::Corrected => corrected::advance(mover, walk, seconds),
        }
        mover.record_path();
    }
}

/// The speed of the fastest solid that the body can reach in `seconds`, at the horizontal speed
/// `own_speed`. It is zero if all of them are still.
fn fastest_solid_nearby(mover: &mut Mover, own_speed: f64, seconds: f64) -> f64 {
    let limits = mover.sensor.limits;
    let reach = (own_speed + mover.state.velocity.y.abs()) * seconds + limits.substep;
    let query = &mut mover.sensor.query;
    query.fastest_near(limits.capsule, mover.state.feet, reach)
}

/// Whether the body touches the region that some moving solid passes through.
fn is_in_path_of_moving_solid(mover: &mut Mover) -> bool {
    let capsule = mover.sensor.limits.capsule;
    let query = &mut mover.sensor.query;
    query.fastest_near(capsule, mover.state.feet, CONTACT_DISTANCE) > 0.0
}
