//! Reading the settings, and saving a change of them.

use std::io;

use super::lenient::Lenient;
use super::{FORMAT, Found, Saves, check_not_newer, in_the_way, settings_in, settings_out};
use crate::play::notices::Notices;
use crate::play::platform::SaveFile;
use crate::play::preferences::Preferences;
use crate::text::{Source, printable};

const MAX_LISTED: usize = 4;

/// Only what differs between the two is written, so other edits of the file are kept.
pub(super) struct SettingsChange {
    before: Preferences,
    after: Preferences,
}

impl Saves {
    /// The saved preferences. One that is missing has its default, and one that is wrong a notice as well.
    pub fn preferences(&mut self, notices: &mut Notices) -> Preferences {
        let Found::Sound(file) = self.load_settings(notices) else {
            return self.defaults.clone();
        };
        let (stored, problems) = settings_in::read(&file, &self.defaults);
        let mut lines: Vec<String> = problems.iter().map(|it| it.summary(&file.source)).collect();
        if lines.len() > MAX_LISTED {
            let more = lines.split_off(MAX_LISTED).len();
            lines.push(format!("and {more} more"));
        }
        let complaint = lines.join("\n");
        if !complaint.is_empty() && complaint != self.last_complaint {
            notices.warn(format!("{}\n{complaint}", printable(&file.source.name)));
        }
        self.last_complaint = complaint;
        self.last_read = stored.clone();
        stored
    }

    /// Makes an `edit` of what is stored now, and leaves the rest of the file as it is. A change
    /// that cannot be saved yet is `in_force` all the same.
    pub fn change_preferences(
        &mut self,
        in_force: &mut Preferences,
        edit: impl FnOnce(&mut Preferences),
        notices: &mut Notices,
    ) {
        let lock = self.lock();
        let found = self.load_settings(notices);
        if let Found::Sound(file) = &found
            && self.unsaved_settings.is_none()
        {
            let (stored, _) = settings_in::read(file, &self.defaults);
            if stored != self.last_read {
                *in_force = stored.clone();
                self.last_read = stored;
            }
        }
        let before = in_force.clone();
        edit(in_force);
        if *in_force == before {
            return;
        }
        let earlier = self.unsaved_settings.take();
        let change = SettingsChange {
            before: earlier.map_or(before, |earlier| earlier.before),
            after: in_force.clone(),
        };
        match lock.and_then(|_lock| self.write_settings(&change, found)) {
            Ok(()) => *in_force = self.preferences(notices),
            Err(error) => {
                self.warn_unsaved("the settings", SaveFile::Settings, &error, notices);
                self.unsaved_settings = Some(change);
            }
        }
    }

    pub(super) fn retry_settings(&mut self, notices: &mut Notices) {
        if let Some(change) = &self.unsaved_settings {
            let found = self.load_settings(notices);
            if self.write_settings(change, found).is_ok() {
                self.unsaved_settings = None;
            }
        }
    }

    fn write_settings(&self, change: &SettingsChange, found: Found<Lenient>) -> io::Result<()> {
        let text = match found {
            Found::Sound(file) => settings_out::changed(&file, &change.before, &change.after),
            Found::Nothing => settings_out::whole(FORMAT, &change.after),
            Found::InTheWay => return Err(in_the_way()),
        };
        self.store.write(SaveFile::Settings, &text)
    }

    fn load_settings(&self, notices: &mut Notices) -> Found<Lenient> {
        let path = self.store.path_of(SaveFile::Settings);
        let name = path.as_deref().unwrap_or("The settings file");
        self.load(SaveFile::Settings, name, read_settings, notices)
    }
}

fn read_settings(source: Source) -> Result<Lenient, String> {
    let file = Lenient::new(source).ok_or("is damaged: too little of it is TOML")?;
    check_not_newer(file.format())?;
    Ok(file)
}
