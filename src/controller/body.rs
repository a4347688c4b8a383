//! The character's state, which lasts from one tick to the next.

use super::invalid_value::{InvalidValue, MAX_SPEED};
use super::support::Footing;
use crate::collision::{BroadPhaseCache, Direction, Point, Vector, WorldId, flat};

/// An upright capsule with a position and a velocity. It is plain data: clone it to save or rewind.
#[derive(Clone, Debug)]
pub struct Body {
    pub(super) state: State,
    /// Only makes queries faster. Replacing it with an empty one changes no result.
    pub(super) cache: BroadPhaseCache,
}

/// Everything that affects how a body moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    /// The capsule's lowest point.
    pub feet: Point,
    /// See [`Body::velocity`].
    pub velocity: Vector,
    /// See [`Body::walk_velocity`].
    pub walk: Vector,
    pub footing: Footing,
    /// The velocity of the solid that it stands on, at the feet.
    pub platform_velocity: Vector,
    pub flight: Flight,
    /// The world that `footing` refers to. In any other, the body must find its footing again.
    pub world: Option<WorldId>,
    /// The [`Input::time`](crate::Input::time) of its last two ticks in that world, latest first.
    pub last_tick_times: [Option<f64>; 2],
    /// Whether the body has been clear of all solids since it was created or teleported. From then
    /// on, depenetration may not take it through a solid.
    pub has_been_free: bool,
}

impl State {
    /// Leaves the ground, if the body is on it, and keeps the horizontal velocity of a platform.
    pub fn take_off(&mut self) {
        if matches!(self.footing, Footing::Grounded(_)) {
            self.flight.inherited = flat(self.platform_velocity);
        }
        self.footing = Footing::Airborne;
    }

    /// See [`Body::lift_speed`].
    pub fn lift_speed(&self) -> f64 {
        match self.footing {
            Footing::Grounded(_) => self.platform_velocity.y.max(0.0),
            Footing::Sliding(_) | Footing::Airborne => 0.0,
        }
    }
}

/// The state that lasts only until the next landing. The input steers on top of both velocities.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flight {
    /// The horizontal velocity of the platform that the body left, or of a launch.
    pub inherited: Vector,
    /// The horizontal velocity gained by sliding down steep faces.
    pub slide: Vector,
    /// The jump that the body is rising from. It is cleared at the peak.
    pub jump: Option<Jump>,
}

/// How a jump started.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    /// The upward speed, without that of a lift.
    pub speed: f64,
    /// Of the ground that it left, or `None` if it started in the air.
    pub ground_normal: Option<Direction>,
}

impl Body {
    /// A body at rest with its lowest point at `feet`. If that is inside a solid, the first tick
    /// pushes it out.
    ///
    /// [`Controller::step`](crate::Controller::step) accepts coordinates whose sizes add up to 10¹⁵
    /// at most.
    pub fn new(feet: impl Into<Point>) -> Self {
        let state = State {
            feet: feet.into(),
            velocity: Vector::zeros(),
            walk: Vector::zeros(),
            footing: Footing::Airborne,
            platform_velocity: Vector::zeros(),
            flight: Flight::default(),
            world: None,
            last_tick_times: [None; 2],
            has_been_free: false,
        };
        Self {
            state,
            cache: BroadPhaseCache::default(),
        }
    }

    /// The capsule's lowest point.
    pub fn feet(&self) -> Point {
        self.state.feet
    }

    /// In metres a second. On the ground it is relative to the solid stood on. To build the next
    /// walk on the last one, use [`Body::walk_velocity`] instead.
    pub fn velocity(&self) -> Vector {
        self.state.velocity
    }

    /// The last [`Input::walk`](crate::Input::walk) without the part that walls took away, in
    /// metres a second. It is safe to feed back as the next one, with your own acceleration added:
    /// slopes take nothing from it, and moving solids, slides and launches add nothing.
    pub fn walk_velocity(&self) -> Vector {
        self.state.walk
    }

    /// How fast the solid underfoot is rising, in metres a second; zero if it is not. A jump from
    /// the ground adds this to its own speed. A game that allows a jump just after the ground is
    /// left can remember it, and add it to that jump.
    pub fn lift_speed(&self) -> f64 {
        self.state.lift_speed()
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

    /// Throws the body off the ground at `velocity`, as a spring or a blast does. That replaces all
    /// the velocity that it had, a moving solid's too. [`Input::walk`](crate::Input::walk) steers
    /// on top of it. It ends with the landing, so a throw along the ground needs some upward part.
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

    /// Sets the upward speed and nothing else, as cutting a jump short or a bounce does. A standing
    /// body leaves the ground if `speed` is above zero, and keeps a moving solid's horizontal
    /// velocity. Otherwise a standing body stays as it is.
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

    /// Puts the body at `feet` with its velocity kept, as a portal does. The next tick finds its
    /// footing, and pushes it out of any solid, as it does for a new body. The range is that of
    /// [`Body::new`].
    pub fn move_to(&mut self, feet: impl Into<Point>) {
        self.state.feet = feet.into();
        self.state.has_been_free = false;
        self.forget_world();
    }

    /// Makes the next tick push the body out of solids and find its footing again. Call it after
    /// resizing the capsule. If that leaves no room, the body stays where it is and
    /// [`Report::crushed`](crate::Report::crushed) is set.
    ///
    /// The same happens by itself when the body is stepped in a different [`World`](crate::World).
    pub fn forget_world(&mut self) {
        self.state.world = None;
    }
}
