//! The follow camera.
//!
//! It aims at a focus that trails the figure, and hangs on a boom that is swept out from inside the body. So it is
//! never in a solid, and no solid is ever between it and the figure.

use super::{ease, heading, turn_between, yaw_of};
use crate::collision::{Capsule, Point, SKIN, Vector, World, flat, up};

/// The ball that is kept clear around the lens, in metres. It holds the whole near plane.
const LENS_RADIUS: f64 = 0.2;
/// Where on the figure the camera aims, as a share of its height.
const AIM_HEIGHT: f64 = 0.78;
/// A jump lower than this, in metres, does not move the camera.
const JUMP_ALLOWANCE: f64 = 1.6;
/// How far the focus leads the run, in seconds of travel.
const LOOK_AHEAD: f64 = 0.16;
/// The most that the focus may trail or lead the figure, in metres, so that it stays in view at any speed.
const LEASH: f64 = 2.5;
/// How fast the camera drifts behind a run straight across the view, in degrees a second.
const DRIFT: f64 = 22.0;
/// How long the drift waits after the player has steered, in seconds.
const DRIFT_DELAY: f64 = 1.5;

/// Lags, in seconds.
const ACROSS_LAG: f64 = 0.07;
const HEIGHT_LAG: f64 = 0.11;
const LEAD_LAG: f64 = 0.45;
const BOOM_LAG: f64 = 0.4;
const SWING_LAG: f64 = 0.12;

/// What the camera follows.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// The body's true feet, which are outside every solid.
    pub feet: Point,
    /// The feet as drawn.
    pub drawn: Point,
    /// Its shape.
    pub capsule: Capsule,
    /// Its velocity.
    pub velocity: Vector,
    /// Whether it stands.
    pub grounded: bool,
}

/// What the player asks of the camera.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    /// Degrees a second to the left.
    pub orbit: f64,
    /// Degrees a second further down.
    pub tilt: f64,
    /// Doublings of the distance a second.
    pub zoom: f64,
    /// Whether it may lead the run and drift behind it.
    pub lively: bool,
    /// Whether to watch from the right-hand side, without changing which way is forward.
    pub side: bool,
}

/// A camera that follows a figure.
#[derive(Clone, Debug)]
pub struct Camera {
    /// Which way is forward for the keys, in degrees counter-clockwise from -Z.
    pub yaw: f64,
    /// Where the lens is.
    pub eye: Point,
    /// What it aims at.
    pub target: Point,
    pitch: f64,
    distance: f64,
    /// The height followed: that of the ground last stood on, unless the body has gone well above it or below.
    level: f64,
    /// That height, smoothed once. The focus smooths it again, which leaves no trace of single stairs.
    eased_level: f64,
    focus: Point,
    lead: Vector,
    /// The share of the boom that is out.
    boom: f64,
    /// How far it has swung to the side view, from 0 to 1.
    swing: f64,
    /// Seconds since the player steered.
    unsteered: f64,
}

impl Camera {
    /// A camera behind feet that face along `yaw`. It is in place after its first update.
    pub fn new(feet: Point, yaw: f64) -> Self {
        Self {
            yaw,
            eye: feet,
            target: feet,
            pitch: 17.0,
            distance: 7.5,
            level: feet.y,
            eased_level: feet.y,
            focus: feet,
            lead: Vector::zeros(),
            boom: 1.0,
            swing: 0.0,
            unsteered: 0.0,
        }
    }

    /// Jumps to a new place, keeping the tilt and the zoom.
    pub fn cut_to(&mut self, feet: Point, yaw: f64) {
        *self = Self {
            pitch: self.pitch,
            distance: self.distance,
            swing: self.swing,
            ..Self::new(feet, yaw)
        };
    }

    /// Follows `subject` for `seconds`, among solids posed at `time`.
    pub fn update(
        &mut self,
        world: &World,
        time: f64,
        subject: &Subject,
        steering: Steering,
        seconds: f64,
    ) {
        self.steer(subject, steering, seconds);
        self.follow(subject, steering, seconds);

        let pitch = (self.pitch + (4.0 - self.pitch) * self.swing).to_radians();
        let back = up(pitch.sin()) - heading(self.yaw + 90.0 * self.swing) * pitch.cos();
        let Capsule { radius, height } = subject.capsule;
        let aim = self.focus + up(height * AIM_HEIGHT);
        let wanted = aim + back * self.distance * (height / 1.8).sqrt();

        let lens = LENS_RADIUS.min(radius * 0.8);
        let reach = |from: Point, to: Point| {
            let hit = world.cast_ball(from, lens + SKIN, to - from, time);
            hit.map_or(1.0, |hit| hit.distance / (to - from).norm())
        };
        let chest = up((height * AIM_HEIGHT).min(height - radius));
        let inside = subject.feet + chest;
        let smooth = subject.drawn + chest;
        let root = inside.lerp(&smooth, reach(inside, smooth));
        let free = reach(root, wanted);
        // In at once, or a frame would show the inside of a wall; out slowly, or each post would jerk the view.
        self.boom = free.min(self.boom + (1.0 - self.boom) * ease(seconds, BOOM_LAG));
        self.eye = root.lerp(&wanted, self.boom);
        self.target = self.eye - back;
    }

    fn steer(&mut self, subject: &Subject, steering: Steering, seconds: f64) {
        self.yaw += steering.orbit * seconds;
        self.pitch = (self.pitch + steering.tilt * seconds).clamp(-25.0, 80.0);
        self.distance = (self.distance * (steering.zoom * seconds).exp2()).clamp(2.0, 24.0);
        self.swing += (f64::from(steering.side) - self.swing) * ease(seconds, SWING_LAG);
        self.unsteered = if steering.orbit == 0.0 {
            self.unsteered + seconds
        } else {
            0.0
        };

        // It never drifts in the air, where a turn would spoil the aim, nor when the run comes toward it.
        let off = turn_between(self.yaw, yaw_of(subject.velocity));
        if steering.lively
            && !steering.side
            && subject.grounded
            && self.unsteered > DRIFT_DELAY
            && off.abs() < 100.0
        {
            let pace = (flat(subject.velocity).norm() / 7.0).min(1.0);
            // Squeezed against a wall, as on the outside of a tower, it hurries to where there is room.
            let hurry = 1.0 + 3.0 * (1.0 - self.boom);
            self.yaw += DRIFT * off.to_radians().sin() * pace * hurry * seconds;
        }
    }

    fn follow(&mut self, subject: &Subject, steering: Steering, seconds: f64) {
        let feet = subject.drawn;
        self.level = if subject.grounded {
            feet.y
        } else {
            self.level.clamp(feet.y - JUMP_ALLOWANCE, feet.y)
        };
        self.eased_level += (self.level - self.eased_level) * ease(seconds, HEIGHT_LAG);
        self.focus.y += (self.eased_level - self.focus.y) * ease(seconds, HEIGHT_LAG);
        self.focus.y = self.focus.y.clamp(feet.y - LEASH, feet.y + LEASH);

        let lead = if steering.lively {
            flat(subject.velocity) * LOOK_AHEAD
        } else {
            Vector::zeros()
        };
        self.lead += (lead - self.lead) * ease(seconds, LEAD_LAG);
        self.focus += flat(feet + self.lead - self.focus) * ease(seconds, ACROSS_LAG);
        let slack = flat(self.focus - feet);
        self.focus += slack.cap_magnitude(LEASH.min(self.distance / 3.0)) - slack;
    }
}
