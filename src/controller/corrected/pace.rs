//! The speed along the ground is the speed asked, over crests and valleys too, and never more.
//!
//! The way down changes a substep's length: over a crest the ground curves away from the plane that it set out along, and
//! a leaning wall pushes it aside. So one that comes out wrong is aimed again.

use super::snap::{Start, Trial};
use crate::collision::{GRAZE, ROUNDING, Vector, flat};
use crate::controller::surface::tilt;

const MAX_AIMS: usize = 3;
/// The share by which a substep may be too long when seen from above.
const OVERSHOOT: f64 = 0.005;
/// The share by which one over curved ground may be too long or too short.
const UNEVENNESS: f64 = 0.012;
/// A substep that is off by more than this factor has slid down something, which no aim mends.
const MOST_CORRECTION: f64 = 2.0;

/// The trial of `motion`, made longer or shorter until it comes out as long as that.
pub(super) fn aim(
    start: &Start,
    motion: Vector,
    mut try_step: impl FnMut(Vector) -> Trial,
) -> Trial {
    let mut best = try_step(motion);
    let mut aimed = motion;
    let mut error = wrong_pace(start, motion, &best);
    for _ in 0..MAX_AIMS {
        let Some(pace) = error.filter(|&pace| pace < MOST_CORRECTION) else {
            break;
        };
        aimed /= pace.max(1.0 / MOST_CORRECTION);
        let next = try_step(aimed);
        error = wrong_pace(start, motion, &next);
        if next.support.is_some() && is_sound(start, motion, &next) {
            best = next;
        }
    }
    best
}

/// Whether `trial` ends neither further than `motion` asked, nor behind its start, which would make the body shake.
pub(super) fn is_sound(start: &Start, motion: Vector, trial: &Trial) -> bool {
    let moved = trial.feet - start.feet;
    !is_too_far(moved, motion) && moved.dot(&motion) >= -ROUNDING * motion.norm()
}

fn is_too_far(moved: Vector, motion: Vector) -> bool {
    flat(moved).norm() > motion.norm() * (1.0 + OVERSHOOT) + ROUNDING
}

/// How long `trial` came out, as a share of `motion`, if that is too far off.
fn wrong_pace(start: &Start, motion: Vector, trial: &Trial) -> Option<f64> {
    let length = motion.norm();
    if length < GRAZE {
        return None;
    }
    let moved = trial.feet - start.feet;
    if is_too_far(moved, motion) {
        return Some(flat(moved).norm() / length);
    }
    let across = &trial.across;
    let end = trial.support.filter(|_| across.walls.is_empty())?;
    let pace = if !end.is_smooth() {
        // Going up or down a step takes no time, so only the tread's own slope counts.
        flat(moved).norm() / flat(tilt(end.face, motion)).norm()
    } else if start.support.is_smooth() && across.lifted == 0.0 {
        (across.length_to_turn + (trial.feet - across.last_turn).norm()) / length
    } else {
        return None;
    };
    ((pace - 1.0).abs() > UNEVENNESS).then_some(pace)
}
