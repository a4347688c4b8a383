//! The input and the result of trying one substep on the ground, without moving the body.

use super::horizontal::HorizontalMove;
use crate::collision::{Contact, Point, ROUNDING, Vector, flat};
use crate::controller::probe::Refusal;
use crate::controller::support::Support;

/// The fraction by which a substep may be longer than requested, seen from above.
const MAX_OVERSHOOT: f64 = 0.005;

/// A substep that the body is asked to walk.
pub(super) struct Request {
    /// Where it starts.
    pub feet: Point,
    /// The ground that it starts on.
    pub support: Support,
    /// The horizontal velocity from the input.
    pub velocity: Vector,
    /// That velocity times the duration of the substep.
    pub motion: Vector,
    pub gravity: f64,
}

/// Where a substep would end. Several trials can be compared, and one of them is then applied.
pub(super) struct Trial {
    pub feet: Point,
    /// The ground there, or why there is none. With none, the body starts to fall from the end of
    /// the horizontal sweep.
    pub ground: Result<Support, Refusal>,
    /// The result of the horizontal sweep.
    pub horizontal: HorizontalMove,
    /// Where the feet were when the downward sweep first hit something, and what it hit.
    pub first_hit_below: Option<(Point, Contact)>,
    /// Whether it ends over something ahead that is too steep to stand on. The body would only
    /// slide back from there.
    pub ends_on_steep_rise: bool,
}

impl Trial {
    /// Whether no wall turned the horizontal sweep, and no steep face turned the downward sweep.
    pub fn is_unobstructed(&self) -> bool {
        let sideways_slide = flat(self.feet - self.horizontal.feet).norm();
        sideways_slide < ROUNDING && self.horizontal.walls.is_empty()
    }

    /// Whether it ends further from the start than was requested, seen from above.
    pub fn overshoots(&self, request: &Request) -> bool {
        let distance = flat(self.feet - request.feet).norm();
        distance > request.motion.norm() * (1.0 + MAX_OVERSHOOT) + ROUNDING
    }

    /// Whether it ends neither too far nor behind its start. The downward sweep can cause either,
    /// by sliding off something steep. Ending too far causes a burst of speed. Ending behind causes
    /// jitter, since the next substep goes forward again.
    pub fn is_within_request(&self, request: &Request) -> bool {
        let progress = (self.feet - request.feet).dot(&request.motion);
        let goes_backward = progress < -ROUNDING * request.motion.norm();
        !goes_backward && !self.overshoots(request)
    }

    /// Whether it gets further than `other` in the requested direction.
    pub fn gets_further_than(&self, other: &Self, request: &Request) -> bool {
        let lead = (self.feet - other.feet).dot(&request.motion);
        lead > ROUNDING * request.motion.norm()
    }
}
