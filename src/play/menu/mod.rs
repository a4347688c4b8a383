//! The title, the pause menu, the results and the settings. Each is a list of rows, worked by the keyboard.

mod choices;
mod cursor;
mod pages;

pub use cursor::Menu;
pub(super) use cursor::MenuEvent;
pub use pages::{Choice, Page, Preset, Row};
