//! Keys in; pictures and sound out. This is the only module that names macroquad.
//!
//! `frames` gives keys and seconds to a [`Play`](crate::play::Play), and `screen` shows its state: the `scene` first and
//! the `overlay` on top, both through `render`. Nothing here decides anything about the game.

mod frames;
mod keyboard;
mod open;
mod overlay;
mod render;
mod scene;
mod screen;
pub mod sound;

pub use open::{Mode, open};
pub use scene::controller_color;
