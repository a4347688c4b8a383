//! The level format: every table and every key. `docs/levels.md` is its manual.

use super::Player;
use super::read::*;
use crate::collision::{Point, Vector};

/// The newest `format` that this build reads.
pub const VERSION: usize = 1;

/// The JSON Schema of a level file.
pub fn schema() -> String {
    let mut schema = Document::schema();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Surefoot level".into();
    format!("{schema:#}\n")
}

/// The tables of one kind of solid: its own keys, and those that all solids take.
pub type Solids<T> = Many<(T, Common)>;

table! {
    /// A whole file.
    Document {
        /// The version of the format; 1 if absent.
        format: Option<Count<1, VERSION>>,
        /// The level's title.
        name: Option<String>,
        /// One line for the level list.
        about: Option<String>,
        /// The time to beat, in seconds.
        par: Option<Seconds>,
        /// Says that the level is meant to have no goal.
        sandbox: Option<bool>,
        /// A body below this height respawns; by default 10 m under the lowest solid.
        fall_limit: Option<Coordinate>,
        /// Where the player starts: [spawn], then at = [x, y, z].
        spawn: SpawnTable,
        /// The body and its feel.
        player: Option<At<Player>>,
        /// The sky and the light.
        look: Option<LookTable>,
        /// Names for colours.
        palette: Option<Palette>,
        /// Where the run ends.
        goal: Option<MarkerTable>,
        /// Places to come back to after a fall.
        checkpoint: Many<MarkerTable>,
        /// Things to collect.
        coin: Many<CoinTable>,
        /// Things to read.
        sign: Many<SignTable>,
        /// Boxes.
        r#box: Solids<BoxTable>,
        /// Solid wedges that rise toward -Z.
        ramp: Solids<RampTable>,
        /// Straight flights that rise toward -Z.
        stairs: Solids<StairsTable>,
        /// Boards from one point to another.
        plank: Solids<PlankTable>,
        /// Upright cylinders, prisms and cones.
        cylinder: Solids<CylinderTable>,
        /// Spiral stairs.
        spiral: Solids<SpiralTable>,
        /// Convex solids around points.
        hull: Solids<HullTable>,
        /// OBJ and Quake map files.
        mesh: Solids<MeshTable>,
    }
}

table! {
    /// `[spawn]`.
    SpawnTable {
        /// Where the feet are, as [x, y, z]; exactly on the floor is fine.
        at: At<Point>,
        /// Aims the figure and the camera, in degrees counter-clockwise from -Z.
        yaw: Option<Degrees>,
    }
}

table! {
    /// `[goal]` and `[[checkpoint]]`.
    MarkerTable {
        /// A point on the ground, as [x, y, z].
        at: At<Point>,
        /// The way on from here, in degrees counter-clockwise from -Z.
        yaw: Option<Degrees>,
        /// How near counts as reaching it, in metres; 1.5 for the goal and 2.5 for a checkpoint.
        radius: Option<Length>,
    }
}

table! {
    /// `[[coin]]`.
    CoinTable {
        /// Its centre, as [x, y, z].
        at: At<Point>,
        /// Makes a row or a ring of them.
        repeat: Option<At<RepeatTable>>,
    }
}

table! {
    /// `[[sign]]`.
    SignTable {
        /// The foot of its post, as [x, y, z].
        at: At<Point>,
        /// Turns the board, which at 0 faces +Z.
        yaw: Option<Degrees>,
        /// A few words shown from afar.
        title: Option<String>,
        /// What it says from nearby.
        text: String,
    }
}

table! {
    /// `[look]`.
    LookTable {
        /// The colour overhead, which also tints the shade.
        sky: Option<At<Paint>>,
        /// The colour of the horizon and the fog.
        horizon: Option<At<Paint>>,
        /// The colour of the emptiness below the horizon; a haze of the sky by default.
        depths: Option<At<Paint>>,
        /// The colour of the sunlight.
        sun: Option<At<Paint>>,
        /// Where the sun stands, in degrees counter-clockwise from -Z; 125 by default.
        sun_yaw: Option<Degrees>,
        /// Its degrees above the horizon; 48 by default.
        sun_pitch: Option<Incline>,
        /// The metres at which fog hides half of a thing; 120 by default.
        fog: Option<Length>,
    }
}

table! {
    /// The keys that every solid takes.
    Common {
        /// Where it is, as [x, y, z]; each kind of solid says which of its points that is.
        at: Option<At<Point>>,
        /// Degrees about the vertical, counter-clockwise seen from above.
        yaw: Option<Degrees>,
        /// Degrees that raise the -Z end.
        pitch: Option<Degrees>,
        /// Degrees that raise the +X side.
        roll: Option<Degrees>,
        /// A colour's name, or "#rrggbb".
        color: Option<At<Paint>>,
        /// It shines by its own light, as a lamp or a window does.
        glow: Option<bool>,
        /// Sends it there and back.
        motion: Option<MotionTable>,
        /// Degrees of yaw a second.
        spin: Option<Degrees>,
        /// The point that it spins about, if that is not its own.
        pivot: Option<Point>,
        /// Makes a row or a ring of them.
        repeat: Option<At<RepeatTable>>,
        /// Touching it sends the player back to the checkpoint.
        hazard: Option<At<bool>>,
        /// It is only drawn, and nothing collides with it.
        decor: Option<bool>,
        /// It is meant to be too steep, too tall or in the way, so `check` does not warn.
        intended: Option<bool>,
    }
}

