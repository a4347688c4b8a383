//! From text to a checked level.
//!
//! serde reads TOML into the tables of `format`. `resolve` turns each solid's table into a `shape`, which is cheap to
//! count against the limits. `build` cuts the shapes into pieces, and `load` gathers them into a [`Level`]. Each stage
//! reports all that it finds wrong before giving up.

mod bare;
mod build;
mod color;
mod format;
mod import;
pub mod limits;
mod lint;
mod load;
mod model;
mod origin;
mod palette;
mod player;
mod resolve;
mod shape;
mod values;

pub use color::{Color, Look};
pub use format::schema;
pub use model::{Climb, Decor, Hint, Level, Marker, Sign, SolidInfo, Spot};
pub use origin::{BUILT_IN, BuiltIn, Origin, STARTER, is_level_or_mesh};
pub use player::{Player, TUNABLES, Tunable};
