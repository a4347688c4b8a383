//! The top level of a level file, its parts, and every table that is not a solid.

use std::collections::BTreeMap;

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use super::keys::{Keys, MotionTable, RepeatTable};
use super::solids::{
    BoxTable, CurveTable, CylinderTable, HullTable, MeshTable, PlankTable, RampTable, SpiralTable,
    StairsTable, TerrainTable,
};
use crate::level::player::Player;
use crate::level::validate::{KEEPS_SPAN, SHARED_KEYS, schema_of};
use crate::level::values::{
    At, Coordinate, Degrees, HexColor, Incline, Length, Paint, Seconds, Whole, Words, Xyz,
};

/// The newest `format` that this build reads.
pub const VERSION: usize = 1;

/// The JSON Schema of a level file.
pub fn schema() -> String {
    let mut schema = schema_of::<Document>();
    let remove_loader_marks = |schema: &mut Schema| {
        schema.remove(SHARED_KEYS);
        schema.remove(KEEPS_SPAN);
    };
    RecursiveTransform(remove_loader_marks).transform(&mut schema);
    schema.insert("title".into(), "Surefoot level".into());
    format!("{:#}\n", schema.as_value())
}

/// The tables of one kind of solid.
pub type Solids<T> = Vec<At<Keys<T>>>;

/// A level file.
pub type Document = Keys<LevelTable, Contents>;

/// A level of the game Surefoot.
#[derive(Default, Deserialize, JsonSchema)]
pub struct LevelTable {
    /// The version of the format; 1 if absent.
    #[expect(dead_code, reason = "there is only one version")]
    pub format: Option<Whole<1, VERSION>>,
    /// The level's title.
    pub name: Option<At<Words>>,
    /// One line for the level list.
    pub about: Option<At<Words>>,
    /// The time to beat, in seconds.
    pub par: Option<Seconds>,
    /// A time that only the fast route beats, in seconds.
    pub fast_par: Option<Seconds>,
    /// Says that the checkpoints are listed in the order of the course, so that an earlier one never replaces a later.
    pub checkpoints_in_order: Option<bool>,
    /// Says that the level is meant to have no goal.
    pub sandbox: Option<bool>,
    /// Says that switching between naive and corrected is a move of the level, and costs no record.
    pub switching: Option<bool>,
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
    /// Zones that tell the camera where to look.
    #[serde(default)]
    pub camera: Vec<At<CameraTable>>,
    /// Scripts that one key plays with three controllers side by side.
    #[serde(default)]
    pub lesson: Vec<At<LessonTable>>,
    /// Named pieces of level, as [part.NAME]. A part builds nothing until it is placed.
    #[serde(default)]
    pub part: BTreeMap<String, At<Keys<PartTable, Contents>>>,
}

// What a level and a part can both hold.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Contents {
    /// Places to come back to after a fall.
    pub checkpoint: Vec<At<MarkerTable>>,
    /// Things to collect.
    pub coin: Vec<At<CoinTable>>,
    /// Things to read.
    pub sign: Vec<At<SignTable>>,
    /// Boxes.
    pub r#box: Solids<BoxTable>,
    /// Solid wedges that rise toward -Z.
    pub ramp: Solids<RampTable>,
    /// Straight flights that rise toward -Z.
    pub stairs: Solids<StairsTable>,
    /// Boards from one point to another.
    pub plank: Solids<PlankTable>,
    /// Upright cylinders, prisms and cones.
    pub cylinder: Solids<CylinderTable>,
    /// Spiral stairs.
    pub spiral: Solids<SpiralTable>,
    /// Curved decks and ramps.
    pub curve: Solids<CurveTable>,
    /// Convex solids around points.
    pub hull: Solids<HullTable>,
    /// Rolling ground, from tables of heights.
    pub terrain: Solids<TerrainTable>,
    /// glTF, OBJ and Quake map files.
    pub mesh: Solids<MeshTable>,
    /// Copies of parts.
    pub place: Vec<At<PlaceTable>>,
}

/// `[part.NAME]`.
#[derive(Deserialize, JsonSchema)]
pub struct PartTable {
    /// For those of its solids that name none.
    pub color: Option<At<Paint>>,
    /// For those of its solids that do not say.
    pub decor: Option<bool>,
}

/// `[[place]]`.
#[derive(Deserialize, JsonSchema)]
pub struct PlaceTable {
    /// The name of the part.
    pub part: At<Words>,
    /// Where the part's origin goes, as [x, y, z]; [0, 0, 0] by default.
    pub at: Option<Xyz>,
    /// Counts the y of `at` from the ground at that x and z.
    pub on_ground: Option<bool>,
    /// Turns it about that origin, in degrees counter-clockwise seen from above.
    pub yaw: Option<Degrees>,
    /// In place of the part's own colour.
    pub color: Option<At<Paint>>,
    /// In place of the part's own decor.
    pub decor: Option<bool>,
    /// Sends all its solids there and back, as one.
    pub motion: Option<At<MotionTable>>,
    /// Turns them as one, in degrees of yaw a second.
    pub spin: Option<Degrees>,
    /// The point that they spin about, if that is not the part's origin.
    pub pivot: Option<At<Xyz>>,
    /// Makes a row or a ring of them.
    pub repeat: Option<At<RepeatTable>>,
}

/// `[spawn]`.
#[derive(Deserialize, JsonSchema)]
pub struct SpawnTable {
    /// Where the feet are, as [x, y, z]; exactly on the floor is fine.
    pub at: At<Xyz>,
    /// Counts the y of `at` from the ground at that x and z.
    pub on_ground: Option<bool>,
    /// Aims the figure and the camera, in degrees counter-clockwise from -Z.
    pub yaw: Option<Degrees>,
}

/// `[goal]` and `[[checkpoint]]`.
#[derive(Deserialize, JsonSchema)]
pub struct MarkerTable {
    /// A point on the ground, as [x, y, z].
    pub at: At<Xyz>,
    /// Counts the y of `at` from the ground at that x and z.
    pub on_ground: Option<bool>,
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
    /// Counts the y of `at` from the ground at that x and z.
    pub on_ground: Option<bool>,
    /// Makes a row or a ring of them.
    pub repeat: Option<At<RepeatTable>>,
}

/// `[[sign]]`.
#[derive(Deserialize, JsonSchema)]
pub struct SignTable {
    /// The foot of its post, as [x, y, z].
    pub at: At<Xyz>,
    /// Counts the y of `at` from the ground at that x and z.
    pub on_ground: Option<bool>,
    /// Turns the board, which at 0 faces +Z.
    pub yaw: Option<Degrees>,
    /// A few words shown from afar.
    pub title: Option<At<Words>>,
    /// What it says from nearby.
    pub text: At<Words>,
}

/// `[[lesson]]`.
#[derive(Deserialize, JsonSchema)]
pub struct LessonTable {
    /// Where it is offered, as [x, y, z].
    pub at: At<Xyz>,
    /// Counts the y of `at` from the ground at that x and z.
    pub on_ground: Option<bool>,
    /// A few words that name it.
    pub title: At<Words>,
    /// The input that is played, as in a script file.
    pub script: At<Words>,
    /// The seconds into the script at which it is slowed down.
    pub moment: Seconds,
    /// Why the naive controller fails.
    pub cause: At<Words>,
    /// What mends that.
    pub fix: At<Words>,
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