table! {
    /// `motion = { … }`.
    MotionTable {
        /// How far it goes, as [x, y, z] along the world's axes.
        by: Vector,
        /// Seconds for each way.
        seconds: Seconds,
        /// Seconds of rest at each end.
        pause: Option<Amount>,
        /// Starts it this share of the round trip further on.
        phase: Option<Share>,
    }
}

table! {
    /// `repeat = { … }`.
    RepeatTable {
        /// How many there are, the first included.
        count: Count,
        /// From each to the next, along the world's axes.
        offset: Option<Vector>,
        /// Degrees of yaw from each to the next.
        turn: Option<Degrees>,
        /// The point that they turn about, if that is not their own.
        about: Option<Point>,
        /// Added to the phase of the motion from each to the next.
        phase: Option<Share>,
    }
}

table! {
    /// `[[box]]`. Its `at` is the centre of the bottom face.
    BoxTable {
        /// Width, height and depth; goes with `at`.
        size: Option<At<Size>>,
        /// One corner; goes with `to`.
        from: Option<At<Point>>,
        /// The opposite corner.
        to: Option<At<Point>>,
    }
}

table! {
    /// `[[ramp]]`. Its `at` is the middle of the low edge.
    RampTable {
        /// From side to side, in metres.
        width: Length,
        /// On the ground; give two of length, height and angle.
        length: Option<At<Length>>,
        /// Of the high end.
        height: Option<At<Length>>,
        /// Of the slope, in degrees.
        angle: Option<At<Incline>>,
        /// The middle of one end of the slope; goes with `to`.
        from: Option<At<Point>>,
        /// The middle of the other end.
        to: Option<At<Point>>,
        /// Metres of level ground added after the high end.
        landing: Option<Amount>,
        /// Fills it down to this height.
        fill_to: Option<At<Coordinate>>,
    }
}

table! {
    /// `[[stairs]]`. Its `at` is the middle of the foot of the first riser.
    StairsTable {
        /// From side to side, in metres.
        width: Length,
        /// How many risers.
        steps: Option<At<Count>>,
        /// The height of each; with `from` and `to`, the most that it may be.
        rise: Option<At<Length>>,
        /// The depth of each tread.
        run: Option<At<Length>>,
        /// The middle of the foot of the first riser; goes with `to`.
        from: Option<At<Point>>,
        /// The middle of the far edge of the top tread.
        to: Option<At<Point>>,
        /// Metres of level ground added after the top tread.
        landing: Option<Amount>,
        /// Fills it down to this height.
        fill_to: Option<At<Coordinate>>,
        /// "hull" makes it solid as one ramp over its noses.
        collider: Option<Collider>,
    }
}

table! {
    /// `[[plank]]`.
    PlankTable {
        /// The middle of one end of its top.
        from: At<Point>,
        /// The middle of the other end.
        to: At<Point>,
        /// From side to side, in metres.
        width: Length,
        /// Measured straight down; 0.2 by default.
        thickness: Option<Length>,
    }
}

table! {
    /// `[[cylinder]]`. Its `at` is the centre of the bottom face.
    CylinderTable {
        /// To its corners, in metres.
        radius: Length,
        /// In metres.
        height: Length,
        /// At the top, if that differs; 0 makes a cone.
        top_radius: Option<Amount>,
        /// How many flat sides it has; 24 by default.
        sides: Option<Count<3, 64>>,
    }
}

table! {
    /// `[[spiral]]`. Its `at` is on its axis, level with the foot of the first riser.
    SpiralTable {
        /// To the outer end of the treads, in metres.
        radius: Length,
        /// To their inner end; 0 by default.
        inner_radius: Option<At<Amount>>,
        /// How many risers.
        steps: Count,
        /// The height of each.
        rise: Length,
        /// Degrees for each tread, up to 90; positive climbs counter-clockwise.
        turn: At<Degrees>,
        /// Of each tread; twice the rise by default.
        thickness: Option<Length>,
    }
}

table! {
    /// `[[hull]]`. Its `at` moves the points.
    HullTable {
        /// Four or more [x, y, z] points that are not in one plane.
        points: At<Vec<Point>>,
    }
}

table! {
    /// `[[mesh]]`. Its `at` moves the file's origin.
    MeshTable {
        /// An .obj or .map file, relative to the level file.
        file: At<String>,
        /// Metres to a unit of the file; 1 for OBJ and 1/32 for a map.
        scale: Option<Scale>,
        /// The file's upward axis; "y" for OBJ and "z" for a map.
        up: Option<Up>,
    }
}
