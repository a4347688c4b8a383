//! Importers for geometry made in other tools: glTF, OBJ and Quake maps.

mod cache;
mod entities;
mod file;
mod files;
mod format;
mod gltf;
mod map;
mod model;
mod mtl;
mod obj;

pub use cache::MeshCache;
pub use file::ModelFile;
pub use files::Files;
pub use format::Format;
pub use model::Model;

/// Metres in one unit of a Quake map, unless a level gives another scale.
pub const MAP_SCALE: f64 = 1.0 / 32.0;
