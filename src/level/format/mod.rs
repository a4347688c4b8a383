//! The level format: every table and every key. `docs/levels.md` is its manual.
//!
//! serde fills these structs, and schemars makes the JSON Schema from them, with each doc comment as a description.

mod document;
mod keys;
mod solids;

pub use document::*;
pub use keys::*;
pub use solids::*;
