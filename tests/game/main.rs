//! Everything above the controller that needs no window: levels, scripts, the command line, play and the saves.

mod aids;
mod camera;
mod cli;
mod courses;
mod errors;
mod format;
mod imports;
mod layout;
mod overwriting;
mod play;
mod records;
mod release_1;
mod reloading;
mod rules;
mod saved_forms;
mod seat;
mod settings;
mod sound;
#[path = "../support/mod.rs"]
mod support;
