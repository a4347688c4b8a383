//! Settings and records as versioned TOML. Nothing that the player has stored is ever lost.
//!
//! A file is read again before each save, since the player or another running game may have changed
//! it. One that cannot be read is moved aside, never written over. What cannot be saved is kept in
//! memory, and tried again every second and when the game ends.

mod lenient;
mod migration;
mod records;
mod settings;
mod settings_in;
mod settings_out;

use std::any::Any;
use std::collections::BTreeMap;
use std::io;

use crate::play::notices::Notices;
use crate::play::platform::{SaveFile, Store};
use crate::play::preferences::Preferences;
use crate::play::record::Record;
use crate::text::{Source, printable};
use settings::SettingsChange;

const FORMAT: i64 = 1;
/// Seconds between two tries at what could not be saved.
const RETRY_INTERVAL: f64 = 1.0;
const NOT_SAVED: &str = "Could not save";

enum Found<T> {
    Sound(T),
    /// There was no file, or a bad one that has been moved aside.
    Nothing,
    /// A bad file that could not be moved.
    InTheWay,
}

pub struct Saves {
    pub(super) store: Box<dyn Store>,
    /// The settings that apply where the file gives none.
    pub(super) defaults: Preferences,
    /// What was wrong with the settings when they were last read, which is not said twice.
    last_complaint: String,
    /// What they then held.
    last_read: Preferences,
    unsaved_settings: Option<SettingsChange>,
    /// Keyed by the level's course.
    unsaved_records: BTreeMap<u64, Record>,
    seconds_since_retry: f64,
}

impl Saves {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self {
            store,
            defaults: Preferences::default(),
            last_complaint: String::new(),
            last_read: Preferences::default(),
            unsaved_settings: None,
            unsaved_records: BTreeMap::new(),
            seconds_since_retry: 0.0,
        }
    }

    /// Lets `seconds` pass, and tries again to save what could not be saved, if that is due.
    pub(super) fn advance(&mut self, seconds: f64, notices: &mut Notices) {
        if !self.has_unsaved() {
            return;
        }
        self.seconds_since_retry += seconds;
        if self.seconds_since_retry < RETRY_INTERVAL {
            return;
        }
        self.seconds_since_retry = 0.0;
        if let Ok(_lock) = self.lock() {
            self.retry();
        }
        if !self.has_unsaved() {
            notices.withdraw(NOT_SAVED);
            notices.show("Everything is saved now.");
        }
    }

    fn has_unsaved(&self) -> bool {
        self.unsaved_settings.is_some() || !self.unsaved_records.is_empty()
    }

    /// The player was told of the first failure, so a later one gets no notice.
    fn retry(&mut self) {
        let unshown = &mut Notices::default();
        self.retry_settings(unshown);
        self.retry_records(unshown);
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        let lock = self.store.try_lock();
        lock.ok_or_else(|| io::Error::other("another program holds the file \"lock\""))
    }

    /// `parse` gives an error that finishes a sentence about the file with this `name`.
    fn load<T>(
        &self,
        file: SaveFile,
        name: &str,
        parse: fn(Source) -> Result<T, String>,
        notices: &mut Notices,
    ) -> Found<T> {
        let source = match self.store.read(file) {
            Ok(None) => return Found::Nothing,
            Ok(Some(bytes)) => {
                Source::decode(name, &bytes).map_err(|_| "cannot be read as text".to_owned())
            }
            Err(error) => Err(format!("cannot be read: {error}")),
        };
        let cause = match source.and_then(parse) {
            Ok(value) => return Found::Sound(value),
            Err(cause) => cause,
        };
        let (found, fate) = match self.store.set_aside(file) {
            Ok(spare) => (Found::Nothing, format!("kept as {spare}")),
            Err(_) => (Found::InTheWay, "left as it is".to_owned()),
        };
        notices.warn(printable(&format!("{name} {cause}. It is {fate}.")));
        found
    }

    /// Says that `what`, which belongs in `file`, could not be saved.
    fn warn_unsaved(&self, what: &str, file: SaveFile, error: &io::Error, notices: &mut Notices) {
        let path = self.store.path_of(file);
        let place = path.map(|path| format!(" to {path}")).unwrap_or_default();
        let text = format!("{NOT_SAVED} {what}{place}: {error}. The game will keep trying.");
        notices.warn(printable(&text));
    }
}

/// The last chance to save. It does not take the lock, which another program may hold for good;
/// each file is still merged with what is stored, and replaced in one step.
impl Drop for Saves {
    fn drop(&mut self) {
        self.retry();
    }
}

fn in_the_way() -> io::Error {
    io::Error::other("an unreadable file is in the way")
}

fn check_not_newer(format: Option<i64>) -> Result<(), String> {
    match format {
        Some(format) if format > FORMAT => {
            Err(format!("is from a newer Surefoot (format {format})"))
        }
        _ => Ok(()),
    }
}
