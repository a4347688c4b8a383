//! Keys in; pictures and sound out. This is the only module that names macroquad.
//!
//! `keyboard` gives keys to an [`App`](crate::play::App), and `frontend` gives it seconds and shows its state: the `scene`
//! first and the `overlay` on top, both through `render`. `desktop` and `canvas` are the two places where that happens.
//! Nothing here decides anything about the game.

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
pub use render::shaders::{GLSL_VERSIONS, Program};
pub use render::{Drawn, colored_triangles};
pub use scene::{Cutaway, Sightline, controller_color};
