//! The way that the figure has come, by which a lens that has lost it round a corner can follow.

use std::collections::VecDeque;

use super::sight::Sight;
use crate::collision::Point;

/// Metres between two places.
const SPACING: f64 = 0.4;
const MAX_PLACES: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// Where the chest has been, the newest first.
    places: VecDeque<Point>,
    /// Where the lens last had a clear way to the chest.
    lookout: Option<Point>,
}

impl Trail {
    /// Notes where the chest and the lens at `eye` are now.
    pub fn extend(&mut self, sight: &Sight, eye: Point) {
        if self
            .places
            .front()
            .is_none_or(|last| (sight.chest - last).norm() > SPACING)
        {
            self.places.push_front(sight.chest);
            self.places.truncate(MAX_PLACES);
            if sight.can_pass(eye, sight.chest) {
                self.lookout = Some(eye);
            }
        }
    }

    /// The newest place that a lens at `eye` can go straight to, or else where it could last reach one from.
    pub fn way_back(&self, sight: &Sight, eye: Point) -> Option<Point> {
        let mut places = self.places.iter().copied();
        places
            .find(|&place| sight.can_pass(eye, place))
            .or(self.lookout)
    }
}
