//! Settings and records: versioned TOML in the platform's usual folders.
//!
//! A file is replaced in one step or not at all, and one that cannot be read is moved aside, never written over.

mod record;
mod settings;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
pub use record::{Record, SAMPLE_RATE};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use settings::{Quality, Settings};

use crate::level::{Level, Source, printable};

/// The version of both kinds of file.
const FORMAT: i64 = 1;
/// The largest file that is read, in bytes.
const MAX_BYTES: u64 = 8 << 20;

/// Something that is kept in a file.
trait Saved: Serialize + DeserializeOwned {
    /// Why the values make no sense, if they do not.
    fn check(&self) -> Result<(), String>;
}

/// The folders, and what has gone wrong in them.
#[derive(Default)]
pub struct Saves {
    /// For settings and for records. With no home folder there are none.
    folders: Option<[PathBuf; 2]>,
    /// Files that could be neither read nor moved aside.
    untouchable: HashSet<PathBuf>,
    /// For the player to read.
    pub notices: Vec<String>,
}

impl Saves {
    /// In the platform's folders for settings and for data.
    pub fn usual() -> Self {
        let Ok(base) = etcetera::base_strategy::choose_native_strategy() else {
            return Self::default();
        };
        Self::within(
            &base.config_dir().join("surefoot"),
            &base.data_dir().join("surefoot"),
        )
    }

    /// In these folders, which are made when first needed.
    pub fn within(settings: &Path, data: &Path) -> Self {
        Self {
            folders: Some([settings.into(), data.join("records")]),
            ..Self::default()
        }
    }

    /// The saved settings, or the defaults.
    pub fn settings(&mut self) -> Settings {
        self.load(self.settings_path()).unwrap_or_default()
    }

    /// Saves `settings`, or leaves a notice.
    pub fn save_settings(&mut self, settings: &Settings) {
        self.save(self.settings_path(), settings);
    }

    /// The best run of this very level.
    pub fn record(&mut self, level: &Level) -> Option<Record> {
        self.load(self.record_path(level))
    }

    /// Saves `record`, or leaves a notice.
    pub fn save_record(&mut self, level: &Level, record: &Record) {
        self.save(self.record_path(level), record);
    }

    fn settings_path(&self) -> Option<PathBuf> {
        Some(self.folders.as_ref()?[0].join("settings.toml"))
    }

    fn record_path(&self, level: &Level) -> Option<PathBuf> {
        Some(self.folders.as_ref()?[1].join(format!("{:016x}.toml", level.fingerprint)))
    }

    fn load<T: Saved>(&mut self, path: Option<PathBuf>) -> Option<T> {
        let path = path.filter(|path| path.exists() && !self.untouchable.contains(path))?;
        let cause = match read(&path) {
            Ok(value) => return Some(value),
            Err(cause) => cause,
        };
        let spare = (1..)
            .map(|number| path.with_extension(format!("toml.kept-{number}")))
            .find(|spare| !spare.exists())?;
        let outcome = match std::fs::rename(&path, &spare) {
            Ok(()) => format!(
                "It is kept as {}.",
                spare.file_name().unwrap_or_default().display()
            ),
            Err(_) => {
                self.untouchable.insert(path.clone());
                "It is left as it is.".to_owned()
            }
        };
        self.notices
            .push(printable(&format!("{} {cause}. {outcome}", path.display())));
        None
    }

    fn save<T: Saved>(&mut self, path: Option<PathBuf>, value: &T) {
        // Another version of the game may have written the file since it was last read.
        self.load::<T>(path.clone());
        let result = match &path {
            None => Err(io::Error::other("there is no home folder")),
            Some(path) if self.untouchable.contains(path) => {
                Err(io::Error::other("an unreadable file is in the way"))
            }
            Some(path) => write(path, value),
        };
        if let Err(error) = result {
            self.notices.push(printable(&format!(
                "Could not save {}: {error}",
                path.unwrap_or_default().display()
            )));
        }
    }
}

/// The error finishes a sentence that starts with the file's name.
fn read<T: Saved>(path: &Path) -> Result<T, String> {
    let source = Some(path)
        .filter(|path| path.is_file())
        .and_then(|path| Source::read(path, MAX_BYTES).ok());
    let source = source.ok_or("cannot be read as text")?;
    let damaged = |error: toml::de::Error| {
        let line = error.span().map_or(String::new(), |span| {
            format!(" at line {}", source.line_at(span.start).0)
        });
        format!(
            "is damaged{line}: {}",
            error.message().chars().take(120).collect::<String>()
        )
    };
    let mut table: toml::Table = source.text.parse().map_err(damaged)?;
    match table
        .remove("format")
        .and_then(|format| format.as_integer())
    {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => {
            return Err(format!("is from a newer Surefoot (format {format})"));
        }
        _ => return Err("is damaged: it has no format number".to_owned()),
    }
    let value: T = table.try_into().map_err(damaged)?;
    value
        .check()
        .map(|()| value)
        .map_err(|cause| format!("is damaged: {cause}"))
}

fn write(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    write!(
        file.as_file_mut(),
        "format = {FORMAT}\n{}",
        toml::to_string(value).map_err(io::Error::other)?
    )?;
    file.as_file().sync_all()?;
    file.persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}
