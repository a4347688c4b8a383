//! Solids in a bounding volume hierarchy, and the sweeps, rays and overlaps that ask about them.
//!
//! Every solid is a set of [`Convex`] pieces, and a mesh is one flat piece for each triangle, so nothing above this
//! module can tell a mesh from a primitive. This is the only module that names parry3d: its shape cast and its ray cast
//! find impacts (`impact`), and its closest points give edges and corners (`nearest`).

mod casts;
mod contact;
mod convex;
mod error;
mod impact;
mod kinematic;
mod math;
mod motion;
mod nearest;
mod polygon;
mod query;
mod search;
mod solid;
mod world;

pub use contact::{Capsule, CastHit, Contact, Contacts, SweepHit};
pub use convex::Convex;
pub use error::ShapeError;
pub use impact::FoundBy;
pub use math::*;
pub use motion::Motion;
pub use polygon::{Plane, area_normal, centroid, clip_polygon, edges};
pub use query::Query;
pub use search::Nearby;
pub use solid::Solid;
pub use world::{SolidId, Solids, World};

/// Gap that sweeps keep from every solid, in metres. At zero, each sweep would start in contact and stick.
pub const SKIN: f64 = 0.01;

/// How far an edge may graze the skin without being hit, in metres. At zero, the seam between two flush solids would
/// be a bump.
pub const GRAZE: f64 = 1e-4;

/// A length this small is rounding error, in metres.
pub const ROUNDING: f64 = 1e-9;

fn to_parry(vector: Vector) -> parry3d::math::Vector {
    parry3d::math::Vector::new(vector.x, vector.y, vector.z)
}

fn from_parry(vector: parry3d::math::Vector) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}
