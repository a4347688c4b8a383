//! What a body stands on.

use nalgebra::Isometry3;

use super::surface::rise_along;
use crate::collision::{Contact, Direction, Point, SolidId, flat};

/// What holds a body up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Footing {
    /// It stands, and can walk and jump.
    Grounded(Support),
    /// It is on something too steep to stand on. This is the contact normal.
    Sliding(Direction),
    /// Nothing does.
    Airborne,
}

/// The ground under a standing body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Support {
    /// Where the body touches the ground.
    pub contact: Contact,
    /// The ground normal: the normal of the surface which the body walks along. On a stair edge
    /// this is the normal of the tread, however steep the contact normal is.
    pub face: Direction,
    pub(super) kind: GroundKind,
    /// The ground below the edge that the body stands on. A [`GroundKind::Step`] always has one.
    /// For other kinds it is only remembered, to save searching for it again.
    pub(super) base: Option<GroundPoint>,
}

/// The ways in which the capsule can be supported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GroundKind {
    /// A face within the slope limit.
    Face,
    /// The edge between two walkable faces, such as the top of a hill. The ground normal is the
    /// contact normal, which turns smoothly from one face to the other.
    Crest,
    /// An edge with a drop beyond it, such as a stair edge or a ledge, touched at an angle within
    /// the slope limit. The ground normal is that of the tread behind the edge.
    Edge,
    /// Several steep contacts that hold the body together. The ground normal is their combination.
    Crease,
    /// A steep contact, partway up or down a step. It holds the body only because there is ground
    /// at the step's base, and further steps are still measured from that base.
    Step,
}

impl Support {
    pub(super) fn new(contact: Contact, face: Direction, kind: GroundKind) -> Self {
        Self {
            contact,
            face,
            kind,
            base: None,
        }
    }

    /// Ground whose normal is the contact normal.
    pub(super) fn on_face(contact: Contact) -> Self {
        Self::new(contact, contact.normal, GroundKind::Face)
    }

    /// Part of a step that starts at `base`, and whose tread has the normal `face`.
    pub(super) fn mid_step(contact: Contact, face: Direction, base: GroundPoint) -> Self {
        Self {
            contact,
            face,
            kind: GroundKind::Step,
            base: Some(base),
        }
    }

    /// Whether the capsule hangs on an edge, so that it rises or sinks around that edge as it
    /// walks. On other ground it moves in the plane of the ground normal.
    pub(super) fn is_on_edge(&self) -> bool {
        matches!(self.kind, GroundKind::Edge | GroundKind::Step)
    }

    /// The point from which the height of the next step is measured.
    ///
    /// In the middle of a step this is still the step's base. If it were the contact, a series of
    /// steep contacts, each a little higher than the last, would add up to climbing a cliff.
    pub(super) fn step_origin(&self) -> GroundPoint {
        match self.base {
            Some(base) if self.kind == GroundKind::Step => base,
            _ => GroundPoint {
                solid: self.contact.solid,
                point: self.contact.point,
                normal: self.face,
            },
        }
    }

    /// Moves the support along with the solid that it is on, whose pose has changed by `change`.
    pub(super) fn transform(&mut self, change: &Isometry3<f64>) {
        self.contact.point = change * self.contact.point;
        self.contact.normal = change * self.contact.normal;
        self.face = change * self.face;
        if let Some(base) = &mut self.base {
            base.point = change * base.point;
            base.normal = change * base.normal;
        }
    }
}

/// A point on walkable ground, with the ground normal there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct GroundPoint {
    pub solid: SolidId,
    pub point: Point,
    pub normal: Direction,
}

impl GroundPoint {
    /// The height of a step from this ground up to `top`, in metres.
    ///
    /// The capsule's round bottom touches the ground some way in front of a riser. If the ground
    /// slopes up toward the riser, that slope is extended to it, and is not counted as step height.
    pub fn height_to(&self, top: Point) -> f64 {
        let offset = top - self.point;
        let by_slope = rise_along(self.normal, flat(offset)).max(0.0);
        offset.y - by_slope
    }
}
