//! The controller as another game gets it. These tests run without the `game` feature.

mod api;
mod body;
#[path = "../support/dice.rs"]
mod dice;
mod dynamic_solids;
#[path = "../support/oracle.rs"]
mod oracle;
mod queries;
mod random_play;
mod random_worlds;
mod scenes;
mod stalls;
mod tick_checks;
