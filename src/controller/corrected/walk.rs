//! Walking: along the ground, over what is low, around the rest, and down to the ground again.

use arrayvec::ArrayVec;

use crate::collision::{Contact, Direction, GRAZE, SKIN, Vector, flat, up};
use crate::controller::clip::{clip, degrees, gradient};
use crate::controller::mover::{MAX_SURFACES, Mover};
use crate::controller::{Decision, Probe, Purpose, Support};

/// How often a stride is aimed again when it comes out at the wrong length.
const MAX_AIMS: usize = 4;
/// The share by which a stride may be too long when seen from above.
const OVERSHOOT: f64 = 0.005;
/// The share by which a stride over curved ground may be too long or too short.
const UNEVENNESS: f64 = 0.015;

/// How a move along the ground went.
#[derive(Clone, Copy, PartialEq)]
enum Course {
    /// Nothing was in its way.
    Free,
    /// It met a slope or a wall.
    Turned,
    /// It ended with a step, so the body already rests on the ground.
    Stepped,
}

impl Mover<'_> {
    /// Walks one stride from `support`, and ends on the ground or in a fall.
    pub(super) fn walk(&mut self, support: Support, wish: Vector, seconds: f64) {
        self.note(|| Probe::Wish {
            wish,
            projected: along(support.face, wish),
        });
        self.decide(|| Decision::Followed(degrees(support.face)));
        let start = self.state.feet;
        let ground = self.paced_stride(&support, wish * seconds, seconds);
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

    /// Follows the ground and snaps down to it. The way down can change a stride's length, and then the stride is
    /// taken again, aimed better.
    fn paced_stride(&mut self, from: &Support, asked: Vector, seconds: f64) -> Option<Support> {
        let (start, stepped, length) = (self.state.feet, self.report.stepped, asked.norm());
        let mut stride = asked;
        for aims_left in (0..MAX_AIMS).rev() {
            (self.state.feet, self.report.stepped) = (start, stepped);
            let (last, course) = self.follow_ground(*from, stride);
            let top = self.state.feet;
            let landing = if course == Course::Stepped {
                Some(last)
            } else {
                self.snap_down(&last, (top - start) / seconds)
            };
            let went = std::mem::replace(&mut self.state.feet, top) - start;
            let landing = landing?;
            if went.dot(&asked) < -GRAZE * GRAZE {
                // It slid back down a steep face. Taking this stride would only lead to the same place again, and shake.
                (self.state.feet, self.report.stepped) = (start, stepped);
                return self.ground(Some(from)).ok();
            }

            // A stride that turned on its way is meant to end nearer than it is long.
            let excess = if course == Course::Free {
                (went.norm() - length).abs()
            } else {
                went.norm() - length
            };
            let is_curve = is_smooth(from) && is_smooth(&landing);
            if flat(went).norm() > length * (1.0 + OVERSHOOT) + GRAZE {
                // A leaning wall pushed the body aside.
                stride = flat(went).cap_magnitude(length);
            } else if is_curve && aims_left > 0 && excess > length * UNEVENNESS {
                // The ground curved away from the plane that the stride set out along.
                stride *= length / went.norm().max(length / 2.0);
            } else {
                self.state.feet = start + went;
                self.report.stepped += self.state.feet.y - top.y;
                return Some(landing);
            }
        }
        None
    }

    /// Moves by `stride` along the ground, over what is low and around the rest. Returns the last support met.
    fn follow_ground(&mut self, mut support: Support, stride: Vector) -> (Support, Course) {
        let mut walls = ArrayVec::<Direction, MAX_SURFACES>::new();
        let (mut left, mut course) = (1.0, Course::Free);
        for _ in 0..MAX_SURFACES {
            let motion = along(support.face, clip(stride, &walls) * left);
            let Some(hit) = self.sweep(Purpose::Move, motion) else {
                break;
            };
            (left, course) = (left * (1.0 - hit.fraction), Course::Turned);
            if self.is_slope(&hit.contact) {
                support = Support::firm(hit.contact, hit.contact.normal);
                continue;
            }
            match self.step_over(&support, hit.contact, flat(motion) * (1.0 - hit.fraction)) {
                Ok(step) if step.fraction == 1.0 => return (step.landing, Course::Stepped),
                Ok(step) => (support, left) = (step.landing, left * (1.0 - step.fraction)),
                Err(blocker) => {
                    self.bump(blocker);
                    walls.extend(wall(&blocker, support.face));
                }
            }
        }
        (support, course)
    }

    /// Lowers a body that moves at `velocity` onto ground at most a step below `last`, or leaves it where it is.
    fn snap_down(&mut self, last: &Support, velocity: Vector) -> Option<Support> {
        let (limits, top) = (self.limits, self.state.feet);
        let reach = limits.max_step + limits.capsule.radius + limits.stride * limits.max_gradient;
        let depth = if limits.method.corrections.snap_down {
            reach
        } else {
            GRAZE
        };
        let ground = self.descend(Purpose::Down, depth, Some(last)).ok();
        let lowered = top.y - self.state.feet.y;
        let is_near =
            |ground: &Support| lowered <= SKIN || drop(last, ground) <= limits.max_step + GRAZE;
        let ground = ground.filter(|ground| is_near(ground) && !self.runs_off(ground, velocity));
        if ground.is_none() {
            self.state.feet = top;
        } else if lowered > SKIN {
            self.decide(|| Decision::Snapped(lowered));
        }
        ground
    }

    /// Whether the body is going over a ledge faster than gravity could bend its path around the edge.
    fn runs_off(&mut self, ground: &Support, velocity: Vector) -> bool {
        let contact = &ground.contact;
        let outward = flat(*contact.normal)
            .try_normalize(GRAZE)
            .filter(|_| !is_smooth(ground));
        let speed = outward.map_or(0.0, |outward| outward.dot(&velocity).max(0.0));
        let curve = self.limits.capsule.radius * contact.normal.y.powi(3);
        self.limits.is_walkable(contact.normal)
            && speed * speed > self.gravity * curve
            && self.ground_below(contact).is_none()
    }

    pub(super) fn is_slope(&self, contact: &Contact) -> bool {
        contact.on_face && self.limits.is_walkable(contact.normal)
    }
}

/// Whether the body rests on a face or a crest, as opposed to a nose or a ledge.
fn is_smooth(support: &Support) -> bool {
    support.face == support.contact.normal
}

/// How far below `from` the ground `to` is, leaving out what either's slope accounts for.
fn drop(from: &Support, to: &Support) -> f64 {
    let between = from.contact.point - to.contact.point;
    between.y - flat(between).norm() * gradient(from.face).max(gradient(to.face))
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
    Direction::try_new(
        flat(*blocker.normal - *face * (blocker.normal.y / face.y)),
        f64::EPSILON,
    )
}
