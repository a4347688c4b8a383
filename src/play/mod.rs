//! The application without its window.
//!
//! [`App`] takes key presses and elapsed time, and exposes its state and [`AppEvent`]s. It holds
//! the menus and a [`LevelSession`] for the current level. The session holds the camera, the debug
//! tools and one timed [`Run`]. All file access goes through a [`Store`].

mod action;
mod aids;
mod app;
mod bindings;
mod cinematic;
mod copying;
mod demonstration;
mod help;
mod interpolation;
mod key;
mod level_list;
mod loading;
mod medal;
mod menu;
mod notices;
mod outputs;
mod platform;
mod preferences;
mod record;
mod run;
mod saves;
mod session;
mod tuning;
mod viewpoint;

pub use action::Action;
pub use aids::{Aid, Aids};
pub use app::{App, LaunchOptions};
pub use bindings::Bindings;
pub use cinematic::{Cinematic, Landmark};
pub use demonstration::{Demonstration, Lane};
pub use help::{Help, HelpRow};
pub use key::{Key, Press};
pub use level_list::{LevelList, Listing, Series};
pub use medal::Medal;
pub use menu::{Choice, Click, Menu, Page, Preset, Row};
pub use notices::{AppEvent, Notices};
pub use platform::{Graphics, Platform, SaveFile, Store, Summaries, Watch};
pub use preferences::{Preferences, Quality, Setting};
pub use record::{Record, clock, hundredths, par_verdict, short_clock};
pub use run::{RECOVERY, Run, Unranked};
pub use saves::Saves;
pub use session::{Finish, LevelSession};
pub use tuning::{PanelRow, Tuning};
pub use viewpoint::{FreeCamera, Viewpoint};
