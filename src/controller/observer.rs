//! The callbacks through which a game follows a tick while it runs.

use super::probe::Probe;
use crate::collision::{Point, SolidId};

/// Receives the details of a tick from
/// [`Controller::step_observed`](crate::Controller::step_observed).
///
/// A [`Report`](crate::Report) sums a tick up. An observer gets what a summary cannot hold without
/// allocating: the whole path, and every query. Both methods do nothing by default, and neither
/// can change how the body moves.
pub trait Observer {
    /// The body has moved in a straight line to `feet`, from the previous point of its path.
    ///
    /// `touched` lists every solid that it has touched so far in this tick. Use this to collect
    /// pickups that a fast body would jump over between two ticks, and to tell whether it reached
    /// one before or after a hazard. The last call of a tick has the body's final position.
    fn moved_to(&mut self, feet: Point, touched: &[SolidId]) {
        let _ = (feet, touched);
    }

    /// The controller has made a query or a decision. Use this for debug drawing.
    fn probed(&mut self, probe: Probe) {
        let _ = probe;
    }
}

/// Collects the probes of a tick, in order.
impl Observer for Vec<Probe> {
    fn probed(&mut self, probe: Probe) {
        self.push(probe);
    }
}
