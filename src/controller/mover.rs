//! One body during one tick, with the operations that all four controllers share.

use super::body::{Flight, Jump, State};
use super::probe::Purpose;
use super::report::Report;
use super::sensor::{CONTACT_DISTANCE, Sensor};
use super::support::{Footing, Support};
use crate::collision::{Point, SweepHit, Vector};

/// The working state of a tick. Code that only looks at the world takes the [`Sensor`], and code
/// that changes the body takes the whole `Mover`.
pub(super) struct Mover<'a> {
    pub sensor: Sensor<'a>,
    pub state: &'a mut State,
    /// Downward acceleration, in metres a second squared.
    pub gravity: f64,
    pub report: Report,
    /// The end of the path that [`Mover::record_path`] has recorded so far.
    pub path_end: Point,
}

impl Mover<'_> {
    /// Moves the body by `motion`, or as far as it can go, and returns what stopped it.
    pub fn sweep(&mut self, purpose: Purpose, motion: Vector) -> Option<SweepHit> {
        let capsule = self.sensor.limits.capsule;
        let swept = self.sensor.sweep(purpose, capsule, self.state.feet, motion);
        self.state.feet = swept.feet;
        self.record_path();
        swept.hit
    }

    /// Extends the recorded path in a straight line to the feet. Every solid along that line is
    /// added to [`Report::touched`], and the observer is told. Call it wherever the path turns.
    pub fn record_path(&mut self) {
        let feet = self.state.feet;
        let touched = &mut self.report.touched;

        // The query skips solids that are already listed, so listing the ground first saves work.
        if let Footing::Grounded(support) = &self.state.footing
            && !touched.contains(&support.contact.solid)
        {
            touched.push(support.contact.solid);
        }
        let capsule = self.sensor.limits.capsule;
        let motion = feet - self.path_end;
        let query = &mut self.sensor.query;
        query.add_solids_along(capsule, self.path_end, motion, CONTACT_DISTANCE, touched);

        self.path_end = feet;
        if let Some(observer) = &mut self.sensor.observer {
            observer.moved_to(feet, touched);
        }
    }

    /// The ground that the body stands on, if any.
    pub fn support(&self) -> Option<Support> {
        match self.state.footing {
            Footing::Grounded(support) => Some(support),
            Footing::Sliding(_) | Footing::Airborne => None,
        }
    }

    /// Puts the body on `support`. If it was off the ground, this is a landing.
    pub fn stand_on(&mut self, support: Support) {
        if self.support().is_none() {
            self.report.landed = Some((-self.state.velocity.y).max(0.0));
        }
        self.state.footing = Footing::Grounded(support);
        self.state.flight = Flight::default();
    }

    /// Starts a jump at the upward `speed`. A rising lift adds its own speed, or it would catch up
    /// with the body. A sinking lift takes nothing away.
    pub fn jump(&mut self, speed: f64) {
        let ground_normal = self.support().map(|support| support.face);
        self.state.velocity.y = speed + self.state.lift_speed();
        self.state.take_off();
        self.state.flight.slide = Vector::zeros();
        self.state.flight.jump = Some(Jump {
            speed,
            ground_normal,
        });
    }

    /// Drops the body's footing, when that may belong to another place or another world. The
    /// vertical velocity of walking on a slope is dropped too, so that it does not become a hop.
    pub fn forget_ground(&mut self) {
        if self.support().is_some() {
            self.state.velocity.y = 0.0;
        }
        self.state.footing = Footing::Airborne;
    }

    /// Ends the tick, and returns its report.
    pub fn finish(mut self) -> Report {
        if self.state.velocity.y <= 0.0 {
            self.state.flight.jump = None;
        }
        self.report.ground = self.support();
        self.report
    }
}
