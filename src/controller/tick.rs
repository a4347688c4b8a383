//! One tick: ride what moves, get out of what overlaps, then move.

use super::body::{Body, Input, Report};
use super::mover::Mover;
use super::probe::Probe;
use super::sensor::Sensor;
use super::settings::{InvalidValue, Kind, Limits, Method, Settings};
use super::{corrected, naive, push_out, raycast, ride};
use crate::collision::{Point, Query, Vector, World, flat};

/// The most strides in a tick, which bounds its cost. Past it strides grow longer, and still pass through nothing.
const MAX_STRIDES: f64 = 1000.0;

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

    #[doc(hidden)]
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

    /// Moves `body` through one tick. A number in `input` or `body` that is out of range leaves the body as it was.
    pub fn step(
        &self,
        world: &World,
        body: &mut Body,
        input: Input,
    ) -> Result<Report, InvalidValue> {
        input.check(body)?;
        Ok(self.step_probed(world, body, input, None, &mut |_, _| ()))
    }

    /// One tick of trusted input. It adds what was asked and decided to `probes`, and tells `passed` of each
    /// place on the way, and the time.
    #[doc(hidden)]
    pub fn step_probed(
        &self,
        world: &World,
        body: &mut Body,
        input: Input,
        probes: Option<&mut Vec<Probe>>,
        passed: &mut dyn FnMut(Point, f64),
    ) -> Report {
        let is_newcomer = !body.nearby.knows(world);
        let mut mover = Mover {
            sensor: Sensor {
                query: Query::new(world, input.time).remembering(&mut body.nearby),
                limits: &self.limits,
                probes,
            },
            state: &mut body.state,
            gravity: input.gravity,
            report: Report::default(),
            passed,
        };
        if is_newcomer {
            mover.forget_ground();
            mover.report.crushed = !push_out::dig_out(&mut mover);
            corrected::find_ground(&mut mover);
        }
        if input.seconds > 0.0 && !mover.report.crushed {
            if let Some(speed) = input.jump {
                mover.jump(speed);
            }
            self.take_strides(&mut mover, &input);
        }
        mover.finish()
    }

    fn take_strides(&self, mover: &mut Mover, input: &Input) {
        let limits = &self.limits;
        let mut walk = flat(input.walk);
        if walk.norm() * input.seconds < limits.min_move {
            walk = Vector::zeros();
        }

        // A tick is cut into strides short enough that the body cannot miss a stair, nor a moving solid the body.
        let flight = mover.state.flight;
        let own_speed = (walk + flight.inherited + flight.slid).norm();
        let reach = (own_speed + mover.state.velocity.y.abs()) * input.seconds + limits.stride;
        let query = &mut mover.sensor.query;
        let fastest_solid = query.fastest_near(limits.capsule, mover.state.feet, reach);
        let speed = match limits.method.kind {
            Kind::Corrected => own_speed.max(fastest_solid),
            Kind::Naive | Kind::Raycast => fastest_solid,
        };
        let strides = (speed * input.seconds / limits.stride)
            .ceil()
            .clamp(1.0, MAX_STRIDES);
        let seconds = input.seconds / strides;

        for stride in 1..=strides as u32 {
            if stride == 1 || fastest_solid > 0.0 {
                let time = input.time + input.seconds * f64::from(stride) / strides;
                ride::ride_until(mover, time, seconds);
                if !push_out::push_out(mover) {
                    mover.report.crushed = true;
                    return;
                }
            }
            match limits.method.kind {
                Kind::Naive => naive::advance(mover, walk, seconds),
                Kind::Raycast => raycast::advance(mover, walk, seconds),
                Kind::Corrected => corrected::advance(mover, walk, seconds),
            }
            mover.mark_way();
        }
    }
}
