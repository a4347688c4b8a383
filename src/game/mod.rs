//! The simulation, at a fixed time step. Nothing here reads a clock, the keyboard or a file by
//! itself, so the window, `simulate`, the ghosts and the tests all run the same code.

mod anchor;
mod camera;
mod command;
mod compare;
mod feel;
mod fields;
mod fix;
mod pose;
mod progress;
mod reach;
mod recording;
mod respawn;
mod script;
mod solve;
mod state;
mod timeline;
mod trace;

pub use camera::{Camera, Shot, Steering};
pub use command::{Command, PlayerInput};
pub use compare::{Footprint, Metrics};
pub use fix::Fix;
pub use pose::Pose;
pub use progress::{Event, Events, Progress};
pub use reach::{COIN_REACH, Reach};
pub use recording::{RECORDING_HEADER, Recording};
pub use script::{Line, RATES, Script};
pub use solve::{Route, Solution, Status, TICK_BUDGET, solve};
pub use state::{DEFAULT_RATE, GameState};
pub use timeline::{Snapshot, Timeline};
pub use trace::{TRACE_COLUMNS, Trace, write_row, write_trace};
