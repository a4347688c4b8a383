//! The one way from `play` to files.

use std::any::Any;
use std::io;

use crate::level::{Level, Origin};
use crate::text::Diagnostics;

/// A file that the game keeps for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFile {
    /// The settings.
    Settings,
    /// The record of the level with this fingerprint.
    Record(u64),
}

/// Where levels come from, and where settings and records go.
pub trait Store {
    /// Where one of the game's own levels is to be found now.
    fn listed(&self, index: usize) -> Origin;

    /// The player's own levels, in the order in which they are to be listed.
    fn own_levels(&self) -> Vec<Origin>;

    /// Loads a level, and starts watching its files.
    fn open(&self, origin: &Origin) -> Watched;

    /// What to call `file` in a notice.
    fn name(&self, file: SaveFile) -> String;

    /// The bytes of `file`, or `None` if there is no such file.
    fn read(&self, file: SaveFile) -> io::Result<Option<Vec<u8>>>;

    /// Replaces `file` in one step, or not at all.
    fn write(&self, file: SaveFile, text: &str) -> io::Result<()>;

    /// Gives `file` a name that nothing will write to, and returns that name.
    fn set_aside(&self, file: SaveFile) -> io::Result<String>;

    /// Keeps other running games from saving, until the result is dropped.
    fn lock(&self) -> Box<dyn Any>;
}

/// A level as it loaded, and the news of its later saves.
pub struct Watched {
    /// The level, or what is wrong with it.
    pub level: Result<Level, Diagnostics>,
    /// It watches for as long as it is kept.
    pub watch: Box<dyn Watch>,
}

/// Looks out for changes to a level's files.
pub trait Watch {
    /// The level as it was last saved, if that was since the last call.
    fn poll(&mut self) -> Option<Result<Level, Diagnostics>>;
}
