//! The fixed tick. Nothing here reads a clock, a key or a file of its own accord, so the window, `simulate`, the ghosts
//! and the tests all run the same code.

mod camera;
mod command;
mod compare;
mod feel;
mod passage;
mod progress;
mod recording;
mod script;
mod state;
mod timeline;
mod trace;

pub use camera::{Camera, Steering, Subject};
pub use command::{Command, Fix, Order};
pub use compare::Outcome;
pub use progress::{COIN_REACH, Event, Events, Progress};
pub use recording::{Cut, Recording};
pub use script::{Line, RATES, Script};
pub use state::Game;
pub use timeline::{Moment, Timeline};
pub use trace::{TRACE_HEADER, Trace, write_row};

use crate::collision::Vector;

/// Ticks a second, unless a script or a flag says otherwise.
pub const DEFAULT_RATE: u32 = 60;

/// The horizontal direction that is `yaw` degrees counter-clockwise from -Z.
pub fn heading(yaw: f64) -> Vector {
    let (sin, cos) = yaw.to_radians().sin_cos();
    Vector::new(-sin, 0.0, -cos)
}

/// The yaw, in degrees, that faces along `way`.
pub fn yaw_of(way: Vector) -> f64 {
    (-way.x).atan2(-way.z).to_degrees()
}

/// The shorter turn from one yaw to another, in degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// The share of a gap that closes in `seconds` if it shrinks by a factor of e every `lag`. It composes, so the frame
/// rate makes no difference.
pub fn ease(seconds: f64, lag: f64) -> f64 {
    1.0 - (-seconds / lag).exp()
}
