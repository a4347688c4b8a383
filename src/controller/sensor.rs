//! The collision queries that a controller can make. None of them moves the body, and sweeps and
//! rays are also reported to the tick's observer.

use super::observer::Observer;
use super::probe::{Decision, Probe, Purpose};
use super::settings::Limits;
use crate::collision::{Capsule, CastHit, Contacts, GRAZE, Point, Query, SKIN, SweepHit, Vector};

/// The body touches any solid that is this near its capsule, in metres. It is a little more than
/// the skin, which is where sweeps stop.
pub(super) const CONTACT_DISTANCE: f64 = SKIN + 2.0 * GRAZE;

/// The world as one controller sees it during one tick.
pub(super) struct Sensor<'a> {
    pub query: Query<'a>,
    pub limits: &'a Limits,
    pub observer: Option<&'a mut dyn Observer>,
}

/// The result of a sweep.
pub(super) struct Swept {
    /// The capsule's lowest point where it stopped.
    pub feet: Point,
    /// What stopped it, or `None` if it went the whole way.
    pub hit: Option<SweepHit>,
}

impl Sensor<'_> {
    /// Finds where `capsule` would stop if its lowest point moved from `from` by `motion`.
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

    /// Finds the first face on the line from `from` to `from + motion`.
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

    /// Everything that the body would touch or overlap with its lowest point at `feet`.
    pub fn contacts(&mut self, feet: Point) -> Contacts {
        let capsule = self.limits.capsule;
        self.query.contacts(capsule, feet, CONTACT_DISTANCE)
    }

    /// Reports a probe. It is passed as a closure, so that it costs nothing without an observer.
    pub fn note(&mut self, probe: impl FnOnce() -> Probe) {
        if let Some(observer) = &mut self.observer {
            observer.probed(probe());
        }
    }

    /// Reports a decision, in the same way.
    pub fn note_decision(&mut self, decision: impl FnOnce() -> Decision) {
        self.note(|| Probe::Decision(decision()));
    }
}
