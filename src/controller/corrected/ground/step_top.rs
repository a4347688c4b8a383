//! Checks that an obstacle has a top: that it ends, flattens to a walkable slope, or has a tread,
//! below a given height. This distinguishes a step from the foot of a cliff.
//!
//! The body's capsule is too wide to tell steep stairs from a rough cliff, and a ray is so thin
//! that it passes between the rungs of a ladder. So a thin capsule takes the step in the body's
//! place, as a leg would: forward over the obstacle at the greatest height allowed, and then down.

use crate::collision::{Capsule, Contact, GRAZE, Point, SKIN, Vector, flat, square, up};
use crate::controller::probe::{Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::slide::{Slide, slide_down};
use crate::controller::surface::{faces_up, outward, slope_degrees};

/// The narrowest tread, in metres. It is the radius of the thin capsule with its skin. Stairs with
/// narrower treads count as a steep face.
pub(super) const MIN_TREAD: f64 = 0.09;
/// The gentlest slope, as rise over run, that the forward sweep allows for. Without a bound, a
/// slope limit of zero would make that sweep infinitely long.
const MIN_SEARCH_GRADIENT: f64 = 0.1;

/// Why an obstacle has no top.
pub(super) enum NoTop {
    /// The same steep face continues above the height allowed.
    FaceContinues { degrees: f64 },
    /// That face ends in an edge, this many metres above the height allowed.
    EndsTooHigh { excess: f64 },
    /// Something else is behind the obstacle, with no tread in front of it.
    NoTread,
}

impl NoTop {
    /// Converts this to a [`Refusal`] for the debug view. `limit` is the step limit.
    pub fn refusal(self, limit: f64) -> Refusal {
        match self {
            Self::FaceContinues { degrees } => Refusal::TooSteep { degrees },
            Self::EndsTooHigh { excess } => Refusal::TooTall {
                height: limit + excess,
                limit,
            },
            Self::NoTread => Refusal::NoTread,
        }
    }
}

/// Checks that the obstacle which a body at `feet` touches at `contact` has a top at or below the
/// Y coordinate `max_top_y`. Bumps may rise `max_bump` metres above a walkable slope.
pub(super) fn check_top(
    sensor: &mut Sensor,
    feet: Point,
    contact: &Contact,
    max_top_y: f64,
    max_bump: f64,
) -> Result<(), NoTop> {
    let search = TopSearch::new(sensor.limits, feet, contact, max_top_y, max_bump);
    let Err(blocker) = search.search_from(sensor, search.start) else {
        return Ok(());
    };

    // A post that stands to one side is not part of this obstacle. Try again on the other side.
    let sideways = search.forward.cross(&Vector::y());
    let offset = (blocker.point - search.start).dot(&sideways);
    if offset.abs() > SKIN && !faces_up(blocker.normal) {
        let mut start = feet - sideways * offset.signum() * (search.capsule.radius + SKIN);
        start.y = search.start.y;
        if search.search_from(sensor, start).is_ok() {
            return Ok(());
        }
    }

    if !search.is_same_steep_face(&blocker) {
        Err(NoTop::NoTread)
    } else if blocker.is_on_face() {
        let degrees = slope_degrees(blocker.normal);
        Err(NoTop::FaceContinues { degrees })
    } else {
        let excess = blocker.point.y - max_top_y;
        Err(NoTop::EndsTooHigh { excess })
    }
}

/// The thin capsule, and the step that it is to take over one obstacle.
struct TopSearch<'a> {
    limits: &'a Limits,
    /// Where the body touches the obstacle.
    contact: &'a Contact,
    capsule: Capsule,
    /// The thin capsule's lowest point before the step.
    start: Point,
    /// The horizontal direction from the body toward the obstacle.
    forward: Vector,
    /// How far past the contact it is swept: to where the steepest walkable slope from the contact
    /// would reach `max_top_y`.
    reach: f64,
    max_bump: f64,
}

