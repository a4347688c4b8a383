//! The follow camera.
//!
//! It aims at a `focus` that leads the figure, from an `orbit` that comes round behind the run. It keeps its distance and
//! passes through solids, since indoors no place is both clear of them and in sight of the figure. The window cuts away
//! whatever is then in between.

mod focus;
mod follow;
mod orbit;
mod subject;
mod survey;

pub use follow::{Camera, Shot};
pub use orbit::Steering;
pub use subject::Subject;
