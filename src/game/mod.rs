//! The fixed tick. Nothing here reads a clock, a key or a file of its own accord, so the window, `simulate`, the ghosts
//! and the tests all run the same code.

mod anchor;
mod camera;
mod command;
mod compare;
mod feel;
mod fields;
mod passage;
mod progress;
mod recording;
mod script;
mod solve;
mod state;
mod timeline;
mod trace;
mod turning;

pub use crate::collision::{turn_between, yaw_of};
pub use camera::{Camera, Shot, Steering, Subject};
pub use command::{Command, Fix, Order};
pub use compare::{Footprint, Outcome};
pub use progress::{COIN_REACH, Event, Events, Progress};
pub use recording::{Cut, RECORDING_HEADER, Recording};
pub use script::{Line, RATES, Script};
pub use solve::{Miss, Route, Solution, Status, TICK_BUDGET, solve};
pub use state::{DEFAULT_RATE, Game};
pub use timeline::{Moment, Timeline};
pub use trace::{Trace, write_header, write_row, write_trace};
pub use turning::{ease, heading, looking, pitch_of};
