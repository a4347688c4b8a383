//! Collide and slide: sweep, let the caller react to what was met, and sweep again with what is left.
//!
//! Corrected walks, snaps, jumps and falls by this loop, and every controller rides by it. Naive and minimal have their own.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::probe::Purpose;
use super::sensor::Sensor;
use super::surface::{CEILING, clip, reaction, tilt};
use crate::collision::{Capsule, Contact, Direction, GRAZE, Point, Vector, up};

/// The most contacts in one slide. Three surfaces pin a body, and the rest are for slopes and steps on the way there.
const MAX_CONTACTS: usize = 16;

pub(super) type Surfaces = ArrayVec<Direction, { MAX_CONTACTS + 1 }>;

/// A move that is being tried. It has a position of its own, so the body stays where it is.
pub(super) struct Slide {
    pub purpose: Purpose,
    pub capsule: Capsule,
    pub feet: Point,
    /// The whole move, as it was asked for.
    pub motion: Vector,
    /// The share of it that is still to go.
    pub left: f64,
    pub surfaces: Surfaces,
    /// The plane that the move is tilted onto, if it follows the ground.
    pub ground: Option<Direction>,
}

impl Slide {
    pub fn new(purpose: Purpose, capsule: Capsule, feet: Point, motion: Vector) -> Self {
        Self {
            purpose,
            capsule,
            feet,
            motion,
            left: 1.0,
            surfaces: Surfaces::new(),
            ground: None,
        }
    }

    pub fn rest(&self) -> Vector {
        let free = clip(self.motion, &self.surfaces) * self.left;
        self.ground.map_or(free, |ground| tilt(ground, free))
    }

    /// Sweeps until the move is used up, or `react` breaks off with a result. To go on, `react` must clear the way: by
    /// adding a surface, changing the ground or shifting the feet.
    pub fn run<T>(
        &mut self,
        sensor: &mut Sensor,
        mut react: impl FnMut(&mut Sensor, &mut Self, Contact) -> ControlFlow<T>,
    ) -> Option<T> {
        for _ in 0..MAX_CONTACTS {
            let swept = sensor.sweep(self.purpose, self.capsule, self.feet, self.rest());
            self.feet = swept.feet;
            let hit = swept.hit?;
            self.left *= 1.0 - hit.fraction;
            if let ControlFlow::Break(result) = react(sensor, self, hit.contact) {
                return Some(result);
            }
        }
        None
    }
}

pub(super) struct Risen {
    pub feet: Point,
    pub contact: Option<Contact>,
    pub hit_ceiling: bool,
}

/// Goes up by `height`, past leaning walls, or as far as a ceiling allows.
pub(super) fn ascend(sensor: &mut Sensor, purpose: Purpose, feet: Point, height: f64) -> Risen {
    let mut slide = Slide::new(purpose, sensor.limits.capsule, feet, up(height));
    let mut met = None;
    let ceiling = slide.run(sensor, |_, slide, contact| {
        met = Some(contact);
        slide.surfaces.push(contact.normal);
        match reaction(up(1.0), &slide.surfaces) {
            Some(push) if push.y <= CEILING => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    });
    Risen {
        feet: slide.feet,
        contact: met,
        hit_ceiling: ceiling.is_some(),
    }
}

/// Runs a downward `slide`, down steep faces too, until `accept` takes a contact. It is given the feet and the contact.
pub(super) fn sink<T>(
    sensor: &mut Sensor,
    slide: &mut Slide,
    mut accept: impl FnMut(&mut Sensor, Point, Contact) -> Option<T>,
) -> Option<T> {
    let bottom = slide.feet.y + slide.motion.y;
    let mut last_stop = slide.feet;
    slide.run(sensor, |sensor, slide, contact| {
        if let Some(result) = accept(sensor, slide.feet, contact) {
            return ControlFlow::Break(result);
        }
        // An edge that has been left behind must not hold the slide up.
        if (slide.feet - last_stop).norm() > GRAZE {
            slide.surfaces.clear();
        }
        last_stop = slide.feet;
        slide.surfaces.push(contact.normal);
        // Clipping shortens the way down. It is stretched again, by up to what the gentlest steep face takes.
        let kept = -clip(up(-1.0), &slide.surfaces).y;
        let least_kept = sensor.limits.least_fall_share();
        slide.motion = up((bottom - slide.feet.y).min(0.0) / kept.max(least_kept));
        slide.left = 1.0;
        ControlFlow::Continue(())
    })
}
