//! Walking: along the ground, over what is low, around the rest, and down to the ground again.

use arrayvec::ArrayVec;

use crate::collision::{Contact, Direction, GRAZE, SKIN, Vector, flat, up};
use crate::controller::clip::{clip, degrees, gradient};
use crate::controller::mover::{MAX_SURFACES, Mover};
use crate::controller::{Decision, Probe, Purpose, Support};

/// How often a stride is aimed again after the way down has slid it too far.
const MAX_AIMS: usize = 4;
/// The share by which that slide may lengthen a stride.
const OVERSHOOT: f64 = 0.005;

impl Mover<'_> {
    /// Walks one stride from `support`, and ends on the ground or in a fall.
    pub(super) fn walk(&mut self, support: Support, wish: Vector, seconds: f64) {
        self.note(|| Probe::Wish { wish, projected: along(support.face, wish) });
        self.decide(|| Decision::Followed(degrees(support.face)));
        let (start, stepped, length) = (self.state.feet, self.report.stepped, wish.norm() * seconds);
        let mut stride = wish * seconds;
        let mut ground = None;
        for _ in 0..MAX_AIMS {
            (self.state.feet, self.report.stepped) = (start, stepped);
            let (last, settled) = self.follow_ground(support, stride);
            let top = self.state.feet;
            let landing = if settled { Some(last) } else { self.snap_down(&last, wish) };
            let went = flat(self.state.feet - start);
            if landing.is_some() && went.norm() <= length * (1.0 + OVERSHOOT) + GRAZE {
                self.report.stepped += self.state.feet.y - top.y;
                ground = landing;
                break;
            }
            self.state.feet = top;
            if landing.is_none() {
                break;
            }
            // A leaning wall pushed the body aside on the way down. Going that way on purpose keeps the pace honest.
            stride = went.cap_magnitude(length);
        }

        let went = flat(self.state.feet - start) / seconds;
        self.state.velocity = went + up(ground.map_or(0.0, |ground| rise(ground.face, went)));
        match ground {
            Some(ground) => self.stand_on(ground),
            None => {
                self.decide(|| Decision::LeftGround);
                self.take_off();
            }
        }
    }

    /// Moves by `stride` along the ground. Returns the last support met, and whether the body still rests on it.
    fn follow_ground(&mut self, mut support: Support, stride: Vector) -> (Support, bool) {
        let mut walls = ArrayVec::<Direction, MAX_SURFACES>::new();
        let mut left = 1.0;
        for _ in 0..MAX_SURFACES {
            let motion = along(support.face, clip(stride, &walls) * left);
            let Some(hit) = self.sweep(Purpose::Move, motion) else { break };
            left *= 1.0 - hit.fraction;
            if self.is_slope(&hit.contact) {
                support = Support::firm(hit.contact, hit.contact.normal);
                continue;
            }
            match self.step_over(&support, hit.contact, flat(motion) * (1.0 - hit.fraction)) {
                Ok(step) if step.fraction == 1.0 => return (step.landing, true),
                Ok(step) => (support, left) = (step.landing, left * (1.0 - step.fraction)),
                Err(blocker) => {
                    self.bump(blocker);
                    walls.extend(wall(&blocker, support.face));
                }
            }
        }
        (support, false)
    }

    /// Lowers the body onto ground that is at most a step below `last`.
    fn snap_down(&mut self, last: &Support, wish: Vector) -> Option<Support> {
        let limits = self.limits;
        let reach = limits.max_step + limits.capsule.radius + limits.stride * limits.max_gradient;
        let top = self.state.feet.y;
        let depth = if limits.method.corrections.snap_down { reach } else { GRAZE };
        let ground = self.descend(Purpose::Down, depth, Some(last)).ok()?;

        // What either slope accounts for is no drop.
        let between = last.contact.point - ground.contact.point;
        let drop = between.y - flat(between).norm() * gradient(last.face).max(gradient(ground.face));
        if drop > limits.max_step + GRAZE || self.runs_off(&ground, wish) {
            return None;
        }
        let lowered = top - self.state.feet.y;
        if lowered > SKIN {
            self.decide(|| Decision::Snapped(lowered));
        }
        Some(ground)
    }

    /// Whether the body is going over a ledge faster than gravity could bend its path around the edge.
    fn runs_off(&mut self, ground: &Support, wish: Vector) -> bool {
        let contact = &ground.contact;
        let outward = flat(*contact.normal).try_normalize(GRAZE).filter(|_| !contact.on_face);
        let speed = outward.map_or(0.0, |outward| outward.dot(&wish).max(0.0));
        let curve = self.limits.capsule.radius * contact.normal.y.powi(3);
        self.limits.is_walkable(contact.normal)
            && speed * speed > self.gravity * curve
            && self.ground_below(contact).is_none()
    }

    pub(super) fn is_slope(&self, contact: &Contact) -> bool {
        contact.on_face && self.limits.is_walkable(contact.normal)
    }
}

/// How much a plane with the normal `face` rises over the horizontal move `way`.
fn rise(face: Direction, way: Vector) -> f64 {
    -face.dot(&way) / face.y
}

/// `way` tilted onto a plane, with its length and its heading from above unchanged. A plain projection would shorten
/// it and bend it downhill.
fn along(face: Direction, way: Vector) -> Vector {
    (way + up(rise(face, way))).cap_magnitude(way.norm())
}

/// The upright wall that `blocker` amounts to for a body that stays on the plane `face`. It stands on the line where
/// the two meet, so a steep face cannot lift the body and a low ceiling cannot wedge it.
fn wall(blocker: &Contact, face: Direction) -> Option<Direction> {
    Direction::try_new(flat(*blocker.normal - *face * (blocker.normal.y / face.y)), f64::EPSILON)
}
