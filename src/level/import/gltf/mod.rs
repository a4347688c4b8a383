//! glTF 2.0, as `.gltf` text or in a `.glb`: the triangles of the default scene, with its nodes'
//! transforms and each material's base colour.
//!
//! The `gltf` crate parses the container and the JSON, and reads accessors. It panics on some
//! indices and ranges that a broken file can hold, so each is checked here before it is followed.

mod accessors;
mod buffers;
mod document;
mod scene;
mod triangles;

pub use buffers::{is_binary, split};

use std::path::Path;

use super::Files;
use super::model::{Model, PLAIN_COLORS, Units};
use crate::text::{Problem, Source, hash_bytes};
use accessors::Accessors;
use document::Document;
use triangles::MeshReader;

/// A parsed file, and the bytes of its buffers.
pub struct Asset {
    document: Document,
    accessors: Accessors,
}

impl Asset {
    /// Parses the JSON in `source`, and reads the buffers that it names from beside `path`.
    /// `buffer` is the one inside a `.glb`.
    pub fn open(
        source: &Source,
        buffer: Option<Vec<u8>>,
        path: &Path,
        files: &mut Files,
    ) -> Result<Self, Problem> {
        let mut document = Document::parse(source)?;
        let data = buffers::load(&document.buffers, buffer, source, path, files)?;
        let accessors = Accessors::take_from(&mut document, data);
        Ok(Self {
            document,
            accessors,
        })
    }

    /// Mixes the buffers into `hash`.
    pub fn fingerprint(&self, hash: u64) -> u64 {
        hash_bytes(hash, self.accessors.data.iter().flatten().copied())
    }

    pub(super) fn model(&self, source: &Source, units: Units) -> Result<Model, Problem> {
        let in_file = |cause: String| Problem::new(0..0, cause);
        let instances = scene::instances(&self.document).map_err(in_file)?;
        let mut reader = MeshReader::new(&self.document, &self.accessors);
        let mut model = reader.model(&instances, units).map_err(in_file)?;
        if model.seen.is_empty() {
            let problem = in_file("the scene of this glTF file has no faces with any area".into());
            return Err(problem.help("see that the export includes the objects, as meshes"));
        }

        let document = &self.document;
        let found = reader.left_out;
        let mention = |key: &str| {
            let found = source.text.matches(key).next();
            found.map_or(0..0, |found| source.span_of(found))
        };
        let colors = [
            (found.textures, "textures"),
            (found.vertex_colors, "vertex colours"),
        ];
        if let Some(cause) = left_out(&colors) {
            let key = if found.textures {
                "\"textures\""
            } else {
                "\"COLOR_0\""
            };
            let problem = Problem::new(mention(key), cause).help(PLAIN_COLORS);
            model.color_warnings.push(problem);
        }
        let others = [
            (!document.animations.is_empty(), "animation"),
            (!document.skins.is_empty(), "skins"),
            (found.morph_targets, "morph targets (shape keys)"),
            (found.points_or_lines, "points and lines"),
            (document.has_gpu_instances(), "GPU instances"),
            (document.scenes.len() > 1, "other scenes"),
        ];
        if let Some(cause) = left_out(&others) {
            let help = "export without them, or give its [[mesh]] intended = true";
            model.warnings.push(in_file(cause).help(help));
        }
        Ok(model)
    }
}

/// A sentence that names those of the `features` that the file has, if it has any.
fn left_out(features: &[(bool, &str)]) -> Option<String> {
    let present = features.iter().filter(|(is_present, _)| *is_present);
    let names: Vec<&str> = present.map(|(_, name)| *name).collect();
    (!names.is_empty()).then(|| format!("left out of this model: {}", names.join(", ")))
}
