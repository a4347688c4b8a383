//! Where a level comes from: a file, or the copy built into the game.

use std::path::{Path, PathBuf};

use super::import::Format;
use super::{Diagnostics, Level, Source, limits, suggestion};

macro_rules! built_in {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../levels/", $name, ".toml")))),+] };
}

/// The name and text of each level in the game, in playing order.
pub const BUILT_IN: [(&str, &str); 7] = built_in!(
    "lab",
    "terraces",
    "quarry",
    "lighthouse",
    "rooftops",
    "clockwork",
    "summit"
);

/// What `surefoot new` writes.
pub const STARTER: &str = include_str!("starter.toml");

/// A level that can be loaded, and loaded again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A level file, or a bare OBJ or map.
    File(PathBuf),
    /// This entry of [`BUILT_IN`].
    BuiltIn(usize),
}

impl Origin {
    /// What a `LEVEL` argument means: a file, else `levels/NAME.toml`, else a built-in level, else `NAME.toml`.
    pub fn find(level: &Path) -> Result<Self, Diagnostics> {
        if level.is_file() || level.extension().is_some() || level.components().count() != 1 {
            return Ok(Self::File(level.into()));
        }
        let name = level.to_string_lossy();
        match in_levels_folder(&name) {
            Some(path) => Ok(Self::File(path)),
            None => {
                let beside = level.with_extension("toml");
                Self::index_of(&name).map(Self::BuiltIn).or_else(|error| {
                    if beside.is_file() {
                        Ok(Self::File(beside))
                    } else {
                        Err(error)
                    }
                })
            }
        }
    }

    /// The place in [`BUILT_IN`] of the level with this name, in any letter case.
    pub fn index_of(name: &str) -> Result<usize, Diagnostics> {
        let names = BUILT_IN.map(|(name, _)| name);
        names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                Diagnostics::about_file(
                    name,
                    &format!("there is no level \"{name}\"; {}", suggestion(name, &names)),
                )
            })
    }

    /// One of the game's own levels, from `levels/` if it is there.
    pub fn listed(index: usize) -> Self {
        in_levels_folder(BUILT_IN[index].0).map_or(Self::BuiltIn(index), Self::File)
    }

    /// Loads the level.
    pub fn load(&self) -> Result<Level, Diagnostics> {
        self.load_noting(&mut Vec::new())
    }

    /// Loads the level, adding to `files` each one that it read or tried to.
    pub fn load_noting(&self, files: &mut Vec<PathBuf>) -> Result<Level, Diagnostics> {
        match self {
            Self::BuiltIn(index) => {
                let (name, text) = BUILT_IN[*index];
                Level::from_toml(
                    Source::decode(name, text.as_bytes())?,
                    Path::new("levels"),
                    files,
                )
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

fn in_levels_folder(name: &str) -> Option<PathBuf> {
    let exact = Path::new("levels").join(format!("{name}.toml"));
    let wanted = exact.to_string_lossy().to_lowercase();
    let listed = std::fs::read_dir("levels")
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let alike = listed.filter(|path| path.to_string_lossy().to_lowercase() == wanted);
    std::iter::once(exact)
        .chain(alike)
        .find(|path| path.is_file())
}
