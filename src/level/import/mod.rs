//! Geometry made in other tools.

mod entities;
mod format;
mod hints;
mod library;
mod map;
mod model;
mod obj;

pub use format::Format;
pub use library::Library;
pub use model::Model;
