//! The game in a window of its own, on Linux, Windows or macOS.

mod audio;
mod driver;
mod frames;
mod icon;
mod open;
mod pacing;
mod size;

pub use open::{Mode, open};
pub use pacing::Pacing;
pub use size::fitted_size;
