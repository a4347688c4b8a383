//! Stairs are walked down under a sloping ceiling, since the body ducks as the ground falls away.

use crate::collision::{Contact, GRAZE, SKIN, up};
use crate::controller::probe::{Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::slide::Slide;
use crate::controller::surface::rise;

/// Lowers the feet, so that `slide` can go on under `contact`.
pub(super) fn duck(
    sensor: &mut Sensor,
    slide: &mut Slide,
    contact: &Contact,
) -> Result<(), Refusal> {
    let head = slide.feet.y + slide.capsule.height + SKIN;
    let depth = (head - contact.point.y).min(-rise(contact.normal, slide.rest()));
    let lowered = sensor.sweep(Purpose::Down, slide.capsule, slide.feet, up(-depth - GRAZE));
    if lowered.hit.is_some() && slide.feet.y - lowered.feet.y < GRAZE {
        return Err(Refusal::NoHeadroom);
    }
    slide.feet = lowered.feet;
    Ok(())
}
