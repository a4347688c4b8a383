//! What the body touches on its way through one tick. Looking only at the end would let a fast body run over a hazard.

use super::progress::{Events, Progress};
use crate::collision::{Point, Query, SKIN, flat};
use crate::level::{Level, Player};

/// A hazard this near the capsule is touched, in metres.
const HAZARD_REACH: f64 = 2.0 * SKIN;
/// The most places looked at in one stride, which bounds the cost of an absurd speed.
const MAX_PLACES: f64 = 1000.0;

pub(super) struct Passage<'a> {
    pub level: &'a Level,
    pub player: &'a Player,
    pub progress: &'a mut Progress,
    pub events: &'a mut Events,
    /// The run's clock at the end of the tick.
    pub clock: u64,
    /// How far the body has come.
    pub feet: Point,
    pub met_hazard: bool,
}

impl Passage<'_> {
    /// Goes on to `feet`, which the body reaches at `time`, and takes what is on the way until it meets a hazard.
    pub fn go_to(&mut self, feet: Point, time: f64) {
        // At under half a radius apart, the round bottom passes over nothing without coming within reach of it.
        let way = feet - self.feet;
        let across = flat(way).norm() / (0.4 * self.player.radius);
        let upright = way.y.abs() / self.player.height;
        let places = across.max(upright).ceil().clamp(1.0, MAX_PLACES);
        for place in 1..=places as u32 {
            let here = self.feet.lerp(&feet, f64::from(place) / places);
            self.met_hazard = self.met_hazard || self.is_on_hazard(here, time);
            if !self.met_hazard {
                self.progress
                    .visit(self.level, self.player, here, self.clock, self.events);
            }
        }
        self.feet = feet;
    }

    fn is_on_hazard(&self, feet: Point, time: f64) -> bool {
        if !self.level.has_hazards {
            return false;
        }
        let mut query = Query::new(&self.level.world, time);
        let touched = query.contacts(self.player.capsule(), feet, HAZARD_REACH);
        touched
            .iter()
            .any(|contact| self.level.info(contact.solid).hazard)
    }
}
