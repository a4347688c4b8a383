//! Step-up: lifts the capsule just enough to clear an edge, so that it also works under a low
//! ceiling. Whether the edge may be climbed at all is decided before this, in `ground/`.

use crate::collision::{Contact, GRAZE, SKIN, square};
use crate::controller::probe::{Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::slide::{Slide, slide_up};
use crate::controller::surface::{faces_up, outward, rise_along};

/// The smallest lift, in metres. A sweep may graze an edge by this much, so less changes nothing.
const MIN_LIFT: f64 = GRAZE;

/// Raises the feet of `slide` by `lift`, so that the rest of its move passes over `hit`.
pub(super) fn step_up(
    sensor: &mut Sensor,
    slide: &mut Slide,
    hit: &Contact,
    lift: f64,
) -> Result<(), Refusal> {
    let rise = slide_up(sensor, Purpose::Up, slide.feet, lift.max(MIN_LIFT));

    // With its head already against a ceiling, the body cannot go straight up. It may still fit
    // if it rises and advances at once, so the move follows the tangent plane at the edge. This is
    // tried only once for each normal.
    if rise.hit_ceiling && rise.feet.y - slide.feet.y < MIN_LIFT {
        let has_tried_tangent = slide.ground == Some(hit.normal);
        if !faces_up(hit.normal) || has_tried_tangent {
            return Err(Refusal::NoHeadroom);
        }
        slide.ground = Some(hit.normal);
        return Ok(());
    }

    slide.feet = rise.feet;
    slide.purpose = Purpose::Forward;
    // If the move was following a slope downhill, it would lose the height just gained.
    if slide.remaining_motion().y < 0.0 {
        slide.ground = None;
    }
    Ok(())
}

/// The lift that the capsule needs for the rest of `slide` to pass over `hit`, in metres.
/// `has_stepped` says whether this move has been lifted before.
pub(super) fn lift_to_clear(slide: &Slide, hit: &Contact, has_stepped: bool) -> f64 {
    let motion = slide.remaining_motion();
    // This much puts the feet a skin above the point that was hit. More is never needed.
    let full_lift = hit.point.y + SKIN - slide.feet.y;

    // The top of a vertical riser is unknown. Lift to the hit point, and sweep again from there.
    if !faces_up(hit.normal) {
        return full_lift;
    }

    // No part of a convex solid is in front of its tangent plane, so rising with that plane is
    // always enough. It is exact for a face, and the safe choice if an earlier lift fell short.
    if hit.is_on_face() || has_stepped {
        return rise_along(hit.normal, motion).min(full_lift);
    }

    // The centre of the capsule's lower sphere rolls on a circle of radius r around the edge. At a
    // horizontal distance d from the edge it is √(r² − d²) above it, and directly over the edge it
    // is r above it. So a move that ends at d needs r − √(r² − d²) less than the full lift.
    let radius = slide.capsule.radius + SKIN;
    let end = slide.feet + motion;
    let distance = (end - hit.point).dot(&outward(hit.normal)).max(0.0);
    let above_edge = (square(radius) - square(distance)).max(0.0).sqrt();
    let gained_by_slope = motion.y.max(0.0);
    full_lift - (radius - above_edge) - gained_by_slope
}
