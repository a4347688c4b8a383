//! The horizontal part of a stride: follow what is walkable, step over what is low, and slide along the rest.

use std::ops::ControlFlow;

use super::groove::groove_toward;
use super::ground::judge;
use crate::collision::{Contact, GRAZE, Point, SKIN, Vector, square, up};
use crate::controller::body::{Hits, Hold, Support};
use crate::controller::probe::{Decision, Purpose, Refusal};
use crate::controller::sensor::Sensor;
use crate::controller::settings::Limits;
use crate::controller::slide::{Slide, Surfaces, ascend};
use crate::controller::surface::{CEILING, UNDERFOOT, outward, rise, wall};

/// Whether a move may lift the feet over things.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stepping {
    Allowed,
    Forbidden,
}

/// The way that a move took.
pub(super) struct Course {
    /// Where it ends, which may be above the ground.
    pub feet: Point,
    /// The last ground that it met.
    pub support: Option<Support>,
    /// How far steps lifted it, less what it ducked.
    pub lifted: f64,
    pub walls: Surfaces,
    pub hits: Hits,
    /// Whether it began on the ground. In the air, a slope lifts the body as a step does, and takes no pace.
    is_walk: bool,
    /// Where it last met something, and how far it had come by then.
    last_turn: Point,
    length_to_turn: f64,
}

/// Moves from `feet` by the horizontal `stride`, along `support` if the body stands on something.
pub(super) fn follow(
    sensor: &mut Sensor,
    feet: Point,
    support: Option<Support>,
    stride: Vector,
    stepping: Stepping,
) -> Course {
    let mut course = Course {
        feet,
        support,
        lifted: 0.0,
        walls: Surfaces::new(),
        hits: Hits::default(),
        is_walk: support.is_some(),
        last_turn: feet,
        length_to_turn: 0.0,
    };
    let mut slide = Slide::new(Purpose::Move, sensor.limits.capsule, feet, stride);
    slide.ground = support.map(|support| support.face);
    if support.is_some_and(|support| support.hold == Hold::Groove) {
        slide.ground = groove_toward(sensor, feet, stride).or(slide.ground);
    }
    slide.run(sensor, |sensor, slide, contact| {
        course.turn_at(slide.feet);
        if let Err(refusal) = course.get_past(sensor, slide, contact, stepping) {
            sensor.decide(|| Decision::Refused(refusal));
            course.hits.add(contact);
            let ground = slide.ground.unwrap_or(Vector::y_axis());
            slide.surfaces.extend(wall(contact.normal, ground));
        }
        ControlFlow::<()>::Continue(())
    });
    course.feet = slide.feet;
    course.walls = slide.surfaces;
    course
}

impl Course {
    /// Clears the way past `contact` without turning aside, or says why it is a wall.
    fn get_past(
        &mut self,
        sensor: &mut Sensor,
        slide: &mut Slide,
        contact: Contact,
        stepping: Stepping,
    ) -> Result<(), Refusal> {
        if contact.normal.y < -UNDERFOOT {
            return self.duck_under(sensor, slide, &contact);
        }
        let support = judge(sensor, slide.feet, &contact, self.support.as_ref())?;
        let may_step = stepping == Stepping::Allowed && sensor.limits.method.corrections.step_up;
        if support.is_smooth() && (self.is_walk || !may_step) {
            slide.ground = Some(support.face);
        } else if may_step {
            self.step_over(sensor, slide, &contact)?;
        } else {
            return Err(Refusal::SwitchedOff);
        }
        self.support = Some(support);
        Ok(())
    }

    /// Lifts the feet, so that the slide can go on over `contact`.
    fn step_over(
        &mut self,
        sensor: &mut Sensor,
        slide: &mut Slide,
        contact: &Contact,
    ) -> Result<(), Refusal> {
        let height = lift_to_pass(sensor.limits, slide, contact, self.lifted > 0.0);
        let risen = ascend(sensor, Purpose::Up, slide.feet, height.max(GRAZE));
        let gained = risen.feet.y - slide.feet.y;
        if risen.hit_ceiling && gained < GRAZE {
            // With the head already against a ceiling, the only way on is to rise and advance at once.
            if contact.normal.y < UNDERFOOT || slide.ground == Some(contact.normal) {
                return Err(Refusal::NoHeadroom);
            }
            slide.ground = Some(contact.normal);
            return Ok(());
        }
        if let Some(before) = self.support {
            sensor.decide(|| Decision::Stepped(before.foothold().step_to(contact.point)));
        }
        slide.feet = risen.feet;
        slide.purpose = Purpose::Forward;
        // Going on downhill would lose the height just gained.
        if slide.rest().y < 0.0 {
            slide.ground = None;
        }
        self.lifted += gained;
        Ok(())
    }

    /// Lowers the head to pass under `contact`, where the ground falls away too: down stairs under a sloping ceiling.
    fn duck_under(
        &mut self,
        sensor: &mut Sensor,
        slide: &mut Slide,
        contact: &Contact,
    ) -> Result<(), Refusal> {
        // In the air ducking would hurry a fall, and beside a leaning wall it would undo every step.
        let would_undo_step = self.lifted > 0.0 && contact.normal.y > CEILING;
        let is_on_edge = self.is_walk && self.support.is_some_and(|support| !support.is_smooth());
        if would_undo_step || !is_on_edge {
            return Err(Refusal::NoHeadroom);
        }
        let head = slide.feet.y + slide.capsule.height + SKIN;
        let depth = (head - contact.point.y).min(-rise(contact.normal, slide.rest()));
        let lowered = sensor.sweep(Purpose::Down, slide.capsule, slide.feet, up(-depth - GRAZE));
        let lost = slide.feet.y - lowered.feet.y;
        if lowered.hit.is_some() && lost < GRAZE {
            return Err(Refusal::NoHeadroom);
        }
        slide.feet = lowered.feet;
        self.lifted -= lost;
        Ok(())
    }

    fn turn_at(&mut self, feet: Point) {
        self.length_to_turn = self.length_to(feet);
        self.last_turn = feet;
    }

    /// The length of the way if its last stretch led to `end`.
    pub fn length_to(&self, end: Point) -> f64 {
        self.length_to_turn + (end - self.last_turn).norm()
    }
}

/// The lift that the round bottom needs to pass `contact` with the rest of `slide`, and no more. So a body that fits
/// through a doorway also fits while it steps over the threshold.
fn lift_to_pass(limits: &Limits, slide: &Slide, contact: &Contact, is_retry: bool) -> f64 {
    let rest = slide.rest();
    let onto_point = contact.point.y + SKIN - slide.feet.y;
    if contact.normal.y < UNDERFOOT {
        // A riser may end anywhere above, so it is tried again from higher up.
        onto_point
    } else if limits.is_slope(contact) {
        rise(contact.normal, rest)
    } else if contact.on_face || is_retry {
        // Nothing of a convex solid stands out of its tangent plane, so this is always enough.
        rise(contact.normal, rest).min(onto_point)
    } else {
        // The bottom's centre rolls on a circle around the edge, if that is level.
        let radius = limits.capsule.radius + SKIN;
        let from_edge = (slide.feet + rest - contact.point).dot(&outward(contact.normal));
        let over_edge = (square(radius) - square(from_edge.max(0.0)))
            .max(0.0)
            .sqrt();
        onto_point - (radius - over_edge) - rest.y.max(0.0)
    }
}
