//! The browser's `Store`: it reads levels from the page's drafts and links, and keeps saves in
//! local storage.

use std::any::Any;
use std::io;
use std::path::Path;
use std::sync::mpsc::channel;

use super::bridge::ask;
use super::protocol::Message;
use crate::level::{Level, LevelOrigin, Summary, limits};
use crate::play::{SaveFile, Store, Summaries, Watch};
use crate::text::{Diagnostics, Problem, Source, within_limit};

pub struct PageStore;

/// The level that the page knows as `id`. [`LevelOrigin::label`] is the way back.
pub fn origin_of(id: &str) -> LevelOrigin {
    LevelOrigin::index_of(id).map_or_else(|_| LevelOrigin::File(id.into()), LevelOrigin::BuiltIn)
}

fn load(id: &str) -> Result<Level, Diagnostics> {
    Level::from_toml(read(id)?, Path::new(""), &mut Vec::new())
}

fn summary(origin: &LevelOrigin) -> Option<Summary> {
    match origin {
        LevelOrigin::BuiltIn(_) => origin.summary(),
        LevelOrigin::File(_) => Some(Summary::of(&read(&origin.label()).ok()?, Path::new(""))),
    }
}

fn read(id: &str) -> Result<Source, Diagnostics> {
    let file: Option<(String, String)> = ask(&Message::Level { id });
    let (name, text) =
        file.ok_or_else(|| Diagnostics::about_file(id, "this browser has no such level"))?;
    if let Err(error) = within_limit(text.len() as u64, limits::LEVEL_BYTES) {
        let problem = Problem::new(0..0, error.to_string());
        return Err(Source::new(&name, String::new()).error(problem));
    }
    Source::decode(&name, text.as_bytes())
}

fn key(file: SaveFile) -> String {
    match file {
        SaveFile::Settings => "settings".to_owned(),
        SaveFile::Record(course) => format!("record-{course:016x}"),
    }
}

fn get(key: &str) -> Option<String> {
    ask(&Message::Read { key })
}

fn set(key: &str, text: Option<&str>) -> io::Result<()> {
    let failure: Option<String> = ask(&Message::Write { key, text });
    failure.map_or(Ok(()), |cause| Err(io::Error::other(cause)))
}

impl Store for PageStore {
    fn listed(&self, index: usize) -> LevelOrigin {
        LevelOrigin::BuiltIn(index)
    }

    fn own_levels(&self) -> Vec<LevelOrigin> {
        let ids: Vec<String> = ask(&Message::OwnLevels);
        ids.iter().map(|id| origin_of(id)).collect()
    }

    fn open(&self, origin: &LevelOrigin) -> (Result<Level, Diagnostics>, Watch) {
        let level = match origin {
            LevelOrigin::BuiltIn(_) => origin.load(),
            LevelOrigin::File(_) => load(&origin.label()),
        };
        // The page says when a level has been edited.
        (level, Watch::default())
    }

    fn summaries(&self, origins: Vec<LevelOrigin>) -> Summaries {
        let (sender, summaries) = channel();
        for origin in origins {
            let summary = summary(&origin);
            sender
                .send((origin, summary))
                .expect("the receiver is here");
        }
        summaries
    }

    fn path_of(&self, _: SaveFile) -> Option<String> {
        None
    }

    fn read(&self, file: SaveFile) -> io::Result<Option<Vec<u8>>> {
        Ok(get(&key(file)).map(String::into_bytes))
    }

    fn write(&self, file: SaveFile, text: &str) -> io::Result<()> {
        set(&key(file), Some(text))
    }

    fn set_aside(&self, file: SaveFile) -> io::Result<String> {
        let key = key(file);
        let mut spares = (1..u32::MAX).map(|number| format!("{key}.kept-{number}"));
        let spare = spares
            .find(|spare| get(spare).is_none())
            .ok_or(io::ErrorKind::AlreadyExists)?;
        set(&spare, get(&key).as_deref())?;
        set(&key, None)?;
        Ok(spare)
    }

    /// A save reads and writes within one frame, and local storage has no lock.
    fn try_lock(&self) -> Option<Box<dyn Any>> {
        Some(Box::new(()))
    }
}
