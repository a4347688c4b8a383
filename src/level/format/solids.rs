//! The keys of each kind of solid.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::level::values::{
    Amount, At, Collider, Coordinate, Corners, Degrees, HeightRow, Incline, Length, Scale, Size,
    Up, Whole, Words, Xyz,
};

/// `[[box]]`. Its `at` is the centre of the bottom face.
#[derive(Deserialize, JsonSchema)]
pub struct BoxTable {
    /// Width, height and depth; goes with `at`.
    pub size: Option<At<Size>>,
    /// One corner; goes with `to`.
    pub from: Option<At<Xyz>>,
    /// The opposite corner.
    pub to: Option<At<Xyz>>,
    /// Doors, windows and hatches: boxes that are cut out of it.
    #[serde(default)]
    pub holes: Vec<At<HoleTable>>,
}

/// One of a box's `holes`, in the coordinates of the box's own corners. It may stick out.
#[derive(Deserialize, JsonSchema)]
pub struct HoleTable {
    /// One corner; goes with `to`.
    pub from: Option<Xyz>,
    /// The opposite corner.
    pub to: Option<Xyz>,
    /// The centre of its bottom face; goes with `size`.
    pub at: Option<Xyz>,
    /// Width, height and depth.
    pub size: Option<Size>,
}

/// `[[ramp]]`. Its `at` is the middle of the low edge.
#[derive(Deserialize, JsonSchema)]
pub struct RampTable {
    /// From side to side, in metres.
    pub width: Length,
    /// On the ground; give two of length, height and angle.
    pub length: Option<At<Length>>,
    /// Of the high end.
    pub height: Option<At<Length>>,
    /// Of the slope, in degrees.
    pub angle: Option<At<Incline>>,
    /// The middle of one end of the slope; goes with `to`.
    pub from: Option<At<Xyz>>,
    /// The middle of the other end.
    pub to: Option<At<Xyz>>,
    /// Metres of level ground added after the high end.
    pub landing: Option<Amount>,
    /// Fills it down to this height.
    pub fill_to: Option<At<Coordinate>>,
}

/// `[[stairs]]`. Its `at` is the middle of the foot of the first riser.
#[derive(Deserialize, JsonSchema)]
pub struct StairsTable {
    /// From side to side, in metres.
    pub width: Length,
    /// How many risers.
    pub steps: Option<At<Whole>>,
    /// The height of each; with `from` and `to`, the most that it may be.
    pub rise: Option<At<Length>>,
    /// The depth of each tread.
    pub run: Option<At<Length>>,
    /// The middle of the foot of the first riser; goes with `to`.
    pub from: Option<At<Xyz>>,
    /// The middle of the far edge of the top tread.
    pub to: Option<At<Xyz>>,
    /// Metres of level ground added after the top tread.
    pub landing: Option<Amount>,
    /// Fills it down to this height.
    pub fill_to: Option<At<Coordinate>>,
    /// "hull" makes it solid as one ramp over its noses.
    pub collider: Option<Collider>,
}

/// `[[plank]]`.
#[derive(Deserialize, JsonSchema)]
pub struct PlankTable {
    /// The middle of one end of its top.
    pub from: At<Xyz>,
    /// The middle of the other end.
    pub to: At<Xyz>,
    /// From side to side, in metres.
    pub width: Length,
    /// Measured straight down; 0.2 by default.
    pub thickness: Option<Length>,
}

/// `[[cylinder]]`. Its `at` is the centre of the bottom face.
#[derive(Deserialize, JsonSchema)]
pub struct CylinderTable {
    /// To its corners, in metres.
    pub radius: Length,
    /// In metres.
    pub height: Length,
    /// At the top, if that differs; 0 makes a cone.
    pub top_radius: Option<Amount>,
    /// How many flat sides it has; 24 by default.
    pub sides: Option<Whole<3, 64>>,
}

/// `[[spiral]]`. Its `at` is on its axis, level with the foot of the first riser.
#[derive(Deserialize, JsonSchema)]
pub struct SpiralTable {
    /// To the outer end of the treads, in metres.
    pub radius: Length,
    /// To their inner end; 0 by default.
    pub inner_radius: Option<At<Amount>>,
    /// How many risers.
    pub steps: Whole,
    /// The height of each.
    pub rise: Length,
    /// Degrees for each tread, up to 90; positive climbs counter-clockwise.
    pub turn: At<Degrees>,
    /// Of each tread; twice the rise by default.
    pub thickness: Option<Length>,
}

/// `[[curve]]`. Its `at` is on its axis, level with the top of its first end.
#[derive(Deserialize, JsonSchema)]
pub struct CurveTable {
    /// To its outer edge, in metres.
    pub radius: Length,
    /// To its inner edge; 0 by default.
    pub inner_radius: Option<At<Amount>>,
    /// Degrees from end to end; positive is counter-clockwise.
    pub turn: At<Degrees>,
    /// How much higher its far end is, which makes it a ramp; 0 by default, for a level deck.
    pub height: Option<Coordinate>,
    /// Measured straight down; 0.2 by default.
    pub thickness: Option<Length>,
    /// How many straight pieces it is made of; by default one for every 5 degrees.
    pub segments: Option<At<Whole>>,
}

/// `[[hull]]`. Its `at` moves the points.
#[derive(Deserialize, JsonSchema)]
pub struct HullTable {
    /// Four or more [x, y, z] points that are not in one plane.
    pub points: At<Corners>,
}

/// `[[terrain]]`. Its `at` is the centre of the grid, and the heights count from there.
#[derive(Deserialize, JsonSchema)]
pub struct TerrainTable {
    /// Metres between two heights.
    pub cell: At<Length>,
    /// Rows from -Z to +Z, each a list of heights from -X to +X.
    #[schemars(length(min = 2))]
    pub heights: Vec<At<HeightRow>>,
    /// Cuts each cell into so many by so many, on a curve through the heights; 4 by default, and 1 keeps it faceted.
    pub smooth: Option<Whole<1, 16>>,
}

/// `[[mesh]]`. Its `at` moves the file's origin.
#[derive(Deserialize, JsonSchema)]
pub struct MeshTable {
    /// A .glb, .gltf, .obj or .map file, relative to the level file.
    pub file: At<Words>,
    /// Metres to a unit of the file; 1 for glTF and OBJ, and 1/32 for a map.
    pub scale: Option<Scale>,
    /// The file's upward axis; "y" for glTF and OBJ, and "z" for a map.
    pub up: Option<Up>,
}
