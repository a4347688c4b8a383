//! The summary of a tick that a game gets back.

use arrayvec::ArrayVec;

use super::support::Support;
use crate::collision::{Contact, SolidId, Solids, Vector};

/// What happened to a body in one tick. For its whole path, use an [`Observer`](crate::Observer).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What it stands on now.
    pub ground: Option<Support>,
    /// How far steps lifted it, or lowered it if negative, beyond what the slope accounts for.
    /// Subtract this from the drawn position and let the difference fade, and stairs look smooth.
    pub stepped: f64,
    /// The downward speed at which it landed, if it did. It may have left the ground again since.
    pub landed: Option<f64>,
    /// How far the solid that it stood on carried it.
    pub carried: Vector,
    /// How far that solid turned, in degrees, counter-clockwise seen from above.
    pub turned: f64,
    /// Whether a moving solid, a changed world or its own growth left it no room. The body then
    /// overlaps a solid, and the game should respawn it.
    pub crushed: bool,
    pub(super) hits: Hits,
    pub(super) touched: Solids,
}

impl Report {
    /// The walls, ceilings and steep faces that it ran into: the first contact with each of up to
    /// four solids.
    pub fn hits(&self) -> &[Contact] {
        &self.hits.0
    }

    /// Every solid that it touched at any moment of the tick, each once: the ground, what it ran
    /// into or passed over, and what pushed it. Check hazards against this.
    pub fn touched(&self) -> &[SolidId] {
        &self.touched
    }
}

/// The first contact with each of up to four solids.
#[derive(Clone, Debug, Default)]
pub(super) struct Hits(ArrayVec<Contact, 4>);

impl Hits {
    pub fn add(&mut self, contact: Contact) {
        let is_new = self.0.iter().all(|hit| hit.solid != contact.solid);
        if is_new && !self.0.is_full() {
            self.0.push(contact);
        }
    }

    pub fn add_all(&mut self, others: &Self) {
        for &contact in &others.0 {
            self.add(contact);
        }
    }
}
