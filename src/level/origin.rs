//! Where a level comes from: a file, or the copy built into the game.

use std::path::{Path, PathBuf};

use super::built_in::{self, BUILT_IN, BuiltIn};
use super::import::Format;
use super::limits;
use super::model::Level;
use super::summary::Summary;
use crate::text::{Diagnostics, Source, printable};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
        if let Self::File(path) = self {
            files.push(path.clone());
        }
        Level::from_source(self.read()?, self.path(), files)
    }

    /// Reads what a list shows of the level, unless its file cannot be read as text.
    pub fn summary(&self) -> Option<Summary> {
        Some(Summary::of(&self.read().ok()?, self.path()))
    }

    fn read(&self) -> Result<Source, Diagnostics> {
        match self {
            Self::BuiltIn(index) => {
                let BuiltIn { name, text, .. } = BUILT_IN[*index];
                Source::decode(name, text.as_bytes())
            }
            Self::File(path) if Format::of(path).is_some() => {
                Source::read(path, limits::MESH_BYTES)
            }
            Self::File(path) => Source::read(path, limits::LEVEL_BYTES),
        }
    }

    /// The path that gives the level's format, and the folder of its meshes.
    fn path(&self) -> &Path {
        match self {
            Self::BuiltIn(_) => Path::new("levels/built-in.toml"),
            Self::File(path) => path,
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
