//! The way across: follow what is walkable, step over what is low, and slide along the rest.

use std::ops::ControlFlow;

use super::classify::classify;
use super::duck::duck;
use super::groove::groove_toward;
use super::step_up::step_up;
use crate::collision::{Contact, Point, Vector};
use crate::controller::body::{Hits, Hold, Support};
use crate::controller::probe::{Decision, Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::slide::{Slide, Surfaces};
use crate::controller::surface::{CEILING, LEVEL, UNDERFOOT, wall};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// The move stays level, and everything is an upright wall.
    Plain,
    /// It follows slopes, and is lifted over steps.
    Stepping,
}

pub(super) struct MoveResult {
    /// Where it ends, which may be above the ground.
    pub feet: Point,
    /// The last ground that it met.
    pub support: Option<Support>,
    /// How far steps lifted it, less what it ducked.
    pub lifted: f64,
    /// Whether it met only walls, and from level ground, as the plain slide does.
    pub is_level: bool,
    pub walls: Surfaces,
    pub hits: Hits,
    /// Where it last met something, and how far it had come by then.
    pub last_turn: Point,
    pub length_to_turn: f64,
}

/// Moves from `feet` by the level `motion`, along `support` if the body stands on something.
pub(super) fn slide(
    sensor: &mut Sensor,
    feet: Point,
    support: Option<Support>,
    motion: Vector,
    mode: Mode,
) -> MoveResult {
    let mut result = MoveResult {
        feet,
        support,
        lifted: 0.0,
        is_level: support.is_none_or(|support| support.face.y > LEVEL),
        walls: Surfaces::new(),
        hits: Hits::default(),
        last_turn: feet,
        length_to_turn: 0.0,
    };
    let mut slide = Slide::new(Purpose::Move, sensor.limits.capsule, feet, motion);
    if let Some(support) = support.filter(|_| mode == Mode::Stepping) {
        let is_groove = support.hold == Hold::Groove;
        let groove = is_groove.then(|| groove_toward(sensor, feet, motion));
        slide.ground = groove.flatten().or(Some(support.face));
    }
    slide.run(sensor, |sensor, slide, contact| {
        result.length_to_turn += (slide.feet - result.last_turn).norm();
        result.last_turn = slide.feet;
        if mode == Mode::Stepping {
            let height = slide.feet.y;
            match result.get_past(sensor, slide, contact, support.is_some()) {
                Ok(()) => {
                    result.lifted += slide.feet.y - height;
                    result.is_level = false;
                    return ControlFlow::<()>::Continue(());
                }
                Err(refusal) => sensor.decide(|| Decision::Refused(refusal)),
            }
        }
        result.hits.add(contact);
        let ground = slide.ground.unwrap_or(Vector::y_axis());
        slide.surfaces.extend(wall(contact.normal, ground));
        ControlFlow::Continue(())
    });
    result.feet = slide.feet;
    result.walls = slide.surfaces;
    result
}

impl MoveResult {
    /// Clears the way past `contact` without turning aside, or says why it is a wall. In the air, a slope lifts the body
    /// as a step does, and so takes no pace.
    fn get_past(
        &mut self,
        sensor: &mut Sensor,
        slide: &mut Slide,
        contact: Contact,
        is_walk: bool,
    ) -> Result<(), Refusal> {
        let has_stepped = self.lifted > 0.0;
        if contact.normal.y < -UNDERFOOT {
            // In the air ducking would hurry a fall, and beside a leaning wall it would undo every step.
            let is_on_edge = is_walk && self.support.is_some_and(|support| !support.is_smooth());
            if !is_on_edge || has_stepped && contact.normal.y > CEILING {
                return Err(Refusal::NoHeadroom);
            }
            return duck(sensor, slide, &contact);
        }
        // Two steps that are met at once are taken one after the other, or the body would pop up both.
        let limit = sensor.limits.max_step;
        if self.lifted > limit.max(slide.capsule.radius) {
            return Err(Refusal::TooTall {
                height: self.lifted,
                limit,
            });
        }
        let support = classify(sensor, slide.feet, &[contact], self.support.as_ref())?;
        let may_step = sensor.limits.method.corrections.step_up;
        if support.is_smooth() && (is_walk || !may_step) {
            slide.ground = Some(support.face);
        } else if may_step {
            step_up(sensor, slide, &contact, has_stepped)?;
            if let Some(before) = self.support {
                sensor.decide(|| Decision::Stepped {
                    height: before.foothold().step_to(contact.point),
                });
            }
        } else {
            return Err(Refusal::SwitchedOff);
        }
        self.support = Some(support);
        Ok(())
    }
}
