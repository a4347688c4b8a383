//! The controller that everyone writes first: set the horizontal velocity, add gravity, and let
//! contacts do the rest.
//!
//! Its three failures follow from that method. A ramp turns the run upward and nothing takes that
//! speed away again; a riser takes all the speed; and nothing but gravity brings the body down to
//! ground that falls away.

use super::mover::Mover;
use super::probe::{Decision, Probe, Purpose};
use super::support::{Footing, Support};
use super::surface::faces_up;
use crate::collision::{Contact, Direction, Vector, up};

/// Coulomb friction, at a physics engine's usual default.
const FRICTION: f64 = 0.6;
/// The most contacts that one move can meet.
const MAX_CONTACTS: usize = 8;
/// A body that leaves a surface faster than this is off it, in metres a second.
const PARTING_SPEED: f64 = 0.05;
/// A contact that adds less upward speed than this is not reported, in metres a second.
const NOTICEABLE_SPEED: f64 = 0.1;

/// Moves the body for `seconds`. The input sets the horizontal velocity, and the vertical is kept.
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
    let mut seconds_left = seconds;
    for _ in 0..MAX_CONTACTS {
        let Some(hit) = mover.sweep(Purpose::Move, motion) else {
            break;
        };
        velocity = after_contact(velocity, hit.contact.normal);
        seconds_left *= 1.0 - hit.fraction;
        motion = velocity * seconds_left;
        if !mover.sensor.limits.is_walkable(hit.contact.normal) {
            mover.report.hits.add(hit.contact);
        }
        if velocity.y > NOTICEABLE_SPEED && faces_up(hit.contact.normal) {
            mover
                .sensor
                .note_decision(|| Decision::Deflected { speed: velocity.y });
        } else if velocity == Vector::zeros() && before.xz().norm() > mover.gravity * seconds {
            mover.sensor.note_decision(|| Decision::Stopped);
        }
    }
    find_ground(mover, velocity);
    mover.state.velocity = velocity;
}

/// Stands on the flattest thing touched, unless `velocity` is taking the body away from it.
fn find_ground(mover: &mut Mover, velocity: Vector) {
    let holds = |contact: &Contact| {
        faces_up(contact.normal) && contact.normal.dot(&velocity) < PARTING_SPEED
    };
    let touched = mover.sensor.contacts(mover.state.feet).into_iter();
    match touched
        .filter(holds)
        .max_by(|a, b| a.normal.y.total_cmp(&b.normal.y))
    {
        Some(contact) if mover.sensor.limits.is_walkable(contact.normal) => {
            mover.stand_on(Support::on_face(contact));
        }
        Some(contact) => {
            mover.state.take_off();
            mover.state.footing = Footing::Sliding(contact.normal);
        }
        None => mover.state.take_off(),
    }
}

/// Removes the part of `velocity` that points into a surface. Friction then slows the rest, in
/// proportion to what was removed.
fn after_contact(velocity: Vector, normal: Direction) -> Vector {
    let impact = (-normal.dot(&velocity)).max(0.0);
    let along = velocity + *normal * impact;
    along - along.cap_magnitude(FRICTION * impact)
}
