//! The camera moves at the start and the end of a level. The simulation does not depend on them.

use std::f64::consts::PI;

use crate::collision::{Point, Vector, flat, heading, looking, pitch_of, turn_between, up, yaw_of};
use crate::game::{Pose, Shot};
use crate::level::Level;

/// The opening rests on the landmark, and then glides to the character. In seconds.
const OPENING_REST: f64 = 0.6;
const OPENING_GLIDE: f64 = 1.7;
/// Degrees by which the glide rises at its middle, to pass over the level.
const GLIDE_ARC: f64 = 14.0;
/// The ending moves to a close view, stays for the cheer, and then pulls back. In seconds.
const ENDING_APPROACH: f64 = 0.7;
const ENDING_CHEER: f64 = 0.6;
const ENDING_PULL_BACK: f64 = 2.2;
/// The distance of the close view, in heights of the character.
const CLOSE_DISTANCE: f64 = 3.4;
/// The ending looks this many degrees left of the landmark, which leaves room for the results.
const RESULTS_MARGIN: f64 = 15.0;

/// The landmark is what stands within this many metres of the goal, and is at most so tall.
const LANDMARK_REACH: f64 = 10.0;
const LANDMARK_HEIGHT: f64 = 45.0;
/// The angles from which a clear view is looked for, the best first. In degrees.
const YAW_OFFSETS: [f64; 14] = [
    0.0, 20.0, -20.0, 40.0, -40.0, 60.0, -60.0, 85.0, -85.0, 115.0, -115.0, 145.0, -145.0, 180.0,
];
const PITCHES: [f64; 3] = [8.0, 0.0, 20.0];

/// A camera position as an orbit, so that a blend of two swings round instead of cutting through.
#[derive(Clone, Copy, Debug)]
struct Framing {
    target: Point,
    yaw: f64,
    pitch: f64,
    distance: f64,
}

impl Framing {
    /// The same view as `shot`, about the point of its line of sight that is nearest to `subject`.
    fn of(shot: Shot, subject: Point) -> Self {
        let distance = (subject - shot.eye).dot(&shot.look);
        Self {
            target: shot.eye + shot.look * distance,
            yaw: yaw_of(shot.look),
            pitch: pitch_of(shot.look),
            distance,
        }
    }

    fn shot(self) -> Shot {
        let look = looking(self.yaw, self.pitch);
        let eye = self.target - look * self.distance;
        Shot { eye, look }
    }

    fn toward(self, other: Self, share: f64) -> Self {
        Self {
            target: self.target.lerp(&other.target, share),
            yaw: self.yaw + turn_between(self.yaw, other.yaw) * share,
            pitch: self.pitch + (other.pitch - self.pitch) * share,
            distance: self.distance + (other.distance - self.distance) * share,
        }
    }

    /// The same from each of the other angles, the nearest to its own yaw first.
    fn alternatives(self) -> impl Iterator<Item = Self> {
        YAW_OFFSETS.into_iter().flat_map(move |offset| {
            PITCHES.map(|pitch| Self {
                yaw: self.yaw + offset,
                pitch,
                ..self
            })
        })
    }
}

/// The goal and what is built around it, as a ball.
#[derive(Clone, Copy, Debug)]
pub struct Landmark {
    pub centre: Point,
    pub radius: f64,
}

impl Landmark {
    pub fn of(level: &Level) -> Option<Self> {
        let goal = level.goal.as_ref()?.spot.at;
        let side = Vector::new(LANDMARK_REACH, 0.0, LANDMARK_REACH);
        let region = [goal - side, goal + side + up(LANDMARK_HEIGHT)];
        let mut height = LANDMARK_REACH / 2.0;
        for world in [&level.world, &level.decor_world] {
            for (_, piece) in world.pieces_within(region) {
                let [low, high] = piece.bounds();
                // A mountain that only reaches into the region is scenery.
                if flat(nalgebra::center(&low, &high) - goal).norm() < LANDMARK_REACH {
                    height = height.max(high.y - goal.y).min(LANDMARK_HEIGHT);
                }
            }
        }
        // It includes some of what the goal stands on.
        Some(Self {
            centre: goal + up(0.4 * height),
            radius: 0.6 * height + 3.0,
        })
    }

