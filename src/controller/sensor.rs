//! What a controller can ask of the world. No question moves the body, and each is noted for the lab.

use super::observer::Observer;
use super::probe::{Decision, Probe, Purpose};
use super::settings::Limits;
use crate::collision::{Capsule, CastHit, Contacts, GRAZE, Point, Query, SKIN, SweepHit, Vector};

/// A solid within this of the capsule is touched, in metres. It is a little over the skin, where sweeps stop.
pub(super) const TOUCHING: f64 = SKIN + 2.0 * GRAZE;

pub(super) struct Sensor<'a> {
    pub query: Query<'a>,
    pub limits: &'a Limits,
    pub observer: Option<&'a mut dyn Observer>,
}

pub(super) struct Swept {
    pub feet: Point,
    pub hit: Option<SweepHit>,
}

impl Sensor<'_> {
    /// Where `capsule` would stop if it went from `from` by `motion`.
    pub fn sweep(
        &mut self,
        purpose: Purpose,
        capsule: Capsule,
        from: Point,
        motion: Vector,
    ) -> Swept {
        let hit = self.query.sweep(capsule, from, motion);
        let to = from + motion * hit.map_or(1.0, |hit| hit.fraction);
        self.note(|| Probe::Sweep {
            purpose,
            capsule,
            from,
            to,
            hit,
        });
        Swept { feet: to, hit }
    }

    pub fn ray(&mut self, purpose: Purpose, from: Point, motion: Vector) -> Option<CastHit> {
        let hit = self.query.ray(from, motion);
        self.note(|| Probe::Ray {
            purpose,
            from,
            to: from + motion,
            hit,
        });
        hit
    }

    pub fn touching(&mut self, feet: Point) -> Contacts {
        self.query.contacts(self.limits.capsule, feet, TOUCHING)
    }

    pub fn note(&mut self, probe: impl FnOnce() -> Probe) {
        if let Some(observer) = &mut self.observer {
            observer.probed(probe());
        }
    }

    pub fn decide(&mut self, decision: impl FnOnce() -> Decision) {
        self.note(|| Probe::Decision(decision()));
    }
}
