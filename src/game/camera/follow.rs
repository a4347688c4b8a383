//! One step of the camera.

use super::dolly;
use super::focus::Focus;
use super::inputs::{Steering, Subject};
use super::orbit::Orbit;
use super::sight::Sight;
use super::trail::Trail;
use crate::collision::{Point, Vector, flat, up};
use crate::game::state::Game;
use crate::game::turning::{ease, heading, looking, pitch_of, turn_between, yaw_of};
use crate::level::Level;

/// The lens's top speed beside the body's, in metres a second.
const TOP_SPEED: f64 = 20.0;
/// How fast the view may turn about each axis by itself, in degrees a second.
const TOP_TURN: f64 = 160.0;
/// How fast the boom goes in and out, in seconds.
const IN_LAG: f64 = 0.07;
const OUT_LAG: f64 = 0.3;
/// What hides the figure for longer than this, in seconds, is no passing post.
const GLIMPSE: f64 = 0.08;
/// After the figure has been hidden for this many seconds, the lens is shut in somewhere, and cuts to get out.
const LONGEST_HIDDEN: f64 = 1.0;
/// It also cuts when it is this many times as far away as it should be.
const LEFT_BEHIND: f64 = 3.0;
/// The most degrees that it looks up or down.
const STEEPEST: f64 = 85.0;
/// As a share of the figure's height.
const CHEST_TO_HIPS: f64 = 0.35;
/// From this many of the figure's heights away, the view is halfway between a close one and a wide one.
const WIDE_VIEW: f64 = 3.0;
/// From overhead it looks this many metres ahead for each metre down.
const LEAST_SLANT: f64 = 0.28;
/// Places on the figure, as shares of its height.
const WAIST: f64 = 0.5;
const HEAD: f64 = 0.9;

/// Where a picture is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Where the lens is.
    pub eye: Point,
    /// Where it looks, as a unit vector.
    pub look: Vector,
    /// No solid is this near the lens, in metres.
    pub clearance: f64,
}

impl Shot {
    /// The shot that is `share` of the way to the `next`.
    #[must_use]
    pub fn toward(self, next: Self, share: f64) -> Self {
        Self {
            eye: self.eye.lerp(&next.eye, share),
            look: self.look.lerp(&next.look, share).normalize(),
            ..next
        }
    }
}

/// A camera that follows a figure.
#[derive(Clone, Debug)]
pub struct Camera {
    /// After the last update.
    pub shot: Shot,
    /// Before it, or the same if that was a cut.
    pub last_shot: Shot,
    focus: Focus,
    orbit: Orbit,
    /// The share of the boom that is out.
    share: f64,
    /// Seconds for which the figure's waist, and the whole of it, have been hidden.
    half_hidden: f64,
    hidden: f64,
    trail: Trail,
    /// The subject at the last update.
    subject: Subject,
}

impl Camera {
    /// A camera behind `subject`.
    pub fn new(level: &Level, subject: &Subject) -> Self {
        let shot = Shot {
            eye: subject.feet,
            look: heading(subject.facing),
            clearance: 0.0,
        };
        let mut camera = Self {
            shot,
            last_shot: shot,
            focus: Focus::new(subject.feet),
            orbit: Orbit::new(subject.facing),
            share: 1.0,
            half_hidden: 0.0,
            hidden: 0.0,
            trail: Trail::default(),
            subject: *subject,
        };
        camera.cut_to(level, subject, subject.facing);
        camera
    }

    /// Jumps to `subject`, looking along `yaw`, and keeps the player's tilt and zoom.
    pub fn cut_to(&mut self, level: &Level, subject: &Subject, yaw: f64) {
        self.subject = *subject;
        self.focus = Focus::new(subject.feet);
        self.trail = Trail::default();
        self.orbit.cut_to(yaw);
        let sight = Sight::new(&level.world, subject);
        self.orbit.settle(&sight, level.hint_at(subject.feet));
        self.cut(&sight);
    }

    /// Whether it has cut to where the player of `game` was last put.
    pub fn has_followed(&self, game: &Game) -> bool {
        self.subject.placements == game.placements
    }

    /// Follows the player of `game` through the tick that has just run.
    pub fn follow_tick(&mut self, level: &Level, game: &Game, steering: Steering) {
        self.update(
            level,
            &Subject::of(game),
            steering,
            1.0 / f64::from(game.rate),
        );
    }

