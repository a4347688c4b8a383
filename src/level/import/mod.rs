//! Geometry made in other tools.

mod entities;
mod library;
mod map;
mod model;
mod obj;

pub use library::{Format, Library};
pub use model::Model;
