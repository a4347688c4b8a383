//! Geometry made in other tools.

mod map;
mod obj;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::format::MeshTable;
use super::read::Up;
use super::source::read_up_to;
use super::{Diagnostics, Problem, Source, Spot, limits};
use crate::collision::{Convex, Point};

/// The formats that can be imported.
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
            Self::Obj => obj::read(
                source,
                Units {
                    scale: scale.unwrap_or(1.0),
                    up: up.unwrap_or(Up::Y),
                },
            ),
            Self::Map => map::read(
                source,
                Units {
                    scale: scale.unwrap_or(1.0 / 32.0),
                    up: up.unwrap_or(Up::Z),
                },
            ),
        }
    }
}

/// From a file's coordinates to the game's.
#[derive(Clone, Copy)]
struct Units {
    scale: f64,
    up: Up,
}

impl Units {
    /// Reads a point from the three `words` of `source` that hold its coordinates.
    fn point(self, source: &Source, words: [&str; 3]) -> Result<Point, Problem> {
        let [x, y, z] = words.map(|word| {
            let refuse = |cause: String| Problem::new(source.span_of(word), cause);
            match word.parse::<f64>().map(|value| value * self.scale) {
                Ok(value) if value.abs() <= limits::COORDINATE => Ok(value),
                Ok(_) => Err(refuse(format!(
                    "{word} is not within the limit of {} m from the origin",
                    limits::COORDINATE
                ))),
                Err(_) if word.replacen(',', ".", 1).parse::<f64>().is_ok() => {
                    Err(refuse(format!("\"{word}\" has a decimal comma"))
                        .help("export with a decimal point"))
                }
                Err(_) => Err(refuse(format!("expected a number, not \"{word}\""))),
            }
        });
        let x = x?;
        let y = y?;
        let z = z?;
        Ok(if self.up == Up::Y {
            Point::new(x, y, z)
        } else {
            Point::new(x, z, -y)
        })
    }
}

/// What a file holds, in metres with Y up.
#[derive(Default)]
pub struct Model {
    seen: Vec<Convex>,
    /// Solid but not drawn: a map's sky and clip brushes.
    unseen: Vec<Convex>,
    /// A map's player start.
    pub start: Option<Spot>,
}

impl Model {
    /// Its solids, their corners, and its triangles.
    pub fn cost(&self) -> [usize; 3] {
        self.seen
            .iter()
            .chain(&self.unseen)
            .fold([0; 3], |[solids, corners, triangles], piece| {
                if piece.is_triangle() {
                    [solids, corners, triangles + 1]
                } else {
                    [solids + 1, corners + piece.points().len(), triangles]
                }
            })
    }

    /// What is solid, and what is drawn if that differs.
    pub fn pieces(&self) -> (Vec<Convex>, Option<Vec<Convex>>) {
        (
            [&self.seen[..], &self.unseen].concat(),
            (!self.unseen.is_empty()).then(|| self.seen.clone()),
        )
    }
}

/// The mesh files of one level.
pub struct Library<'a> {
    folder: &'a Path,
    files: &'a mut Vec<PathBuf>,
    models: HashMap<(PathBuf, Option<u64>, Option<bool>), Rc<Model>>,
    bytes_left: u64,
    pieces: usize,
    /// What is wrong inside the files.
    pub errors: Diagnostics,
    /// A hash of their text.
    pub fingerprint: u64,
}

impl<'a> Library<'a> {
    pub fn new(folder: &'a Path, files: &'a mut Vec<PathBuf>) -> Self {
        let models = HashMap::new();
        let errors = Diagnostics::default();
        Self {
            folder,
            files,
            models,
            bytes_left: limits::MESH_BYTES,
            pieces: 0,
            errors,
            fingerprint: 0,
        }
    }

    /// The model that `table` names. One with errors inside comes back empty, and the errors are kept.
    pub fn load(&mut self, table: &MeshTable) -> Result<Rc<Model>, Problem> {
        let file = &table.file;
        let scale = table.scale.map(|scale| scale.0);
        let path = self.folder.join(file.replace('\\', "/"));
        let key = (
            path.clone(),
            scale.map(f64::to_bits),
            table.up.map(|up| up == Up::Y),
        );
        if let Some(model) = self.models.get(&key) {
            return Ok(model.clone());
        }
        let format = Format::of(&path)
            .ok_or_else(|| file.problem("a mesh must be an .obj or a .map file"))?;
        if self.pieces > limits::TRIANGLES + limits::SOLIDS {
            return Err(file.problem("the meshes before this one are already over the limit"));
        }
        self.files.push(path.clone());
        let unreadable = |cause: &dyn std::fmt::Display| {
            let problem = file.problem(format!("cannot read the mesh {}: {cause}", path.display()));
            problem.help("its path is taken from the level file's folder")
        };
        // Opening a pipe would wait for ever.
        if !path
            .metadata()
            .map_err(|error| unreadable(&error))?
            .is_file()
        {
            return Err(unreadable(&"it is not an ordinary file"));
        }
        let bytes = read_up_to(&path, self.bytes_left).map_err(|error| unreadable(&error))?;
        self.bytes_left -= bytes.len() as u64;

        let model = Source::decode(&path.display().to_string(), &bytes).and_then(|source| {
            self.fingerprint = source.fingerprint(self.fingerprint);
            format
                .read(&source, scale, table.up)
                .map_err(|problem| Diagnostics::errors(&source, [problem]))
        });
        let model = Rc::new(
            model
                .map_err(|errors| self.errors.messages.extend(errors.messages))
                .unwrap_or_default(),
        );
        self.pieces += model.seen.len() + model.unseen.len();
        self.models.insert(key, model.clone());
        Ok(model)
    }
}
