//! The level format: every table and every key. `docs/levels.md` is its manual.
//!
//! serde fills these structs, and schemars makes the JSON Schema from them, with each doc comment as a description.

use std::collections::BTreeMap;

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use super::player::Player;
use super::values::{
    Amount, At, Collider, Coordinate, Corners, Degrees, HexColor, Incline, Length, Paint, Scale,
    Seconds, Share, Size, Up, Whole, Words, Xyz,
};
use crate::text::{SHARED_KEYS, schema_of};

/// The newest `format` that this build reads.
pub const VERSION: usize = 1;

/// The JSON Schema of a level file.
pub fn schema() -> String {
    let mut schema = schema_of::<Document>();
    let forget_shared_keys = |schema: &mut Schema| {
        schema.remove(SHARED_KEYS);
    };
    RecursiveTransform(forget_shared_keys).transform(&mut schema);
    format!("{:#}\n", schema.as_value())
}

/// The tables of one kind of solid.
pub type Solids<T> = Vec<At<Keys<T>>>;

/// One solid: its own keys, and those that all solids take.
#[derive(Deserialize, JsonSchema)]
#[schemars(transform = mark_common_keys)]
pub struct Keys<T> {
    #[schemars(flatten)]
    pub own: T,
    #[schemars(flatten)]
    pub common: Common,
}

fn mark_common_keys(schema: &mut Schema) {
    let common = schema_of::<Common>();
    let names = common.as_value()["properties"]
        .as_object()
        .into_iter()
        .flat_map(|keys| keys.keys());
    schema.insert(SHARED_KEYS.into(), names.cloned().collect());
}

/// A level of the game Surefoot.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(title = "Surefoot level")]
pub struct Document {
    /// The version of the format; 1 if absent.
    #[expect(
        dead_code,
        reason = "it is checked like any key, and there is only one version"
    )]
    pub format: Option<Whole<1, VERSION>>,
    /// The level's title.
    pub name: Option<Words>,
    /// One line for the level list.
    pub about: Option<Words>,
    /// The time to beat, in seconds.
    pub par: Option<Seconds>,
    /// A time that only the fast route beats, in seconds.
    pub fast_par: Option<Seconds>,
    /// Says that the checkpoints are listed in the order of the course, so that an earlier one never replaces a later.
    pub checkpoints_in_order: Option<bool>,
    /// Says that the level is meant to have no goal.
    pub sandbox: Option<bool>,
    /// A body below this height respawns; by default 10 m under the lowest solid.
    pub fall_limit: Option<Coordinate>,
    /// Where the player starts: [spawn], then at = [x, y, z].
    #[schemars(required)]
    pub spawn: Option<SpawnTable>,
    /// The body and its feel.
    pub player: Option<At<Player>>,
    /// The sky and the light.
    pub look: Option<LookTable>,
    /// Names for colours.
    #[serde(default)]
    pub palette: BTreeMap<String, At<HexColor>>,
    /// Where the run ends.
    pub goal: Option<MarkerTable>,
    /// Places to come back to after a fall.
    #[serde(default)]
    pub checkpoint: Vec<At<MarkerTable>>,
    /// Things to collect.
    #[serde(default)]
    pub coin: Vec<At<CoinTable>>,
    /// Things to read.
    #[serde(default)]
    pub sign: Vec<At<SignTable>>,
    /// Zones that tell the camera where to look.
    #[serde(default)]
    pub camera: Vec<At<CameraTable>>,
    /// Boxes.
    #[serde(default)]
    pub r#box: Solids<BoxTable>,
    /// Solid wedges that rise toward -Z.
    #[serde(default)]
    pub ramp: Solids<RampTable>,
    /// Straight flights that rise toward -Z.
    #[serde(default)]
    pub stairs: Solids<StairsTable>,
    /// Boards from one point to another.
    #[serde(default)]
    pub plank: Solids<PlankTable>,
    /// Upright cylinders, prisms and cones.
    #[serde(default)]
    pub cylinder: Solids<CylinderTable>,
    /// Spiral stairs.
    #[serde(default)]
    pub spiral: Solids<SpiralTable>,
    /// Convex solids around points.
    #[serde(default)]
    pub hull: Solids<HullTable>,
    /// OBJ and Quake map files.
    #[serde(default)]
    pub mesh: Solids<MeshTable>,
}

/// `[spawn]`.
#[derive(Deserialize, JsonSchema)]
pub struct SpawnTable {
    /// Where the feet are, as [x, y, z]; exactly on the floor is fine.
    pub at: At<Xyz>,
    /// Aims the figure and the camera, in degrees counter-clockwise from -Z.
    pub yaw: Option<Degrees>,
}

/// `[goal]` and `[[checkpoint]]`.
#[derive(Deserialize, JsonSchema)]
pub struct MarkerTable {
    /// A point on the ground, as [x, y, z].
    pub at: At<Xyz>,
    /// The way on from here, in degrees counter-clockwise from -Z.
    pub yaw: Option<Degrees>,
    /// How near counts as reaching it, in metres; 1.5 for the goal and 2.5 for a checkpoint.
    pub radius: Option<Length>,
}

/// `[[coin]]`.
#[derive(Deserialize, JsonSchema)]
pub struct CoinTable {
    /// Its centre, as [x, y, z].
    pub at: At<Xyz>,
    /// Makes a row or a ring of them.
    pub repeat: Option<RepeatTable>,
}