    /// Follows `subject` for `seconds`.
    pub fn update(&mut self, level: &Level, subject: &Subject, steering: Steering, seconds: f64) {
        if subject.placements != self.subject.placements {
            return self.cut_to(level, subject, subject.facing);
        }
        let moved = subject.drawn - self.subject.drawn;
        self.subject = *subject;
        let sight = Sight::new(&level.world, subject);
        let steered = self
            .orbit
            .update(&sight, level.hint_at(subject.feet), steering, seconds);
        let distance = self.orbit.boom(&sight).norm();
        self.focus
            .follow(subject, steering.lively, distance, seconds);

        let boom = self.boom(&sight);
        // From the side, the lead points into whatever the figure is climbing, which is no reason to move in.
        let swept = if steering.side {
            self.orbit.boom(&sight)
        } else {
            boom
        };
        let mut room = sight.room(swept);
        if self.half_hidden > GLIMPSE {
            room = room.min(sight.room_now(swept));
        }
        let lag = if room < self.share { IN_LAG } else { OUT_LAG };
        self.share += (room - self.share) * ease(seconds, lag);

        let mut goal = sight.chest + boom * self.share;
        self.trail.extend(&sight, self.shot.eye);
        if self.half_hidden > 0.0 && !sight.can_pass(self.shot.eye, goal) {
            goal = self.trail.way_back(&sight, self.shot.eye).unwrap_or(goal);
        }
        let way = goal - self.shot.eye - moved;
        // The player's own turns are as fast as the player likes.
        let allowance = TOP_SPEED * seconds + steered.to_radians() * distance;
        let way = moved + way.cap_magnitude(allowance);
        let Some(eye) = dolly::slide(&sight, self.shot.eye, way) else {
            return self.cut(&sight);
        };
        self.time_hiding(&sight, eye, seconds);
        if self.hidden > LONGEST_HIDDEN || (eye - sight.chest).norm() > LEFT_BEHIND * distance {
            return self.cut(&sight);
        }
        let wanted = self.look_from(&sight, eye);
        self.last_shot = self.shot;
        self.shot = Shot {
            eye,
            look: turn_toward(self.shot.look, wanted, TOP_TURN * seconds + steered),
            clearance: sight.radius,
        };
    }

    fn time_hiding(&mut self, sight: &Sight, eye: Point, seconds: f64) {
        let is_half_hidden = sight.is_hidden(eye, WAIST);
        let is_hidden = is_half_hidden && sight.is_hidden(eye, HEAD);
        self.half_hidden = if is_half_hidden {
            self.half_hidden + seconds
        } else {
            0.0
        };
        self.hidden = if is_hidden {
            self.hidden + seconds
        } else {
            0.0
        };
    }

    /// Puts the lens as far along the boom as the figure can be seen from.
    fn cut(&mut self, sight: &Sight) {
        let boom = self.boom(sight);
        self.share = sight.room_now(boom);
        self.half_hidden = 0.0;
        self.hidden = 0.0;
        let eye = sight.chest + boom * self.share;
        self.shot = Shot {
            eye,
            look: self.look_from(sight, eye),
            clearance: sight.radius,
        };
        self.last_shot = self.shot;
    }

    /// From the chest to the point above the focus that is aimed at.
    fn lead(&self) -> Vector {
        self.focus.at - self.subject.drawn
    }

    /// From the chest to where the lens would be with nothing in the way.
    fn boom(&self, sight: &Sight) -> Vector {
        self.lead() + self.orbit.boom(sight)
    }

    /// The nearer the lens is, the less it leads and the lower it aims, so that the feet stay in the picture.
    fn look_from(&self, sight: &Sight, eye: Point) -> Vector {
        let distance = (eye - sight.chest).norm();
        let height = self.subject.capsule.height;
        let farness = (distance / height / WIDE_VIEW - 0.5).clamp(0.0, 1.0);
        let hips = sight.chest - up(height * CHEST_TO_HIPS);
        let way = hips.lerp(&(sight.chest + self.lead()), farness) - eye;
        // From overhead it still looks along the boom's heading, which is what the keys go by.
        let onward = -flat(self.orbit.boom(sight)).normalize();
        let least = way.y.abs() * LEAST_SLANT + 1e-3;
        let steepness = (2.0 - 2.0 * flat(way).norm() / least).clamp(0.0, 1.0);
        let across = flat(way).lerp(&(onward * least), steepness);
        (across + up(way.y)).normalize()
    }
}

/// `look`, turned toward `wanted` by at most `degrees` about the vertical and as much up or down.
fn turn_toward(look: Vector, wanted: Vector, degrees: f64) -> Vector {
    let turn = turn_between(yaw_of(look), yaw_of(wanted)).clamp(-degrees, degrees);
    let nod = (pitch_of(wanted) - pitch_of(look)).clamp(-degrees, degrees);
    let pitch = (pitch_of(look) + nod).clamp(-STEEPEST, STEEPEST);
    looking(yaw_of(look) + turn, pitch)
}
