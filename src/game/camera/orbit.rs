//! The angles that the camera watches from: the player's, the way of the run, a level's hint, and a way round walls.

use super::focus::JUMP_ALLOWANCE;
use super::inputs::Steering;
use super::sight::Sight;
use crate::collision::{Vector, square};
use crate::game::turning::{degrees_between, ease, heading, looking, turn_between, yaw_of};
use crate::level::Hint;

/// The usual view, in degrees below the horizontal and in metres.
const PITCH: f64 = 24.0;
const DISTANCE: f64 = 9.2;
/// How fast it comes round to the run, in degrees a second: for each degree that it is off, and at most.
const DRIFT: f64 = 2.0;
const TOP_DRIFT: f64 = 45.0;
/// How fast it swings away from a wall, in degrees a second for each degree of the swing.
const HURRY: f64 = 1.0;
/// A run within this many degrees of straight at the camera turns it less.
const DOUBT: f64 = 15.0;
/// It does not come round to where less than this share of the boom is clear.
const ENOUGH_ROOM: f64 = 0.9;
/// The costs of a dodge: for each degree that it swings, rises, and differs from the last rise; and for having no room.
/// A change costs less than the rise itself, or a rise would outlast its wall.
const SWING_COST: f64 = 0.013;
const RISE_COST: f64 = 0.004;
const CHANGE_COST: f64 = 0.002;
const SHORT_COST: f64 = 1.5;
/// Where the ground is looked at, in metres ahead of the figure.
const GROUND_AHEAD: f64 = 4.0;
/// Degrees of tilt: for each metre that the ground drops there, at most either way, and with no ground in reach.
const TILT: f64 = 3.0;
const MOST_TILT_UP: f64 = 2.5;
const MOST_TILT_DOWN: f64 = 10.0;
const VOID_TILT: f64 = 5.0;
/// How long it waits after the player has steered before it turns by itself, in seconds.
const PATIENCE: f64 = 1.5;
/// The side view, in degrees and in metres.
const SIDE_PITCH: f64 = 4.0;
const SIDE_DISTANCE: f64 = 6.5;
/// Lags, in seconds.
const FRAME_LAG: f64 = 0.5;
const RISE_LAG: f64 = 0.12;
const TURN_LAG: f64 = 0.1;
const SIDE_LAG: f64 = 0.12;
const RECENTRE_LAG: f64 = 0.1;
/// The ways out that are tried when the boom is blocked, in degrees to the left and further down.
const SWINGS: [f64; 7] = [0.0, 20.0, -20.0, 45.0, -45.0, 75.0, -75.0];
const RISES: [f64; 7] = [0.0, 14.0, -14.0, 28.0, 44.0, 58.0, HIGHEST_RISE];
const HIGHEST_RISE: f64 = 70.0;
/// The share of its distance that it gives up at the highest rise.
const OVERHEAD_SHORTENING: f64 = 0.45;
/// The limits of the player's zoom, as factors, and of the tilt, in degrees.
const NEAREST_ZOOM: f64 = 0.3;
const FURTHEST_ZOOM: f64 = 2.5;
const LOWEST_PITCH: f64 = -25.0;
const HIGHEST_PITCH: f64 = 80.0;
/// Against a wall it may rise further than the player can tilt it.
const OVERHEAD: f64 = 88.5;

#[derive(Clone, Debug)]
pub(super) struct Orbit {
    /// In degrees counter-clockwise from -Z.
    yaw: f64,
    /// The player's own, in degrees below the horizontal.
    pitch: f64,
    /// The player's own, as a factor.
    zoom: f64,
    /// Added to the pitch to show the ground ahead, or for a hint.
    tilt: f64,
    /// Added to the pitch to clear a wall.
    rise: f64,
    /// The usual distance, or a hint's.
    distance: f64,
    /// How fast it turns by itself, in degrees a second.
    turning: f64,
    /// The yaw that the player has asked it to swing to.
    centre: Option<f64>,
    /// How far it has swung to the side view, from 0 to 1.
    side: f64,
    /// Seconds since the player steered.
    unsteered: f64,
}

/// A way out of a blocked view, in degrees.
#[derive(Clone, Copy, Default)]
struct Dodge {
    swing: f64,
    rise: f64,
}

impl Dodge {
    /// The share of the usual distance. The higher it rises the nearer it stays, so it keeps under roofs.
    fn reach(self) -> f64 {
        let height = (self.rise / HIGHEST_RISE).max(0.0);
        1.0 - OVERHEAD_SHORTENING * square(height)
    }
}

impl Orbit {
    pub fn new(yaw: f64) -> Self {
        Self {
            yaw,
            pitch: PITCH,
            zoom: 1.0,
            tilt: 0.0,
            rise: 0.0,
            distance: DISTANCE,
            turning: 0.0,
            centre: None,
            side: 0.0,
            unsteered: PATIENCE,
        }
    }

    /// Starts afresh at `yaw`, keeping what the player has chosen.
    pub fn cut_to(&mut self, yaw: f64) {
        *self = Self {
            pitch: self.pitch,
            zoom: self.zoom,
            side: self.side,
            ..Self::new(yaw)
        };
    }

    /// Takes up at once the tilt, the distance and the rise that it would ease to.
    pub fn settle(&mut self, sight: &Sight, hint: Option<&Hint>) {
        self.frame(sight, hint, true, 1.0);
        self.rise = self.best_dodge(sight, false).rise;
    }

    /// From what is aimed at to the lens, if nothing is in the way.
    pub fn boom(&self, sight: &Sight) -> Vector {
        let dodge = Dodge {
            swing: 0.0,
            rise: self.rise,
        };
        self.boom_with(sight, dodge)
    }

