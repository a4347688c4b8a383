//! The body, and three ways for it to meet the ground.
//!
//! [`Controller::step`] is the frame that all three share: ride what moves, get out of what overlaps, then move. The
//! moving is in `naive`, `raycast` and `corrected`, which are best read in that order.

mod body;
mod clip;
mod corrected;
mod mover;
mod naive;
mod probe;
mod push_out;
mod raycast;
mod ride;
mod settings;

pub use body::{Body, Footing, Input, Report, Support};
pub use probe::{Decision, Probe, Purpose, Refusal};
pub use settings::{Corrections, InvalidValue, Kind, Method, Settings};

use crate::collision::{Query, World, flat};
use mover::Mover;
use settings::Limits;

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
        Ok(Self {
            limits: Limits::new(settings, method)?,
        })
    }

    /// Moves `body` through one tick. A number in `input` or `body` that is out of range leaves the body as it was.
    pub fn step(
        &self,
        world: &World,
        body: &mut Body,
        input: Input,
    ) -> Result<Report, InvalidValue> {
        input.check(body)?;
        Ok(self.step_probed(world, body, input, None))
    }

    /// One tick of trusted input, adding what was asked and decided to `probes`.
    #[doc(hidden)]
    pub fn step_probed(
        &self,
        world: &World,
        body: &mut Body,
        input: Input,
        probes: Option<&mut Vec<Probe>>,
    ) -> Report {
        let (
            limits,
            Input {
                seconds,
                time,
                gravity,
                ..
            },
        ) = (&self.limits, input);
        let newcomer = !body.nearby.knows(world);
        let query = Query::new(world, &mut body.nearby, time);
        let mut mover = Mover {
            query,
            limits,
            state: &mut body.state,
            report: Report::default(),
            probes,
            gravity,
        };
        if newcomer {
            mover.forget_ground();
            mover.dig_out();
            mover.find_ground();
        }

        if seconds == 0.0 {
            return mover.finish();
        }

        let dropped = flat(input.walk).norm() * seconds < limits.min_move;
        let walk = flat(input.walk) * if dropped { 0.0 } else { 1.0 };
        if let Some(speed) = input.jump {
            mover.jump(speed);
        }

        // A tick is cut into strides short enough that the body cannot miss a stair, nor a moving solid the body.
        let own_speed = (walk + mover.state.inherited).norm();
        let reach = (own_speed + mover.state.velocity.y.abs()) * seconds + limits.stride;
        let fastest = mover
            .query
            .fastest_near(limits.capsule, mover.state.feet, reach);
        let paced = if limits.method.kind == Kind::Corrected {
            own_speed.max(fastest)
        } else {
            fastest
        };
        let strides = (paced * seconds / limits.stride)
            .ceil()
            .clamp(1.0, MAX_STRIDES);
        for stride in 1..=strides as u32 {
            if stride == 1 || fastest > 0.0 {
                mover.ride_until(
                    time + seconds * f64::from(stride) / strides,
                    seconds / strides,
                );
                if !mover.push_out() {
                    mover.report.crushed = true;
                    break;
                }
            }
            mover.advance(walk, seconds / strides);
        }
        mover.finish()
    }
}

impl Mover<'_> {
    /// Moves for `seconds` by the chosen method.
    fn advance(&mut self, walk: crate::collision::Vector, seconds: f64) {
        match self.limits.method.kind {
            Kind::Naive => self.advance_naive(walk, seconds),
            Kind::Raycast => self.advance_raycast(walk, seconds),
            Kind::Corrected => self.advance_corrected(walk, seconds),
        }
    }
}
