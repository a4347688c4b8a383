//! A steep face is not climbed, and one that ends within a step is: an obstacle must have a top.
//!
//! The body is too wide to tell a steep flight from a rough cliff, and a ray is so thin that it passes between rungs. So
//! a thin capsule, the leg, takes the step in the body's place: forward over the obstacle, and down.

use crate::collision::{Capsule, Contact, GRAZE, Point, SKIN, Vector, flat, square, up};
use crate::controller::probe::{Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::slide::{Slide, sink};
use crate::controller::surface::{UNDERFOOT, degrees, outward};

/// The shallowest tread, in metres, which is the leg's radius with its skin. A flight with less is a steep face.
pub(super) const MIN_TREAD: f64 = 0.09;
/// How far bumps may stand out of a walkable slope, in metres.
const ROUGHNESS: f64 = 0.04;

/// Whether bumps that stand out of the slope limit are held against an obstacle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Roughness {
    /// For a foothold, since a chain of doubtful ones would lead up a cliff.
    Counted,
    /// For a step, which leads no higher than the step limit.
    Forgiven,
}

/// Whether the obstacle that the body at `feet` touches at `contact` ends, eases to a walkable slope or has a tread, by
/// the height `highest`.
pub(super) fn find_top(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    highest: f64,
    roughness: Roughness,
) -> Result<(), Refusal> {
    let leg = Leg::new(sensor.limits, feet, contact, highest, roughness);
    let Err(blocked) = leg.step(sensor, leg.start) else {
        return Ok(());
    };
    // A post that stands to one side is not this obstacle, so the leg tries again on the other side.
    let across = leg.inward.cross(&Vector::y());
    let aside = (blocked.point - leg.start).dot(&across);
    if aside.abs() > SKIN && blocked.normal.y < UNDERFOOT {
        let mut beside = feet - across * aside.signum() * (leg.capsule.radius + SKIN);
        beside.y = leg.start.y;
        if leg.step(sensor, beside).is_ok() {
            return Ok(());
        }
    }
    Err(leg.refusal(&blocked, highest))
}

struct Leg<'a> {
    limits: &'a Limits,
    contact: &'a Contact,
    capsule: Capsule,
    /// Its lowest point before the step.
    start: Point,
    /// From the body toward the obstacle.
    inward: Vector,
    /// How far past the contact it goes: to where the steepest walkable slope would stop it.
    reach: f64,
    allowance: f64,
}

impl<'a> Leg<'a> {
    fn new(
        limits: &'a Limits,
        feet: Point,
        contact: &'a Contact,
        highest: f64,
        roughness: Roughness,
    ) -> Self {
        let body = limits.capsule;
        let radius = body.radius.min(MIN_TREAD - SKIN);
        let bottom = highest + SKIN + GRAZE;
        // It is tall enough to meet the next rung of a ladder, and no taller than the body.
        let below_head = feet.y + body.height - bottom;
        let height = (limits.max_step + 2.0 * radius)
            .min(below_head)
            .max(2.0 * radius);

        // It starts as near the obstacle as it can be while inside the body, so that a wall stops it without a cast.
        let inward = -outward(contact.normal);
        let below_equator = (feet.y + body.radius - bottom - radius).max(0.0);
        // Its own round bottom must be inside the body's, so their centres are at most the difference of the radii apart.
        let room = square(body.radius - radius) - square(below_equator);
        let mut start = feet + inward * room.max(0.0).sqrt();
        start.y = bottom;

        let run = (highest - contact.point.y).max(0.0) / limits.max_gradient.max(0.1);
        Self {
            limits,
            contact,
            capsule: Capsule { radius, height },
            start,
            inward,
            reach: run,
            allowance: match roughness {
                Roughness::Counted => 0.0,
                Roughness::Forgiven => ROUGHNESS,
            },
        }
    }

    /// Steps forward from `start`, and down if something is in the way. The error is that thing.
    fn step(&self, sensor: &mut Sensor, start: Point) -> Result<(), Contact> {
        let forward = self.inward * (self.reach - self.past(start)).max(0.0);
        let swept = sensor.sweep(Purpose::FindTop, self.capsule, start, forward);
        let Some(hit) = swept.hit else {
            return Ok(());
        };
        let blocker = hit.contact;
        if self.is_same_steep_face(&blocker) {
            return Err(blocker);
        }
        let is_bump = blocker.normal.y > UNDERFOOT && self.excess(blocker.point) <= self.allowance;
        if is_bump || self.limits.is_slope(&blocker) && self.past(blocker.point) > 0.0 {
            return Ok(());
        }
        // The leg backs away from a higher nose, or it would come down on that and not on the tread before it.
        let overlap = self.capsule.radius + SKIN + GRAZE - flat(blocker.point - swept.feet).norm();
        let clear = swept.feet + outward(blocker.normal) * overlap;
        if self.lands_on_tread(sensor, clear) {
            Ok(())
        } else {
            Err(blocker)
        }
    }

    fn lands_on_tread(&self, sensor: &mut Sensor, from: Point) -> bool {
        let depth = from.y - self.contact.point.y + self.capsule.radius;
        let mut slide = Slide::new(Purpose::FindTop, self.capsule, from, up(-depth));
        let landing = sink(sensor, &mut slide, |_, _, contact| {
            self.limits.is_walkable(contact.normal).then_some(contact)
        });
        landing.is_some_and(|landing| landing.on_face && self.past(landing.point) > 0.0)
    }

    fn is_same_steep_face(&self, blocker: &Contact) -> bool {
        let normal = self.contact.normal;
        let off_plane = normal.dot(&(blocker.point - self.contact.point));
        let is_face = self.contact.on_face || normal.y < UNDERFOOT;
        is_face && !self.limits.is_walkable(normal) && off_plane.abs() < GRAZE
    }

    /// How far `point` is behind the contact, seen from above.
    fn past(&self, point: Point) -> f64 {
        flat(point - self.contact.point).dot(&self.inward)
    }

    /// How far `point` is above the steepest walkable slope that starts at the contact.
    fn excess(&self, point: Point) -> f64 {
        point.y - self.contact.point.y - self.past(point) * self.limits.max_gradient
    }

    fn refusal(&self, blocker: &Contact, highest: f64) -> Refusal {
        let limit = self.limits.max_step;
        if !self.is_same_steep_face(blocker) {
            Refusal::NoTread
        } else if blocker.on_face {
            let degrees = degrees(blocker.normal);
            Refusal::TooSteep { degrees }
        } else {
            let height = limit + blocker.point.y - highest;
            Refusal::TooTall { height, limit }
        }
    }
}
