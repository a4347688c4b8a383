//! Reading and saving the best run of each level.

use std::io;

use super::migration::old_record_keys;
use super::{FORMAT, Found, Saves, check_not_newer, in_the_way};
use crate::level::{Level, Summary};
use crate::play::notices::Notices;
use crate::play::platform::SaveFile;
use crate::play::record::Record;
use crate::text::Source;

impl Saves {
    /// The best run that is known of `level`, whether or not it could be saved.
    pub fn record(&self, level: &Level, notices: &mut Notices) -> Option<Record> {
        self.record_of(&level.into(), notices)
    }

    pub(in crate::play) fn record_of(
        &self,
        level: &Summary,
        notices: &mut Notices,
    ) -> Option<Record> {
        let found = self.load_record(&level.name, level.course, notices);
        let mut old_best = None;
        for key in old_record_keys(level) {
            if let Found::Sound(old) = self.load_record(&level.name, key, notices) {
                old_best = Some(old.best_with(old_best.as_ref()));
            }
        }
        if let Some(old) = &old_best {
            self.migrate_record(level, old);
        }
        let saved = match found {
            Found::Sound(saved) => Some(saved),
            Found::Nothing | Found::InTheWay => None,
        };
        let unsaved = self.unsaved_records.get(&level.course).cloned();
        let known = [saved, old_best, unsaved].into_iter().flatten();
        known.reduce(|best, other| other.best_with(Some(&best)))
    }

    /// Copies a record from an old key to the course's, where no change of the text can lose it. If
    /// that fails, the old file is still there for the next try.
    fn migrate_record(&self, level: &Summary, old: &Record) {
        if let Ok(_lock) = self.lock() {
            let found = self.load_record(&level.name, level.course, &mut Notices::default());
            self.write_record(level.course, old, &found).ok();
        }
    }

    /// Keeps whatever of `run` beats the saved record. Returns that record, as it was.
    pub fn offer_record(
        &mut self,
        level: &Level,
        run: &Record,
        notices: &mut Notices,
    ) -> Option<Record> {
        let course = level.course;
        let earlier = self.unsaved_records.remove(&course);
        let best = run.clone().best_with(earlier.as_ref());
        let lock = self.lock();
        let found = self.load_record(&level.name, course, notices);
        if let Err(error) = lock.and_then(|_lock| self.write_record(course, &best, &found)) {
            let what = format!("the record of {}", level.name);
            self.warn_unsaved(&what, SaveFile::Record(course), &error, notices);
            self.unsaved_records.insert(course, best);
        }
        match found {
            Found::Sound(saved) => Some(saved),
            Found::Nothing | Found::InTheWay => None,
        }
    }

    pub(super) fn retry_records(&mut self, notices: &mut Notices) {
        for (course, run) in std::mem::take(&mut self.unsaved_records) {
            let found = self.load_record(&run.level, course, notices);
            if self.write_record(course, &run, &found).is_err() {
                self.unsaved_records.insert(course, run);
            }
        }
    }

    /// Writes the best of `run` and what was `found`, unless that is there already.
    fn write_record(&self, course: u64, run: &Record, found: &Found<Record>) -> io::Result<()> {
        let saved = match found {
            Found::Sound(record) => Some(record),
            Found::Nothing => None,
            Found::InTheWay => return Err(in_the_way()),
        };
        let best = run.clone().best_with(saved);
        if saved == Some(&best) {
            return Ok(());
        }
        let table = toml::to_string(&best).expect("a record is a plain table");
        let text = format!("format = {FORMAT}\n{table}");
        self.store.write(SaveFile::Record(course), &text)
    }

    fn load_record(&self, level: &str, course: u64, notices: &mut Notices) -> Found<Record> {
        let file = SaveFile::Record(course);
        let name = match self.store.path_of(file) {
            Some(path) => format!("The record of {level}, {path},"),
            None => format!("The record of {level}"),
        };
        self.load(file, &name, read_record, notices)
    }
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
