//! The camera's yaw, pitch and distance. They follow the player's keys, the direction of the run
//! and the level's camera hints.

use super::survey::{Survey, scale};
use crate::collision::{Vector, ease, flat, looking, pitch_of, turn_between, yaw_of};
use crate::game::pose::Pose;
use crate::level::{CameraHint, Level};

/// The usual view and the side view, in degrees below the horizontal and in metres.
const PITCH: f64 = 24.0;
const DISTANCE: f64 = 9.2;
const SIDE_PITCH: f64 = 8.0;
const SIDE_DISTANCE: f64 = 6.5;
/// How fast it comes round to the run, in degrees a second: for each degree that it is off, and at most.
const DRIFT: f64 = 2.0;
const TOP_DRIFT: f64 = 50.0;
/// A speed that counts as a full run, in metres a second.
const RUN: f64 = 5.0;
/// It comes round this much faster for a hint, and while a wall in the open hides the character or
/// its way, which looks better than a cut.
const HURRY: f64 = 1.8;
/// A run within this many degrees of straight at the camera turns it less.
const DOUBT: f64 = 15.0;
/// How long it waits after the player has steered before it turns by itself, in seconds.
const PATIENCE: f64 = 1.5;
/// Seconds between two surveys. The tilt eases more slowly, so more would only cost time.
const SURVEY_PERIOD: f64 = 0.1;
/// The fastest that it tilts by itself, in degrees a second.
const TOP_TILT_SPEED: f64 = 42.0;
/// The end of a fall is kept within this many degrees under the middle of the screen, of 27.
const LANDING_ANGLE: f64 = 18.0;
/// Lags, in seconds.
const FALL_LAG: f64 = 0.1;
const FRAME_LAG: f64 = 0.5;
const TURN_LAG: f64 = 0.1;
const SIDE_LAG: f64 = 0.12;
const RECENTRE_LAG: f64 = 0.1;
/// The limits of the player's zoom, in doublings, and of the pitch, in degrees.
const NEAREST_ZOOM: f64 = -1.7;
const FURTHEST_ZOOM: f64 = 1.3;
const LOWEST_PITCH: f64 = -15.0;
const HIGHEST_PITCH: f64 = 85.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    /// Degrees a second to the left.
    pub orbit: f64,
    /// Degrees a second further down.
    pub tilt: f64,
    /// Doublings of the distance a second.
    pub zoom: f64,
    pub recentre: bool,
    /// Whether it must not lead the run, nor turn or tilt by itself.
    pub reduced_motion: bool,
    /// Whether to watch from the right-hand side.
    pub side: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Orbit {
    /// In degrees counter-clockwise from -Z.
    yaw: f64,
    /// The player's own, in degrees further down than usual.
    pitch: f64,
    /// The player's own, in doublings of the distance.
    zoom: f64,
    /// Added to the pitch for the surroundings, or for a hint.
    tilt: f64,
    survey: Survey,
    until_survey: f64,
    /// The usual distance, or a hint's.
    distance: f64,
    /// How fast it turns by itself, in degrees a second.
    turning: f64,
    /// The yaw that the player has asked it to swing to.
    centre: Option<f64>,
    /// How far it has swung to the side view, from 0 to 1.
    side: f64,
    /// Seconds until it may turn by itself again.
    patience: f64,
}

impl Orbit {
    /// Starts afresh at `yaw`, with the tilt and distance that it would ease to. It keeps what the player has chosen.
    pub fn cut_to(&mut self, level: &Level, target: &Pose, yaw: f64) {
        *self = Self {
            yaw,
            pitch: self.pitch,
            zoom: self.zoom,
            side: self.side,
            ..Self::default()
        };
        self.frame(level, target, f64::INFINITY);
    }

    pub fn yaw(&self) -> f64 {
        self.yaw + 90.0 * self.side
    }

    pub fn pitch(&self) -> f64 {
        let behind = PITCH + self.pitch + self.tilt;
        (behind + (SIDE_PITCH - behind) * self.side).clamp(LOWEST_PITCH, HIGHEST_PITCH)
    }

    pub fn distance(&self, target: &Pose) -> f64 {
        let usual = self.distance + (SIDE_DISTANCE - self.distance) * self.side;
        usual * libm::exp2(self.zoom) * scale(target)
    }

