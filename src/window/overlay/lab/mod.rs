//! The drawings of the aids. Each is made from what `play` holds, and a probe from what the controller reported.

mod aids;
mod charts;
mod panel;
mod probes;
mod readout;
mod sketch;
mod trails;

pub use aids::{draw_in_world, draw_panels};
