//! Geometry made in other tools. Each mesh file of a level is read once, by the reader that its name calls for.

mod entities;
mod map;
mod model;
mod obj;

pub use model::Model;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::level::format::{Keys, MeshTable};
use crate::level::limits;
use crate::level::values::{At, Up, Words};
use crate::text::{Diagnostics, Problem, Source, read_up_to};
use model::Units;

/// Metres in one unit of a Quake map, unless a level gives another scale.
pub const MAP_SCALE: f64 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Obj,
    Map,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "obj" => Some(Self::Obj),
            "map" => Some(Self::Map),
            _ => None,
        }
    }

    /// Reads `source`, with this format's usual scale and upward axis unless others are given.
    pub fn read(
        self,
        source: &Source,
        scale: Option<f64>,
        up: Option<Up>,
    ) -> Result<Model, Problem> {
        match self {
            Self::Obj => obj::read(source, scale, up),
            Self::Map => {
                let scale = scale.unwrap_or(MAP_SCALE);
                let up = up.unwrap_or(Up::Z);
                map::read(source, Units { scale, up })
            }
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    path: PathBuf,
    scale_bits: Option<u64>,
    up: Option<Up>,
}

#[derive(Default)]
pub struct Findings {
    pub errors: Diagnostics,
    pub warnings: Diagnostics,
    pub fingerprint: u64,
}

pub struct MeshCache<'a> {
    level: &'a Source,
    folder: &'a Path,
    /// Each file that was read or tried.
    files: &'a mut Vec<PathBuf>,
    models: HashMap<CacheKey, Rc<Model>>,
    bytes_left: u64,
    pieces: usize,
    wants_geometry: bool,
    pub findings: Findings,
}

impl<'a> MeshCache<'a> {
    pub fn new(level: &'a Source, folder: &'a Path, files: &'a mut Vec<PathBuf>) -> Self {
        Self {
            level,
            folder,
            files,
            models: HashMap::new(),
            bytes_left: limits::MESH_BYTES,
            pieces: 0,
            wants_geometry: true,
            findings: Findings::default(),
        }
    }

    /// Makes every model empty. The files are still read, for their fingerprint.
    pub fn without_geometry(mut self) -> Self {
        self.wants_geometry = false;
        self
    }

    /// The model that `table` names. One with errors inside comes back empty, and the errors are kept.
    pub fn load(&mut self, keys: &Keys<MeshTable>) -> Result<Rc<Model>, Problem> {
        let table = &keys.own;
        let file = &table.file;
        let path = self.folder.join(file.0.replace('\\', "/"));
        let scale = table.scale.map(|scale| scale.0);
        let key = CacheKey {
            path: path.clone(),
            scale_bits: scale.map(f64::to_bits),
            up: table.up,
        };
        if let Some(model) = self.models.get(&key) {
            return Ok(model.clone());
        }
        let format = Format::of(&path)
            .ok_or_else(|| file.problem("a mesh must be an .obj or a .map file"))?;
        if self.pieces > limits::TRIANGLES + limits::SOLIDS {
            return Err(file.problem("the meshes before this one are already over the limit"));
        }
        let bytes = self
            .read(&path)
            .map_err(|error| self.unreadable(file, &path, &error))?;

        let findings = &mut self.findings;
        let model = Source::decode(&path.display().to_string(), &bytes).and_then(|source| {
            findings.fingerprint = source.fingerprint(findings.fingerprint);
            if !self.wants_geometry {
                return Ok(Model::default());
            }
            let model = format.read(&source, scale, table.up);
            let model = model.map_err(|problem| source.error(problem))?;
            if keys.common.intended != Some(true) {
                let warnings = Diagnostics::warnings(&source, model.warnings.clone());
                findings.warnings.messages.extend(warnings.messages);
            }
            Ok(model)
        });
        let model = Rc::new(model.unwrap_or_else(|errors| {
            findings.errors.messages.extend(errors.messages);
            Model::default()
        }));
        self.pieces += model.seen.len() + model.unseen.len();
        self.models.insert(key, model.clone());
        Ok(model)
    }

    fn unreadable(&self, file: &At<Words>, path: &Path, error: &std::io::Error) -> Problem {
        if error.kind() == std::io::ErrorKind::Unsupported {
            return file.problem("meshes need the desktop game, which can read files");
        }
        // Some escapes, such as the tab in "models\tower.obj", are sound TOML.
        let written = &self.level.text[file.span()];
        if written.starts_with('"') && written.replace("\\\\", "").contains('\\') {
            let cause = format!("a backslash starts an escape in TOML, so {written} names no file");
            return file.problem(cause).help("write paths with /");
        }
        let problem = file.problem(format!("cannot read the mesh {}: {error}", path.display()));
        problem.help("its path is taken from the level file's folder")
    }

    fn read(&mut self, path: &Path) -> std::io::Result<Vec<u8>> {
        self.files.push(path.into());
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(std::io::Error::other("it is not an ordinary file"));
        }
        let bytes = read_up_to(path, self.bytes_left)?;
        self.bytes_left -= bytes.len() as u64;
        Ok(bytes)
    }
}
