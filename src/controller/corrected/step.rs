//! Stepping: up, forward, down.

use crate::collision::{Contact, GRAZE, SKIN, Vector, flat, up};
use crate::controller::mover::{MAX_SURFACES, Mover};
use crate::controller::{Decision, Purpose, Refusal, Support};

/// Two contacts whose headings agree by this cosine are taken for parts of one obstacle.
const SAME_OBSTACLE: f64 = 0.9;

/// A step that was taken.
pub(super) struct Step {
    pub landing: Support,
    /// The share of the move that it covered.
    pub fraction: f64,
}

impl Mover<'_> {
    /// Tries the horizontal move `way` again from above `blocker`. If that fails, the body stays where it is and the
    /// error is the thing to slide along.
    pub(super) fn step_over(
        &mut self,
        from: &Support,
        blocker: Contact,
        way: Vector,
    ) -> Result<Step, Contact> {
        let start = self.state.feet;
        match self.up_forward_down(from, blocker, way) {
            Ok(step) => {
                self.report.stepped += self.state.feet.y - start.y;
                self.decide(|| Decision::Stepped(step.landing.contact.point.y - from.foothold.y));
                Ok(step)
            }
            Err((refusal, culprit)) => {
                self.state.feet = start;
                self.decide(|| Decision::Refused(refusal));
                // On stairs beside a wall, the nose is hit first but the wall spoils the step. Sliding along the nose
                // would end the climb.
                let heading = |contact: &Contact| {
                    flat(*contact.normal)
                        .try_normalize(GRAZE)
                        .unwrap_or_default()
                };
                let opposes = heading(&culprit).dot(&way) < -GRAZE * way.norm();
                let is_another = heading(&culprit).dot(&heading(&blocker)) < SAME_OBSTACLE;
                Err(if opposes && is_another {
                    culprit
                } else {
                    blocker
                })
            }
        }
    }

    fn up_forward_down(
        &mut self,
        from: &Support,
        mut blocker: Contact,
        way: Vector,
    ) -> Result<Step, (Refusal, Contact)> {
        if !self.limits.method.corrections.step_up {
            return Err((Refusal::SwitchedOff, blocker));
        }
        let start = self.state.feet;
        let mut left = 1.0;
        // The feet rise only to the point that is in the way, never by the whole step limit, so a body that fits
        // through a doorway also fits while it steps over the sill.
        for _ in 0..MAX_SURFACES {
            let lift = self.lift_onto(from, &blocker);
            if let Err(refusal) = lift {
                if (1.0 - left) * way.norm() < GRAZE {
                    return Err((refusal, blocker));
                }
                break;
            }
            let Some(hit) = self.sweep(Purpose::Forward, way * left) else {
                left = 0.0;
                break;
            };
            (blocker, left) = (hit.contact, left * (1.0 - hit.fraction));
        }

        // The way down reaches below the start, since the far side of a crest may be lower than the near one.
        let depth = self.state.feet.y - start.y + self.limits.capsule.radius;
        let below = self
            .sweep(Purpose::Down, up(-depth))
            .ok_or((Refusal::NoTread, blocker))?
            .contact;
        let landing = self
            .ground(Some(from))
            .map_err(|refusal| (refusal, below))?;
        self.check_height(from, &landing.contact)
            .map_err(|refusal| (refusal, below))?;
        Ok(Step {
            landing,
            fraction: 1.0 - left,
        })
    }

    /// Raises the feet to the height of `blocker`, or as near to it as the ceiling allows.
    fn lift_onto(&mut self, from: &Support, blocker: &Contact) -> Result<(), Refusal> {
        if blocker.normal.y < -GRAZE {
            return Err(Refusal::NoHeadroom);
        }
        self.check_height(from, blocker)?;
        let before = self.state.feet.y;
        let ceiling = self.sweep(
            Purpose::Up,
            up((blocker.point.y + SKIN - before).max(0.0) + GRAZE),
        );
        if ceiling.is_some() && self.state.feet.y - before < GRAZE {
            Err(Refusal::NoHeadroom)
        } else {
            Ok(())
        }
    }

    /// Measures from point touched to point touched. Measuring the feet would let the round bottom ride up edges that
    /// are over the limit.
    fn check_height(&self, from: &Support, onto: &Contact) -> Result<(), Refusal> {
        let between = onto.point - from.contact.point;
        let (height, limit) = (between.y, self.limits.max_step);
        let same_ground = self.is_slope(onto) || from.face.dot(&between) < GRAZE;
        if height <= limit + GRAZE || same_ground {
            Ok(())
        } else {
            Err(Refusal::TooTall { height, limit })
        }
    }
}
