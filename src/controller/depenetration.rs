//! Getting a body out of solids that it overlaps.
//!
//! Sweeps never cause an overlap. A bad spawn, an edited level, a growing capsule and a moving
//! solid do.

use arrayvec::ArrayVec;

use super::corrected::{Arrival, classify};
use super::method::Kind;
use super::mover::Mover;
use super::probe::Purpose;
use super::sensor::Sensor;
use super::slide::slide_up;
use crate::collision::{Contact, Direction, GRAZE, Point, ROUNDING, SKIN, Vector, up};

/// The gaps to try to restore, in turn. A body in a tight spot gives up its skin before it counts
/// as stuck.
const MARGINS: [f64; 4] = [SKIN, SKIN / 2.0, SKIN / 8.0, 0.0];
/// An overlap of the skin that is left alone, in metres. It is more than sweeps can graze by, or a
/// body pressed into a corner would be pushed back and shake.
pub(super) const ALLOWED_OVERLAP: f64 = 2.0 * GRAZE;
/// How often contacts are gathered afresh. Each round meets the solids that the last one pushed the
/// body toward.
const ROUNDS: usize = 8;
/// How often the contacts of one round take turns to push. Two faces 20° apart need about this many
/// to agree.
const TURNS: usize = 100;
/// The most solids that a way out may lead through, one behind another.
const MAX_LAYERS: usize = 256;
/// A point this far above the feet is inside a capsule of any size, in metres.
const ANKLE: f64 = 0.05;

/// A place where the body overlaps nothing.
#[derive(Clone, Copy)]
struct Room {
    feet: Point,
    skin: f64,
}

/// Restores the skin around the body. Returns `false` if there is no room for it.
pub(super) fn push_out(mover: &mut Mover) -> bool {
    let feet = mover.state.feet;
    if let Some(room) = ease(&mut mover.sensor, feet).or_else(|| step_out(mover)) {
        mover.state.feet = room.feet;
        mover.sensor.query.skin = room.skin;
        return true;
    }
    let world = mover.sensor.query.world();
    let touched = mover.sensor.contacts(feet);
    let is_pressed = touched
        .iter()
        .any(|contact| world.is_moving(contact.solid, mover.sensor.query.time));
    !is_pressed && depenetrate(mover)
}

/// Takes a body out of any depth of solid, by the shortest of many straight ways. One that was free
/// takes only a short way that leads through no other solid. Returns `false`, and leaves the body,
/// if there is none.
pub(super) fn depenetrate(mover: &mut Mover) -> bool {
    let start = mover.state.feet;
    let has_been_free = mover.state.has_been_free;
    let sensor = &mut mover.sensor;
    let contacts = sensor.contacts(start);
    let mut best = ease(sensor, start);
    if best.is_none() || contacts.iter().any(|contact| contact.gap < -SKIN) {
        let capsule = sensor.limits.capsule;
        let longest = if has_been_free {
            capsule.height + capsule.radius
        } else {
            f64::MAX
        };
        for way in ways_out(&contacts) {
            let to_beat = best.map_or(longest, |best| (best.feet - start).norm() - GRAZE);
            let Some(room) = room_along(sensor, start, way, to_beat) else {
                continue;
            };
            let ankle = start + up(ANKLE);
            if !has_been_free || sensor.query.ray(ankle, room.feet - start).is_none() {
                best = Some(room);
            }
        }
    }
    if let Some(room) = best {
        mover.state.feet = room.feet;
        mover.state.has_been_free = true;
    }
    best.is_some()
}

/// The contacts' normals, then the 26 directions from the centre of a cube, upward ones first.
fn ways_out(contacts: &[Contact]) -> ArrayVec<Direction, 40> {
    let mut ways: ArrayVec<_, _> = contacts.iter().map(|contact| contact.normal).collect();
    for y in [1.0, 0.0, -1.0] {
        for z in [-1.0, 0.0, 1.0] {
            for x in [-1.0, 0.0, 1.0] {
                ways.extend(Direction::try_new(Vector::new(x, y, z), 0.0));
            }
        }
    }
    ways
}

fn room_along(sensor: &mut Sensor, start: Point, way: Direction, within: f64) -> Option<Room> {
    let mut feet = start;
    for _ in 0..MAX_LAYERS {
        let further = sensor.query.exit(sensor.limits.capsule, feet, way);
        if further == 0.0 {
            break;
        }
        feet += *way * further;
        if (feet - start).norm() >= within {
            return None;
        }
    }
    ease(sensor, feet).filter(|room| (room.feet - start).norm() < within)
}

/// The way out of a squeeze that leads up a step: lift, be pushed, and come down on ground.
fn step_out(mover: &mut Mover) -> Option<Room> {
    let from = mover.support();
    let sensor = &mut mover.sensor;
    let limits = sensor.limits;
    if limits.method.kind != Kind::Corrected || !limits.method.corrections.step_up {
        return None;
    }
    let lifted = slide_up(sensor, Purpose::Up, mover.state.feet, limits.max_step);
    let room = ease(sensor, lifted.feet)?;
    let down = up(-limits.max_step);
    let landed = sensor.sweep(Purpose::Down, limits.capsule, room.feet, down);
    let from = from.as_ref();
    classify(sensor, landed.feet, Arrival::Pushed { from }).ok()?;
    ease(sensor, landed.feet)
}

/// The room nearest to `start`, if the overlap is shallow and its contacts agree.
fn ease(sensor: &mut Sensor, start: Point) -> Option<Room> {
    MARGINS
        .into_iter()
        .find_map(|skin| ease_to(sensor, start, skin))
}

fn ease_to(sensor: &mut Sensor, mut feet: Point, skin: f64) -> Option<Room> {
    let radius = sensor.limits.capsule.radius;
    for _ in 0..ROUNDS {
        let contacts = sensor.contacts(feet);
        let gaps = contacts.iter().map(|contact| contact.gap);
        let least_gap = gaps.fold(f64::MAX, f64::min);
        if least_gap >= skin - ALLOWED_OVERLAP {
            return Some(Room { feet, skin });
        }
        // With the core inside, or after a long push, there is no telling which side of a thin wall
        // it is on.
        let push = shortest_push(&contacts, skin);
        if least_gap <= -radius || push.norm() > radius + skin {
            return None;
        }
        feet += push;
    }
    None
}

/// A short move that leaves every one of `contacts` at least `margin` away, taking each as a plane.
fn shortest_push(contacts: &[Contact], margin: f64) -> Vector {
    let mut push = Vector::zeros();
    for _ in 0..TURNS {
        let before = push;
        for contact in contacts {
            let lack = margin - contact.gap - contact.normal.dot(&push);
            push += *contact.normal * lack.max(0.0);
        }
        if (push - before).norm() < ROUNDING {
            break;
        }
    }
    push
}
