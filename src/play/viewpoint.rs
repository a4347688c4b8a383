//! Where the player looks from, and so what the movement keys mean.

use super::action::{Action, Held};
use super::attempt::Attempt;
use super::preferences::Preferences;
use crate::collision::{Point, Vector, flat, up};
use crate::game::{Camera, Command, Steering, heading, yaw_of};

/// The share of full speed with the walk key held.
const WALK: f64 = 0.35;
/// Of the camera, in degrees a second.
const ORBIT_SPEED: f64 = 140.0;
const TILT_SPEED: f64 = 70.0;
/// In doublings of its distance a second.
const ZOOM_SPEED: f64 = 1.3;
/// Of the free camera, in metres a second.
const FLY_SPEED: f64 = 14.0;
/// The free camera turns at this share of the orbit's speed, since it is used to aim.
const FLY_TURN: f64 = 0.7;

/// A camera that is tied to nothing.
#[derive(Clone, Copy, Debug)]
pub struct FreeCamera {
    /// Where it is.
    pub eye: Point,
    /// Degrees counter-clockwise from -Z.
    pub yaw: f64,
    /// Degrees below the horizontal.
    pitch: f64,
}

impl FreeCamera {
    /// Where it looks.
    pub fn forward(&self) -> Vector {
        let (sin, cos) = self.pitch.to_radians().sin_cos();
        heading(self.yaw) * cos - up(sin)
    }

    fn fly(&mut self, held: Held, steering: Steering, seconds: f64) {
        let care = pace(held);
        self.yaw += steering.orbit * seconds * care * FLY_TURN;
        self.pitch = (self.pitch + steering.tilt * seconds * care).clamp(-89.0, 89.0);
        let rises = held.has(Action::Jump) || held.has(Action::ZoomOut);
        let climb = f64::from(rises) - f64::from(held.has(Action::ZoomIn));
        self.eye +=
            (direction(held, self.forward(), self.yaw) + up(climb * care)) * FLY_SPEED * seconds;
    }
}

/// The follow camera, and the free one while that is in use.
pub struct Viewpoint {
    /// The camera that follows the figure.
    pub camera: Camera,
    /// The camera that is looked through instead.
    pub free: Option<FreeCamera>,
    /// The count of placements at which the camera last cut.
    placements: u32,
}

impl Viewpoint {
    pub(super) fn new(attempt: &Attempt) -> Self {
        let game = attempt.game();
        let mut viewpoint = Self {
            camera: Camera::new(game.body.feet(), game.facing),
            free: None,
            placements: game.placements,
        };
        viewpoint.follow(attempt, Steering::default(), 0.0);
        viewpoint
    }

    /// Lets a free camera go from where the follow camera is, or takes it away.
    pub(super) fn set_free(&mut self, on: bool) {
        let way = self.camera.target - self.camera.eye;
        self.free = on.then(|| FreeCamera {
            eye: self.camera.eye,
            yaw: yaw_of(way),
            pitch: (-way.y).atan2(flat(way).norm()).to_degrees(),
        });
    }

    /// Puts the camera behind a body that has just been placed, looking along `yaw`.
    pub(super) fn look_along(&mut self, attempt: &Attempt, yaw: f64) {
        self.placements = attempt.game().placements;
        self.camera.cut_to(attempt.game().body.feet(), yaw);
    }

    /// What the keys `held` ask of the body.
    pub(super) fn command(&self, held: Held) -> Command {
        if self.free.is_some() {
            return Command::default();
        }
        let wish = direction(held, heading(self.camera.yaw), self.camera.yaw);
        // Adding zero turns -0 into 0, which reads better in a recording.
        Command {
            x: wish.x + 0.0,
            z: wish.z + 0.0,
            jump: held.has(Action::Jump),
        }
    }

    /// Lets `seconds` of real time pass. The camera keys go to the free camera if there is one.
    pub(super) fn advance(
        &mut self,
        attempt: &Attempt,
        held: Held,
        preferences: &Preferences,
        side: bool,
        seconds: f64,
    ) {
        let speed = |is_inverted: bool| {
            f64::from(preferences.camera_speed) / if is_inverted { -100.0 } else { 100.0 }
        };
        let mut steering = Steering {
            orbit: held.axis(Action::OrbitLeft, Action::OrbitRight)
                * ORBIT_SPEED
                * speed(preferences.invert_orbit),
            tilt: held.axis(Action::TiltDown, Action::TiltUp)
                * TILT_SPEED
                * speed(preferences.invert_tilt),
            zoom: held.axis(Action::ZoomOut, Action::ZoomIn) * ZOOM_SPEED,
            lively: !preferences.reduced_motion,
            side,
        };
        if let Some(free) = &mut self.free {
            free.fly(held, steering, seconds);
            steering = Steering {
                side,
                ..Steering::default()
            };
        }
        self.follow(attempt, steering, seconds);
    }

    fn follow(&mut self, attempt: &Attempt, steering: Steering, seconds: f64) {
        if self.placements != attempt.game().placements {
            self.look_along(attempt, attempt.game().facing);
        }
        let world = &attempt.level.world;
        self.camera.update(
            world,
            attempt.drawn_time(),
            &attempt.subject(),
            steering,
            seconds,
        );
    }
}

/// The direction that the movement keys ask for, given which way is `forward`.
fn direction(held: Held, forward: Vector, yaw: f64) -> Vector {
    let ahead = forward * held.axis(Action::Forward, Action::Back);
    let aside = heading(yaw - 90.0) * held.axis(Action::Right, Action::Left);
    (ahead + aside).try_normalize(1e-6).unwrap_or_default() * pace(held)
}

fn pace(held: Held) -> f64 {
    if held.has(Action::Walk) { WALK } else { 1.0 }
}
