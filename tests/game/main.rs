//! Everything above the controller that needs no window: levels, scripts, the command line, the aids and the saves.

mod aids;
mod camera;
mod cli;
mod courses;
mod errors;
mod format;
mod imports;
mod layout;
mod rules;
mod saved_forms;
mod saves;
mod sound;
#[path = "../support/mod.rs"]
mod support;
