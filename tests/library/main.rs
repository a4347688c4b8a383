//! The controller as another game gets it. These tests run without the `game` feature.

mod always;
mod api;
mod body;
mod clutter;
#[path = "../support/dice.rs"]
mod dice;
mod dynamic;
#[path = "../support/oracle.rs"]
mod oracle;
mod queries;
mod release_1;
mod release_2;
mod scenes;
mod stalls;
mod trip;
