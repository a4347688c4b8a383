//! The way down at the end of a substep: to the ground, or to none.

use super::classify::{ground_at, is_within_step};
use super::slide::MoveResult;
use crate::collision::{Contact, GRAZE, Point, ROUNDING, SKIN, Vector, flat, up};
use crate::controller::body::{Hold, Support};
use crate::controller::probe::{Decision, Purpose};
use crate::controller::sensor::Sensor;
use crate::controller::slide::{Slide, sink};
use crate::controller::surface::{UNDERFOOT, gradient};

/// Where a substep on the ground begins.
pub(super) struct Start {
    pub feet: Point,
    pub support: Support,
    pub velocity: Vector,
    pub gravity: f64,
}

/// Where it would end.
pub(super) struct Trial {
    pub feet: Point,
    /// Without one, the body falls.
    pub support: Option<Support>,
    /// Whether it found no ground, but something that rises against the move, from which it would only fall back.
    pub is_barred: bool,
    pub across: MoveResult,
    /// Where the way down first met something, and what.
    first_met: Option<(Point, Contact)>,
}

impl Trial {
    /// Whether it got all the way, and came straight down on ground or met nothing at all.
    pub fn is_whole(&self) -> bool {
        let is_straight_down = flat(self.feet - self.across.feet).norm() < ROUNDING;
        is_straight_down && self.across.walls.is_empty()
    }

    pub fn fall(&mut self) {
        self.feet = self.across.feet;
        self.support = None;
    }

    /// Stays on the steep thing that the way down slid off, as part of a step whose base is the ground found below. The
    /// feet get no higher by it, so it leads up nothing.
    pub fn perch(&mut self) {
        let steep = self.first_met.filter(|(_, met)| met.normal.y > UNDERFOOT);
        let Some(((feet, contact), below)) = steep.zip(self.support) else {
            return self.fall();
        };
        self.feet = feet;
        self.support = Some(Support {
            contact,
            face: Vector::y_axis(),
            hold: Hold::Step,
            base: Some(below.foothold()),
        });
    }
}

pub(super) fn snap_down(
    sensor: &mut Sensor,
    start: &Start,
    across: MoveResult,
    motion: Vector,
) -> Trial {
    let limits = sensor.limits;
    let last = across.support.unwrap_or(start.support);
    // Rolling round an edge, the feet go up to a radius lower than what they touch.
    let radius = limits.capsule.radius;
    let depth = if limits.method.corrections.snap_down {
        across.lifted.max(0.0) + limits.max_step + radius + limits.substep * limits.max_gradient
    } else if across.lifted > 0.0 {
        across.lifted + radius
    } else {
        GRAZE
    };

    let mut first_met = None;
    let mut rises_ahead = false;
    let mut down = Slide::new(Purpose::Down, limits.capsule, across.feet, up(-depth));
    let found = sink(sensor, &mut down, |sensor, feet, contact| {
        first_met.get_or_insert((feet, contact));
        let is_ahead = contact.normal.dot(&motion) < 0.0 && contact.normal.y > UNDERFOOT;
        rises_ahead |= is_ahead && contact.point.y > last.contact.point.y - SKIN;
        ground_at(sensor, feet, Some(&contact), Some(&last))
    });
    let support = found.filter(|support| {
        let by_slope = flat(start.feet - down.feet).norm() * gradient(support.face);
        let drop = start.feet.y.min(across.feet.y) - down.feet.y - by_slope;
        (drop < SKIN || limits.is_step(drop)) && is_within_step(limits, &last, support)
    });
    let feet = support.map_or(across.feet, |_| down.feet);
    let lowered = across.feet.y - feet.y;
    if support.is_some() && lowered > across.lifted + SKIN {
        sensor.decide(|| Decision::Snapped { depth: lowered });
    }
    Trial {
        feet,
        support,
        is_barred: support.is_none() && rises_ahead,
        across,
        first_met,
    }
}
