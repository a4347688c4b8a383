//! The controller that everyone writes first: set the horizontal velocity, add gravity, and let contacts do the rest.
//!
//! Its three failures follow from that method. A ramp turns the run upward and nothing takes that speed away again; a
//! riser takes all the speed; and nothing but gravity brings the body down to ground that falls away.

use super::body::{Footing, Support};
use super::mover::Mover;
use super::probe::{Decision, Probe, Purpose};
use super::surface::UNDERFOOT;
use crate::collision::{Contact, Direction, Vector, up};

/// Coulomb friction, at a physics engine's usual default.
const FRICTION: f64 = 0.6;
const MAX_CONTACTS: usize = 8;
/// A body that leaves a surface faster than this is off it, in metres a second.
const PARTING_SPEED: f64 = 0.05;
/// A contact that adds less upward speed than this is not worth a remark, in metres a second.
const NOTICEABLE_SPEED: f64 = 0.1;

pub(super) fn advance(mover: &mut Mover, walk: Vector, seconds: f64) {
    mover.sensor.note(|| Probe::Velocity {
        requested: walk,
        projected: walk,
    });
    mover.state.velocity = walk + mover.state.flight.inherited + up(mover.state.velocity.y);
    coast(mover, seconds);
}

/// Moves as a rigid body that does not bounce or tip over.
pub(super) fn coast(mover: &mut Mover, seconds: f64) {
    let before = mover.state.velocity;
    let mut velocity = before - up(mover.gravity * seconds);
    // In free flight the mean velocity gives the exact parabola.
    let mut motion = (before + velocity) / 2.0 * seconds;
    let mut left = seconds;
    for _ in 0..MAX_CONTACTS {
        let Some(hit) = mover.sweep(Purpose::Move, motion) else {
            break;
        };
        velocity = after_contact(velocity, hit.contact.normal);
        left *= 1.0 - hit.fraction;
        motion = velocity * left;
        if !mover.sensor.limits.is_walkable(hit.contact.normal) {
            mover.report.hits.add(hit.contact);
        }
        if velocity.y > NOTICEABLE_SPEED && hit.contact.normal.y > UNDERFOOT {
            mover
                .sensor
                .decide(|| Decision::Deflected { speed: velocity.y });
        } else if velocity == Vector::zeros() && before.xz().norm() > mover.gravity * seconds {
            mover.sensor.decide(|| Decision::Stopped);
        }
    }
    feel_for_ground(mover, velocity);
    mover.state.velocity = velocity;
}

/// Stands on the flattest thing touched, unless `velocity` is taking the body away from it.
fn feel_for_ground(mover: &mut Mover, velocity: Vector) {
    let holds = |contact: &Contact| {
        contact.normal.y > UNDERFOOT && contact.normal.dot(&velocity) < PARTING_SPEED
    };
    let touched = mover.sensor.touching(mover.state.feet).into_iter();
    match touched
        .filter(holds)
        .max_by(|a, b| a.normal.y.total_cmp(&b.normal.y))
    {
        Some(contact) if mover.sensor.limits.is_walkable(contact.normal) => {
            mover.stand_on(Support::firm(contact, contact.normal));
        }
        Some(contact) => {
            mover.state.take_off();
            mover.state.footing = Footing::Sliding(contact.normal);
        }
        None => mover.state.take_off(),
    }
}

/// Loses the part of `velocity` that points into a surface, and to friction a share of that from the rest.
fn after_contact(velocity: Vector, normal: Direction) -> Vector {
    let impact = (-normal.dot(&velocity)).max(0.0);
    let along = velocity + *normal * impact;
    along - along.cap_magnitude(FRICTION * impact)
}
