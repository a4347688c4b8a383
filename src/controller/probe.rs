//! The queries and decisions of a tick, as data for debug drawing. Controllers never draw.

use std::fmt;

use crate::collision::{Capsule, CastHit, Point, SweepHit, Vector};

/// One query that a controller made, or one decision. See [`Observer`](crate::Observer).
///
/// Probes describe how the controller works inside, so their number and order may change from one
/// release to the next. Draw them or log them, but do not base a game's rules on them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Probe {
    /// The velocity that a substep sets out with, in metres a second.
    Velocity {
        /// What the input asked for.
        requested: Vector,
        /// The same, after it was adjusted to the slope of the ground.
        projected: Vector,
    },
    /// A shape cast. It may have been only a trial, which did not move the body.
    Sweep {
        /// Why it was made.
        purpose: Purpose,
        /// The shape: the body's capsule, or the thin one that looks for the top of a step.
        capsule: Capsule,
        /// The capsule's lowest point before the sweep.
        from: Point,
        /// The capsule's lowest point where the sweep stopped.
        to: Point,
        /// What stopped it.
        hit: Option<SweepHit>,
    },
    /// A raycast.
    Ray {
        /// Why it was made.
        purpose: Purpose,
        /// The start of the ray.
        from: Point,
        /// The end of the ray, whether or not it got that far.
        to: Point,
        /// What stopped it.
        hit: Option<CastHit>,
    },
    /// What the controller concluded from the queries before this one.
    Decision(Decision),
}

/// Why a sweep or a raycast was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Ordinary movement: walking, jumping, falling or being carried.
    Move,
    /// The first part of a step, which lifts the body.
    Up,
    /// The second part of a step, which moves the lifted body on.
    Forward,
    /// The last part of a step, or a snap to the ground.
    Down,
    /// Looking for the top of an obstacle.
    FindTop,
    /// Looking for the ground below an edge.
    FindBase,
    /// Looking for a slope, under the body or ahead of a jump.
    SlopeRay,
    /// The raycast controller's ray for a step ahead.
    StepRay,
}

/// Why a contact is not ground, or not a step that the body can take. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The step is over the height limit.
    #[error("{height:.2} m is over the {limit:.2} m limit")]
    TooTall {
        /// Measured from the ground at its base.
        height: f64,
        /// The tallest step allowed there.
        limit: f64,
    },
    /// The face is over the slope limit, and does not end within the height of a step.
    #[error("a {degrees:.0}° face is too steep")]
    TooSteep {
        /// From the horizontal.
        degrees: f64,
    },
    /// The body would not fit on top of the step.
    #[error("no headroom")]
    NoHeadroom,
    /// The obstacle has no walkable top, or no ground at its base.
    #[error("nothing to stand on")]
    NoTread,
    /// It is a second step, too close to one that was just taken. It waits for the next substep.
    #[error("one step at a time")]
    SecondStep,
    /// Nothing is under the body, within the reach of a step.
    #[error("no ground within a step")]
    NoGround,
    /// There is ground, but a walk may not snap down that far.
    #[error("a drop of {depth:.2} m is over the {limit:.2} m limit")]
    TooFarDown {
        /// Not counting what the slope of the ground accounts for.
        depth: f64,
        /// The deepest step allowed.
        limit: f64,
    },
    /// The body is leaving an edge above a deep drop, faster than gravity could hold it there.
    #[error("ran off a ledge")]
    Ledge,
    /// The body was partway up a step, and the ground at its base has moved or been switched off.
    #[error("the ground below the step has gone")]
    BaseGone,
    /// [`Corrections::step_up`](crate::Corrections::step_up) is off.
    #[error("stepping is switched off")]
    SwitchedOff,
}

/// What a controller concluded. Its `Display` form is a caption for a debug view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    /// It walked along the ground.
    Followed {
        /// The slope of the ground.
        degrees: f64,
    },
    /// It stepped onto something.
    Stepped {
        /// Of the step, in metres.
        height: f64,
    },
    /// It treated an obstacle as a wall, and not as a step.
    Refused(Refusal),
    /// It lowered the body to keep it on the ground.
    Snapped {
        /// In metres.
        depth: f64,
    },
    /// It kept the body on something steep, because there is walkable ground within reach.
    Leaned,
    /// It moved a jump aside, because the head only clipped an edge.
    SlippedPast,
    /// The body lost its ground, for this reason, and starts to fall.
    LeftGround(Refusal),
    /// Naive only: a contact turned the velocity upward.
    Deflected {
        /// The upward speed, in metres a second.
        speed: f64,
    },
    /// Naive only: a contact and its friction took all the speed.
    Stopped,
    /// Raycast only: the step ray hit something too low to count as a step.
    Ignored {
        /// Above the feet, in metres.
        height: f64,
    },
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Followed { degrees } if degrees < 0.5 => write!(f, "on level ground"),
            Self::Followed { degrees } => write!(f, "following a {degrees:.0}° slope"),
            Self::Stepped { height } if height < 0.005 => write!(f, "stepping over an edge"),
            Self::Stepped { height } => write!(f, "stepping up {height:.2} m"),
            Self::Refused(refusal) => write!(f, "step refused: {refusal}"),
            Self::Snapped { depth } => write!(f, "snapped down {depth:.2} m"),
            Self::Leaned => write!(f, "leaning on something steep"),
            Self::SlippedPast => write!(f, "slipping past an edge overhead"),
            Self::LeftGround(refusal) => write!(f, "falling: {refusal}"),
            Self::Deflected { speed } => {
                write!(f, "the contact turned the run upward: {speed:.1} m/s")
            }
            Self::Stopped => {
                f.write_str("stopped: the contact and its friction took all the speed")
            }
            Self::Ignored { height } => write!(f, "step ray: {height:.2} m is no step"),
        }
    }
}
