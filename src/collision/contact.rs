//! The results of queries: contacts, and what stopped a sweep or a ray.

use arrayvec::ArrayVec;

use super::polygon::IN_PLANE;
use super::{Direction, Point, ROUNDING, SolidId};

/// The most contacts kept for one position of a capsule. Beyond it, the furthest are dropped.
pub(crate) const MAX_CONTACTS: usize = 12;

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
    /// The distance from the solid to the capsule's surface. It is negative if they overlap.
    pub(crate) gap: f64,
    pub(crate) feature: Feature,
}

/// The part of a convex piece that is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// The contact normal is the normal of that face.
    Face,
    /// An edge or a corner. The contact normal depends on where the capsule is, and turns as the
    /// capsule moves around it.
    Edge,
}

impl Contact {
    pub(crate) fn is_on_face(&self) -> bool {
        self.feature == Feature::Face
    }

    /// Whether `other` adds nothing to this contact: it is no nearer, and lies in or behind this
    /// contact's tangent plane. That is true of the internal edges of a flat mesh, and of the seam
    /// between two flush boxes. In a tie, a face hides an edge.
    fn hides(&self, other: &Self) -> bool {
        let tie_break = if self.is_on_face() { ROUNDING } else { 0.0 };
        let is_nearer = self.gap <= other.gap + tie_break;
        let is_behind_plane = self.normal.dot(&(other.point - self.point)) < IN_PLANE;
        is_nearer && is_behind_plane && self.normal.dot(&other.normal) > 0.0
    }
}

/// The contacts of a capsule at one position.
pub type Contacts = ArrayVec<Contact, MAX_CONTACTS>;

/// Adds `contact` to `contacts`, unless one of them hides it, and removes those that it hides.
pub(super) fn add_contact(contacts: &mut Contacts, contact: Contact) {
    if contacts.iter().any(|known| known.hides(&contact)) {
        return;
    }
    contacts.retain(|known| !contact.hides(known));
    if !contacts.is_full() {
        contacts.push(contact);
        return;
    }
    let furthest = contacts.iter_mut().max_by(|a, b| a.gap.total_cmp(&b.gap));
    if let Some(furthest) = furthest
        && furthest.gap > contact.gap
    {
        *furthest = contact;
    }
}

/// What stopped a sweep of a capsule.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SweepHit {
    /// The fraction of the move that was free, from 0 to 1.
    pub fraction: f64,
    /// What the capsule touches after that much of the move.
    pub contact: Contact,
    /// Which method found it.
    pub found_by: FoundBy,
}

/// Which method found the place where a sweep stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FoundBy {
    /// The capsule touched the solid from the start, so there was no distance to measure.
    StartingContact,
    /// parry3d's shape cast.
    ShapeCast,
    /// Conservative advancement, because the shape cast missed or overshot. This is very rare.
    ConservativeAdvancement,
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
    /// Points out of the solid there. A ray gets a face's normal, and a ball the direction to its
    /// centre.
    pub normal: Direction,
}
