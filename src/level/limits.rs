//! Size limits for a level. Each is checked before the work that it limits. The limits on the TOML
//! text itself are in `text`.

use crate::text::{Problem, Site};

pub const LEVEL_BYTES: u64 = 16 << 20;
pub const SCRIPT_BYTES: u64 = 64 << 20;
/// Bytes in all the mesh files of a level together.
pub const MESH_BYTES: u64 = 64 << 20;
/// Bytes in all their `.mtl` files together.
pub const MATERIAL_BYTES: u64 = 16 << 20;
/// Objects and values in the JSON of one glTF file, and vertices in its meshes.
pub const GLTF_OBJECTS: usize = 500_000;
pub const GLTF_VALUES: usize = 5_000_000;
pub const GLTF_VERTICES: usize = 4_000_000;
/// Convex solids after `repeat`, with each step of a flight and each brush of a map counted as one.
pub const SOLIDS: usize = 250_000;
/// Corners of those solids.
pub const CORNERS: usize = 4_000_000;
/// Triangles of meshes and terrains, after `repeat`.
pub const TRIANGLES: usize = 500_000;
pub const HOLES: usize = 100;
pub const HULL_POINTS: usize = 1_000;
pub const FACE_CORNERS: usize = 1_000;
/// Faces of one map brush. One with more is left out.
pub const BRUSH_FACES: usize = 1_024;
/// The work on a brush grows with the square of its faces, so past this many each counts for more than one.
pub const PLAIN_BRUSH_FACES: usize = 128;
pub const MAP_FACES: usize = 400_000;
/// Coins, checkpoints, signs or camera zones, each, after `repeat` and `place`.
pub const ITEMS: usize = 10_000;
/// Copies of parts, with those inside others.
pub const PLACEMENTS: usize = 250_000;
pub const NESTING: usize = 32;
/// Metres from the origin along any axis.
pub const COORDINATE: f64 = 100_000.0;
pub const SCRIPT_TICKS: u64 = 100_000_000;
pub const SCRIPT_LINES: usize = 2_000_000;
/// Characters in a name or a sign.
pub const TEXT: usize = 1_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub solids: usize,
    pub corners: usize,
    pub triangles: usize,
    pub coins: usize,
    pub checkpoints: usize,
    pub signs: usize,
    pub placements: usize,
}

impl Cost {
    pub fn of_solids(count: usize, corners_each: usize) -> Self {
        Self {
            solids: count,
            corners: count.saturating_mul(corners_each),
            ..Self::default()
        }
    }

    pub fn add(&mut self, each: Self, copies: usize) {
        let grow = |total: &mut usize, each: usize| {
            *total = total.saturating_add(each.saturating_mul(copies));
        };
        grow(&mut self.solids, each.solids);
        grow(&mut self.corners, each.corners);
        grow(&mut self.triangles, each.triangles);
        grow(&mut self.coins, each.coins);
        grow(&mut self.checkpoints, each.checkpoints);
        grow(&mut self.signs, each.signs);
        grow(&mut self.placements, each.placements);
    }

    /// The limit that this is over, if any, and what that counts.
    pub fn limit_passed(self) -> Option<(usize, &'static str)> {
        let uses = [
            (self.solids, SOLIDS, "solids"),
            (self.corners, CORNERS, "corners of solids"),
            (self.triangles, TRIANGLES, "triangles"),
            (self.coins, ITEMS, "coins"),
            (self.checkpoints, ITEMS, "checkpoints"),
            (self.signs, ITEMS, "signs"),
            (self.placements, PLACEMENTS, "copies of parts"),
        ];
        let (_, limit, what) = uses.into_iter().find(|(used, limit, _)| used > limit)?;
        Some((limit, what))
    }
}

pub(super) fn over_limit(site: impl Into<Site>, limit: usize, what: &str) -> Problem {
    let cause = format!("this takes the level over the limit of {limit} {what}");
    Problem::new(site, cause)
}
