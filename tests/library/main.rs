//! The controller as another game gets it. These tests run without the `game` feature.

mod additions;
mod always;
mod api;
mod clutter;
#[path = "../support/dice.rs"]
mod dice;
mod dynamic;
#[path = "../support/oracle.rs"]
mod oracle;
mod release_1;
mod release_2;
mod stalls;
mod trip;
