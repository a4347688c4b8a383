//! The mesh files of one level, each read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::format::Format;
use super::model::Model;
use crate::level::format::MeshTable;
use crate::level::limits;
use crate::level::values::Up;
use crate::text::{Diagnostics, Problem, Source, read_up_to};

/// One way of reading one file.
#[derive(PartialEq, Eq, Hash)]
struct Reading {
    path: PathBuf,
    scale_bits: Option<u64>,
    up: Option<Up>,
}

pub struct Library<'a> {
    folder: &'a Path,
    /// Each file that was read or tried.
    files: &'a mut Vec<PathBuf>,
    models: HashMap<Reading, Rc<Model>>,
    bytes_left: u64,
    pieces: usize,
    /// What is wrong inside the files.
    pub errors: Diagnostics,
    /// A hash of their text.
    pub fingerprint: u64,
}

impl<'a> Library<'a> {
    pub fn new(folder: &'a Path, files: &'a mut Vec<PathBuf>) -> Self {
        Self {
            folder,
            files,
            models: HashMap::new(),
            bytes_left: limits::MESH_BYTES,
            pieces: 0,
            errors: Diagnostics::default(),
            fingerprint: 0,
        }
    }

    /// The model that `table` names. One with errors inside comes back empty, and the errors are kept.
    pub fn load(&mut self, table: &MeshTable) -> Result<Rc<Model>, Problem> {
        let file = &table.file;
        let path = self.folder.join(file.value().0.replace('\\', "/"));
        let scale = table.scale.map(|scale| scale.0);
        let reading = Reading {
            path: path.clone(),
            scale_bits: scale.map(f64::to_bits),
            up: table.up,
        };
        if let Some(model) = self.models.get(&reading) {
            return Ok(model.clone());
        }
        let format = Format::of(&path)
            .ok_or_else(|| file.problem("a mesh must be an .obj or a .map file"))?;
        if self.pieces > limits::TRIANGLES + limits::SOLIDS {
            return Err(file.problem("the meshes before this one are already over the limit"));
        }
        let bytes = self.read(&path).map_err(|error| {
            let problem = file.problem(format!("cannot read the mesh {}: {error}", path.display()));
            problem.help("its path is taken from the level file's folder")
        })?;

        let model = Source::decode(&path.display().to_string(), &bytes).and_then(|source| {
            self.fingerprint = source.fingerprint(self.fingerprint);
            let model = format.read(&source, scale, table.up);
            model.map_err(|problem| Diagnostics::errors(&source, [problem]))
        });
        let model = Rc::new(model.unwrap_or_else(|errors| {
            self.errors.messages.extend(errors.messages);
            Model::default()
        }));
        self.pieces += model.seen.len() + model.unseen.len();
        self.models.insert(reading, model.clone());
        Ok(model)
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
