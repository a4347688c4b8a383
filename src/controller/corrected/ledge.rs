//! A drop deeper than a step is a free fall: the snap never pulls a running body round a ledge.

use super::snap::{Start, Trial};
use super::step_base::find_base;
use crate::collision::square;
use crate::controller::sensor::Sensor;
use crate::controller::surface::{clip, outward};

/// Makes `trial` a fall if it ends on a ledge, going faster than gravity could bend its path around that.
pub(super) fn leave_ledge(sensor: &mut Sensor, start: &Start, trial: &mut Trial) {
    let Some(support) = &mut trial.support else {
        return;
    };
    if support.is_smooth() || support.base.is_some() {
        return;
    }
    // At the angle θ round a circle of radius r, a level speed v is v / cos θ along it. Staying on takes that squared over
    // r, and gravity gives g cos θ.
    let edge = support.contact;
    let speed = outward(edge.normal).dot(&clip(start.velocity, &trial.across.walls));
    let most = start.gravity * sensor.limits.capsule.radius * square(edge.normal.y) * edge.normal.y;
    if speed > 0.0 && square(speed) > most {
        support.base = find_base(sensor, trial.feet, &edge);
        if support.base.is_none() {
            trial.fall();
        }
    }
}
