//! Steps are taken under any ceiling that the body could roll beneath, since it is lifted no further than it must be.

use crate::collision::{Contact, GRAZE, SKIN, square};
use crate::controller::probe::{Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::slide::{Slide, ascend};
use crate::controller::surface::{UNDERFOOT, outward, rise};

/// A lift of less than this is none, in metres. A sweep may graze an edge by as much.
const LEAST_LIFT: f64 = GRAZE;

/// Lifts the feet, so that `slide` can go on over `contact`.
pub(super) fn step_up(
    sensor: &mut Sensor,
    slide: &mut Slide,
    contact: &Contact,
    has_stepped: bool,
) -> Result<(), Refusal> {
    let height = lift_to_pass(slide, contact, has_stepped).max(LEAST_LIFT);
    let risen = ascend(sensor, Purpose::Up, slide.feet, height);
    if risen.hit_ceiling && risen.feet.y - slide.feet.y < LEAST_LIFT {
        // With the head already against a ceiling, the only way on is to rise and advance at once.
        if contact.normal.y < UNDERFOOT || slide.ground == Some(contact.normal) {
            return Err(Refusal::NoHeadroom);
        }
        slide.ground = Some(contact.normal);
        return Ok(());
    }
    slide.feet = risen.feet;
    slide.purpose = Purpose::Forward;
    // Going on downhill would lose the height just gained.
    if slide.rest().y < 0.0 {
        slide.ground = None;
    }
    Ok(())
}

/// The lift that the round bottom needs to pass `contact` with the rest of `slide`.
fn lift_to_pass(slide: &Slide, contact: &Contact, has_stepped: bool) -> f64 {
    let rest = slide.rest();
    let onto_point = contact.point.y + SKIN - slide.feet.y;
    if contact.normal.y < UNDERFOOT {
        // A riser may end anywhere above, so it is tried again from higher up.
        return onto_point;
    }
    if contact.on_face || has_stepped {
        // Nothing of a convex solid stands out of its tangent plane, so this is always enough.
        return rise(contact.normal, rest).min(onto_point);
    }
    // The bottom's centre rolls on a circle around the edge. At a distance d from it, it is √(r² − d²) above it, which is
    // r less than that on top.
    let radius = slide.capsule.radius + SKIN;
    let from_edge = (slide.feet + rest - contact.point).dot(&outward(contact.normal));
    let over_edge = (square(radius) - square(from_edge.max(0.0)))
        .max(0.0)
        .sqrt();
    onto_point - (radius - over_edge) - rest.y.max(0.0)
}
