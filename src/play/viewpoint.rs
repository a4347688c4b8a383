//! Selects the active camera, and converts the movement keys to a direction relative to it.

use super::action::{Action, ActionSet, axis};
use super::preferences::Preferences;
use super::run::Run;
use crate::collision::{Capsule, Point, SKIN, Vector, heading, looking, pitch_of, up, yaw_of};
use crate::game::{Camera, PlayerInput, Pose, Shot, Steering};

/// The share of full speed with the walk key held.
const WALK: f64 = 0.35;
/// Of the camera, in degrees a second.
const ORBIT_SPEED: f64 = 140.0;
const TILT_SPEED: f64 = 70.0;
/// In doublings of its distance a second.
const ZOOM_SPEED: f64 = 1.3;
/// The distance of the close-up of the feet, in radii of the body, and the seconds to get there.
const CLOSE_UP_DISTANCE: f64 = 4.0;
const CLOSE_UP_TIME: f64 = 0.3;
/// Of the free camera, in metres a second.
const FLY_SPEED: f64 = 14.0;
/// The free camera turns at this share of the orbit's speed, since it is used to aim.
const FLY_TURN: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct FreeCamera {
    pub eye: Point,
    /// Degrees counter-clockwise from -Z.
    pub yaw: f64,
    /// Degrees below the horizontal.
    pitch: f64,
}

impl FreeCamera {
    /// How far its crosshair reaches, in metres.
    pub const SIGHT: f64 = 500.0;

    /// Where the feet go for the body to touch what it aims at; or its own place, if it aims at nothing.
    pub(super) fn landing_place(&self, run: &Run) -> Point {
        let game = run.game();
        let reach = self.forward() * Self::SIGHT;
        let Some(hit) = run.level.pick(self.eye, reach, game.time()) else {
            return self.eye;
        };
        let Capsule { radius, height } = game.player().capsule();
        let ball = hit.point + *hit.normal * (radius + SKIN);
        // Against a ceiling it is the head that touches.
        let is_ceiling = hit.normal.y < 0.0;
        ball - up(if is_ceiling { height - radius } else { radius })
    }

    pub fn forward(&self) -> Vector {
        looking(self.yaw, self.pitch)
    }

    fn fly(&mut self, held: ActionSet, steering: Steering, seconds: f64) {
        let care = pace(held);
        self.yaw += steering.orbit * seconds * care * FLY_TURN;
        self.pitch = (self.pitch + steering.tilt * seconds * care).clamp(-89.0, 89.0);
        let rises = held.contains(Action::Jump) || held.contains(Action::ZoomOut);
        let climb = f64::from(rises) - f64::from(held.contains(Action::ZoomIn));
        self.eye +=
            (direction(held, self.forward(), self.yaw) + up(climb * care)) * FLY_SPEED * seconds;
    }
}

/// What the movement keys mean. It is taken from the screen when they change, so that held keys run straight.
#[derive(Clone, Copy, PartialEq)]
struct KeyFrame {
    /// Forward and to the right, as held.
    axes: [f64; 2],
    /// The game's count of placements, since the screen is new after each.
    placements: u32,
    /// Which way is forward, in degrees counter-clockwise from -Z.
    yaw: f64,
}

/// The follow camera, and the free one while that is in use.
pub struct Viewpoint {
    pub free: Option<FreeCamera>,
    camera: Camera,
    frame: Option<KeyFrame>,
    steering: Steering,
    /// Whether the camera last moved with a tick, and so is drawn between two as the figure is.
    is_ticking: bool,
    /// How far it has moved in to the feet, from 0 to 1.
    close_up: f64,
}

impl Viewpoint {
    pub(super) fn new(run: &Run) -> Self {
        Self {
            free: None,
            camera: Camera::new(&run.level, &Pose::of(run.game())),
            frame: None,
            steering: Steering::default(),
            is_ticking: false,
            close_up: 0.0,
        }
    }

    pub fn shot(&self, run: &Run) -> Shot {
        let mut shot = self.camera.shot;
        if self.is_ticking {
            shot = self.camera.last_shot.toward(shot, run.blend());
        }
        if self.close_up > 0.0 {
            let pose = run.pose(run.game());
            let target = pose.true_feet + up(pose.radius / 3.0);
            let near = target - shot.look * CLOSE_UP_DISTANCE * pose.radius;
            shot.eye = shot.eye.lerp(&near, self.close_up);
        }
        shot
    }

