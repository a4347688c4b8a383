//! Being carried by a moving solid.

use arrayvec::ArrayVec;

use super::clip::clip;
use super::mover::{MAX_SURFACES, Mover};
use super::{Footing, Purpose};
use crate::collision::Vector;

impl Mover<'_> {
    /// Moves the world's clock on by `seconds` to `time`, and the body with whatever it stands on.
    ///
    /// The body takes the solid's change of pose, not its velocity, so it cannot drift outward on a turntable.
    pub(super) fn ride_until(&mut self, time: f64, seconds: f64) {
        let before = std::mem::replace(&mut self.query.time, time);
        self.state.ridden = Vector::zeros();
        let Footing::Grounded(support) = &mut self.state.footing else {
            return;
        };
        let solid = support.contact.solid;
        let Some(motion) = self.query.world().motion(solid) else {
            return;
        };

        let change = motion.pose(time) * motion.pose(before).inverse();
        support.contact.point = change * support.contact.point;
        support.contact.normal = change * support.contact.normal;
        support.foothold = change * support.foothold;
        support.face = change * support.face;

        let start = self.state.feet;
        let ride = change * start - start;
        self.query.ignored = Some(solid);
        self.shove(ride);
        self.query.ignored = None;
        self.state.ridden = ride / seconds;
        self.report.carried += self.state.feet - start;
        self.report.turned += motion.spin * seconds;
    }

    /// Moves by `motion`, sliding along whatever is in the way.
    fn shove(&mut self, motion: Vector) {
        let mut surfaces = ArrayVec::<_, MAX_SURFACES>::new();
        let mut left = 1.0;
        while !surfaces.is_full()
            && let Some(hit) = self.sweep(Purpose::Move, clip(motion, &surfaces) * left)
        {
            left *= 1.0 - hit.fraction;
            surfaces.push(hit.contact.normal);
        }
    }
}
