//! Walking: a stride is tried on a copy of the feet, judged, and only then taken.

use super::follow::{Course, Stepping, follow};
use super::ground::ground;
use super::snap::{Landing, Snap, runs_off, snap_down};
use crate::collision::{GRAZE, Point, ROUNDING, Vector, flat, up};
use crate::controller::body::Support;
use crate::controller::clip::clip;
use crate::controller::mover::Mover;
use crate::controller::probe::{Decision, Probe};
use crate::controller::sensor::Sensor;
use crate::controller::surface::{degrees, rise, tilt};

/// How often a stride is aimed again when it comes out at the wrong length.
const MAX_AIMS: usize = 3;
/// The share by which a stride may be too long when seen from above.
const OVERSHOOT: f64 = 0.005;
/// The share by which a stride over curved ground may be too long or too short.
const UNEVENNESS: f64 = 0.012;

/// Walks for `seconds` from `support`, and ends on the ground or in a fall.
pub(super) fn walk(mover: &mut Mover, support: Support, wish: Vector, seconds: f64) {
    let sensor = &mut mover.sensor;
    sensor.note(|| Probe::Wish {
        wish,
        projected: tilt(support.face, wish),
    });
    sensor.decide(|| Decision::Followed(degrees(support.face)));

    let start = Start {
        feet: mover.state.feet,
        support,
    };
    let asked = wish * seconds;
    let mut trial = best_trial(sensor, &start, asked);
    trial = at_pace(sensor, &start, asked, trial);
    if let Snap::Landed(landing) = &mut trial.snap
        && runs_off(
            sensor,
            landing,
            clip(wish, &trial.course.walls),
            mover.gravity,
        )
    {
        trial.snap = Snap::Ledge;
    }
    commit(mover, &trial, wish, seconds);
}

/// Where a stride begins.
struct Start {
    feet: Point,
    support: Support,
}

/// Where a stride would lead.
struct Trial {
    course: Course,
    snap: Snap,
}

/// The four steps of a stride: follow, step and slide, and then snap.
fn trial(sensor: &mut Sensor, start: &Start, stride: Vector, stepping: Stepping) -> Trial {
    let course = follow(sensor, start.feet, Some(start.support), stride, stepping);
    let snap = snap_down(sensor, &course, stride);
    Trial { course, snap }
}

/// Tries the stride with steps. If a step did not come down squarely, tries it without, and keeps what gets further.
fn best_trial(sensor: &mut Sensor, start: &Start, stride: Vector) -> Trial {
    let stepped = trial(sensor, start, stride, Stepping::Allowed);
    if stepped.course.lifted <= 0.0 || stepped.came_straight_down() {
        return stepped;
    }
    let plain = trial(sensor, start, stride, Stepping::Forbidden);
    let lead = (stepped.feet() - plain.feet()).dot(&stride.normalize());
    let is_step_better =
        stepped.landing().is_some() && (lead > ROUNDING || plain.landing().is_none());
    if is_step_better { stepped } else { plain }
}

/// Aims the stride again until it is as long as `asked`. The way down changes its length: over a crest the ground curves
/// away from the plane that it set out along, and a leaning wall pushes it aside.
fn at_pace(sensor: &mut Sensor, start: &Start, asked: Vector, mut trial: Trial) -> Trial {
    let length = asked.norm();
    let mut stride = asked;
    let mut short_enough = None;
    for _ in 0..MAX_AIMS {
        let Some(pace) = trial.wrong_pace(start, asked) else {
            return trial;
        };
        if !is_too_far(trial.feet() - start.feet, length) {
            short_enough = Some(trial);
        }
        stride /= pace;
        trial = best_trial(sensor, start, stride);
    }
    if !is_too_far(trial.feet() - start.feet, length) {
        return trial;
    }
    short_enough.unwrap_or_else(|| trial.given_up(start, asked))
}

fn is_too_far(moved: Vector, length: f64) -> bool {
    flat(moved).norm() > length * (1.0 + OVERSHOOT) + GRAZE
}

/// Makes a trial what happened.
fn commit(mover: &mut Mover, trial: &Trial, wish: Vector, seconds: f64) {
    let start = mover.state.feet;
    // A stride that ends behind its start would only lead to the same place again, and shake.
    let is_backward = (trial.feet() - start).dot(&wish) < -ROUNDING * wish.norm();
    let support = if is_backward || matches!(trial.snap, Snap::Barred) {
        let before = mover.support();
        mover.state.walk = Vector::zeros();
        ground(&mut mover.sensor, start, before.as_ref())
    } else {
        mover.state.feet = trial.feet();
        mover.state.walk = clip(wish, &trial.course.walls);
        mover.report.stepped += trial.course.lifted + trial.feet().y - trial.course.feet.y;
        trial.landing().map(|landing| landing.support)
    };
    mover.report.hits.add_all(&trial.course.hits);

    let velocity = flat(mover.state.feet - start) / seconds;
    if let Some(support) = support {
        mover.state.velocity = velocity + up(rise(support.face, velocity));
        mover.stand_on(support);
    } else {
        mover.state.velocity = velocity;
        mover.sensor.decide(|| Decision::LeftGround);
        mover.take_off();
    }
}

impl Trial {
    fn landing(&self) -> Option<&Landing> {
        match &self.snap {
            Snap::Landed(landing) => Some(landing),
            Snap::Ledge | Snap::Barred => None,
        }
    }

    fn feet(&self) -> Point {
        self.landing()
            .map_or(self.course.feet, |landing| landing.feet)
    }

    fn came_straight_down(&self) -> bool {
        self.landing().is_some() && flat(self.feet() - self.course.feet).norm() < ROUNDING
    }

    /// What becomes of a stride that is too long however it is aimed: a way down is a fall, and a way up is not taken.
    fn given_up(self, start: &Start, asked: Vector) -> Self {
        let is_way_down = start.support.contact.normal.dot(&asked) >= 0.0;
        let is_pushed_by_snap = !is_too_far(self.course.feet - start.feet, asked.norm());
        let snap = if is_way_down && is_pushed_by_snap {
            Snap::Ledge
        } else {
            Snap::Barred
        };
        Self { snap, ..self }
    }

    /// How long the stride came out, as a share of `asked`, if that is too far off.
    fn wrong_pace(&self, start: &Start, asked: Vector) -> Option<f64> {
        let length = asked.norm();
        if length < GRAZE {
            return None;
        }
        let moved = self.feet() - start.feet;
        if is_too_far(moved, length) {
            return Some(flat(moved).norm() / length);
        }
        let end = self
            .landing()
            .filter(|_| self.course.walls.is_empty())?
            .support;
        let pace = if !end.is_smooth() {
            // Going up or down a step takes no time, so only the tread's own slope counts.
            flat(moved).norm() / flat(tilt(end.face, asked)).norm()
        } else if start.support.is_smooth() && self.course.lifted == 0.0 {
            self.course.length_to(self.feet()) / length
        } else {
            return None;
        };
        ((pace - 1.0).abs() > UNEVENNESS).then_some(pace.max(0.5))
    }
}
