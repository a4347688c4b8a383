//! Where a solid is at any time: at rest, on its own [`Motion`], or where the game has last sent it.

use std::ops::Range;

use nalgebra::Isometry3;

use super::{Motion, Point, Vector, flat, turn, turn_between, up};

#[derive(Clone, Debug)]
pub(super) enum Kinematics {
    Still,
    Periodic(Motion),
    Driven(Leg),
}

/// A steady move from one place and yaw to another, with a rest before it and after.
#[derive(Clone, Debug, Default)]
pub(super) struct Leg {
    from: Vector,
    to: Vector,
    from_yaw: f64,
    turn: f64,
    during: Range<f64>,
}

impl Kinematics {
    /// What takes the solid from where it was built to where it is at `time`, unless it has never moved.
    pub fn pose(&self, time: f64) -> Option<Isometry3<f64>> {
        match self {
            Self::Still => None,
            Self::Periodic(motion) => Some(motion.pose(time)),
            Self::Driven(leg) => Some(leg.pose(leg.share(time))),
        }
    }

    pub fn turned(&self, from: f64, to: f64) -> f64 {
        match self {
            Self::Still => 0.0,
            Self::Periodic(motion) => motion.spin * (to - from),
            Self::Driven(leg) => leg.turn * (leg.share(to) - leg.share(from)),
        }
    }

    pub fn is_moving(&self, time: f64) -> bool {
        match self {
            Self::Still => false,
            Self::Periodic(_) => true,
            Self::Driven(leg) => leg.during.start < time && time < leg.during.end + leg.seconds(),
        }
    }

    pub fn top_speed(&self, point: Point) -> f64 {
        match self {
            Self::Periodic(motion) => motion.top_speed(point),
            Self::Driven(leg) if leg.seconds() > 0.0 => {
                ((leg.to - leg.from).norm() + leg.arc(point)) / leg.seconds()
            }
            _ => 0.0,
        }
    }

    /// Opposite corners of a box that `point` of the solid never leaves.
    pub fn range(&self, point: Point) -> [Point; 2] {
        match self {
            Self::Still => [point; 2],
            Self::Periodic(motion) => motion.range(point),
            Self::Driven(leg) => {
                let [first, last] = [0.0, 1.0].map(|share| leg.pose(share) * point);
                let bulge = (Vector::repeat(1.0) - up(1.0)) * leg.arc(point);
                [first.inf(&last) - bulge, first.sup(&last) + bulge]
            }
        }
    }
}

impl Leg {
    /// The leg that starts where this one ends.
    pub fn then(&self, to: Point, yaw: f64, during: Range<f64>) -> Self {
        let from_yaw = (self.from_yaw + self.turn) % 360.0;
        Self {
            from: self.to,
            to: to.coords,
            from_yaw,
            turn: turn_between(from_yaw, yaw),
            during,
        }
    }

    fn seconds(&self) -> f64 {
        self.during.end - self.during.start
    }

    fn share(&self, time: f64) -> f64 {
        if self.during.is_empty() {
            return 1.0;
        }
        ((time - self.during.start) / self.seconds()).clamp(0.0, 1.0)
    }

    fn pose(&self, share: f64) -> Isometry3<f64> {
        let rotation = turn(Vector::y_axis(), self.from_yaw + self.turn * share);
        Isometry3::from_parts(self.from.lerp(&self.to, share).into(), rotation)
    }

    fn arc(&self, point: Point) -> f64 {
        self.turn.to_radians().abs() * flat(point.coords).norm()
    }
}
