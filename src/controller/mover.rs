//! One body during one tick: the only place where what was tried becomes what happened.

use super::body::{Flight, Footing, Jump, Report, State, Support};
use super::probe::Purpose;
use super::sensor::Sensor;
use crate::collision::{Contact, Hit, Point, Vector, flat};

pub(super) struct Mover<'a> {
    pub sensor: Sensor<'a>,
    pub state: &'a mut State,
    pub gravity: f64,
    pub report: Report,
    /// Is told of each place on the body's way, and the time.
    pub passed: &'a mut dyn FnMut(Point, f64),
}

impl Mover<'_> {
    /// Moves the body by `motion`, or as far as it can go.
    pub fn sweep(&mut self, purpose: Purpose, motion: Vector) -> Option<Hit> {
        let capsule = self.sensor.limits.capsule;
        let swept = self.sensor.sweep(purpose, capsule, self.state.feet, motion);
        self.state.feet = swept.feet;
        self.mark_way();
        swept.hit
    }

    pub fn mark_way(&mut self) {
        (self.passed)(self.state.feet, self.sensor.query.time);
    }

    pub fn support(&self) -> Option<Support> {
        match self.state.footing {
            Footing::Grounded(support) => Some(support),
            _ => None,
        }
    }

    pub fn stand_on(&mut self, support: Support) {
        if self.support().is_none() {
            self.report.landed = Some((-self.state.velocity.y).max(0.0));
        }
        self.state.footing = Footing::Grounded(support);
        self.state.flight = Flight::default();
    }

    /// Leaves the ground, if the body is on it, taking along the horizontal velocity of what it stood on.
    pub fn take_off(&mut self) {
        if self.support().is_some() {
            self.state.flight.inherited = flat(self.state.ridden);
        }
        self.state.footing = Footing::Airborne;
    }

    /// A rising lift adds to a jump, or it would catch up with the body. A sinking one takes nothing away.
    pub fn jump(&mut self, speed: f64) {
        let support = self.support();
        let lift = self.state.lift();
        self.take_off();
        self.state.velocity.y = speed + lift;
        let flight = &mut self.state.flight;
        flight.slid = Vector::zeros();
        flight.jump = Some(Jump {
            speed,
            ground: support.map(|support| support.face),
        });
    }

    /// Lets go of a support that belongs to another world.
    pub fn forget_ground(&mut self) {
        if self.support().is_some() {
            self.state.velocity.y = 0.0;
        }
        self.state.footing = Footing::Airborne;
    }

    /// Reports something that was in the way.
    pub fn bump(&mut self, contact: Contact) {
        self.report.hits.add(contact);
    }

    pub fn finish(mut self) -> Report {
        if self.state.velocity.y <= 0.0 {
            self.state.flight.jump = None;
        }
        self.report.ground = self.support();
        self.report
    }
}
