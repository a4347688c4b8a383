//! The most that a file may ask for. Each limit is checked before the work that it bounds. Those on TOML itself are in `text`.

/// Bytes in a level file.
pub const LEVEL_BYTES: u64 = 16 << 20;
/// Bytes in a script.
pub const SCRIPT_BYTES: u64 = 64 << 20;
/// Bytes in all the mesh files of a level together.
pub const MESH_BYTES: u64 = 64 << 20;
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
/// Characters in a name or a sign.
pub const TEXT: usize = 1_000;

/// How much of the limits on geometry something uses.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub solids: usize,
    pub corners: usize,
    pub triangles: usize,
}

impl Cost {
    pub fn of_solids(count: usize, corners_each: usize) -> Self {
        Self {
            solids: count,
            corners: count.saturating_mul(corners_each),
            triangles: 0,
        }
    }

    pub fn add(&mut self, each: Self, copies: usize) {
        self.solids = self
            .solids
            .saturating_add(each.solids.saturating_mul(copies));
        self.corners = self
            .corners
            .saturating_add(each.corners.saturating_mul(copies));
        self.triangles = self
            .triangles
            .saturating_add(each.triangles.saturating_mul(copies));
    }

    /// The limit that this is over, if any.
    pub fn limit_passed(self) -> Option<String> {
        if self.solids > SOLIDS {
            Some(format!("{SOLIDS} solids"))
        } else if self.corners > CORNERS {
            Some(format!("{CORNERS} corners of solids"))
        } else if self.triangles > TRIANGLES {
            Some(format!("{TRIANGLES} triangles"))
        } else {
            None
        }
    }
}
