//! Reading and saving the best run of each level.

use std::io;

use super::{FORMAT, Found, Saves, check_not_newer, in_the_way};
use crate::level::{Level, Summary, same_course};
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
        let mut best = None;
        for text in same_course(level.fingerprint).chain([level.fingerprint]) {
            if let Found::Sound(record) = self.load_record(&level.name, text, notices) {
                best = Some(record.best_with(best.as_ref()));
            }
            if let Some(record) = self.unsaved_records.get(&text) {
                best = Some(record.clone().best_with(best.as_ref()));
            }
        }
        best
    }

    /// Keeps whatever of `run` beats the saved record. Returns that record, as it was.
    pub fn offer_record(
        &mut self,
        level: &Level,
        run: &Record,
        notices: &mut Notices,
    ) -> Option<Record> {
        let fingerprint = level.fingerprint;
        let earlier = self.unsaved_records.remove(&fingerprint);
        let best = run.clone().best_with(earlier.as_ref());
        let lock = self.lock();
        let found = self.load_record(&level.name, fingerprint, notices);
        if let Err(error) = lock.and_then(|_lock| self.write_record(fingerprint, &best, &found)) {
            let what = format!("the record of {}", level.name);
            self.warn_unsaved(&what, SaveFile::Record(fingerprint), &error, notices);
            self.unsaved_records.insert(fingerprint, best);
        }
        match found {
            Found::Sound(saved) => Some(saved),
            Found::Nothing | Found::InTheWay => None,
        }
    }

    pub(super) fn retry_records(&mut self, notices: &mut Notices) {
        for (fingerprint, run) in std::mem::take(&mut self.unsaved_records) {
            let found = self.load_record(&run.level, fingerprint, notices);
            if self.write_record(fingerprint, &run, &found).is_err() {
                self.unsaved_records.insert(fingerprint, run);
            }
        }
    }

    /// Writes the best of `run` and what was `found`, unless that is there already.
    fn write_record(
        &self,
        fingerprint: u64,
        run: &Record,
        found: &Found<Record>,
    ) -> io::Result<()> {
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
        self.store.write(SaveFile::Record(fingerprint), &text)
    }

    fn load_record(&self, level: &str, fingerprint: u64, notices: &mut Notices) -> Found<Record> {
        let file = SaveFile::Record(fingerprint);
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
