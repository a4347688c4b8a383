//! Which sign the player is reading.

use super::attempt::Attempt;
use super::notices::reading_time;

/// A sign is read from within this many metres.
const READING_DISTANCE: f64 = 3.2;
/// The most seconds for which a sign that was run past stays on the screen.
const MAX_LINGER: f64 = 8.0;

/// The nearest sign, or the last one until there has been time to read it.
#[derive(Default)]
pub struct Reading {
    /// An index into the level's signs.
    pub sign: Option<usize>,
    seconds_left: f64,
}

impl Reading {
    pub(super) fn update(&mut self, attempt: &Attempt, seconds: f64) {
        let signs = &attempt.level.signs;
        let feet = attempt.game().body.feet();
        let distance = |index: usize| (signs[index].spot.at - feet).norm();
        let nearest = (0..signs.len())
            .filter(|&index| distance(index) < READING_DISTANCE)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        self.seconds_left -= seconds;
        match nearest {
            Some(index) if nearest != self.sign => {
                self.sign = nearest;
                self.seconds_left = reading_time(&signs[index].text).min(MAX_LINGER);
            }
            None if self.seconds_left <= 0.0 => self.sign = None,
            _ => {}
        }
    }
}
