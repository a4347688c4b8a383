//! Everything above the controller that needs no window: levels, scripts, the command line, play and the saves.

mod aids;
mod camera;
mod camera_laws;
mod cli;
mod courses;
mod errors;
mod filming;
mod format;
mod harness;
mod holes;
mod import_warnings;
mod imports;
mod keeping_place;
mod lab;
mod layout;
mod mistakes;
mod overwriting;
mod own_levels;
mod parts;
mod platforms;
mod play;
mod racing;
mod records;
mod release_1;
mod reloading;
mod rules;
mod saved_forms;
mod settings;
mod solving;
mod sound;
#[path = "../support/mod.rs"]
mod support;
mod survey;
mod toml_syntax;
mod truth;