    fn framing(self, yaw: f64) -> Framing {
        Framing {
            target: self.centre,
            yaw,
            pitch: PITCHES[0],
            // The screen shows 27° above its middle, and the ball then takes 23°.
            distance: 2.6 * self.radius,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Path {
    Opening {
        landmark: Framing,
    },
    Ending {
        close: Framing,
        landmark: Framing,
    },
    /// The ending with the follow camera left as it is: for reduced motion, or for a goal indoors.
    StillEnding,
}

#[derive(Clone, Copy, Debug)]
pub struct Cinematic {
    path: Path,
    /// In seconds.
    pub elapsed: f64,
}

impl Cinematic {
    /// Looks at the level's landmark from the side of its spawn. A level without a goal has none.
    pub(super) fn opening(level: &Level) -> Option<Self> {
        let landmark = Landmark::of(level)?;
        let usual = landmark.framing(yaw_of(landmark.centre - level.spawn.at));
        let is_unobstructed = |framing: &Framing| {
            let Shot { eye, look } = framing.shot();
            is_clear(level, landmark.centre - look * landmark.radius, eye, 0.0)
        };
        let landmark = usual.alternatives().find(is_unobstructed).unwrap_or(usual);
        Some(Self::along(Path::Opening { landmark }))
    }

    /// Starts from the follow camera's `shot` of a `figure` that has just reached the goal.
    pub(super) fn ending(level: &Level, figure: &Pose, shot: Shot, may_move: bool) -> Self {
        let Some(landmark) = Landmark::of(level).filter(|_| may_move) else {
            return Self::along(Path::StillEnding);
        };
        let chest = figure.feet + up(0.7 * figure.height);
        let close_view = |far: Framing| Framing {
            target: chest,
            distance: CLOSE_DISTANCE * figure.height,
            pitch: far.pitch.max(PITCHES[0]),
            ..far
        };
        let shows_figure = |framing: Framing| {
            let aside = heading(framing.yaw + 90.0) * 2.0 * figure.radius;
            let points = [chest, chest + aside, chest - aside];
            let eye = framing.shot().eye;
            points
                .into_iter()
                .all(|point| is_clear(level, point, eye, figure.time))
        };
        let mut views = landmark.framing(yaw_of(shot.look)).alternatives();
        let found = views.find(|&far| shows_figure(far) && shows_figure(close_view(far)));
        Self::along(found.map_or(Path::StillEnding, |far| Path::Ending {
            close: close_view(far),
            landmark: far,
        }))
    }

    fn along(path: Path) -> Self {
        Self { path, elapsed: 0.0 }
    }

    pub fn is_opening(&self) -> bool {
        matches!(self.path, Path::Opening { .. })
    }

    /// Whether it has taken the camera to where nothing needs to be cut away.
    pub fn moves_camera(&self) -> bool {
        !matches!(self.path, Path::StillEnding)
    }

    pub(super) fn is_moving(&self) -> bool {
        self.elapsed < ENDING_APPROACH + ENDING_CHEER + ENDING_PULL_BACK
    }

    /// An ending never is: it lasts as long as the results are shown.
    pub(super) fn is_over(&self) -> bool {
        self.is_opening() && self.elapsed >= OPENING_REST + OPENING_GLIDE
    }

    /// What it shows now, given the `follow` camera's shot of the character at `feet`.
    pub(super) fn shot(&self, follow: Shot, feet: Point) -> Shot {
        let followed = Framing::of(follow, feet);
        match self.path {
            Path::Opening { landmark } => {
                let share = smoothstep((self.elapsed - OPENING_REST) / OPENING_GLIDE);
                let mut framing = landmark.toward(followed, share);
                framing.pitch += GLIDE_ARC * libm::sin(PI * share);
                framing.shot()
            }
            Path::Ending { close, landmark } => {
                let approach = smoothstep(self.elapsed / ENDING_APPROACH);
                let since_cheer = self.elapsed - ENDING_APPROACH - ENDING_CHEER;
                let pull_back = smoothstep(since_cheer / ENDING_PULL_BACK);
                let framing = followed.toward(close, approach).toward(landmark, pull_back);
                let margin = RESULTS_MARGIN * smoothstep(since_cheer / ENDING_APPROACH + 0.5);
                Shot {
                    look: looking(framing.yaw + margin, framing.pitch),
                    ..framing.shot()
                }
            }
            Path::StillEnding => follow,
        }
    }
}

/// Whether no solid and no decor is between two points at `time`.
fn is_clear(level: &Level, from: Point, to: Point, time: f64) -> bool {
    let worlds = [&level.world, &level.decor_world];
    worlds
        .iter()
        .all(|world| world.cast_ray(from, to - from, time).is_none())
}

/// Eases from 0 to 1 as `share` does, and stays there outside that range.
fn smoothstep(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
