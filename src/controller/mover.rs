//! One body during one tick: the few verbs that all three controllers are written in.

use super::body::State;
use super::settings::Limits;
use super::{Decision, Footing, Probe, Purpose, Report, Support};
use crate::collision::{Contact, Contacts, GRAZE, Hit, Point, Query, RayHit, SKIN, Vector, flat};

/// A solid within this of the capsule is touched, in metres. It is a little over the skin, where sweeps stop.
pub(super) const TOUCHING: f64 = SKIN + 2.0 * GRAZE;

/// A contact whose normal rises by less than this is beside the body, not under it.
pub(super) const UNDERFOOT: f64 = 0.01;

/// The most surfaces that one move can meet. Three pin a body, and the rest are for slopes and steps on the way there.
pub(super) const MAX_SURFACES: usize = 8;

pub(super) struct Mover<'a> {
    pub query: Query<'a>,
    pub limits: &'a Limits,
    pub state: &'a mut State,
    pub gravity: f64,
    pub report: Report,
    pub probes: Option<&'a mut Vec<Probe>>,
}

impl Mover<'_> {
    /// Moves the body by `motion`, or as far as it can go.
    pub fn sweep(&mut self, purpose: Purpose, motion: Vector) -> Option<Hit> {
        let from = self.state.feet;
        let hit = self.query.sweep(self.limits.capsule, from, motion);
        let to = from + motion * hit.map_or(1.0, |hit| hit.fraction);
        self.state.feet = to;
        self.note(|| Probe::Sweep {
            purpose,
            from,
            to,
            contact: hit.map(|hit| hit.contact),
        });
        hit
    }

    pub fn ray(&mut self, purpose: Purpose, from: Point, motion: Vector) -> Option<RayHit> {
        let hit = self.query.ray(from, motion);
        self.note(|| Probe::Ray {
            purpose,
            from,
            to: from + motion,
            hit,
        });
        hit
    }

    /// What the body touches where it is.
    pub fn touching(&mut self) -> Contacts {
        self.query
            .contacts(self.limits.capsule, self.state.feet, TOUCHING)
    }

    pub fn support(&self) -> Option<Support> {
        if let Footing::Grounded(support) = self.state.footing {
            Some(support)
        } else {
            None
        }
    }

    pub fn stand_on(&mut self, support: Support) {
        if self.support().is_none() {
            self.report.landed = Some((-self.state.velocity.y).max(0.0));
        }
        self.state.footing = Footing::Grounded(support);
        self.state.inherited = Vector::zeros();
        self.state.jumping = false;
    }

    /// Leaves the ground, if the body is on it, taking along the horizontal velocity of what it stood on.
    pub fn take_off(&mut self) {
        if self.support().is_some() {
            self.state.inherited = flat(self.state.ridden);
        }
        self.state.footing = Footing::Airborne;
    }

    /// A rising lift adds to a jump, or it would catch up with the body. A sinking one takes nothing away.
    pub fn jump(&mut self, speed: f64) {
        let lift = if self.support().is_some() {
            self.state.ridden.y.max(0.0)
        } else {
            0.0
        };
        self.take_off();
        self.state.velocity.y = speed + lift;
        self.state.jumping = true;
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
        let hits = &mut self.report.hits;
        if !hits.is_full() && hits.iter().all(|hit| hit.solid != contact.solid) {
            hits.push(contact);
        }
    }

    pub fn note(&mut self, probe: impl FnOnce() -> Probe) {
        if let Some(probes) = &mut self.probes {
            probes.push(probe());
        }
    }

    pub fn decide(&mut self, decision: impl FnOnce() -> Decision) {
        self.note(|| Probe::Decision(decision()));
    }

    pub fn finish(mut self) -> Report {
        self.state.jumping &= self.state.velocity.y > 0.0;
        self.report.ground = self.support();
        self.report
    }
}
