//! Ducking: lowers the capsule in the middle of a horizontal sweep, to pass under a ceiling.
//!
//! This is not crouching: the whole capsule moves down, and keeps its size.
//!
//! On the way down stairs, the horizontal sweep keeps the height of the last tread, and only the
//! downward sweep follows the stairs. A ceiling that slopes down with the stairs would stop the
//! horizontal sweep, although the body fits under it.

use crate::collision::{Contact, GRAZE, SKIN, up};
use crate::controller::probe::{Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::slide::Slide;
use crate::controller::surface::rise_along;

/// Lowers the feet of `slide`, so that the rest of its move passes under `hit`. It fails if the
/// ground leaves no room to go down.
pub(super) fn duck(sensor: &mut Sensor, slide: &mut Slide, hit: &Contact) -> Result<(), Refusal> {
    // Either is enough: the head goes below the point that was hit, or below its tangent plane.
    let head = slide.feet.y + slide.capsule.height + SKIN;
    let to_pass_point = head - hit.point.y;
    let to_pass_plane = -rise_along(hit.normal, slide.remaining_motion());
    let depth = to_pass_point.min(to_pass_plane);

    let lowered = sensor.sweep(Purpose::Down, slide.capsule, slide.feet, up(-depth - GRAZE));
    if lowered.hit.is_some() && slide.feet.y - lowered.feet.y < GRAZE {
        return Err(Refusal::NoHeadroom);
    }
    slide.feet = lowered.feet;
    Ok(())
}
