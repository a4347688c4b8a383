//! What the body takes on its way through one tick. Looking only at the end would let a fast body run past a coin.

use super::progress::{Events, Progress};
use crate::collision::{Point, SolidId};
use crate::level::{Level, Player};

/// The most places looked at in one move, which bounds the cost of an absurd speed.
const MAX_PLACES: f64 = 1000.0;

pub(super) struct Passage<'a> {
    pub level: &'a Level,
    pub player: &'a Player,
    pub progress: &'a mut Progress,
    pub events: &'a mut Events,
    /// The run's clock at the end of the tick.
    pub clock: u64,
    pub time: f64,
    /// How far the body has come.
    pub feet: Point,
}

impl Passage<'_> {
    /// Goes on to `feet`, and takes what is on the way, unless the body has `touched` a hazard by then.
    pub fn go_to(&mut self, feet: Point, touched: &[SolidId]) {
        if self.level.has_hazard(touched) {
            return;
        }
        let places = ((feet - self.feet).norm() / self.player.radius).ceil();
        let places = places.clamp(1.0, MAX_PLACES);
        for place in 1..=places as u32 {
            let here = self.feet.lerp(&feet, f64::from(place) / places);
            self.progress.visit(
                self.level,
                self.player,
                here,
                self.clock,
                self.time,
                self.events,
            );
        }
        self.feet = feet;
    }
}
