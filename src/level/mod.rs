//! Loads a level from its text, in these stages:
//!
//! 1. `validate` checks the TOML against the tables of `format`, and serde deserialises it.
//! 2. `plan` lists the tables of each part, and `resolve` turns each solid's table into a `shape`.
//! 3. `measure` checks the plan against the limits.
//! 4. `build` gives every copy its `placement`, on the `ground` if it asks for that.
//! 5. `load` collects the results in a [`Level`].
//!
//! Each stage reports all of its errors before it stops. Parts exist only during loading: a loaded
//! level is a flat list.

mod build;
mod built_in;
mod buried;
mod color;
mod course;
mod curve;
mod format;
mod ground;
mod holes;
mod import;
pub mod limits;
mod lint;
mod load;
mod lookup;
mod measure;
mod mesh_level;
mod model;
mod origin;
mod palette;
mod pick;
mod placement;
mod plan;
mod player;
mod resolve;
mod shape;
mod subtract;
mod summary;
mod terrain;
mod unused_keys;
mod validate;
mod values;
mod wording;

pub use built_in::{BUILT_IN, BuiltIn, STARTER};
pub use color::{Color, Look};
pub use format::schema;
pub use model::{Appearance, CameraHint, Climb, Lesson, Level, Marker, Sign, SolidInfo, Spot};
pub use origin::LevelOrigin;
pub use pick::Pick;
pub use player::{Player, TUNABLES, Tunable};
pub use subtract::{Budget, has_area, subtract};
pub use summary::{Summary, name_in};
pub use terrain::Facet;
pub use wording::{KEY_NAMES, Placeholder, placeholders};
