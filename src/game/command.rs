//! The input and the commands that a game accepts, and how each is written in a script.

use std::fmt;

use super::fix::Fix;
use crate::collision::{Point, Vector};
use crate::controller::Kind;
use crate::level::Tunable;

/// The keys held during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerInput {
    /// The input direction along world X. With `z`, a length of 1 or more is full speed.
    pub x: f64,
    pub z: f64,
    pub jump: bool,
}

impl PlayerInput {
    pub fn along(way: Vector) -> Self {
        // Adding zero turns -0 into 0, which reads better in a recording.
        Self {
            x: way.x + 0.0,
            z: way.z + 0.0,
            jump: false,
        }
    }

    pub fn direction(self) -> Vector {
        Vector::new(self.x, 0.0, self.z) / libm::hypot(self.x, self.z).max(1.0)
    }
}

impl fmt::Display for PlayerInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let jump = if self.jump { " jump" } else { "" };
        write!(f, "{} {}{jump}", self.x, self.z)
    }
}

/// A change that takes effect between two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Changes controller, keeping position and velocity.
    Switch(Kind),
    Respawn,
    /// Starts the run over: the clock, the coins and the moving solids.
    Restart,
    /// From now on, a run's clock and its moving solids stand still until the first key is held.
    /// A player gets this, and a script only if it says so.
    WaitForKey,
    /// Puts the feet here, at rest.
    Place(Point),
    Set(&'static Tunable, f64),
    Fix(Fix, bool),
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(kind) => write!(f, "controller {}", kind.name()),
            Self::Respawn => write!(f, "respawn"),
            Self::Restart => write!(f, "restart"),
            Self::WaitForKey => write!(f, "wait_for_key"),
            Self::Place(at) => write!(f, "place {} {} {}", at.x, at.y, at.z),
            Self::Set(tunable, value) => write!(f, "set {} {value}", tunable.name),
            Self::Fix(fix, true) => write!(f, "fix {} on", fix.name()),
            Self::Fix(fix, false) => write!(f, "fix {} off", fix.name()),
        }
    }
}
