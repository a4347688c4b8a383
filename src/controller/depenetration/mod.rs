//! Depenetration: moves a body out of solids that it overlaps.
//!
//! Sweeps never cause an overlap. A bad spawn, an edited level, a growing capsule and a moving
//! solid do. One plane solver (`solver.rs`) finds the shortest push that frees the body. Contact
//! planes describe only what is very near, so in two cases the solver needs another start:
//!
//! | The body is | The solver starts |
//! |---|---|
//! | Squeezed against a kerb by a moving solid | One step higher, in [`push_up_step`] |
//! | Buried, with its axis inside a solid or solids on all sides | Outside, in `buried.rs` |

mod buried;
mod solver;

pub(super) use solver::ALLOWED_OVERLAP;

use super::corrected::{Arrival, classify};
use super::method::Kind;
use super::mover::Mover;
use super::probe::Purpose;
use super::slide::slide_up;
use crate::collision::up;
use solver::{FreePlace, solve_overlaps};

/// Why the body may overlap something.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// It has just been put where it is, or into this world.
    Placed,
    /// Time has passed, so solids may have moved or been switched on.
    WorldMoved,
}

/// Moves the body clear of all solids. If there is no room, it leaves the body where it is and
/// reports it as crushed.
pub(super) fn depenetrate(mover: &mut Mover, cause: Cause) {
    let feet = mover.state.feet;
    let place = match solve_overlaps(&mut mover.sensor, feet) {
        Some(place) => Some(place),
        None if cause == Cause::WorldMoved && touches_moving_solid(mover) => push_up_step(mover),
        None => buried::find_way_out(&mut mover.sensor, feet, mover.state.has_been_free),
    };
    let Some(place) = place else {
        mover.report.crushed = true;
        return;
    };
    mover.state.feet = place.feet;
    mover.state.has_been_free = true;
    mover.sensor.query.skin = place.skin;
}

fn touches_moving_solid(mover: &mut Mover) -> bool {
    let contacts = mover.sensor.contacts(mover.state.feet);
    let query = &mover.sensor.query;
    let mut solids = contacts.iter().map(|contact| contact.solid);
    solids.any(|solid| query.world().is_moving(solid, query.time))
}

/// Lets a moving solid push the body up a step that it could have walked up: lift the body, solve
/// the overlap there, and come down on ground. Only the corrected controller does this.
fn push_up_step(mover: &mut Mover) -> Option<FreePlace> {
    let support = mover.support();
    let sensor = &mut mover.sensor;
    let limits = sensor.limits;
    if limits.method.kind != Kind::Corrected || !limits.method.corrections.step_up {
        return None;
    }
    // `max_step` stands for the greatest `step_up_limit` on any ground. `classify` then checks the
    // step against the limit of the ground that the body was on.
    let lifted = slide_up(sensor, Purpose::Up, mover.state.feet, limits.max_step);
    let pushed = solve_overlaps(sensor, lifted.feet)?;
    let down = up(-limits.max_step);
    let lowered = sensor.sweep(Purpose::Down, limits.capsule, pushed.feet, down);

    let from = support.as_ref();
    classify(sensor, lowered.feet, Arrival::Pushed { from }).ok()?;
    solve_overlaps(sensor, lowered.feet)
}
