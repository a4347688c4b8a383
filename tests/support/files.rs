//! Files in the repository and in scratch folders, and the real binary.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A path from the root of the repository.
pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(in_repo(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// An empty folder to run the game in.
pub struct Folder(TempDir);

/// What a command printed, and its exit status.
#[derive(Debug, PartialEq)]
pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a copy of everything in `tests/samples`.
    pub fn with_samples() -> Self {
        Self::copy_of("tests/samples")
    }

    /// With a copy of a folder of the repository.
    pub fn copy_of(original: &str) -> Self {
        let folder = Self::new();
        copy_folder(&in_repo(original), &folder.path(""));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The game, set to run here with no display, and to keep its settings and records here.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        command
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("data"));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        let output = self.command().args(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output {
            status: output.status.code().unwrap(),
            out,
            err,
        }
    }

    /// The trace of a run that must succeed quietly.
    #[track_caller]
    pub fn simulate(&self, level: &str, script: &str) -> String {
        let output = self.run(&["simulate", level, "--script", script]);
        assert_eq!((output.status, output.err.as_str()), (0, ""));
        output.out
    }
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// One column of a trace, leaving out a row that is only half written.
pub fn column<T: std::str::FromStr>(trace: &str, name: &str) -> Vec<T> {
    let mut rows = trace
        .split_inclusive('\n')
        .filter_map(|row| row.strip_suffix('\n'));
    let Some(header) = rows.next() else {
        return Vec::new();
    };
    let index = header.split(',').position(|known| known == name).unwrap();
    rows.map(|row| row.split(',').nth(index).unwrap().parse().ok().unwrap())
        .collect()
}