    /// Moves in to where the sweeps of one step can be told apart while that `is_wanted`, and else back.
    pub(super) fn zoom_to_feet(&mut self, is_wanted: bool, seconds: f64) {
        let change = if is_wanted { seconds } else { -seconds };
        self.close_up = (self.close_up + change / CLOSE_UP_TIME).clamp(0.0, 1.0);
    }

    /// Lets a free camera go from where the follow camera is, or takes it away.
    pub(super) fn set_free(&mut self, on: bool) {
        let shot = self.camera.shot;
        self.free = on.then(|| FreeCamera {
            eye: shot.eye,
            yaw: yaw_of(shot.look),
            pitch: pitch_of(shot.look),
        });
    }

    pub(super) fn look_along(&mut self, run: &Run, yaw: f64) {
        self.camera.cut_to(&run.level, &Pose::of(run.game()), yaw);
    }

    pub(super) fn input(&mut self, run: &Run, held: ActionSet) -> PlayerInput {
        if self.free.is_some() {
            return PlayerInput::default();
        }
        let game = run.game();
        let has_cut = self.camera.has_followed(game);
        let fresh = KeyFrame {
            axes: [
                axis(held, Action::Forward, Action::Back),
                axis(held, Action::Right, Action::Left),
            ],
            placements: game.placements,
            yaw: if has_cut {
                self.screen_yaw()
            } else {
                game.facing
            },
        };
        let is_unchanged =
            |frame: &KeyFrame| frame.axes == fresh.axes && frame.placements == fresh.placements;
        let frame = self.frame.filter(is_unchanged).unwrap_or(fresh);
        self.frame = Some(frame);
        let way = direction(held, heading(frame.yaw), frame.yaw);
        PlayerInput {
            jump: held.contains(Action::Jump),
            ..PlayerInput::along(way)
        }
    }

    /// In whole degrees, so that a camera that has all but settled gives a run along the level's own lines.
    fn screen_yaw(&self) -> f64 {
        yaw_of(self.camera.shot.look).round()
    }

    /// Takes the camera keys that are `held` for `seconds` of real time. They go to the free camera if there is one.
    pub(super) fn steer(
        &mut self,
        held: ActionSet,
        preferences: &Preferences,
        side: bool,
        seconds: f64,
    ) {
        let speed = |is_inverted: bool| {
            f64::from(preferences.camera_speed) / if is_inverted { -100.0 } else { 100.0 }
        };
        let orbit = axis(held, Action::OrbitLeft, Action::OrbitRight) * ORBIT_SPEED;
        let tilt = axis(held, Action::TiltDown, Action::TiltUp) * TILT_SPEED;
        let steering = Steering {
            orbit: orbit * speed(preferences.invert_orbit),
            tilt: tilt * speed(preferences.invert_tilt),
            zoom: axis(held, Action::ZoomOut, Action::ZoomIn) * ZOOM_SPEED,
            recentre: held.contains(Action::Recentre) || self.steering.recentre,
            ..Steering::default()
        };
        self.steering = steering;
        if let Some(free) = &mut self.free {
            free.fly(held, steering, seconds);
            self.steering = Steering::default();
        }
        self.steering.reduced_motion = preferences.reduced_motion;
        self.steering.side = side;
    }

    /// Moves the camera with a tick that has just run, as `simulate --camera` does.
    pub(super) fn follow_tick(&mut self, run: &Run) {
        let game = run.game();
        self.camera.follow_tick(&run.level, game, self.steering);
        self.is_ticking = true;
        self.spend_steering(1.0 / f64::from(game.rate));
    }

    /// Moves it by `seconds` of real time, while the game is frozen, slowed or rewound.
    pub(super) fn follow_picture(&mut self, run: &Run, seconds: f64) {
        let steering = Steering {
            reduced_motion: true,
            ..self.steering
        };
        self.camera
            .update(&run.level, &run.pose(run.game()), steering, seconds);
        self.is_ticking = false;
        self.spend_steering(seconds);
    }

    /// The orbit keys turn a run that is under way.
    fn spend_steering(&mut self, seconds: f64) {
        self.steering.recentre = false;
        if let Some(frame) = &mut self.frame {
            frame.yaw += self.steering.orbit * seconds;
        }
    }
}

/// The direction that the movement keys ask for, given which way is `forward`.
fn direction(held: ActionSet, forward: Vector, yaw: f64) -> Vector {
    let ahead = forward * axis(held, Action::Forward, Action::Back);
    let aside = heading(yaw - 90.0) * axis(held, Action::Right, Action::Left);
    (ahead + aside).try_normalize(1e-6).unwrap_or_default() * pace(held)
}

fn pace(held: ActionSet) -> f64 {
    if held.contains(Action::Walk) {
        WALK
    } else {
        1.0
    }
}
