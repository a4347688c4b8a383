//! All that is drawn flat over the scene: the HUD, the menus and the lab's drawings.

mod hud;
mod lab;
mod layout;
mod menu;
mod messages;
mod results;
mod signs;
mod stack;
mod ui;

pub use hud::controller_caption;
pub use stack::{draw, space_needed};
pub use ui::{Fonts, Ui, text_scale};
