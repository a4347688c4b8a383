//! Finding levels by name, and in folders.

use std::path::{Path, PathBuf};

use super::built_in::{self, BUILT_IN};
use super::import::Format;
use super::origin::LevelOrigin;
use crate::text::{Diagnostics, printable, suggestion};

impl LevelOrigin {
    /// What a `LEVEL` argument means: a file, else `levels/NAME.toml`, else a built-in level, else `NAME.toml`.
    pub fn find(level: &Path) -> Result<Self, Diagnostics> {
        let is_name = level.extension().is_none() && level.components().count() == 1;
        if is_name && !level.is_file() {
            if let Some(origin) = Self::named(level) {
                return Ok(origin);
            }
            if !level.is_dir() {
                let files = Self::in_folder(Path::new("levels"));
                return Err(no_such_level(&level.to_string_lossy(), &files));
            }
        }
        if level.is_dir() {
            let example = level.join("NAME.toml");
            let cause = format!(
                "this is a folder, not a level; name a file in it, such as {}",
                example.display()
            );
            return Err(Diagnostics::about_file(level, cause));
        }
        Ok(Self::File(level.into()))
    }

    fn named(level: &Path) -> Option<Self> {
        let name = level.to_string_lossy();
        if let Some(path) = file_named(&name, Path::new("levels")) {
            return Some(Self::File(path));
        }
        if let Some(index) = built_in::index_of(&name) {
            return Some(Self::BuiltIn(index));
        }
        let beside = level.with_extension("toml");
        beside.is_file().then_some(Self::File(beside))
    }

    /// As [`Self::find`], but a folder that is not also a level's name means the levels in it,
    /// or else the meshes.
    pub fn find_all(level: &Path) -> Result<Vec<Self>, Diagnostics> {
        let named = Self::find(level);
        if named.is_ok() || !level.is_dir() {
            return Ok(vec![named?]);
        }
        let mut found = Self::in_folder(level);
        if found.is_empty() {
            found = files_in(level, |path| Format::of(path).is_some());
        }
        if found.is_empty() {
            let cause = format!("this folder has no .toml, {} file", Format::ENDINGS);
            return Err(Diagnostics::about_file(level, cause));
        }
        Ok(found)
    }

    pub fn in_folder(folder: &Path) -> Vec<Self> {
        files_in(folder, is_toml)
    }

    /// A note for when the name `level` means something else than the file of that name in the working folder.
    pub fn passed_over(level: &Path) -> Option<String> {
        let beside = level.with_extension("toml");
        let meant = match Self::find(level).ok().filter(|_| beside.is_file())? {
            Self::File(path) if path == beside || path == level => return None,
            Self::File(path) => path.display().to_string(),
            Self::BuiltIn(_) => "the built-in level".to_owned(),
        };
        let name = level.display();
        Some(printable(&format!(
            "\"{name}\" means {meant}, not ./{name}.toml; to check that file, give its whole name"
        )))
    }

    pub fn index_of(name: &str) -> Result<usize, Diagnostics> {
        built_in::index_of(name).ok_or_else(|| no_such_level(name, &[]))
    }

    /// One of the game's own levels, from `folder` if it is there.
    pub fn listed(index: usize, folder: &Path) -> Self {
        file_named(BUILT_IN[index].name, folder).map_or(Self::BuiltIn(index), Self::File)
    }
}

fn no_such_level(name: &str, files: &[LevelOrigin]) -> Diagnostics {
    let others = files.iter().filter(|file| file.place_in_list().is_none());
    let labels: Vec<String> = others.map(LevelOrigin::label).collect();
    let mut names = BUILT_IN.map(|level| level.name).to_vec();
    names.extend(labels.iter().map(String::as_str));
    let meant = suggestion(name, &names);
    Diagnostics::about_file(name, format!("there is no level \"{name}\"; {meant}"))
}

fn is_toml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// The files in `folder` that are `wanted` and not hidden, with "2" before "10".
fn files_in(folder: &Path, wanted: fn(&Path) -> bool) -> Vec<LevelOrigin> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<PathBuf> = shown
        .map(|entry| entry.path())
        .filter(|path| wanted(path) && path.is_file())
        .collect();
    let name = |path: &PathBuf| path.to_string_lossy().to_lowercase();
    paths.sort_by(|a, b| alphanumeric_sort::compare_str(name(a), name(b)));
    paths.into_iter().map(LevelOrigin::File).collect()
}

/// `NAME.toml` in `folder`, in any letter case.
fn file_named(name: &str, folder: &Path) -> Option<PathBuf> {
    let exact = folder.join(format!("{name}.toml"));
    if exact.is_file() {
        return Some(exact);
    }
    let wanted = exact.to_string_lossy().to_lowercase();
    let mut paths = std::fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    paths.find(|path| path.to_string_lossy().to_lowercase() == wanted && path.is_file())
}
