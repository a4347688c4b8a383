//! Settings and records as versioned TOML. Nothing that the player has stored is ever lost.

mod keeper;
mod lenient;
mod settings_in;
mod settings_out;

pub use keeper::Saves;