impl<'a> TopSearch<'a> {
    fn new(
        limits: &'a Limits,
        feet: Point,
        contact: &'a Contact,
        max_top_y: f64,
        max_bump: f64,
    ) -> Self {
        let body = limits.capsule;
        let radius = body.radius.min(MIN_TREAD - SKIN);
        // From this height, it just clears a top that is at `max_top_y`.
        let bottom = max_top_y + SKIN + GRAZE;

        // The thin capsule is tall enough to hit a ladder's next rung, but ends below the head.
        // Rungs can be a step apart, so `max_step` stands for the greatest `step_up_limit`.
        let up_to_head = feet.y + body.height - bottom;
        let height = (limits.max_step + 2.0 * radius)
            .min(up_to_head)
            .max(2.0 * radius);

        // It starts inside the body, where it cannot overlap a solid, and as far forward as it can
        // be there. Its lower sphere is inside the body's while their centres are no further apart
        // than the difference of their radii.
        let forward = -outward(contact.normal);
        let below_centre = (feet.y + body.radius - bottom - radius).max(0.0);
        let room_squared = square(body.radius - radius) - square(below_centre);
        let mut start = feet + forward * room_squared.max(0.0).sqrt();
        start.y = bottom;

        let rise = (max_top_y - contact.point.y).max(0.0);
        Self {
            limits,
            contact,
            capsule: Capsule { radius, height },
            start,
            forward,
            reach: rise / limits.max_gradient.max(MIN_SEARCH_GRADIENT),
            max_bump,
        }
    }

    /// Sweeps forward from `start`, and then down if something is in the way. If that finds no
    /// top, the error is the thing that was in the way.
    fn search_from(&self, sensor: &mut Sensor, start: Point) -> Result<(), Contact> {
        let distance = (self.reach - self.distance_past_contact(start)).max(0.0);
        let motion = self.forward * distance;
        let swept = sensor.sweep(Purpose::FindTop, self.capsule, start, motion);
        // With nothing in the way, the obstacle ends, or rises no faster than a walkable slope.
        let Some(hit) = swept.hit else {
            return Ok(());
        };
        let blocker = hit.contact;
        if self.is_same_steep_face(&blocker) {
            return Err(blocker);
        }

        // A small bump or a walkable slope behind the contact is a top.
        let is_bump = faces_up(blocker.normal) && self.bump_height(blocker.point) <= self.max_bump;
        let is_behind = self.distance_past_contact(blocker.point) > 0.0;
        if is_bump || (is_behind && self.limits.is_walkable_face(&blocker)) {
            return Ok(());
        }

        // The blocker may be the next stair. Back away until the thin capsule clears its edge, or
        // the downward sweep would land on that edge and not on the tread in front of it.
        let clearance = self.capsule.radius + SKIN + GRAZE;
        let overhang = clearance - flat(blocker.point - swept.feet).norm();
        let backed_away = swept.feet + outward(blocker.normal) * overhang;
        if self.lands_on_tread(sensor, backed_away) {
            Ok(())
        } else {
            Err(blocker)
        }
    }

    /// Whether a downward sweep from `start` lands on a walkable face behind the contact.
    fn lands_on_tread(&self, sensor: &mut Sensor, start: Point) -> bool {
        let depth = start.y - self.contact.point.y + self.capsule.radius;
        let mut slide = Slide::new(Purpose::FindTop, self.capsule, start, up(-depth));
        let landing = slide_down(sensor, &mut slide, |_, _, hit| {
            self.limits.is_walkable(hit.normal).then_some(hit)
        });
        landing.is_some_and(|hit| hit.is_on_face() && self.distance_past_contact(hit.point) > 0.0)
    }

    /// Whether the body touches a steep face, and `blocker` lies in the plane of that face.
    fn is_same_steep_face(&self, blocker: &Contact) -> bool {
        let normal = self.contact.normal;
        // An edge at the side of the capsule is treated as part of a vertical wall.
        let is_face = self.contact.is_on_face() || !faces_up(normal);
        let off_plane = normal.dot(&(blocker.point - self.contact.point));
        is_face && !self.limits.is_walkable(normal) && off_plane.abs() < GRAZE
    }

    /// How far `point` is beyond the contact, seen from above.
    fn distance_past_contact(&self, point: Point) -> f64 {
        flat(point - self.contact.point).dot(&self.forward)
    }

    /// How far `point` is above the steepest walkable slope that starts at the contact.
    fn bump_height(&self, point: Point) -> f64 {
        let slope_height = self.distance_past_contact(point) * self.limits.max_gradient;
        point.y - self.contact.point.y - slope_height
    }
}
