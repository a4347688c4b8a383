//! Collide and slide: sweep, let the caller react to the hit, and sweep again with what is left.
//!
//! Every move of the corrected controller is this loop with a different reaction, and moving solids
//! carry all four controllers with it. Naive and minimal have their own loops for walking.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::probe::Purpose;
use super::sensor::Sensor;
use super::settings::Limits;
use super::surface::{clip, combined_normal, is_ceiling, onto_slope};
use crate::collision::{Capsule, Contact, Direction, GRAZE, Point, Vector, up};

/// The most sweeps in one slide. Three planes are enough to stop a body, and the rest are for the
/// slopes and steps on the way there.
const MAX_SWEEPS: usize = 16;

/// The normals of the planes that a slide has hit. Each sweep adds at most one.
pub(super) type Planes = ArrayVec<Direction, MAX_SWEEPS>;

/// A move that is being tried. It has its own position, so the body stays where it is.
pub(super) struct Slide {
    /// The label of its sweeps in the debug view.
    pub purpose: Purpose,
    pub capsule: Capsule,
    /// How far it has come: the capsule's lowest point.
    pub feet: Point,
    /// The whole move, as it was requested.
    pub motion: Vector,
    /// The fraction of that move which is still to go.
    pub remaining: f64,
    /// The planes that the move may not go into.
    pub planes: Planes,
    /// The normal of the slope that the move follows, if any.
    pub ground: Option<Direction>,
}

impl Slide {
    pub fn new(purpose: Purpose, capsule: Capsule, feet: Point, motion: Vector) -> Self {
        Self {
            purpose,
            capsule,
            feet,
            motion,
            remaining: 1.0,
            planes: Planes::new(),
            ground: None,
        }
    }

    /// The move that is still to go: clipped against the planes, and tilted onto the ground.
    pub fn remaining_motion(&self) -> Vector {
        let clipped = clip(self.motion, &self.planes) * self.remaining;
        match self.ground {
            Some(ground) => onto_slope(ground, clipped),
            None => clipped,
        }
    }

    /// Sweeps until the move is used up, or until `react` breaks off with a result.
    ///
    /// `react` is called at each hit, with the feet moved up to it. To continue, it must clear the
    /// way: by adding a plane, changing the ground, or moving the feet.
    pub fn run<T>(
        &mut self,
        sensor: &mut Sensor,
        mut react: impl FnMut(&mut Sensor, &mut Self, Contact) -> ControlFlow<T>,
    ) -> Option<T> {
        for _ in 0..MAX_SWEEPS {
            let motion = self.remaining_motion();
            let swept = sensor.sweep(self.purpose, self.capsule, self.feet, motion);
            self.feet = swept.feet;
            let hit = swept.hit?;
            self.remaining *= 1.0 - hit.fraction;
            if let ControlFlow::Break(result) = react(sensor, self, hit.contact) {
                return Some(result);
            }
        }
        None
    }
}

/// The result of [`slide_up`].
pub(super) struct Rise {
    pub feet: Point,
    pub last_hit: Option<Contact>,
    /// Whether a ceiling ended it.
    pub hit_ceiling: bool,
}

/// Tries to move the body up from `feet` by `height`. It slides along leaning walls, and stops at a
/// ceiling. Several leaning walls can make a ceiling together, as under a pointed arch.
pub(super) fn slide_up(sensor: &mut Sensor, purpose: Purpose, feet: Point, height: f64) -> Rise {
    let mut slide = Slide::new(purpose, sensor.limits.capsule, feet, up(height));
    let mut last_hit = None;
    let stopped = slide.run(sensor, |_, slide, hit| {
        last_hit = Some(hit);
        slide.planes.push(hit.normal);
        if combined_normal(up(1.0), &slide.planes).is_some_and(is_ceiling) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    Rise {
        feet: slide.feet,
        last_hit,
        hit_ceiling: stopped.is_some(),
    }
}

/// Runs a downward `slide` until `accept` returns a result for a hit, or the slide has gone its
/// full depth. It slides down whatever is not accepted. `accept` is given the feet and the hit.
pub(super) fn slide_down<T>(
    sensor: &mut Sensor,
    slide: &mut Slide,
    mut accept: impl FnMut(&mut Sensor, Point, Contact) -> Option<T>,
) -> Option<T> {
    let bottom = slide.feet.y + slide.motion.y;
    let mut last_stop = slide.feet;
    slide.run(sensor, |sensor, slide, hit| {
        if let Some(result) = accept(sensor, slide.feet, hit) {
            return ControlFlow::Break(result);
        }

        // Forget the planes of earlier stops. The tangent plane of an edge that the capsule has
        // already passed would hold it up in mid-air.
        if (slide.feet - last_stop).norm() > GRAZE {
            slide.planes.clear();
        }
        last_stop = slide.feet;
        slide.planes.push(hit.normal);

        // Clipping keeps only a fraction of the descent, so lengthen the move to compensate.
        let kept = -clip(up(-1.0), &slide.planes).y;
        let kept = kept.max(min_descent_kept(sensor.limits));
        let descent = (bottom - slide.feet.y).min(0.0);
        slide.motion = up(descent / kept);
        slide.remaining = 1.0;
        ControlFlow::Continue(())
    })
}

/// The fraction of a descent that is left after clipping against a face at the slope limit, which
/// is sin² of that angle. It bounds how much [`slide_down`] lengthens a move, to tenfold at most.
fn min_descent_kept(limits: &Limits) -> f64 {
    (1.0 - limits.min_normal_y * limits.min_normal_y).max(0.1)
}
