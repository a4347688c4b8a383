//! Corner correction: a jump that only grazes an edge with the head is moved aside, and goes on.
//!
//! A player cannot see that a roof covers the character's head by a few centimetres, and blames the
//! game if that ends a jump. A face overhead, or an edge that covers more, is still a ceiling.

use std::ops::ControlFlow;

use super::horizontal::{Mode, sweep_horizontally};
use crate::collision::{Contact, GRAZE, Point, SKIN, flat, up};
use crate::controller::probe::{Decision, Purpose};
use crate::controller::sensor::Sensor;
use crate::controller::slide::{Rise, Slide, slide_up};
use crate::controller::surface::{faces_down, gradient, outward};

/// The largest horizontal overlap of an edge and the capsule that is corrected, as a fraction of
/// the radius. It is 12 cm for the default body.
const MAX_OVERHANG: f64 = 1.0 / 3.0;

/// The same as [`slide_up`], but it slips past edges that the head only grazes, without losing
/// height.
pub(super) fn slide_up_past_edges(sensor: &mut Sensor, feet: Point, height: f64) -> Rise {
    let mut slide = Slide::new(Purpose::Move, sensor.limits.capsule, feet, up(height));
    let mut last_hit = None;
    let blocked = slide.run(sensor, |sensor, slide, hit| {
        last_hit = Some(hit);
        if slip_past(sensor, slide, &hit) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    if blocked.is_some() {
        return slide_up(sensor, Purpose::Move, slide.feet, height * slide.remaining);
    }
    Rise {
        feet: slide.feet,
        last_hit,
        hit_ceiling: false,
    }
}

/// Moves the feet of the upward `slide` away from `hit`, if that is an edge which only just reaches
/// over the capsule, and there is room beside it. Returns whether it did.
fn slip_past(sensor: &mut Sensor, slide: &mut Slide, hit: &Contact) -> bool {
    let radius = slide.capsule.radius;
    let overhang = radius + SKIN - flat(slide.feet - hit.point).norm();
    if hit.is_on_face() || !faces_down(hit.normal) || overhang > radius * MAX_OVERHANG {
        return false;
    }

    // Move only as far as the rest of this rise needs to follow the tangent at the edge. That
    // spreads the correction over the same time at any tick rate.
    let along_tangent = slide.remaining_motion().y / gradient(-hit.normal);
    let distance = overhang.min(along_tangent) + GRAZE;
    let away = outward(hit.normal);
    let moved = sweep_horizontally(sensor, slide.feet, None, away * distance, Mode::Plain);

    // A wall may deflect the move. If it blocks more than half of it, there is no room.
    if (moved.feet - slide.feet).dot(&away) < distance / 2.0 {
        return false;
    }
    slide.feet = moved.feet;
    sensor.note_decision(|| Decision::SlippedPast);
    true
}
