//! Settings and records as versioned TOML. Nothing that the player has stored is ever lost.
//!
//! A file is read again before each save, since the player or another running game may have changed it. One that cannot be
//! read is moved aside, never written over.

mod lenient;
mod settings_in;
mod settings_out;

use crate::level::{Level, same_course};
use crate::play::notices::Notices;
use crate::play::platform::{SaveFile, Store};
use crate::play::preferences::Preferences;
use crate::play::record::Record;
use crate::text::{Source, printable};
use lenient::Lenient;

const FORMAT: i64 = 1;
const MAX_LISTED: usize = 4;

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
}

impl Saves {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self {
            store,
            defaults: Preferences::default(),
            last_complaint: String::new(),
            last_read: Preferences::default(),
        }
    }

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

    /// Makes an `edit` of what is stored now, and leaves the rest of the file as it is. Changes that could not be saved
    /// stay `in_force` for as long as nothing else changes the file.
    pub fn change_preferences(
        &mut self,
        in_force: &mut Preferences,
        edit: impl FnOnce(&mut Preferences),
        notices: &mut Notices,
    ) {
        let _lock = self.store.lock();
        let found = self.load_settings(notices);
        if let Found::Sound(file) = &found {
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
        let text = match found {
            Found::Sound(file) => Some(settings_out::changed(&file, &before, in_force)),
            Found::Nothing => Some(settings_out::whole(FORMAT, in_force)),
            Found::InTheWay => None,
        };
        if self.save(SaveFile::Settings, text, notices) {
            *in_force = self.preferences(notices);
        }
    }

    pub fn record(&self, level: &Level, notices: &mut Notices) -> Option<Record> {
        let mut best = None;
        for text in same_course(level.fingerprint).chain([level.fingerprint]) {
            if let Found::Sound(record) = self.load_record(level, text, notices) {
                best = Some(record.best_with(best.as_ref()));
            }
        }
        best
    }

    /// Keeps whatever of `run` beats the saved record. Returns that record, as it was.
    pub fn offer_record(
        &self,
        level: &Level,
        run: &Record,
        notices: &mut Notices,
    ) -> Option<Record> {
        let _lock = self.store.lock();
        let file = SaveFile::Record(level.fingerprint);
        let saved = match self.load_record(level, level.fingerprint, notices) {
            Found::Sound(record) => Some(record),
            Found::Nothing => None,
            Found::InTheWay => {
                self.save(file, None, notices);
                return None;
            }
        };
        let best = run.clone().best_with(saved.as_ref());
        if saved.as_ref() != Some(&best) {
            let table = toml::to_string(&best).expect("a record is a plain table");
            self.save(file, Some(format!("format = {FORMAT}\n{table}")), notices);
        }
        saved
    }

    fn load_settings(&self, notices: &mut Notices) -> Found<Lenient> {
        let name = self.store.name(SaveFile::Settings);
        self.load(SaveFile::Settings, &name, read_settings, notices)
    }

    fn load_record(&self, level: &Level, fingerprint: u64, notices: &mut Notices) -> Found<Record> {
        let file = SaveFile::Record(fingerprint);
        let name = format!("The record of {}, {},", level.name, self.store.name(file));
        self.load(file, &name, read_record, notices)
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

    /// With no `text`, a file that cannot be read is in the way. Returns whether it was saved.
    fn save(&self, file: SaveFile, text: Option<String>, notices: &mut Notices) -> bool {
        let result = match text {
            Some(text) => self.store.write(file, &text),
            None => Err(std::io::Error::other("an unreadable file is in the way")),
        };
        if let Err(error) = &result {
            let name = self.store.name(file);
            notices.warn(printable(&format!("Could not save {name}: {error}")));
        }
        result.is_ok()
    }
}

fn read_settings(source: Source) -> Result<Lenient, String> {
    let file = Lenient::new(source).ok_or("is damaged: too little of it is TOML")?;
    check_not_newer(file.format())?;
    Ok(file)
}

fn read_record(source: Source) -> Result<Record, String> {
    let damaged = |error: toml::de::Error| {
        let line = error
            .span()
            .map(|span| format!(" at line {}", source.line_number(span.start)));
        let cause: String = error.message().chars().take(120).collect();
        format!("is damaged{}: {cause}", line.unwrap_or_default())
    };
    let mut table: toml::Table = source.text.parse().map_err(damaged)?;
    let format = table
        .remove("format")
        .and_then(|format| format.as_integer());
    check_not_newer(format)?;
    if format != Some(FORMAT) {
        return Err("is damaged: it has no format number".to_owned());
    }
    let record: Record = table.try_into().map_err(damaged)?;
    if !record.seconds.is_finite() || record.seconds <= 0.0 {
        return Err("is damaged: its time is not a time".to_owned());
    }
    Ok(record)
}

fn check_not_newer(format: Option<i64>) -> Result<(), String> {
    match format {
        Some(format) if format > FORMAT => {
            Err(format!("is from a newer Surefoot (format {format})"))
        }
        _ => Ok(()),
    }
}
