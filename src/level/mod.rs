//! From text to a checked level.
//!
//! serde reads TOML into the tables of `format`. `plan` lists them, part by part, with each solid's table turned by
//! `resolve` into a `shape`. `measure` counts the plan against the limits. `build` then gives every copy its
//! `placement`, and `load` gathers all into a [`Level`]. Each stage reports all that it finds wrong before giving up.

mod bare;
mod build;
mod built_in;
mod color;
mod curve;
mod format;
mod holes;
mod idle;
mod import;
pub mod limits;
mod lint;
mod load;
mod measure;
mod model;
mod origin;
mod palette;
mod placement;
mod plan;
mod player;
mod resolve;
mod shape;
mod sight;
mod start;
mod values;

pub use built_in::{BUILT_IN, BuiltIn, STARTER, same_course};
pub use color::{Color, Look};
pub use format::schema;
pub use model::{Climb, Decor, Hint, Level, Marker, Sign, SolidInfo, Spot};
pub use origin::{Origin, is_level_or_mesh};
pub use player::{Player, TUNABLES, Tunable};
pub use sight::Sighting;
