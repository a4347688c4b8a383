//! What has just happened, for the window to show and sound.

use crate::controller::Kind;
use crate::game::Event;

/// Something that the state alone does not tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// It happened to the player.
    Game(Event),
    /// A key did something in a menu.
    Clicked,
    /// The player picked this controller.
    Switched(Kind),
    /// Another level is being played.
    LevelOpened,
    /// The level was saved and has changed.
    LevelEdited,
    /// This text is for the clipboard, and for the terminal if there is one.
    Copied(String),
    /// This notice is about a file, so the terminal should have it too.
    Warned(String),
}
