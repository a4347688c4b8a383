//! The pose of a solid at any time, whether it is still, follows a [`Motion`], or is moved by the
//! game. Poses are functions of time, so a tick never changes the world.

use std::ops::Range;

use nalgebra::Isometry3;

use super::{Motion, Point, Vector, flat, turn, turn_between};

/// How a solid moves.
#[derive(Clone, Debug)]
pub(super) enum Kinematics {
    Still,
    /// It follows the same motion for ever.
    Periodic(Motion),
    /// The game moves it with [`World::move_solid`](super::World::move_solid). This is the latest
    /// of those moves.
    Driven(Move),
}

impl Kinematics {
    /// The transform from where the solid was built to where it is at `time`, or `None` if it has
    /// never moved.
    pub fn pose(&self, time: f64) -> Option<Isometry3<f64>> {
        match self {
            Self::Still => None,
            Self::Periodic(motion) => Some(motion.pose(time)),
            Self::Driven(latest) => Some(latest.pose(latest.progress(time))),
        }
    }

    /// The degrees that the solid turns between two times, counter-clockwise seen from above.
    pub fn degrees_turned(&self, from: f64, to: f64) -> f64 {
        match self {
            Self::Still => 0.0,
            Self::Periodic(motion) => motion.spin * (to - from),
            Self::Driven(latest) => latest.turn * (latest.progress(to) - latest.progress(from)),
        }
    }

    /// Whether the solid may have moved during a substep that ends at `time`.
    pub fn is_moving(&self, time: f64) -> bool {
        match self {
            Self::Still => false,
            Self::Periodic(_) => true,
            // A substep that ends a little after the move, if only by rounding, still includes the
            // last part of it. So the range is extended by its own length.
            Self::Driven(latest) => {
                latest.during.start < time && time < latest.during.end + latest.seconds()
            }
        }
    }

    /// An upper bound on the speed of `point` of the solid, in metres a second.
    pub fn top_speed(&self, point: Point) -> f64 {
        match self {
            Self::Periodic(motion) => motion.top_speed(point),
            Self::Driven(latest) if latest.seconds() > 0.0 => {
                let distance = (latest.to - latest.from).norm() + latest.arc_length(point);
                distance / latest.seconds()
            }
            Self::Driven(_) | Self::Still => 0.0,
        }
    }

    /// Opposite corners of a box that `point` of the solid never leaves.
    pub fn range(&self, point: Point) -> [Point; 2] {
        match self {
            Self::Still => [point; 2],
            Self::Periodic(motion) => motion.range(point),
            Self::Driven(latest) => {
                // A turn takes the point off the straight line by less than the length of its arc.
                let first = latest.pose(0.0) * point;
                let last = latest.pose(1.0) * point;
                let margin = Vector::new(1.0, 0.0, 1.0) * latest.arc_length(point);
                [first.inf(&last) - margin, first.sup(&last) + margin]
            }
        }
    }
}

/// A move at constant speed from one position and yaw to another. The solid rests before and after
/// it. The default leaves the solid where it was built.
#[derive(Clone, Debug, Default)]
pub(super) struct Move {
    from: Vector,
    to: Vector,
    /// In degrees.
    from_yaw: f64,
    /// The change of yaw, from -180 to 180 degrees.
    turn: f64,
    /// In seconds. If it is empty, the solid is at the end of the move at all times.
    during: Range<f64>,
}

impl Move {
    /// The move that starts where this one ends.
    pub fn then(&self, to: Point, yaw: f64, during: Range<f64>) -> Self {
        let from_yaw = (self.from_yaw + self.turn) % 360.0;
        let turn = turn_between(from_yaw, yaw);
        if during.is_empty() {
            // A teleport is stored as a rest at its end. Otherwise the solid's bounds would span
            // the whole jump, and every query along it would have to test the solid.
            return Self {
                from: to.coords,
                to: to.coords,
                from_yaw: from_yaw + turn,
                turn: 0.0,
                during,
            };
        }
        Self {
            from: self.to,
            to: to.coords,
            from_yaw,
            turn,
            during,
        }
    }

    fn seconds(&self) -> f64 {
        self.during.end - self.during.start
    }

    /// The fraction of the move that is done at `time`, from 0 to 1.
    fn progress(&self, time: f64) -> f64 {
        if self.during.is_empty() {
            return 1.0;
        }
        ((time - self.during.start) / self.seconds()).clamp(0.0, 1.0)
    }

    fn pose(&self, progress: f64) -> Isometry3<f64> {
        let rotation = turn(Vector::y_axis(), self.from_yaw + self.turn * progress);
        Isometry3::from_parts(self.from.lerp(&self.to, progress).into(), rotation)
    }

    /// How far the turn alone moves `point` of the solid.
    fn arc_length(&self, point: Point) -> f64 {
        self.turn.to_radians().abs() * flat(point.coords).norm()
    }
}
