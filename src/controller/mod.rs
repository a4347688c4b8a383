//! The body, and four ways for it to meet the ground.
//!
//! [`Controller::step`] is the frame that all share: ride what moves, get out of what overlaps, then move. The
//! moving is in `naive`, `raycast`, `minimal` and `corrected`, which are best read in that order.

mod body;
mod corrected;
mod method;
mod minimal;
mod minimal_adapter;
mod mover;
mod naive;
mod observer;
mod probe;
mod push_out;
mod raycast;
mod sensor;
mod settings;
mod slide;
mod surface;
mod tick;

pub use body::{Body, Footing, Input, Report, Support};
pub use method::{Corrections, Kind, Method};
pub use observer::Observer;
pub use probe::{Decision, Probe, Purpose, Refusal};
pub use settings::{InvalidValue, Settings};
pub use tick::Controller;
