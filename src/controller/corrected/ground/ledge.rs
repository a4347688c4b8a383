//! Ledges: a body that runs off an edge with a deep drop below must fall freely.
//!
//! The downward sweep would otherwise pull the capsule's round bottom around the edge, faster than
//! gravity could. A player feels that as being sucked down at the start of every fall.

use super::step_base::find_base;
use crate::collision::{Point, Vector, square};
use crate::controller::probe::Refusal;
use crate::controller::sensor::Sensor;
use crate::controller::support::Support;
use crate::controller::surface::outward;

/// Refuses `support` if it is a ledge that a body at `feet` is leaving too fast to stay on.
///
/// A stair edge is followed at any speed. It differs from a ledge in having a base, and the support
/// that is returned remembers that base.
pub(super) fn check_ledge(
    sensor: &mut Sensor,
    feet: Point,
    mut support: Support,
    velocity: Vector,
    gravity: f64,
) -> Result<Support, Refusal> {
    if !support.is_on_edge() || support.base.is_some() {
        return Ok(support);
    }

    // The capsule rolls on a circle of radius r around the edge. At an angle θ from the top, a
    // horizontal speed v is v / cos θ along the circle. Staying on it takes an acceleration of
    // (v / cos θ)² / r, and gravity supplies g cos θ. So the body stays on while v² ≤ g r cos³ θ.
    let edge = support.contact;
    let speed = outward(edge.normal).dot(&velocity);
    let cos = edge.normal.y;
    let max_speed_squared = gravity * sensor.limits.capsule.radius * square(cos) * cos;
    if speed <= 0.0 || square(speed) <= max_speed_squared {
        return Ok(support);
    }

    support.base = Some(find_base(sensor, feet, &edge).ok_or(Refusal::Ledge)?);
    Ok(support)
}
