//! Finds a way out for a body that is deep inside solids, such as after a bad spawn.
//!
//! The plane solver cannot do this alone. For a body inside a low block that stands on the floor,
//! the block's nearest face is its underside, and the floor pushes the other way. So this tries a
//! straight line out through each face of the solids around the body, and takes the shortest.

use arrayvec::ArrayVec;

use super::solver::{FreePlace, solve_overlaps, solve_planes};
use crate::collision::{Direction, GRAZE, Point, ROUNDING, Vector, up};
use crate::controller::sensor::Sensor;

/// The most directions that are tried.
const MAX_DIRECTIONS: usize = 64;
/// The most solids that a way out may lead through, one behind another.
const MAX_LAYERS: usize = 256;
/// A point this far above the feet is inside a capsule of any allowed size, in metres.
const ANKLE_HEIGHT: f64 = 0.05;

type Directions = ArrayVec<Direction, MAX_DIRECTIONS>;

/// The nearest free place that a straight line from `start` leads to.
///
/// A body that `has_been_free` was enclosed by a change of the world or of its own size. It may be
/// moved by only its own size, and not through another solid: that would take it through a wall.
pub(super) fn find_way_out(
    sensor: &mut Sensor,
    start: Point,
    has_been_free: bool,
) -> Option<FreePlace> {
    let capsule = sensor.limits.capsule;
    let mut max_distance = if has_been_free {
        capsule.height + capsule.radius
    } else {
        f64::MAX
    };
    let mut best = None;
    for direction in directions_to_try(sensor, start) {
        let Some(place) = free_place_along(sensor, start, direction, max_distance) else {
            continue;
        };
        // A ray does not hit the solids that it starts in, so it finds only other ones.
        let motion = place.feet - start;
        if has_been_free && sensor.query.ray(start + up(ANKLE_HEIGHT), motion).is_some() {
            continue;
        }
        best = Some(place);
        // A later direction must be shorter by more than rounding.
        max_distance = motion.norm() - GRAZE;
    }
    best
}

/// The likely ways out, in order of preference, each once.
fn directions_to_try(sensor: &mut Sensor, feet: Point) -> Directions {
    let mut directions = Directions::new();
    let mut add = |direction: Direction| {
        if !directions.is_full() && !directions.contains(&direction) {
            directions.push(direction);
        }
    };

    // The solver's own push leads diagonally out of a corner between several solids.
    let contacts = sensor.contacts(feet);
    if let Some(push) = Direction::try_new(solve_planes(&contacts, 0.0), ROUNDING) {
        add(push);
    }
    for contact in &contacts {
        add(contact.normal);
    }
    // Straight up always leads out in the end.
    add(Vector::y_axis());
    let capsule = sensor.limits.capsule;
    sensor.query.faces_of_overlapped(capsule, feet, add);
    directions
}

/// The first free place along `direction` from `start`, if it is nearer than `max_distance`.
fn free_place_along(
    sensor: &mut Sensor,
    start: Point,
    direction: Direction,
    max_distance: f64,
) -> Option<FreePlace> {
    let mut feet = start;
    for _ in 0..MAX_LAYERS {
        let distance = sensor.query.exit(sensor.limits.capsule, feet, direction);
        if distance == 0.0 {
            break;
        }
        feet += *direction * distance;
        if (feet - start).norm() >= max_distance {
            return None;
        }
    }
    let place = solve_overlaps(sensor, feet)?;
    ((place.feet - start).norm() < max_distance).then_some(place)
}
