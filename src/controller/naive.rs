//! The controller that everyone writes first: set the horizontal velocity, add gravity, and let contacts do the rest.
//!
//! Its three failures follow from that method. A ramp turns the run upward and nothing takes that speed away again; a
//! riser takes all the speed; and nothing but gravity brings the body down to ground that falls away.

use super::mover::{MAX_SURFACES, Mover, UNDERFOOT};
use super::{Decision, Footing, Probe, Purpose, Support};
use crate::collision::{Direction, Vector, up};

/// Coulomb friction, at a physics engine's usual default.
const FRICTION: f64 = 0.6;
/// A body that leaves a surface faster than this is off it, in metres a second.
const PARTING_SPEED: f64 = 0.05;
/// A contact that adds less upward speed than this is not worth a remark, in metres a second.
const NOTICEABLE_SPEED: f64 = 0.1;

impl Mover<'_> {
    pub(super) fn advance_naive(&mut self, walk: Vector, seconds: f64) {
        self.note(|| Probe::Wish {
            wish: walk,
            projected: walk,
        });
        self.state.velocity = walk + self.state.inherited + up(self.state.velocity.y);
        self.coast(seconds);
    }

    /// Moves as a rigid body that does not bounce or tip over.
    pub(super) fn coast(&mut self, seconds: f64) {
        let before = self.state.velocity;
        let mut velocity = before - up(self.gravity * seconds);
        // In free flight the mean velocity gives the exact parabola.
        let mut motion = (before + velocity) / 2.0 * seconds;
        let mut left = seconds;
        for _ in 0..MAX_SURFACES {
            let Some(hit) = self.sweep(Purpose::Move, motion) else {
                break;
            };
            velocity = after_contact(velocity, hit.contact.normal);
            left *= 1.0 - hit.fraction;
            motion = velocity * left;
            if !self.limits.is_walkable(hit.contact.normal) {
                self.bump(hit.contact);
            }
            if velocity.y > NOTICEABLE_SPEED && hit.contact.normal.y > UNDERFOOT {
                self.decide(|| Decision::Deflected(velocity.y));
            } else if velocity == Vector::zeros() && before.xz().norm() > self.gravity * seconds {
                self.decide(|| Decision::Stopped);
            }
        }
        self.feel_for_ground(velocity);
        self.state.velocity = velocity;
    }

    /// Stands on the flattest thing touched, unless `velocity` is taking the body away from it.
    fn feel_for_ground(&mut self, velocity: Vector) {
        let touched = self.touching().into_iter();
        let held = touched.filter(|contact| {
            contact.normal.y > UNDERFOOT && contact.normal.dot(&velocity) < PARTING_SPEED
        });
        let Some(contact) = held.max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)) else {
            return self.take_off();
        };
        if self.limits.is_walkable(contact.normal) {
            self.stand_on(Support::firm(contact, contact.normal));
        } else {
            self.take_off();
            self.state.footing = Footing::Sliding(contact.normal);
        }
    }
}

/// Loses the part of `velocity` that points into a surface, and to friction a share of that from the rest.
fn after_contact(velocity: Vector, normal: Direction) -> Vector {
    let impact = (-normal.dot(&velocity)).max(0.0);
    let along = velocity + *normal * impact;
    along - along.cap_magnitude(FRICTION * impact)
}
