//! One body during one tick: what every controller does to it, such as landing, jumping and riding, and the report of that.

use std::ops::ControlFlow;

use super::body::{Flight, Footing, Jump, Report, State, Support};
use super::probe::Purpose;
use super::sensor::{Sensor, TOUCHING};
use super::slide::Slide;
use crate::collision::{Point, SweepHit, Vector};

pub(super) struct Mover<'a> {
    pub sensor: Sensor<'a>,
    pub state: &'a mut State,
    pub gravity: f64,
    pub report: Report,
    /// How far along its way the body has been checked for what it touches.
    pub marked: Point,
}

impl Mover<'_> {
    /// Moves the body by `motion`, or as far as it can go.
    pub fn sweep(&mut self, purpose: Purpose, motion: Vector) -> Option<SweepHit> {
        let capsule = self.sensor.limits.capsule;
        let swept = self.sensor.sweep(purpose, capsule, self.state.feet, motion);
        self.state.feet = swept.feet;
        self.mark_way();
        swept.hit
    }

    /// Reports all that the body has touched on the straight way here from the last mark.
    pub fn mark_way(&mut self) {
        let feet = self.state.feet;
        let query = &mut self.sensor.query;
        let touched = &mut self.report.touched;
        // The ground is known without asking, which is all that most ticks need.
        if let Footing::Grounded(Support { contact, .. }) = self.state.footing
            && !touched.contains(&contact.solid)
        {
            touched.push(contact.solid);
        }
        let capsule = self.sensor.limits.capsule;
        query.touch(capsule, self.marked, feet - self.marked, TOUCHING, touched);
        self.marked = feet;
        if let Some(observer) = &mut self.sensor.observer {
            observer.moved_to(feet, touched);
        }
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

    /// A rising lift adds to a jump, or it would catch up with the body. A sinking one takes nothing away.
    pub fn jump(&mut self, speed: f64) {
        let support = self.support();
        let lift = self.state.lift();
        self.state.take_off();
        self.state.velocity.y = speed + lift;
        let flight = &mut self.state.flight;
        flight.slid = Vector::zeros();
        flight.jump = Some(Jump {
            speed,
            ground: support.map(|support| support.face),
        });
    }

    pub fn forget_ground(&mut self) {
        if self.support().is_some() {
            self.state.velocity.y = 0.0;
        }
        self.state.footing = Footing::Airborne;
    }

    /// Moves the world's clock on by `seconds` to `time`, and the body with whatever it stands on.
    ///
    /// The body takes the solid's change of pose, not its velocity, so it cannot drift outward on a turntable.
    pub fn ride_until(&mut self, time: f64, seconds: f64) {
        let sensor = &mut self.sensor;
        let before = sensor.query.time;
        sensor.query.time = time;
        self.state.ridden = Vector::zeros();
        let Footing::Grounded(support) = &mut self.state.footing else {
            return;
        };
        let world = sensor.query.world();
        let solid = support.contact.solid;
        if !world.is_moving(solid, time) || !world.is_enabled(solid) {
            return;
        }
        let change = world.pose(solid, time) * world.pose(solid, before).inverse();
        support.carry(&change);

        // Moving solids are already where the ride ends, so a cabin's own walls would be in its way. If one of them does
        // overlap the body afterwards, it pushes the body out.
        let start = self.state.feet;
        let ride = change * start - start;
        let mut slide = Slide::new(Purpose::Move, sensor.limits.capsule, start, ride);
        sensor.query.still_only = true;
        slide.run(sensor, |_, slide, contact| {
            slide.surfaces.push(contact.normal);
            ControlFlow::<()>::Continue(())
        });
        sensor.query.still_only = false;

        self.state.feet = slide.feet;
        self.state.ridden = ride / seconds;
        self.report.carried += slide.feet - start;
        self.report.turned += world.turned(solid, before, time);
    }

    pub fn finish(mut self) -> Report {
        if self.state.velocity.y <= 0.0 {
            self.state.flight.jump = None;
        }
        self.report.ground = self.support();
        self.report
    }
}
