//! The keys that several kinds of table share.

use schemars::{JsonSchema, Schema};
use serde::Deserialize;

use crate::level::validate::{SHARED_KEYS, schema_of};
use crate::level::values::{Amount, At, Degrees, Paint, Seconds, Share, Whole, Xyz};

// One table, read into two structs: its own keys, and those that it shares. A doc comment would show in the schema.
#[derive(Default, Deserialize, JsonSchema)]
#[schemars(transform = mark_shared_keys::<Shared>, rename = "Keys of {T}")]
pub struct Keys<T, Shared: JsonSchema = Common> {
    #[schemars(flatten)]
    pub own: T,
    #[schemars(flatten)]
    pub common: Shared,
}

fn mark_shared_keys<Shared: JsonSchema>(schema: &mut Schema) {
    let shared = schema_of::<Shared>();
    let properties = shared.as_value()["properties"].as_object();
    let names = properties.into_iter().flat_map(|keys| keys.keys());
    schema.insert(SHARED_KEYS.into(), names.cloned().collect());
}

/// The keys that every solid takes.
#[derive(Deserialize, JsonSchema)]
pub struct Common {
    /// Where it is, as [x, y, z]; each kind of solid says which of its points that is.
    pub at: Option<At<Xyz>>,
    /// Counts its heights from the ground under it.
    pub on_ground: Option<bool>,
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
    pub motion: Option<At<MotionTable>>,
    /// Degrees of yaw a second.
    pub spin: Option<Degrees>,
    /// The point that it spins about, if that is not its own.
    pub pivot: Option<At<Xyz>>,
    /// Makes a row or a ring of them.
    pub repeat: Option<At<RepeatTable>>,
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
    /// How far it goes, as [x, y, z] along the axes of the level, or of the part that it is in.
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
    /// From each to the next, along the axes of the level, or of the part that it is in.
    pub offset: Option<Xyz>,
    /// Degrees of yaw from each to the next.
    pub turn: Option<Degrees>,
    /// The point that they turn about, if that is not their own.
    pub about: Option<Xyz>,
    /// Added to the phase of the motion from each to the next.
    pub phase: Option<Share>,
}
