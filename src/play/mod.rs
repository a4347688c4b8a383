//! All that a person does, without a window.
//!
//! [`Play`] takes keys and seconds, and gives back its state and [`Cue`]s. It holds the menus and one [`Visit`] to a
//! level, which holds the camera, the aids and one [`Attempt`] at the goal. Files are reached through a [`Store`].

mod action;
mod aids;
mod attempt;
mod bindings;
mod key;
mod loading;
mod menu;
mod notices;
mod outputs;
mod platform;
mod pose;
mod preferences;
mod record;
mod saves;
mod shelf;
mod state;
mod tuning;
mod viewpoint;
mod visit;

pub use action::Action;
pub use aids::{Aid, Aids};
pub use attempt::{Attempt, RECOVERY, Unranked};
pub use bindings::Bindings;
pub use key::{Key, Press};
pub use menu::{Choice, Menu, Page, Preset, Row};
pub use notices::{Cue, Notices};
pub use platform::{Machine, SaveFile, Store, Watch, Watched};
pub use pose::Stance;
pub use preferences::{Preferences, Quality, Setting};
pub use record::{Record, clock};
pub use saves::Saves;
pub use shelf::{Listing, Series, Shelf};
pub use state::{Launch, Play};
pub use tuning::{Knob, Tuning};
pub use viewpoint::{FreeCamera, Viewpoint};
pub use visit::{Arrival, Visit};
