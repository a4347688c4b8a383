//! The downward sweep at the end of a substep. It brings the body down after a step-up, and keeps
//! it on stairs and ramps that fall away. Other engines call this snapping, or sticking to the
//! floor.

use super::ground::{Arrival, Descent, classify};
use super::horizontal::HorizontalMove;
use super::trial::{Request, Trial};
use crate::collision::{GRAZE, SKIN, Vector, up};
use crate::controller::probe::{Decision, Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::slide::{Slide, slide_down};
use crate::controller::surface::{clip, faces_up};

/// Sweeps down from the end of `horizontal`, which was a move by `motion`, and completes the trial.
///
/// The sweep slides down steep faces until it finds ground. If it finds none, the trial ends where
/// the horizontal sweep ended, and the body falls from there under gravity.
pub(super) fn snap_down(
    sensor: &mut Sensor,
    request: &Request,
    horizontal: HorizontalMove,
    motion: Vector,
) -> Trial {
    let descent = Descent {
        from: horizontal.support.as_ref().unwrap_or(&request.support),
        start: request.feet,
        sweep_start_y: horizontal.feet.y,
        velocity: clip(request.velocity, &horizontal.walls),
        gravity: request.gravity,
    };
    let depth = sweep_depth(sensor.limits, horizontal.lifted);
    let capsule = sensor.limits.capsule;
    let mut slide = Slide::new(Purpose::Down, capsule, horizontal.feet, up(-depth));

    let mut ground = Err(Refusal::NoGround);
    let mut first_hit_below = None;
    let mut hit_rise_ahead = false;
    slide_down(sensor, &mut slide, |sensor, feet, hit| {
        first_hit_below.get_or_insert((feet, hit));
        // A surface that rises in front of the body, above its last ground, is not a drop.
        let opposes_move = faces_up(hit.normal) && hit.normal.dot(&motion) < 0.0;
        let is_above_ground = hit.point.y > descent.from.contact.point.y - SKIN;
        hit_rise_ahead |= opposes_move && is_above_ground;

        let descent = &descent;
        ground = classify(sensor, feet, Arrival::SnappingDown { hit, descent });
        match ground {
            // Stop at ground. Stop at these refusals too: they would apply to anything lower.
            Ok(_) | Err(Refusal::TooFarDown { .. } | Refusal::Ledge) => Some(()),
            Err(_) => None,
        }
    });

    let mut feet = horizontal.feet;
    if ground.is_ok() {
        feet = slide.feet;
        let depth = horizontal.feet.y - feet.y;
        if depth > horizontal.lifted + SKIN {
            sensor.note_decision(|| Decision::Snapped { depth });
        }
    }
    // A ledge could hold the body, and is refused only because the body is running off it.
    let is_unsupported = ground.is_err_and(|refusal| refusal != Refusal::Ledge);
    Trial {
        feet,
        ground,
        horizontal,
        first_hit_below,
        ends_on_steep_rise: is_unsupported && hit_rise_ahead,
    }
}

/// How far to sweep down after steps have `lifted` the body. This only bounds the search: the limit
/// on a step down is in `ground/step_height.rs`.
fn sweep_depth(limits: &Limits, lifted: f64) -> f64 {
    // When the capsule rests on an edge, its feet are up to a radius lower than that edge.
    let radius = limits.capsule.radius;
    if limits.method.corrections.snap_down {
        let steepest_descent = limits.substep * limits.max_gradient;
        lifted.max(0.0) + limits.max_step + radius + steepest_descent
    } else if lifted > 0.0 {
        // With snapping switched off, a step-up must still come down again.
        lifted + radius
    } else {
        GRAZE
    }
}
