//! Where a level comes from: a file, or the copy built into the game.

use std::path::{Path, PathBuf};

use super::built_in::{self, BUILT_IN, BuiltIn};
use super::import::Format;
use super::limits;
use super::model::Level;
use crate::text::{Diagnostics, Source, printable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LevelOrigin {
    /// A level file, or a bare OBJ or map.
    File(PathBuf),
    BuiltIn(usize),
}

impl LevelOrigin {
    /// Which entry of [`BUILT_IN`] this is, or stands in for from a `levels` folder.
    pub fn place_in_list(&self) -> Option<usize> {
        match self {
            Self::BuiltIn(index) => Some(*index),
            Self::File(path) if path.parent()?.ends_with("levels") => {
                built_in::index_of(path.file_stem()?.to_str()?)
            }
            Self::File(_) => None,
        }
    }

    /// What to call the level when it does not load.
    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn(index) => BUILT_IN[*index].name.to_owned(),
            Self::File(path) => printable(&path.file_stem().unwrap_or_default().to_string_lossy()),
        }
    }

    pub fn load(&self) -> Result<Level, Diagnostics> {
        self.load_noting(&mut Vec::new())
    }

    /// Loads the level, adding to `files` each one that it read or tried to.
    pub fn load_noting(&self, files: &mut Vec<PathBuf>) -> Result<Level, Diagnostics> {
        match self {
            Self::BuiltIn(index) => {
                let BuiltIn { name, text, .. } = BUILT_IN[*index];
                let source = Source::decode(name, text.as_bytes())?;
                Level::from_toml(source, Path::new("levels"), files)
            }
            Self::File(path) => {
                files.push(path.clone());
                let limit = if Format::of(path).is_some() {
                    limits::MESH_BYTES
                } else {
                    limits::LEVEL_BYTES
                };
                Level::from_source(Source::read(path, limit)?, path, files)
            }
        }
    }
}

impl Level {
    /// Loads `source` as the kind of file that `path` is named for, and any meshes from beside it.
    pub fn from_source(
        source: Source,
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Diagnostics> {
        match Format::of(path) {
            Some(format) => Self::from_model(source, format),
            None => Self::from_toml(source, path.parent().unwrap_or(path), files),
        }
    }
}
