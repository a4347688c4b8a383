//! What goes into a tick and what comes out of it.

use arrayvec::ArrayVec;
use nalgebra::Isometry3;

use super::settings::InvalidValue;
use super::surface::rise;
use crate::collision::{Contact, Direction, Nearby, Point, SolidId, Solids, Vector, flat};

/// The greatest speed accepted, in metres a second.
const MAX_SPEED: f64 = 1e4;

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
    /// What walls left of the last walk.
    pub walk: Vector,
    pub footing: Footing,
    /// The velocity of the solid stood on, at the feet.
    pub ridden: Vector,
    pub flight: Flight,
    /// Whether the body has been outside all solids since it was put here.
    pub was_free: bool,
}

impl State {
    /// Leaves the ground, if the body is on it, taking along the horizontal velocity of what it stood on.
    pub fn take_off(&mut self) {
        if matches!(self.footing, Footing::Grounded(_)) {
            self.flight.inherited = flat(self.ridden);
        }
        self.footing = Footing::Airborne;
    }

    pub fn lift(&self) -> f64 {
        match self.footing {
            Footing::Grounded(_) => self.ridden.y.max(0.0),
            _ => 0.0,
        }
    }
}

/// What lasts only until the next landing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flight {
    /// The horizontal velocity of the solid last left, or of a launch.
    pub inherited: Vector,
    /// The horizontal velocity that sliding down steep faces has given.
    pub slid: Vector,
    pub jump: Option<Jump>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    pub speed: f64,
    /// The normal of the ground that it left.
    pub ground: Option<Direction>,
}

