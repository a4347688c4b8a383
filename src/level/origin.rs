//! Where a level comes from: a file, or the copy built into the game.

use std::path::{Path, PathBuf};

use super::built_in::{self, BUILT_IN, BuiltIn};
use super::import::{Files, Format, ModelFile};
use super::limits;
use super::model::Level;
use super::summary::Summary;
use crate::text::{Diagnostics, Source, printable, read_file};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LevelOrigin {
    /// A level file, or a bare model.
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
        match self.model_format() {
            Some(_) => Level::from_bytes(&self.read_model()?, self.path(), files),
            None => Level::from_source(self.read()?, self.path(), files),
        }
    }

    /// Reads what a list shows of the level, unless its file cannot be read.
    pub fn summary(&self) -> Option<Summary> {
        let Some(format) = self.model_format() else {
            return Some(Summary::of(&self.read().ok()?, self.path()));
        };
        let bytes = self.read_model().ok()?;
        let file = ModelFile::from_bytes(
            format,
            &bytes,
            self.path(),
            &mut Files::new(&mut Vec::new()),
        );
        Some(Summary::of_model(&file.ok()?))
    }

    fn model_format(&self) -> Option<Format> {
        Format::of(self.path())
    }

    fn read_model(&self) -> Result<Vec<u8>, Diagnostics> {
        read_file(self.path(), limits::MESH_BYTES)
    }

    fn read(&self) -> Result<Source, Diagnostics> {
        match self {
            Self::BuiltIn(index) => {
                let BuiltIn { name, text, .. } = BUILT_IN[*index];
                Source::decode(name, text.as_bytes())
            }
            Self::File(path) => match Format::refusal(path) {
                Some(cause) => Err(Diagnostics::about_file(path, cause)),
                None => Source::read(path, limits::LEVEL_BYTES),
            },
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
    /// As [`Self::from_source`], for the bytes of a file that may be binary.
    pub fn from_bytes(
        bytes: &[u8],
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Diagnostics> {
        let Some(format) = Format::of(path) else {
            let source = Source::decode(&path.display().to_string(), bytes)?;
            return Self::from_source(source, path, files);
        };
        let files = &mut Files::new(files);
        Self::from_model(ModelFile::from_bytes(format, bytes, path, files)?, files)
    }

    /// Loads `source` as the kind of file that `path` is named for, and any meshes from beside it.
    pub fn from_source(
        source: Source,
        path: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Diagnostics> {
        let Some(format) = Format::of(path) else {
            return Self::from_toml(source, path.parent().unwrap_or(path), files);
        };
        let files = &mut Files::new(files);
        Self::from_model(ModelFile::from_source(format, source, path, files)?, files)
    }
}