    /// Returns the degrees that the player's keys turned it by.
    pub fn update(
        &mut self,
        sight: &Sight,
        hint: Option<&Hint>,
        steering: Steering,
        seconds: f64,
    ) -> f64 {
        let before = self.boom(sight);
        self.steer(sight, steering, seconds);
        let steered = degrees_between(before, self.boom(sight));
        let may_turn = steering.lively && !steering.side && self.unsteered >= PATIENCE;
        let dodge = self.best_dodge(sight, may_turn && sight.subject.pace() > 0.1);
        self.rise += (dodge.rise - self.rise) * ease(seconds, RISE_LAG);

        let turning = if !may_turn {
            0.0
        } else if dodge.swing == 0.0 {
            self.coming_round(sight, hint)
        } else {
            dodge.swing * HURRY
        };
        self.turning += (turning - self.turning) * ease(seconds, TURN_LAG);
        self.yaw += self.turning * seconds;
        self.frame(sight, hint, steering.lively, ease(seconds, FRAME_LAG));
        steered
    }

    /// Goes `share` of the way to the tilt and the distance that show what is ahead.
    fn frame(&mut self, sight: &Sight, hint: Option<&Hint>, is_lively: bool, share: f64) {
        let tilt = match hint.and_then(|hint| hint.pitch) {
            _ if !is_lively => 0.0,
            Some(pitch) => pitch - PITCH,
            None => tilt_for_ground(sight),
        };
        let distance = hint.and_then(|hint| hint.distance).filter(|_| is_lively);
        self.tilt += (tilt - self.tilt) * share;
        self.distance += (distance.unwrap_or(DISTANCE) - self.distance) * share;
    }

    fn steer(&mut self, sight: &Sight, steering: Steering, seconds: f64) {
        self.yaw += steering.orbit * seconds;
        self.pitch = (self.pitch + steering.tilt * seconds).clamp(LOWEST_PITCH, HIGHEST_PITCH);
        self.zoom =
            (self.zoom * libm::exp2(steering.zoom * seconds)).clamp(NEAREST_ZOOM, FURTHEST_ZOOM);
        self.side += (f64::from(steering.side) - self.side) * ease(seconds, SIDE_LAG);
        self.unsteered += seconds;
        if steering.recentre {
            self.centre = Some(sight.subject.facing);
        }
        if steering.orbit != 0.0 {
            self.centre = None;
            self.unsteered = 0.0;
        }
        if let Some(centre) = self.centre {
            let off = turn_between(self.yaw, centre);
            self.yaw += off * ease(seconds, RECENTRE_LAG);
            self.centre = (off.abs() > 0.1).then_some(centre);
        }
    }

    /// How fast to turn toward the way of the run, or the hint's.
    fn coming_round(&self, sight: &Sight, hint: Option<&Hint>) -> f64 {
        let subject = sight.subject;
        let hinted = hint.and_then(|hint| hint.yaw);
        let off = turn_between(self.yaw, hinted.unwrap_or(yaw_of(subject.velocity)));
        // A run straight at the camera is a step back, and gives no side to turn to.
        let doubt = if hinted.is_some() {
            1.0
        } else {
            ((180.0 - off.abs()) / DOUBT).min(1.0)
        };
        let turning = (off * DRIFT).clamp(-TOP_DRIFT, TOP_DRIFT) * doubt * subject.pace();
        let onward = Dodge {
            swing: off.clamp(-SWINGS[1], SWINGS[1]),
            rise: self.rise,
        };
        let room = sight.room(self.boom_with(sight, onward));
        if room < ENOUGH_ROOM && room < sight.room(self.boom(sight)) {
            return 0.0;
        }
        turning
    }

    /// The least change of angle that leaves the most room.
    fn best_dodge(&self, sight: &Sight, may_swing: bool) -> Dodge {
        let swings = if may_swing { &SWINGS[..] } else { &SWINGS[..1] };
        let mut best = Dodge::default();
        let mut least = f64::INFINITY;
        for &swing in swings {
            for rise in RISES {
                let change = (rise - self.rise).abs();
                let effort =
                    swing.abs() * SWING_COST + rise.abs() * RISE_COST + change * CHANGE_COST;
                if effort >= least {
                    continue;
                }
                let dodge = Dodge { swing, rise };
                let shortfall = 1.0 - dodge.reach() * sight.room(self.boom_with(sight, dodge));
                let cost = effort + SHORT_COST * shortfall * shortfall;
                if cost < least {
                    least = cost;
                    best = dodge;
                }
            }
        }
        best
    }

    fn boom_with(&self, sight: &Sight, dodge: Dodge) -> Vector {
        let behind = self.pitch + self.tilt;
        let pitch = behind + (SIDE_PITCH - behind) * self.side + dodge.rise;
        let pitch = pitch.clamp(LOWEST_PITCH, OVERHEAD);
        let yaw = self.yaw + dodge.swing + 90.0 * self.side;
        let back = -looking(yaw, pitch);
        let distance = self.distance + (SIDE_DISTANCE - self.distance) * self.side;
        back * distance * self.zoom * dodge.reach() * sight.subject.scale()
    }
}

/// Degrees further down, to show a descent or a drop ahead of the figure.
fn tilt_for_ground(sight: &Sight) -> f64 {
    let way = heading(sight.subject.facing) * GROUND_AHEAD * sight.subject.scale();
    match sight.drop_at(way) {
        Some(drop) if sight.subject.grounded => (drop * TILT).clamp(-MOST_TILT_UP, MOST_TILT_DOWN),
        // A jump on level ground is no drop.
        Some(drop) => ((drop - JUMP_ALLOWANCE) * TILT).clamp(0.0, MOST_TILT_DOWN),
        None => VOID_TILT,
    }
}
