//! The tutorial's fix: naive, with one ray for slopes and one for steps.
//!
//! It mends the launch and climbs stairs. It still leaps down them, and a single ray misses whatever is thin or off to
//! one side.

use super::clip::degrees;
use super::mover::{Mover, UNDERFOOT};
use super::{Decision, Probe, Purpose, Refusal};
use crate::collision::{Direction, SKIN, Vector, up};

/// How far above the feet the slope ray starts, in metres.
const SLOPE_RAY_HEIGHT: f64 = 2.0;
/// A normal whose vertical part is over this is straight up.
const LEVEL: f64 = 1.0 - 1e-6;
/// The step ray ignores what is lower than this, in metres, or it would take the floor for a step.
const MIN_STEP: f64 = 0.06;
/// Each time this passes, in seconds, the body is lifted by half of what remains of a step.
const LIFT_HALF_LIFE: f64 = 1.0 / 60.0;

impl Mover<'_> {
    pub(super) fn advance_raycast(&mut self, walk: Vector, seconds: f64) {
        let Some(normal) = self.slope_below() else {
            self.lift_toward_step(walk, seconds);
            return self.advance_naive(walk, seconds);
        };
        let along = walk - *normal * normal.dot(&walk);
        let projected = along.try_normalize(f64::EPSILON).unwrap_or_default() * walk.norm();
        self.note(|| Probe::Wish {
            wish: walk,
            projected,
        });
        self.state.velocity = projected + self.state.inherited;
        self.coast(seconds);
        self.decide(|| Decision::Followed(degrees(normal)));
    }

    /// The normal under the body's centre, if it is not straight up.
    fn slope_below(&mut self) -> Option<Direction> {
        if self.state.jumping {
            return None;
        }
        // On a slope the round bottom touches uphill of its lowest point, which leaves this gap under it.
        let radius = self.limits.capsule.radius;
        let gap = (radius + SKIN) / self.limits.min_normal_y - radius;
        let hit = self.ray(
            Purpose::SlopeRay,
            self.state.feet + up(SLOPE_RAY_HEIGHT),
            up(-SLOPE_RAY_HEIGHT - gap),
        )?;
        (hit.normal.y < LEVEL).then_some(hit.normal)
    }

    /// Looks down at one point ahead, and eases the body up toward whatever is there.
    fn lift_toward_step(&mut self, walk: Vector, seconds: f64) {
        let Some(ahead) = walk.try_normalize(f64::EPSILON) else {
            return;
        };
        if self.state.jumping
            || !self
                .touching()
                .iter()
                .any(|contact| contact.normal.y > UNDERFOOT)
        {
            return;
        }
        let (method, limit, feet) = (self.limits.method, self.limits.max_step, self.state.feet);
        let from = feet + ahead * method.step_check_range + up(method.step_check_height);
        let Some(hit) = self.ray(Purpose::StepRay, from, up(-3.0 * method.step_check_height))
        else {
            return;
        };
        let height = hit.point.y - feet.y;
        if height < MIN_STEP {
            self.decide(|| Decision::Ignored(height.max(0.0)));
        } else if height > limit {
            self.decide(|| Decision::Refused(Refusal::TooTall { height, limit }));
        } else {
            self.sweep(
                Purpose::Up,
                up(height * (1.0 - 0.5_f64.powf(seconds / LIFT_HALF_LIFE))),
            );
            self.report.stepped += self.state.feet.y - feet.y;
            self.decide(|| Decision::Stepped(height));
        }
    }
}
