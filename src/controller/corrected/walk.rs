//! One substep on the ground: tries it with stepping, tries a plain slide if that fell short, and
//! applies the better of the two.
//!
//! A plain slide can end against something too steep to stand on. The body then leans on it: it
//! stays grounded there, as long as walkable ground is within reach.

use super::ground::{Arrival, classify};
use super::ground_speed::at_constant_speed;
use super::horizontal::{Mode, sweep_horizontally};
use super::snap_down::snap_down;
use super::trial::{Request, Trial};
use crate::collision::{Vector, flat, up};
use crate::controller::mover::Mover;
use crate::controller::probe::{Decision, Probe};
use crate::controller::sensor::Sensor;
use crate::controller::support::Support;
use crate::controller::surface::{clip, onto_slope, rise_along, slope_degrees};

/// Walks the body from `support` for `seconds`, at the horizontal `velocity`.
pub(super) fn walk(mover: &mut Mover, support: Support, velocity: Vector, seconds: f64) {
    let sensor = &mut mover.sensor;
    sensor.note(|| Probe::Velocity {
        requested: velocity,
        projected: onto_slope(support.face, velocity),
    });
    sensor.note_decision(|| Decision::Followed {
        degrees: slope_degrees(support.face),
    });

    let request = Request {
        feet: mover.state.feet,
        support,
        velocity,
        motion: velocity * seconds,
        gravity: mover.gravity,
    };
    let trial = best_trial(sensor, &request);
    commit(mover, &request, &trial, seconds);
}

/// Chooses between the move that steps over obstacles and the one that slides along them.
///
/// The plain slide is always a candidate, and a step must beat it. A controller that only discards
/// a failed step is stuck at the side of a ramp, where every step fails.
fn best_trial(sensor: &mut Sensor, request: &Request) -> Trial {
    let stepped = try_move(sensor, request, Mode::Stepping);
    let is_usable = !stepped.ends_on_steep_rise && stepped.is_within_request(request);

    // Skip the plain slide if the stepped move covered the whole distance, or if it was itself
    // only a plain slide.
    if is_usable && (stepped.is_unobstructed() || stepped.horizontal.was_plain_slide) {
        return stepped;
    }

    let mut plain = try_move(sensor, request, Mode::Plain);
    match plain.ground {
        // The downward sweep slid off something steep, and found ground too far to one side.
        Ok(below) if !plain.is_within_request(request) => {
            lean_on_first_hit(sensor, &mut plain, &below);
        }
        // The body pushed against something steep, and slid along it until it left its ground.
        Err(_) if plain.ends_on_steep_rise => {
            lean_on_first_hit(sensor, &mut plain, &request.support);
        }
        Ok(_) | Err(_) => {}
    }

    let is_step_better = stepped.gets_further_than(&plain, request) || plain.ground.is_err();
    if is_usable && is_step_better {
        stepped
    } else {
        plain
    }
}

/// Tries the substep: a horizontal sweep, and then a downward sweep back to the ground.
fn try_move(sensor: &mut Sensor, request: &Request, mode: Mode) -> Trial {
    at_constant_speed(request, |motion| {
        let start = Some(request.support);
        let horizontal = sweep_horizontally(sensor, request.feet, start, motion, mode);
        snap_down(sensor, request, horizontal, motion)
    })
}

/// Ends `trial` where its downward sweep first hit something steep. The body leans there: it stays
/// grounded on that steep contact, because the walkable ground `nearby` is within reach. If that
/// ground is too far away, the trial becomes a fall.
fn lean_on_first_hit(sensor: &mut Sensor, trial: &mut Trial, nearby: &Support) {
    let Some((feet, hit)) = trial.first_hit_below else {
        return;
    };
    trial.ground = classify(sensor, feet, Arrival::Leaning { hit, nearby });
    if trial.ground.is_ok() {
        trial.feet = feet;
        sensor.note_decision(|| Decision::Leaned);
    } else {
        trial.feet = trial.horizontal.feet;
    }
}

/// Moves the body to the end of `trial`, and adds what happened on the way to the report.
fn commit(mover: &mut Mover, request: &Request, trial: &Trial, seconds: f64) {
    let horizontal = &trial.horizontal;
    mover.state.feet = trial.feet;
    mover.state.walk = clip(request.velocity, &horizontal.walls);
    // The lifts, less the drop of the downward sweep. Height gained along a slope is in neither.
    mover.report.stepped += horizontal.lifted + trial.feet.y - horizontal.feet.y;
    mover.report.hits.add_all(&horizontal.hits);

    // Steps and snaps add no vertical velocity, so nothing can throw the body off a stair.
    let velocity = flat(trial.feet - request.feet) / seconds;
    match trial.ground {
        Ok(support) => {
            mover.state.velocity = velocity + up(rise_along(support.face, velocity));
            mover.stand_on(support);
        }
        Err(refusal) => {
            mover.state.velocity = velocity;
            mover.sensor.note_decision(|| Decision::LeftGround(refusal));
            mover.state.take_off();
        }
    }
}