    pub fn update(&mut self, level: &Level, target: &Pose, steering: Steering, seconds: f64) {
        self.steer(target, steering, seconds);
        let may_turn = !steering.reduced_motion && !steering.side && self.patience <= 0.0;
        let turning = if may_turn {
            self.coming_round(target, level.hint_at(target.true_feet))
        } else {
            0.0
        };
        self.turning += (turning - self.turning) * ease(seconds, TURN_LAG);
        self.yaw += self.turning * seconds;
        if !steering.reduced_motion {
            self.frame(level, target, seconds);
        }
    }

    /// Eases to the tilt and the distance that show what is around.
    fn frame(&mut self, level: &Level, target: &Pose, seconds: f64) {
        self.until_survey -= seconds;
        if self.until_survey <= 0.0 {
            self.until_survey = SURVEY_PERIOD;
            let boom = -looking(self.yaw(), self.pitch()) * self.distance(target);
            self.survey = self.survey.next(&level.world, target, boom);
        }
        let hint = level.hint_at(target.true_feet);
        let pitch = hint.and_then(|hint| hint.pitch);
        let tilt = pitch.map_or(self.survey.tilt, |pitch| pitch - PITCH);
        let distance = hint.and_then(|hint| hint.distance).unwrap_or(DISTANCE);
        self.distance += (distance - self.distance) * ease(seconds, FRAME_LAG);

        let landing_pitch = |to_landing| pitch_to_show(to_landing, self.distance(target));
        let fall_pitch = self.survey.to_landing.map_or(f64::MIN, landing_pitch);
        let fall_tilt = fall_pitch - PITCH - self.pitch;
        let change = if fall_tilt > tilt.max(self.tilt) {
            (fall_tilt - self.tilt) * ease(seconds, FALL_LAG)
        } else {
            (tilt.max(fall_tilt) - self.tilt) * ease(seconds, FRAME_LAG)
        };
        let most = TOP_TILT_SPEED * seconds;
        self.tilt += change.clamp(-most, most);
    }

    fn steer(&mut self, target: &Pose, steering: Steering, seconds: f64) {
        self.yaw += steering.orbit * seconds;
        self.pitch += steering.tilt * seconds;
        self.pitch = (PITCH + self.pitch).clamp(LOWEST_PITCH, HIGHEST_PITCH) - PITCH;
        self.zoom = (self.zoom + steering.zoom * seconds).clamp(NEAREST_ZOOM, FURTHEST_ZOOM);
        self.side += (f64::from(steering.side) - self.side) * ease(seconds, SIDE_LAG);
        self.patience -= seconds;
        if steering.recentre {
            self.centre = Some(target.facing);
        }
        if steering.orbit != 0.0 {
            self.centre = None;
            self.patience = PATIENCE;
        }
        if let Some(centre) = self.centre {
            let off = turn_between(self.yaw, centre);
            self.yaw += off * ease(seconds, RECENTRE_LAG);
            self.centre = (off.abs() > 0.1).then_some(centre);
        }
    }

    /// How fast to turn toward the way of the run, or the hint's.
    fn coming_round(&self, target: &Pose, hint: Option<&CameraHint>) -> f64 {
        let hinted = hint.and_then(|hint| hint.yaw);
        let off = turn_between(self.yaw, hinted.unwrap_or(yaw_of(target.run_velocity)));
        // A run straight at the camera is a step back, and gives no side to turn to.
        let doubt = match hinted {
            Some(_) => 1.0,
            None => ((180.0 - off.abs()) / DOUBT).min(1.0),
        };
        let pace = (flat(target.run_velocity).norm() / RUN).min(1.0);
        let is_urgent = self.survey.is_hidden || hinted.is_some();
        let hurry = if is_urgent { HURRY } else { 1.0 };
        (off * DRIFT).clamp(-TOP_DRIFT, TOP_DRIFT) * hurry * doubt * pace
    }
}

/// The least pitch at which a camera at this `distance` shows a point that is `offset` from its target.
fn pitch_to_show(offset: Vector, distance: f64) -> f64 {
    // The sine rule, in the triangle of the camera, the target and the point.
    let sine = distance * libm::sin(LANDING_ANGLE.to_radians()) / offset.norm();
    if sine >= 1.0 {
        return LOWEST_PITCH;
    }
    pitch_of(offset.normalize()) - LANDING_ANGLE - libm::asin(sine).to_degrees()
}