/// `[[sign]]`.
#[derive(Deserialize, JsonSchema)]
pub struct SignTable {
    /// The foot of its post, as [x, y, z].
    pub at: At<Xyz>,
    /// Turns the board, which at 0 faces +Z.
    pub yaw: Option<Degrees>,
    /// A few words shown from afar.
    pub title: Option<Words>,
    /// What it says from nearby.
    pub text: Words,
}

/// `[[camera]]`.
#[derive(Deserialize, JsonSchema)]
pub struct CameraTable {
    /// One corner of the zone that the feet must be in, as [x, y, z].
    pub from: Xyz,
    /// The opposite corner.
    pub to: Xyz,
    /// The way to look, in degrees counter-clockwise from -Z; by default the way of the run.
    pub yaw: Option<Degrees>,
    /// Degrees below the horizontal; by default what shows the ground ahead.
    pub pitch: Option<Incline>,
    /// From the figure, in metres.
    #[schemars(range(min = 2, max = 30))]
    pub distance: Option<f64>,
}

/// `[look]`.
#[derive(Deserialize, JsonSchema)]
pub struct LookTable {
    /// The colour overhead, which also tints the shade.
    pub sky: Option<At<Paint>>,
    /// The colour of the horizon and the fog.
    pub horizon: Option<At<Paint>>,
    /// The colour of the emptiness below the horizon; a haze of the sky by default.
    pub depths: Option<At<Paint>>,
    /// The colour of the sunlight.
    pub sun: Option<At<Paint>>,
    /// Where the sun stands, in degrees counter-clockwise from -Z; 125 by default.
    pub sun_yaw: Option<Degrees>,
    /// Its degrees above the horizon; 48 by default.
    pub sun_pitch: Option<Incline>,
    /// The metres at which fog hides half of a thing; 120 by default.
    pub fog: Option<Length>,
}

/// The keys that every solid takes.
#[derive(Deserialize, JsonSchema)]
pub struct Common {
    /// Where it is, as [x, y, z]; each kind of solid says which of its points that is.
    pub at: Option<At<Xyz>>,
    /// Degrees about the vertical, counter-clockwise seen from above.
    pub yaw: Option<Degrees>,
    /// Degrees that raise the -Z end.
    pub pitch: Option<Degrees>,
    /// Degrees that raise the +X side.
    pub roll: Option<Degrees>,
    /// A colour's name, or "#rrggbb".
    pub color: Option<At<Paint>>,
    /// It shines by its own light, as a lamp or a window does.
    pub glow: Option<bool>,
    /// Sends it there and back.
    pub motion: Option<MotionTable>,
    /// Degrees of yaw a second.
    pub spin: Option<Degrees>,
    /// The point that it spins about, if that is not its own.
    pub pivot: Option<Xyz>,
    /// Makes a row or a ring of them.
    pub repeat: Option<RepeatTable>,
    /// Touching it sends the player back to the checkpoint.
    pub hazard: Option<At<bool>>,
    /// It is only drawn, and nothing collides with it.
    pub decor: Option<bool>,
    /// It is meant to be too steep, too tall or in the way, so `check` does not warn.
    pub intended: Option<bool>,
}

/// `motion = { … }`.
#[derive(Deserialize, JsonSchema)]
pub struct MotionTable {
    /// How far it goes, as [x, y, z] along the world's axes.
    pub by: Xyz,
    /// Seconds for each way.
    pub seconds: Seconds,
    /// Seconds of rest at each end.
    pub pause: Option<Amount>,
    /// Starts it this share of the round trip further on.
    pub phase: Option<Share>,
}

/// `repeat = { … }`.
#[derive(Deserialize, JsonSchema)]
pub struct RepeatTable {
    /// How many there are, the first included.
    pub count: Whole,
    /// From each to the next, along the world's axes.
    pub offset: Option<Xyz>,
    /// Degrees of yaw from each to the next.
    pub turn: Option<Degrees>,
    /// The point that they turn about, if that is not their own.
    pub about: Option<Xyz>,
    /// Added to the phase of the motion from each to the next.
    pub phase: Option<Share>,
}

/// `[[box]]`. Its `at` is the centre of the bottom face.
#[derive(Deserialize, JsonSchema)]
pub struct BoxTable {
    /// Width, height and depth; goes with `at`.
    pub size: Option<At<Size>>,
    /// One corner; goes with `to`.
    pub from: Option<At<Xyz>>,
    /// The opposite corner.
    pub to: Option<At<Xyz>>,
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

/// `[[hull]]`. Its `at` moves the points.
#[derive(Deserialize, JsonSchema)]
pub struct HullTable {
    /// Four or more [x, y, z] points that are not in one plane.
    pub points: At<Corners>,
}

/// `[[mesh]]`. Its `at` moves the file's origin.
#[derive(Deserialize, JsonSchema)]
pub struct MeshTable {
    /// An .obj or .map file, relative to the level file.
    pub file: At<Words>,
    /// Metres to a unit of the file; 1 for OBJ and 1/32 for a map.
    pub scale: Option<Scale>,
    /// The file's upward axis; "y" for OBJ and "z" for a map.
    pub up: Option<Up>,
}
