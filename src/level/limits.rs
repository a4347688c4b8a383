//! The most that a file may ask for. Each limit is checked before the work that it bounds.

/// Bytes in a level file.
pub const LEVEL_BYTES: u64 = 16 << 20;
/// Bytes in a script.
pub const SCRIPT_BYTES: u64 = 64 << 20;
/// Bytes in all the mesh files of a level together.
pub const MESH_BYTES: u64 = 64 << 20;
/// Arrays and inline tables inside one another.
pub const NESTING: usize = 16;
/// TOML tables in a level file.
pub const TABLES: usize = 150_000;
/// Values in a level file.
pub const VALUES: usize = 2_000_000;
/// Words, punctuation marks and line ends in a level file, outside comments.
pub const TOKENS: usize = 7_000_000;
/// Convex solids after `repeat`, with each step of a flight and each brush of a map counted as one.
pub const SOLIDS: usize = 250_000;
/// Corners of those solids.
pub const CORNERS: usize = 4_000_000;
/// Mesh triangles after `repeat`.
pub const TRIANGLES: usize = 500_000;
/// Points in one hull.
pub const HULL_POINTS: usize = 1_000;
/// Corners of one OBJ face.
pub const FACE_CORNERS: usize = 1_000;
/// Faces of one map brush.
pub const BRUSH_FACES: usize = 128;
/// Faces of all the brushes in one map.
pub const MAP_FACES: usize = 400_000;
/// Coins after `repeat`, checkpoints or signs, each.
pub const ITEMS: usize = 10_000;
/// Metres from the origin along any axis.
pub const COORDINATE: f64 = 100_000.0;
/// Ticks in a script.
pub const SCRIPT_TICKS: u64 = 100_000_000;
/// Commands in a script.
pub const SCRIPT_LINES: usize = 2_000_000;
