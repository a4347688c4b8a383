//! Collision queries: sweeps, rays and contacts against a world of convex pieces.
//!
//! Every solid is a set of [`Convex`] pieces, and a mesh is one flat piece for each triangle, so
//! nothing above this module can tell a mesh from a primitive. This is the only module that uses
//! parry3d. A query passes through these files:
//!
//! | File | Job |
//! |---|---|
//! | `query` | The entry point. It poses moving solids, and combines the answers of the pieces |
//! | `broad_phase` | Finds the few pieces near the query, with parry3d's BVH |
//! | `compound` | Gives a moving solid of many pieces a BVH of its own |
//! | `impact` | Sweeps a capsule against one piece, with parry3d's shape cast |
//! | `nearest` | Finds the closest point of one piece, with parry3d's GJK |
//! | `ray` | Casts a ray against one piece, with parry3d's raycast |
//!
//! The other files are data. Where code here does work that parry3d could also do, a comment gives
//! the measured reason. `docs/internals.md` says how those figures were measured.

mod broad_phase;
mod capsule;
mod casts;
mod compound;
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
mod ray;
mod solid;
mod world;

pub use broad_phase::BroadPhaseCache;
pub use capsule::Capsule;
pub use contact::{CastHit, Contact, Contacts, FoundBy, SweepHit};
pub(crate) use contact::{Feature, MAX_CONTACTS};
pub use convex::Convex;
pub use error::ShapeError;
pub use math::*;
pub use motion::Motion;
pub use polygon::{Plane, area_normal, centroid, clip_polygon, edges};
pub use query::Query;
pub use solid::Solid;
pub(crate) use world::WorldId;
pub use world::{SolidId, Solids, World};

/// The gap that sweeps keep from every solid, in metres. At zero, each sweep would start in contact
/// and stick.
pub const SKIN: f64 = 0.01;

/// How far an edge may reach into the skin without stopping a sweep, in metres. At zero, the seam
/// between two flush solids would be a bump.
pub const GRAZE: f64 = 1e-4;

/// A length this small is rounding error, in metres.
pub const ROUNDING: f64 = 1e-9;

/// A move that approaches a surface by less than this fraction of its length runs along it. At
/// zero, rounding would make every slide along a wall hit that wall.
const PARALLEL: f64 = 1e-7;

fn to_parry(vector: Vector) -> parry3d::math::Vector {
    parry3d::math::Vector::new(vector.x, vector.y, vector.z)
}

fn from_parry(vector: parry3d::math::Vector) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}
