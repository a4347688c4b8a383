//! The desktop's `Store`: it reads levels from files, and keeps saves in the platform's usual
//! folders.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;

use etcetera::BaseStrategy;

use super::watch;
use crate::level::{Level, LevelOrigin};
use crate::play::{SaveFile, Store, Summaries, Watch};
use crate::text::{Diagnostics, read_up_to};

const MAX_BYTES: u64 = 8 << 20;

struct Home {
    config: PathBuf,
    data: PathBuf,
}

pub struct Disk {
    /// Where the player's levels, and copies of the game's, are looked for.
    levels: PathBuf,
    home: Option<Home>,
}

impl Disk {
    /// With `./levels`, and the platform's folders for settings and for data.
    pub fn usual() -> Self {
        let base = etcetera::base_strategy::choose_native_strategy().ok();
        let home = base.map(|base| Home {
            config: base.config_dir().join("surefoot"),
            data: base.data_dir().join("surefoot"),
        });
        Self {
            levels: "levels".into(),
            home,
        }
    }

    /// With the folders `levels`, `config` and `data` of `root`, which are made when first needed.
    pub fn within(root: &Path) -> Self {
        let home = Home {
            config: root.join("config"),
            data: root.join("data"),
        };
        Self {
            levels: root.join("levels"),
            home: Some(home),
        }
    }

    fn home(&self) -> io::Result<&Home> {
        self.home
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no home folder"))
    }

    fn path(&self, file: SaveFile) -> io::Result<PathBuf> {
        let home = self.home()?;
        Ok(match file {
            SaveFile::Settings => home.config.join("settings.toml"),
            SaveFile::Record(course) => home
                .data
                .join("records")
                .join(format!("{course:016x}.toml")),
        })
    }

    fn lock_file(&self) -> io::Result<File> {
        let folder = &self.home()?.data;
        fs::create_dir_all(folder)?;
        File::create(folder.join("lock"))
    }
}

impl Store for Disk {
    fn listed(&self, index: usize) -> LevelOrigin {
        LevelOrigin::listed(index, &self.levels)
    }

    fn own_levels(&self) -> Vec<LevelOrigin> {
        let mut found = LevelOrigin::in_folder(&self.levels);
        found.retain(|origin| origin.place_in_list().is_none());
        if let Some(home) = &self.home {
            found.extend(LevelOrigin::in_folder(&home.data.join("levels")));
        }
        found
    }

    fn open(&self, origin: &LevelOrigin) -> (Result<Level, Diagnostics>, Watch) {
        watch::open(origin)
    }

    fn summaries(&self, origins: Vec<LevelOrigin>) -> Summaries {
        let (sender, summaries) = channel();
        std::thread::spawn(move || {
            for origin in origins {
                let summary = origin.summary();
                if sender.send((origin, summary)).is_err() {
                    break;
                }
            }
        });
        summaries
    }

    fn path_of(&self, file: SaveFile) -> Option<String> {
        Some(self.path(file).ok()?.display().to_string())
    }

    fn read(&self, file: SaveFile) -> io::Result<Option<Vec<u8>>> {
        match self.path(file) {
            Ok(path) if path.is_file() => read_up_to(&path, MAX_BYTES).map(Some),
            Ok(path) if path.exists() => Err(io::Error::other("it is not an ordinary file")),
            _ => Ok(None),
        }
    }

    fn write(&self, file: SaveFile, text: &str) -> io::Result<()> {
        // A link, as to a folder of dotfiles, stays a link.
        let path = self.path(file)?;
        let path = path.canonicalize().unwrap_or(path);
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
        temporary.as_file_mut().write_all(text.as_bytes())?;
        temporary.as_file().sync_all()?;
        temporary.persist(&path).map_err(|failure| failure.error)?;
        Ok(())
    }

    fn set_aside(&self, file: SaveFile) -> io::Result<String> {
        let path = self.path(file)?;
        let mut spares =
            (1..u32::MAX).map(|number| path.with_extension(format!("toml.kept-{number}")));
        let spare = spares
            .find(|spare| !spare.exists())
            .ok_or(io::ErrorKind::AlreadyExists)?;
        fs::rename(&path, &spare)?;
        Ok(spare.file_name().unwrap_or_default().display().to_string())
    }

    /// Where there can be no lock, as on some network folders, the save goes ahead without one.
    fn try_lock(&self) -> Option<Box<dyn Any>> {
        let file = self.lock_file();
        if let Ok(file) = &file
            && let Err(TryLockError::WouldBlock) = file.try_lock()
        {
            return None;
        }
        Some(Box::new(file))
    }
}
