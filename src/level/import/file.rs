//! A model file of any format. Opening it computes its hash; the geometry is parsed later, on
//! demand.

use std::path::{Path, PathBuf};

use super::model::{Model, Units};
use super::{Files, Format, MAP_SCALE, gltf, map, obj};
use crate::level::values::Up;
use crate::text::{Diagnostics, Problem, Source};

pub struct ModelFile {
    /// Its text. Of a binary glTF file, that is the JSON inside it.
    pub source: Source,
    path: PathBuf,
    contents: Contents,
}

enum Contents {
    Gltf(Box<gltf::Asset>),
    Obj,
    Map,
}

impl ModelFile {
    /// Opens the `bytes` of the file at `path`, and any files that hold its geometry.
    pub fn from_bytes(
        format: Format,
        bytes: &[u8],
        path: &Path,
        files: &mut Files,
    ) -> Result<Self, Diagnostics> {
        let name = path.display().to_string();
        if format == Format::Gltf && gltf::is_binary(bytes) {
            let chunks = gltf::split(bytes).map_err(|it| Diagnostics::about_file(path, it))?;
            let source = Source::decode(&name, &chunks.json)?;
            return Self::open(format, source, chunks.buffer, path, files);
        }
        Self::from_source(format, Source::decode(&name, bytes)?, path, files)
    }

    /// The same, for a file that is text.
    pub fn from_source(
        format: Format,
        source: Source,
        path: &Path,
        files: &mut Files,
    ) -> Result<Self, Diagnostics> {
        Self::open(format, source, None, path, files)
    }

    fn open(
        format: Format,
        source: Source,
        buffer: Option<Vec<u8>>,
        path: &Path,
        files: &mut Files,
    ) -> Result<Self, Diagnostics> {
        let contents = match format {
            Format::Obj => Contents::Obj,
            Format::Map => Contents::Map,
            // The page cannot read files. This keeps the glTF parser out of its download.
            Format::Gltf if cfg!(target_family = "wasm") => {
                return Err(Diagnostics::about_file(path, "glTF needs the desktop game"));
            }
            Format::Gltf => {
                let asset = gltf::Asset::open(&source, buffer, path, files);
                Contents::Gltf(Box::new(asset.map_err(|problem| source.error(problem))?))
            }
        };
        Ok(Self {
            source,
            path: path.into(),
            contents,
        })
    }

    pub fn format(&self) -> Format {
        match self.contents {
            Contents::Gltf(_) => Format::Gltf,
            Contents::Obj => Format::Obj,
            Contents::Map => Format::Map,
        }
    }

    /// Mixes all that its geometry depends on into `hash`. An OBJ's materials are no part of that.
    pub fn fingerprint(&self, hash: u64) -> u64 {
        let hash = self.source.fingerprint(hash);
        match &self.contents {
            Contents::Gltf(asset) => asset.fingerprint(hash),
            Contents::Obj | Contents::Map => hash,
        }
    }

    /// Builds its geometry, with the format's usual scale and upward axis unless others are given.
    pub fn model(
        &self,
        scale: Option<f64>,
        up: Option<Up>,
        files: &mut Files,
    ) -> Result<Model, Diagnostics> {
        let model = self.read(scale, up, files);
        model.map_err(|problem| self.source.error(problem))
    }

    fn read(
        &self,
        scale: Option<f64>,
        up: Option<Up>,
        files: &mut Files,
    ) -> Result<Model, Problem> {
        let units = |usual_scale, usual_up| Units {
            scale: scale.unwrap_or(usual_scale),
            up: up.unwrap_or(usual_up),
        };
        let mut model = match &self.contents {
            Contents::Map => return map::read(&self.source, units(MAP_SCALE, Up::Z)),
            Contents::Obj => obj::read(&self.source, units(1.0, Up::Y), &self.path, files)?,
            Contents::Gltf(asset) => asset.model(&self.source, units(1.0, Up::Y))?,
        };
        if scale.is_none() {
            model.warnings.extend(model.doubt_scale());
        }
        if up.is_none() {
            model.warnings.extend(model.doubt_up());
        }
        Ok(model)
    }
}
