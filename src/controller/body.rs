//! What goes into a tick and what comes out of it.

use arrayvec::ArrayVec;

use super::InvalidValue;
use crate::collision::{Contact, Direction, Nearby, Point, Vector};

/// An upright capsule with a position and a velocity. It is plain data: clone it to save or rewind.
#[derive(Clone, Debug)]
pub struct Body {
    pub(super) state: State,
    pub(super) nearby: Nearby,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub feet: Point,
    pub velocity: Vector,
    pub footing: Footing,
    /// The velocity of the solid stood on, at the feet.
    pub ridden: Vector,
    /// The horizontal velocity of the solid last left, which is kept until the landing.
    pub inherited: Vector,
    /// Whether a jump is still rising.
    pub jumping: bool,
}

impl Body {
    /// A body at rest with its lowest point at `feet`. If that is inside a solid, the first tick pushes it out.
    pub fn new(feet: impl Into<Point>) -> Self {
        let (feet, rest) = (feet.into(), Vector::zeros());
        let state = State {
            feet,
            velocity: rest,
            footing: Footing::Airborne,
            ridden: rest,
            inherited: rest,
            jumping: false,
        };
        Self {
            state,
            nearby: Nearby::default(),
        }
    }

    /// The capsule's lowest point.
    pub fn feet(&self) -> Point {
        self.state.feet
    }

    /// In metres a second. On the ground it is relative to the solid stood on.
    pub fn velocity(&self) -> Vector {
        self.state.velocity
    }

    /// What holds the body up, if anything.
    pub fn footing(&self) -> Footing {
        self.state.footing
    }

    /// Whether the body stands on something.
    pub fn is_grounded(&self) -> bool {
        matches!(self.state.footing, Footing::Grounded(_))
    }

    /// Whether the body is on the way up from a jump.
    pub fn is_jumping(&self) -> bool {
        self.state.jumping
    }

    /// Drops what the body remembers of the world, so that the next tick starts as a new body's does. Call it after
    /// rebuilding the world or resizing the capsule.
    pub fn forget_world(&mut self) {
        self.nearby = Nearby::default();
    }
}

/// What holds a body up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Footing {
    /// It stands, and can walk and jump.
    Grounded(Support),
    /// It is on a face too steep to stand on, which has this normal.
    Sliding(Direction),
    /// Nothing does.
    Airborne,
}

/// The ground under a standing body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Support {
    /// Where the body touches it.
    pub contact: Contact,
    /// The normal of the surface walked along. On a stair's nose this is the tread's, however steep the contact is.
    pub face: Direction,
    /// The last point on which the body stood squarely, from which a half-climbed step is measured.
    pub(super) foothold: Point,
}

impl Support {
    /// Standing squarely on `contact`, which is part of `face`.
    pub(super) fn firm(contact: Contact, face: Direction) -> Self {
        Self {
            contact,
            face,
            foothold: contact.point,
        }
    }
}

/// What a body is asked to do for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The length of the tick, from 0 to 1.
    pub seconds: f64,
    /// The wished velocity in metres a second. Its vertical part is ignored.
    pub walk: Vector,
    /// Downward acceleration while off the ground, in metres a second squared.
    pub gravity: f64,
    /// Leaves the ground with this upward speed. Whether a jump is allowed is for the game to say.
    pub jump: Option<f64>,
    /// The clock at the start of the tick, in seconds. Only moving solids read it.
    pub time: f64,
}

impl Input {
    /// A tick of `seconds` at the velocity `walk` under `gravity`, without a jump, at time zero.
    pub fn new(seconds: f64, walk: impl Into<Vector>, gravity: f64) -> Self {
        Self {
            seconds,
            walk: walk.into(),
            gravity,
            jump: None,
            time: 0.0,
        }
    }

    pub(super) fn check(&self, body: &Body) -> Result<(), InvalidValue> {
        InvalidValue::check("seconds", self.seconds, 0.0, 1.0)?;
        InvalidValue::check("walk", self.walk.norm(), 0.0, 1e4)?;
        InvalidValue::check("gravity", self.gravity, 0.0, 1e4)?;
        InvalidValue::check("jump", self.jump.unwrap_or(0.0), 0.0, 1e4)?;
        InvalidValue::check("time", self.time, -1e12, 1e12)?;
        InvalidValue::check("feet", body.feet().coords.abs().sum(), 0.0, 1e15)
    }
}

/// What happened to a body in one tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What it stands on now.
    pub ground: Option<Support>,
    /// How far steps lifted it, or lowered it if negative, beyond what the slope accounts for. Take this off the drawn
    /// position and let the difference fade, and stairs look smooth.
    pub stepped: f64,
    /// The downward speed at which it landed, if it did.
    pub landed: Option<f64>,
    /// How far the solid stood on carried it.
    pub carried: Vector,
    /// How far that solid turned, in degrees, counter-clockwise seen from above.
    pub turned: f64,
    /// Whether a moving solid left it no room. The body is then overlapping, and the game should respawn it.
    pub crushed: bool,
    pub(super) hits: ArrayVec<Contact, 4>,
}

impl Report {
    /// The walls, ceilings and steep faces that it ran into: the first contact with each of up to four solids.
    pub fn hits(&self) -> &[Contact] {
        &self.hits
    }
}
