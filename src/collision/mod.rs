//! Solids in a bounding volume hierarchy, and the sweeps, rays and overlaps that ask about them.
//!
//! Every solid is a set of [`Convex`] pieces, and a mesh is one flat piece for each triangle, so nothing above this
//! module can tell a mesh from a primitive. This is the only module that names parry3d: its shape cast
//! finds impacts (`impact`), its ray cast answers rays (`ray`), and its closest points give edges and corners (`nearest`).

mod casts;
mod contact;
mod convex;
mod error;
mod impact;
mod kinematic;
mod motion;
mod nearest;
mod query;
mod ray;
mod search;
mod solid;
mod world;

pub use contact::{Capsule, CastHit, Contact, Contacts, Hit};
pub use convex::{Convex, Plane};
pub use error::ShapeError;
pub use impact::Finder;
pub use motion::Motion;
pub use query::Query;
pub use search::Nearby;
pub use solid::Solid;
pub use world::{SolidId, World};

/// A place, in metres.
pub type Point = nalgebra::Point3<f64>;
/// Some solids, each once. The first few need no allocation.
pub type Solids = smallvec::SmallVec<[SolidId; 16]>;
/// A move or a velocity.
pub type Vector = nalgebra::Vector3<f64>;
/// A direction, such as a normal.
pub type Direction = nalgebra::UnitVector3<f64>;

/// Gap that sweeps keep from every solid, in metres. At zero, each sweep would start in contact and stick.
pub const SKIN: f64 = 0.01;

/// How far an edge may graze the skin without being hit, in metres. At zero, the seam between two flush solids would
/// be a bump.
pub const GRAZE: f64 = 1e-4;

/// A length this small is rounding error, in metres.
pub const ROUNDING: f64 = 1e-9;

/// The horizontal part of a vector.
pub fn flat(vector: Vector) -> Vector {
    Vector::new(vector.x, 0.0, vector.z)
}

/// A vertical vector.
pub fn up(height: f64) -> Vector {
    Vector::new(0.0, height, 0.0)
}

/// The least and the greatest corner of the box around `points`.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    let mut low = Point::from(Vector::repeat(f64::MAX));
    let mut high = Point::from(Vector::repeat(f64::MIN));
    for point in points {
        low = low.inf(&point);
        high = high.sup(&point);
    }
    [low, high]
}

/// The yaw that faces along `way`, in degrees counter-clockwise from -Z.
pub fn yaw_of(way: Vector) -> f64 {
    libm::atan2(-way.x, -way.z).to_degrees()
}

/// The shorter turn from one yaw to another, in degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// A turn about `axis`. Its sine and cosine are libm's, as all the simulation's are, since each platform rounds its own
/// differently.
pub fn turn(axis: Direction, degrees: f64) -> nalgebra::UnitQuaternion<f64> {
    let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
    nalgebra::Unit::new_unchecked(nalgebra::Quaternion::from_parts(cos, *axis * sin))
}

/// `value` times itself. `powi` may round differently from one platform to the next.
pub fn square(value: f64) -> f64 {
    value * value
}

/// `vector` to the nearest 1 / `per_unit`, and with no minus zero, as it is to be shown or written.
pub fn rounded(vector: Vector, per_unit: f64) -> Vector {
    vector.map(|part| (part * per_unit).round() / per_unit + 0.0)
}

fn to_parry(vector: Vector) -> parry3d::math::Vector {
    parry3d::math::Vector::new(vector.x, vector.y, vector.z)
}

fn from_parry(vector: parry3d::math::Vector) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}
