//! The follow camera.
//!
//! It aims at a `focus` that leads the figure, from an `orbit` that comes round behind the run and keeps clear of walls.
//! The lens is a ball (`dolly`) that slides toward its place on that orbit at a limited speed, so it is never in a solid
//! and does not jump.

mod dolly;
mod focus;
mod follow;
mod inputs;
mod orbit;
mod sight;
mod trail;

pub use follow::{Camera, Shot};
pub use inputs::{Steering, Subject};
