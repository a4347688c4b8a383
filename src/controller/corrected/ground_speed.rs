//! Keeps the speed along curved ground equal to the requested speed.
//!
//! The horizontal sweep follows the plane of the ground where it starts, and the downward sweep
//! then changes the length of the move. Over a crest, the ground curves away from that plane and
//! the move comes out longer. An overhanging wall pushes the downward sweep aside. So the result is
//! measured, and a move of the wrong length is scaled and tried again.

use super::trial::{Request, Trial};
use crate::collision::{GRAZE, Vector, flat};
use crate::controller::surface::onto_slope;

/// The most times that a move is scaled and tried again.
const MAX_RETRIES: usize = 3;
/// The fraction by which a move over curved ground may be too long or too short.
const LENGTH_TOLERANCE: f64 = 0.012;
/// The largest factor by which one retry scales a move. A move that is too long by more than this
/// has slid down something, which scaling does not repair.
const MAX_SCALE: f64 = 2.0;

/// Calls `try_motion` with the requested motion, and then with a longer or a shorter one until the
/// trial has the requested length. Returns the last trial that was valid, or else the first.
pub(super) fn at_constant_speed(
    request: &Request,
    mut try_motion: impl FnMut(Vector) -> Trial,
) -> Trial {
    let mut motion = request.motion;
    let mut accepted = try_motion(motion);
    let mut wrong_ratio = length_ratio_if_wrong(request, &accepted);
    for _ in 0..MAX_RETRIES {
        let Some(ratio) = wrong_ratio else {
            break;
        };
        if ratio >= MAX_SCALE {
            break;
        }
        motion /= ratio.max(1.0 / MAX_SCALE);
        let retry = try_motion(motion);
        wrong_ratio = length_ratio_if_wrong(request, &retry);
        if retry.ground.is_ok() && retry.is_within_request(request) {
            accepted = retry;
        }
    }
    accepted
}

/// The length of `trial` divided by the requested length, if that needs correcting.
fn length_ratio_if_wrong(request: &Request, trial: &Trial) -> Option<f64> {
    let requested = request.motion.norm();
    if requested < GRAZE {
        return None;
    }
    let seen_from_above = flat(trial.feet - request.feet).norm();
    if trial.overshoots(request) {
        return Some(seen_from_above / requested);
    }

    // A wall should shorten a move, and a move that ends in the air has no ground to follow.
    let horizontal = &trial.horizontal;
    if !horizontal.walls.is_empty() {
        return None;
    }
    let end = trial.ground.ok()?;

    let ratio = if end.is_on_edge() {
        // The height of a step does not count as distance. Only the slope of the tread does.
        seen_from_above / flat(onto_slope(end.face, request.motion)).norm()
    } else if !request.support.is_on_edge() && horizontal.lifted == 0.0 {
        // From slope to slope, the whole length of the path counts.
        let last_leg = (trial.feet - horizontal.last_hit_at).norm();
        (horizontal.length_to_last_hit + last_leg) / requested
    } else {
        // Part of the move was a step and part a slope, and the two cannot be told apart.
        return None;
    };
    ((ratio - 1.0).abs() > LENGTH_TOLERANCE).then_some(ratio)
}
