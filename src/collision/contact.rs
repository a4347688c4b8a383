//! The shape that is asked about, and the answers.

use arrayvec::ArrayVec;

use super::impact::FoundBy;
use super::nearest::Core;
use super::{Direction, Point, ROUNDING, SolidId, up};

/// A point this little in front of a surface lies in it, in metres. It covers coordinates written with six decimals.
const IN_SURFACE: f64 = 1e-5;

/// An upright capsule, placed by its lowest point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// In metres.
    pub radius: f64,
    /// From the lowest point to the highest, in metres.
    pub height: f64,
}

impl Capsule {
    /// A sphere, as a capsule with no straight part.
    pub const fn ball(radius: f64) -> Self {
        let height = 2.0 * radius;
        Self { radius, height }
    }

    pub(super) fn core(self, feet: Point) -> Core {
        Core {
            low: feet + up(self.radius),
            length: self.height - 2.0 * self.radius,
        }
    }
}

/// Where a body meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The solid touched.
    pub solid: SolidId,
    /// The point touched, on the solid.
    pub point: Point,
    /// From that point toward the body. On an edge it is not the normal of any face.
    pub normal: Direction,
    /// From the solid to the capsule's surface; negative inside.
    pub(crate) gap: f64,
    /// Whether the point is on a face, as opposed to an edge or a corner.
    pub(crate) on_face: bool,
}

impl Contact {
    /// Whether `other` is no nearer and lies in or behind this contact's surface, as an inner edge of a mesh does.
    fn hides(&self, other: &Self) -> bool {
        let head_start = if self.on_face { ROUNDING } else { 0.0 };
        let is_nearer = self.gap <= other.gap + head_start;
        let is_in_surface = self.normal.dot(&(other.point - self.point)) < IN_SURFACE;
        is_nearer && is_in_surface && self.normal.dot(&other.normal) > 0.0
    }

    /// Adds the contact to `contacts`, which keeps the nearest of those that no other hides.
    pub(super) fn join(self, contacts: &mut Contacts) {
        if contacts.iter().any(|known| known.hides(&self)) {
            return;
        }
        contacts.retain(|known| !self.hides(known));
        if contacts.try_push(self).is_err()
            && let Some(furthest) = contacts.iter_mut().max_by(|a, b| a.gap.total_cmp(&b.gap))
            && furthest.gap > self.gap
        {
            *furthest = self;
        }
    }
}

pub type Contacts = ArrayVec<Contact, 12>;

/// What stopped a sweep of a capsule.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SweepHit {
    /// The share of the move that was free, from 0 to 1.
    pub fraction: f64,
    /// What the capsule touches after that much of the move.
    pub contact: Contact,
    /// Which method found it.
    pub found_by: FoundBy,
}

/// What stopped a ray or a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The solid hit.
    pub solid: SolidId,
    /// How far the ray, or the ball's centre, went, in metres.
    pub distance: f64,
    /// The point hit, on the solid.
    pub point: Point,
    /// Points out of the solid there. A ray gets a face's normal, and a ball the direction to its centre.
    pub normal: Direction,
}