impl Body {
    /// A body at rest with its lowest point at `feet`. If that is inside a solid, the first tick pushes it out.
    ///
    /// [`Controller::step`](crate::Controller::step) accepts coordinates whose sizes add up to 10¹⁵ at most.
    pub fn new(feet: impl Into<Point>) -> Self {
        let state = State {
            feet: feet.into(),
            velocity: Vector::zeros(),
            walk: Vector::zeros(),
            footing: Footing::Airborne,
            ridden: Vector::zeros(),
            flight: Flight::default(),
            was_free: false,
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

    /// In metres a second. On the ground it is relative to the solid stood on. To build the next walk on the last one,
    /// use [`Body::walk_velocity`] instead.
    pub fn velocity(&self) -> Vector {
        self.state.velocity
    }

    /// What walls left of the last [`Input::walk`], in metres a second. It is safe to feed back as the next one, with
    /// your own acceleration added: slopes take nothing from it, and moving solids, slides and launches add nothing.
    pub fn walk_velocity(&self) -> Vector {
        self.state.walk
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
        self.state.flight.jump.is_some()
    }

    /// Throws the body off the ground at `velocity`, as a spring or a blast does. That replaces all the velocity that it
    /// had, a moving solid's too. [`Input::walk`] steers on top of it, and it ends with the landing, so a throw along
    /// the ground needs some upward part.
    ///
    /// # Errors
    /// A speed over 10,000 m/s, or NaN, leaves the body as it was.
    pub fn launch(&mut self, velocity: impl Into<Vector>) -> Result<(), InvalidValue> {
        let velocity = velocity.into();
        InvalidValue::check("velocity", velocity.norm(), 0.0, MAX_SPEED)?;
        self.state.footing = Footing::Airborne;
        self.state.velocity = velocity;
        self.state.flight = Flight {
            inherited: flat(velocity),
            ..Flight::default()
        };
        Ok(())
    }

    /// Sets the upward speed and nothing else, as cutting a jump short or a bounce does. A standing body leaves the ground
    /// if `speed` is above zero, taking a moving solid's horizontal velocity along, and otherwise stays as it is.
    ///
    /// # Errors
    /// A speed over 10,000 m/s either way, or NaN, leaves the body as it was.
    pub fn set_vertical_speed(&mut self, speed: f64) -> Result<(), InvalidValue> {
        InvalidValue::check("speed", speed, -MAX_SPEED, MAX_SPEED)?;
        if speed > 0.0 || !self.is_grounded() {
            self.state.take_off();
            self.state.velocity.y = speed;
        }
        Ok(())
    }

    /// Puts the body at `feet` with its velocity kept, as a portal does. The next tick finds its footing, and pushes it
    /// out of any solid, as it does for a new body. The range is that of [`Body::new`].
    pub fn move_to(&mut self, feet: impl Into<Point>) {
        self.state.feet = feet.into();
        self.state.was_free = false;
        self.forget_world();
    }

    /// Drops what the body remembers of the world, so that the next tick finds its footing afresh. Call it after
    /// rebuilding the world or resizing the capsule. If that leaves it no room, it stays and [`Report::crushed`] is set.
    pub fn forget_world(&mut self) {
        self.nearby = Nearby::default();
    }

    /// How fast the solid underfoot is rising, in metres a second; zero if it is not. A jump from
    /// the ground adds this to its own speed. A game that allows a jump just after the ground is
    /// left can remember it, and add it to that jump.
    pub fn lift_speed(&self) -> f64 {
        self.state.lift()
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
    pub(super) hold: Hold,
    /// The ground at the base of the edge stood on, if that is known.
    pub(super) base: Option<Foothold>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hold {
    /// The contact is a foothold.
    Firm,
    /// Several steep contacts are one together, and the support's contact stands for them.
    Groove,
    /// The body is part of the way up or down a step.
    Step,
}

impl Support {
    pub(super) fn firm(contact: Contact, face: Direction) -> Self {
        Self {
            contact,
            face,
            hold: Hold::Firm,
            base: None,
        }
    }

    /// Whether the body rests on a face or a crest, as opposed to a nose or a ledge.
    pub(super) fn is_smooth(&self) -> bool {
        self.face == self.contact.normal
    }

    /// The place from which the next step up is measured.
    pub(super) fn foothold(&self) -> Foothold {
        match self.base {
            Some(base) if self.hold == Hold::Step => base,
            _ => Foothold {
                solid: self.contact.solid,
                point: self.contact.point,
                face: self.face,
            },
        }
    }

    pub(super) fn carry(&mut self, change: &Isometry3<f64>) {
        self.contact.point = change * self.contact.point;
        self.contact.normal = change * self.contact.normal;
        self.face = change * self.face;
        if let Some(base) = &mut self.base {
            base.point = change * base.point;
            base.face = change * base.face;
        }
    }
}

/// A point of ground that holds the body by itself, and the normal of the surface there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Foothold {
    pub solid: SolidId,
    pub point: Point,
    pub face: Direction,
}

impl Foothold {
    /// How tall a step from here to `top` is. Ground that rises toward the step is followed to its base, which the
    /// round bottom never touches.
    pub fn step_to(&self, top: Point) -> f64 {
        let between = top - self.point;
        between.y - rise(self.face, flat(between)).max(0.0)
    }
}

/// What a body is asked to do for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The length of the tick in seconds, from 0 to 1.
    pub seconds: f64,
    /// The velocity to walk at, up to 10,000 metres a second. Its vertical part is ignored.
    pub walk: Vector,
    /// Downward acceleration while off the ground, from 0 to 10,000 metres a second squared.
    pub gravity: f64,
    /// Leaves the ground with this upward speed, from 0 to 10,000. Whether a jump is allowed is for the game to say.
    pub jump: Option<f64>,
    /// The clock at the start of the tick, in seconds, up to 10¹² either way. **Moving solids need it**: their pose is
    /// a function of this time, so add `seconds` to it after every tick.
    pub time: f64,
}

impl Input {
    /// A tick of `seconds` at the velocity `walk` under `gravity`, without a jump, at time zero. In a world with moving
    /// solids, set [`Input::time`] too.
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
        InvalidValue::check("walk", self.walk.norm(), 0.0, MAX_SPEED)?;
        InvalidValue::check("gravity", self.gravity, 0.0, 1e4)?;
        InvalidValue::check("jump", self.jump.unwrap_or(0.0), 0.0, MAX_SPEED)?;
        InvalidValue::check_place(body.feet(), self.time)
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
    /// Whether a moving solid, a changed world or its own growth left it no room. The body is then overlapping, and the
    /// game should respawn it.
    pub crushed: bool,
    pub(super) hits: Hits,
    pub(super) touched: Solids,
}

impl Report {
    /// The walls, ceilings and steep faces that it ran into: the first contact with each of up to four solids.
    pub fn hits(&self) -> &[Contact] {
        &self.hits.0
    }

    /// Every solid that it touched at any moment of the tick, each once: the ground, what it ran into or passed over, and
    /// what pushed it. Check hazards against this.
    pub fn touched(&self) -> &[SolidId] {
        &self.touched
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hits(ArrayVec<Contact, 4>);

impl Hits {
    pub fn add(&mut self, contact: Contact) {
        if !self.0.is_full() && self.0.iter().all(|hit| hit.solid != contact.solid) {
            self.0.push(contact);
        }
    }

    pub fn add_all(&mut self, others: &Self) {
        for &contact in &others.0 {
            self.add(contact);
        }
    }
}
