//! Caches the models that a level's `[[mesh]]` tables name, so that each file is read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Files, Format, Model, ModelFile};
use crate::level::format::{Keys, MeshTable};
use crate::level::limits;
use crate::level::values::{At, Up, Words};
use crate::text::{Diagnostics, Problem, Source, hash_bytes};

#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    path: PathBuf,
    scale_bits: Option<u64>,
    up: Option<Up>,
}

#[derive(Clone)]
struct Cached {
    model: Rc<Model>,
    file_hash: u64,
}

#[derive(Default)]
pub struct Findings {
    pub errors: Diagnostics,
    pub warnings: Diagnostics,
    /// A hash of every model file.
    pub fingerprint: u64,
    /// A hash of the model files that can change a run's time.
    pub course: u64,
}

pub struct MeshCache<'a> {
    level: &'a Source,
    folder: &'a Path,
    files: Files<'a>,
    models: HashMap<CacheKey, Cached>,
    pieces: usize,
    wants_geometry: bool,
    pub findings: Findings,
}

impl<'a> MeshCache<'a> {
    /// Each file that is read or tried is added to `files`.
    pub fn new(level: &'a Source, folder: &'a Path, files: &'a mut Vec<PathBuf>) -> Self {
        Self {
            level,
            folder,
            files: Files::new(files),
            models: HashMap::new(),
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

    /// The model that `keys` name. One with errors inside comes back empty, and the errors are kept.
    pub fn load(&mut self, keys: &Keys<MeshTable>) -> Result<Rc<Model>, Problem> {
        let cached = self.read_once(keys)?;
        if keys.common.decor != Some(true) {
            self.findings.course = hash_bytes(self.findings.course, cached.file_hash.to_le_bytes());
        }
        Ok(cached.model)
    }

    fn read_once(&mut self, keys: &Keys<MeshTable>) -> Result<Cached, Problem> {
        let table = &keys.own;
        let file = &table.file;
        let path = self.folder.join(file.0.replace('\\', "/"));
        let key = CacheKey {
            path: path.clone(),
            scale_bits: table.scale.map(|scale| scale.0.to_bits()),
            up: table.up,
        };
        if let Some(cached) = self.models.get(&key) {
            return Ok(cached.clone());
        }
        let Some(format) = Format::of(&path) else {
            let unknown = format!("a mesh must be a {} file", Format::ENDINGS);
            return Err(file.problem(Format::refusal(&path).unwrap_or(unknown)));
        };
        if self.pieces > limits::TRIANGLES + limits::SOLIDS {
            return Err(file.problem("the meshes before this one are already over the limit"));
        }
        let bytes = self.files.read_mesh(&path);
        let bytes = bytes.map_err(|error| self.unreadable(file, &path, &error))?;

        let opened = ModelFile::from_bytes(format, &bytes, &path, &mut self.files);
        let file_hash = opened.as_ref().map_or(0, |file| file.fingerprint(0));
        let model = opened.and_then(|file| self.build(&file, keys));
        let model = Rc::new(model.unwrap_or_else(|errors| {
            self.findings.errors.messages.extend(errors.messages);
            Model::default()
        }));
        self.pieces += model.seen.len() + model.unseen.len();
        let cached = Cached { model, file_hash };
        self.models.insert(key, cached.clone());
        Ok(cached)
    }

    fn build(&mut self, file: &ModelFile, keys: &Keys<MeshTable>) -> Result<Model, Diagnostics> {
        self.findings.fingerprint = file.fingerprint(self.findings.fingerprint);
        if !self.wants_geometry {
            return Ok(Model::default());
        }
        let scale = keys.own.scale.map(|scale| scale.0);
        let model = file.model(scale, keys.own.up, &mut self.files)?;
        if keys.common.intended != Some(true) {
            let mut problems = model.warnings.clone();
            if keys.common.color.is_none() {
                problems.extend_from_slice(&model.color_warnings);
            }
            let warnings = Diagnostics::warnings(&file.source, problems);
            self.findings.warnings.messages.extend(warnings.messages);
        }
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
}
