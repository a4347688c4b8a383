//! Reading the files of a level's models, within the limits on their size.

use std::io;
use std::path::{Path, PathBuf};

use crate::level::limits;
use crate::text::read_up_to;

pub struct Files<'a> {
    /// Each file that was read or tried, so that a change to it reloads the level.
    tried: &'a mut Vec<PathBuf>,
    meshes: Budget,
    materials: Budget,
}

impl<'a> Files<'a> {
    pub fn new(tried: &'a mut Vec<PathBuf>) -> Self {
        Self {
            tried,
            meshes: Budget::new(limits::MESH_BYTES),
            materials: Budget::new(limits::MATERIAL_BYTES),
        }
    }

    pub(super) fn read_mesh(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.tried.push(path.into());
        self.meshes.read(path)
    }

    pub(super) fn read_materials(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.tried.push(path.into());
        self.materials.read(path)
    }
}

/// A limit on the total size of several files, in bytes.
struct Budget {
    limit: u64,
    used: u64,
}

impl Budget {
    fn new(limit: u64) -> Self {
        Self { limit, used: 0 }
    }

    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let metadata = path.metadata()?;
        // Opening a pipe would wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let left = self.limit - self.used;
        if self.used > 0 && metadata.len() > left {
            let megabytes = self.limit >> 20;
            return Err(io::Error::other(format!(
                "with the files before it, it is over the size limit of {megabytes} MB"
            )));
        }
        let bytes = read_up_to(path, left)?;
        self.used += bytes.len() as u64;
        Ok(bytes)
    }
}

/// The file that the model at `model` means by `name`, or `None` unless that is a relative path.
/// An address is never followed, nor an absolute path, which on Windows can name another computer.
pub(super) fn beside(model: &Path, name: &str) -> Option<PathBuf> {
    let name = name.replace('\\', "/");
    let is_relative = !name.starts_with('/') && !name.contains(':');
    is_relative.then(|| model.parent().unwrap_or(model).join(name))
}
