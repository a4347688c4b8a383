//! Input, drawing and sound. This is the only module that uses macroquad.
//!
//! `keyboard` passes keys to an [`App`](crate::play::App). `frontend` advances the app and draws
//! it: first the `scene` and then the `overlay`, both through `render`. `desktop` and `canvas` hold
//! the main loops for the desktop and the browser. No game rule is in this module.

#[cfg(not(test))] // The top of `lib.rs` says why.
pub mod canvas;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
mod frontend;
mod keyboard;
mod overlay;
mod render;
mod scene;
pub mod sound;

pub use overlay::{Fonts, controller_caption, space_needed, text_scale};
pub use render::{Drawn, colored_triangles};
pub use scene::{Cutaway, Sightline, controller_color};
