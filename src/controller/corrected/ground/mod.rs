//! Decides what is ground. [`classify`] is the only place that does, so walking, stepping and
//! landing always agree, and every "no" has a [`Refusal`] that the debug view can show.
//!
//! The contact normal alone cannot decide. The capsule's round bottom touches a stair edge at a
//! steep angle, and that is ground. It touches the edge of a cliff at the same angle, and that is
//! not. So there are four ways to be supported, which [`find_support`] tries in this order:
//!
//! | The capsule touches | It is ground if | File |
//! |---|---|---|
//! | A face within the slope limit | Always | |
//! | An edge, at an angle within the slope limit | There is room to stand behind it | `edge.rs` |
//! | Several steep things | Together they push up within the slope limit | `crease.rs` |
//! | An edge or a face, at a steeper angle | It is part of a step | `step.rs` |
//!
//! A step has ground at its base (`step_base.rs`) and a top (`step_top.rs`), and the height between
//! the two is within the step limit (`step_height.rs`).

mod crease;
mod edge;
mod ledge;
mod step;
mod step_base;
mod step_height;
mod step_top;

pub(super) use crease::plane_to_follow;
pub(in crate::controller) use edge::ground_normal;
pub(super) use step_height::check_climb_rate;

use crate::collision::{Contact, Point, Vector};
use crate::controller::probe::Refusal;
use crate::controller::sensor::Sensor;
use crate::controller::support::Support;
use crate::controller::surface::faces_up;

/// How the body came to the place that is being classified. The same contact can be ground in one
/// case and not in another: a floor 1 m down catches a fall, but a walk must not snap down to it.
#[derive(Clone, Copy)]
pub(in crate::controller) enum Arrival<'a> {
    /// It was put there: it is new, or was teleported, or its world has changed.
    Placed,
    /// It fell, and the fall was stopped by `hit`.
    Falling { hit: Contact },
    /// Its horizontal sweep was stopped by `hit`. `from` is its last ground, or `None` in the air.
    Obstacle {
        hit: Contact,
        from: Option<&'a Support>,
    },
    /// The downward sweep at the end of a walk was stopped by `hit`.
    SnappingDown {
        hit: Contact,
        descent: &'a Descent<'a>,
    },
    /// A walk without stepping ended against the steep `hit`, beside the ground `nearby`.
    Leaning { hit: Contact, nearby: &'a Support },
    /// A moving solid pushed it there, up a step, from the ground `from` or from the air.
    Pushed { from: Option<&'a Support> },
    /// It stood `on` this ground at the end of the last substep, and the world has moved since.
    Standing { on: &'a Support },
}

/// The substep that led to a downward sweep.
pub(in crate::controller) struct Descent<'a> {
    /// The last ground that the body touched.
    pub from: &'a Support,
    /// The feet at the start of the substep.
    pub start: Point,
    /// The height of the feet at the start of the downward sweep.
    pub sweep_start_y: f64,
    /// The horizontal velocity, without the part that walls took away.
    pub velocity: Vector,
    pub gravity: f64,
}

/// The ground that supports a body at `feet`, or why there is none.
pub(in crate::controller) fn classify(
    sensor: &mut Sensor,
    feet: Point,
    arrival: Arrival,
) -> Result<Support, Refusal> {
    let limits = sensor.limits;
    match arrival {
        Arrival::Placed => support_under(sensor, feet, None, None),

        Arrival::Falling { hit } => support_under(sensor, feet, Some(hit), None),

        // Classify only the obstacle, and ignore the floor that the body also touches.
        Arrival::Obstacle { hit, from } => find_support(sensor, feet, &[hit], from),

        // A walk follows the ground down by at most a step, and not over a ledge.
        Arrival::SnappingDown { hit, descent } => {
            let support = support_under(sensor, feet, Some(hit), Some(descent.from))?;
            step_height::check_feet_drop(
                limits,
                descent.start,
                descent.sweep_start_y,
                feet,
                &support,
            )?;
            step_height::check_step_down(limits, descent.from, &support)?;
            ledge::check_ledge(sensor, feet, support, descent.velocity, descent.gravity)
        }

        // A steep contact supports the body while there is walkable ground near it.
        Arrival::Leaning { hit, nearby } => step::leaning_support(limits, hit, nearby),

        // A push takes the body no higher than it could step.
        Arrival::Pushed { from } => {
            let support = support_under(sensor, feet, None, from)?;
            if let Some(from) = from {
                step_height::check_step_up(limits, &from.step_origin(), support.contact.point)?;
            }
            Ok(support)
        }

        // A body partway up a step stays grounded only while the step's base is there.
        Arrival::Standing { on } => step_base::refresh_base(sensor, feet, *on),
    }
}

/// The ground among everything that the body touches at `feet`. `hit` is what has just stopped a
/// sweep there, and `from` is the body's last ground.
fn support_under(
    sensor: &mut Sensor,
    feet: Point,
    hit: Option<Contact>,
    from: Option<&Support>,
) -> Result<Support, Refusal> {
    // This is by far the most common case, and it needs no further query.
    if let Some(hit) = hit
        && sensor.limits.is_walkable_face(&hit)
    {
        return Ok(Support::on_face(hit));
    }

    // The flattest contact comes first, so it is preferred.
    let mut contacts = sensor.contacts(feet);
    contacts.sort_unstable_by(|a, b| b.normal.y.total_cmp(&a.normal.y));
    match contacts.first() {
        Some(flattest) if faces_up(flattest.normal) => find_support(sensor, feet, &contacts, from),
        _ => Err(Refusal::NoGround),
    }
}

/// The first of the four kinds of support, in the table above, that `contacts` give a body at
/// `feet`. `from` is the body's last ground.
fn find_support(
    sensor: &mut Sensor,
    feet: Point,
    contacts: &[Contact],
    from: Option<&Support>,
) -> Result<Support, Refusal> {
    let limits = sensor.limits;

    // A walkable face at any height, or an edge that is touched at a walkable angle and is at most
    // a step above the last ground.
    for contact in contacts {
        let is_too_high = from.is_some_and(|from| {
            step_height::check_step_up(limits, &from.step_origin(), contact.point).is_err()
        });
        if is_too_high && !limits.is_walkable_face(contact) {
            continue;
        }
        if let Some(mut support) = edge::walkable_contact(sensor, feet, contact) {
            support.base = step_base::remembered_base(limits, contact, from);
            return Ok(support);
        }
    }

    // Several steep contacts that hold the body up together.
    if let Some(support) = crease::crease_support(limits, feet, contacts) {
        return Ok(support);
    }

    // A steep contact that is part of a step. A vertical riser counts only when it is the only
    // contact, as an obstacle is. Among several contacts, those at the side carry no weight.
    let mut refusal = Refusal::NoTread;
    for contact in contacts {
        if faces_up(contact.normal) || contacts.len() == 1 {
            match step::step_support(sensor, feet, contact, from) {
                Ok(support) => return Ok(support),
                Err(reason) => refusal = reason,
            }
        }
    }
    Err(refusal)
}
