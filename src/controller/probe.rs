//! What a controller asked and decided in a tick, as data for the lab to draw.

use std::fmt;

use crate::collision::{Capsule, CastHit, Hit, Point, Vector};

#[derive(Clone, Copy, Debug)]
pub enum Probe {
    /// The velocity asked for, and that projected onto the ground underfoot.
    Walk(Vector, Vector),
    Sweep {
        purpose: Purpose,
        /// What was swept: the body, or the thinner leg.
        capsule: Capsule,
        from: Point,
        to: Point,
        hit: Option<Hit>,
    },
    Ray {
        purpose: Purpose,
        from: Point,
        to: Point,
        hit: Option<CastHit>,
    },
    Decision(Decision),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Move,
    /// The first part of a step.
    Up,
    /// The second part of a step.
    Forward,
    /// The last part of a step, or a snap to the ground.
    Down,
    /// Looking for the top of an obstacle.
    Top,
    /// Looking for the ground at the base of an edge.
    Base,
    /// Looking for a slope: raycast's under the body, or corrected's ahead of a jump.
    SlopeRay,
    StepRay,
}

/// Why something is not a step, or not ground.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("{height:.2} m is over the {limit:.2} m limit")]
    TooTall { height: f64, limit: f64 },
    #[error("a {degrees:.0}° face is too steep")]
    TooSteep { degrees: f64 },
    #[error("no headroom")]
    NoHeadroom,
    #[error("nothing to stand on")]
    NoTread,
    #[error("stepping is switched off")]
    SwitchedOff,
}

/// What a controller concluded. Heights are in metres and speeds in metres a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    /// It walked along ground of this many degrees.
    Followed(f64),
    /// It stepped onto something this high.
    Stepped(f64),
    Refused(Refusal),
    /// It was lowered this far to stay on the ground.
    Snapped(f64),
    LeftGround,
    /// A contact turned its velocity upward by this much.
    Deflected(f64),
    Stopped,
    /// The step ray found something this high and too low to count.
    Ignored(f64),
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Followed(degrees) if degrees < 0.5 => write!(f, "on level ground"),
            Self::Followed(degrees) => write!(f, "following a {degrees:.0}° slope"),
            Self::Stepped(height) if height < 0.005 => write!(f, "stepping over an edge"),
            Self::Stepped(height) => write!(f, "stepping up {height:.2} m"),
            Self::Refused(refusal) => write!(f, "step refused: {refusal}"),
            Self::Snapped(depth) => write!(f, "snapped down {depth:.2} m"),
            Self::LeftGround => write!(f, "no ground within a step: falling"),
            Self::Deflected(speed) => {
                write!(f, "the contact turned the run upward: {speed:.1} m/s")
            }
            Self::Stopped => {
                f.write_str("stopped: the contact and its friction took all the speed")
            }
            Self::Ignored(height) => write!(f, "step ray: {height:.2} m is no step"),
        }
    }
}
