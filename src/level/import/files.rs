//! Reading the files of a level's models, within the limits on their size.

use std::io;
use std::path::{Path, PathBuf};

use crate::level::limits;
use crate::text::read_up_to;

pub struct Files<'a> {
    /// Each file that was read or tried, so that a change to it reloads the level.
    tried: &'a mut Vec<PathBuf>,
    mesh_bytes_left: u64,
    material_bytes_left: u64,
}

impl<'a> Files<'a> {
    pub fn new(tried: &'a mut Vec<PathBuf>) -> Self {
        Self {
            tried,
            mesh_bytes_left: limits::MESH_BYTES,
            material_bytes_left: limits::MATERIAL_BYTES,
        }
    }

    pub(super) fn read_mesh(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.tried.push(path.into());
        read(path, &mut self.mesh_bytes_left)
    }

    pub(super) fn read_materials(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.tried.push(path.into());
        read(path, &mut self.material_bytes_left)
    }
}

fn read(path: &Path, bytes_left: &mut u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let bytes = read_up_to(path, *bytes_left)?;
    *bytes_left -= bytes.len() as u64;
    Ok(bytes)
}

/// The file that the model at `model` means by `name`, or `None` unless that is a relative path.
/// An address is never followed, nor an absolute path, which on Windows can name another computer.
pub(super) fn beside(model: &Path, name: &str) -> Option<PathBuf> {
    let name = name.replace('\\', "/");
    let is_relative = !name.starts_with('/') && !name.contains(':');
    is_relative.then(|| model.parent().unwrap_or(model).join(name))
}
