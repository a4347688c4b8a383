//! A level that loaded.

use std::path::Path;

use super::color::{Color, Look};
use super::player::Player;
use crate::collision::{Convex, Point, SolidId, World};
use crate::text::{Diagnostics, Problem, Site, Source, printable};

/// How far under the lowest solid a body has fallen out of the level, in metres.
const FALL_MARGIN: f64 = 10.0;

/// A level that loaded, ready to play.
#[derive(Debug)]
pub struct Level {
    /// Its title.
    pub name: String,
    /// One line about it, for the level list.
    pub about: String,
    /// The time to beat, in seconds.
    pub par: Option<f64>,
    /// A time that only the fast route beats, in seconds.
    pub fast_par: Option<f64>,
    /// Whether an earlier checkpoint never replaces a later one.
    pub checkpoints_in_order: bool,
    /// Whether it is meant to have no goal.
    pub sandbox: bool,
    /// Where a run starts.
    pub spawn: Spot,
    /// The body and its feel.
    pub player: Player,
    /// The sky and the light.
    pub look: Look,
    /// Everything solid.
    pub world: World,
    /// What the world does not know about each of its solids, in the same order.
    pub solids: Vec<SolidInfo>,
    /// What is drawn but not solid, and the same about that.
    pub decor_world: World,
    pub decor: Vec<SolidInfo>,
    /// The coins' centres.
    pub coins: Vec<Spot>,
    /// Where a fall can put the player back.
    pub checkpoints: Vec<Marker>,
    /// Where the run ends.
    pub goal: Option<Marker>,
    /// What there is to read.
    pub signs: Vec<Sign>,
    /// Zones that tell the camera where to look.
    pub hints: Vec<Hint>,
    /// A body below this height has fallen out of the level.
    pub fall_limit: f64,
    /// A hash of the text and its meshes, which any edit changes.
    pub fingerprint: u64,
    /// The text that it came from.
    pub source: Source,
    /// What reading that text found to warn of.
    pub(super) oddities: Vec<Problem>,
    /// What reading its mesh files did.
    pub(super) mesh_warnings: Diagnostics,
}

impl Level {
    /// A level of these solids, with all else at its default.
    pub(super) fn new(source: Source, spawn: Spot, world: World, solids: Vec<SolidInfo>) -> Self {
        let [low, _] = world.bounds().unwrap_or([spawn.at; 2]);
        let stem = Path::new(&source.name).file_stem().unwrap_or_default();
        Self {
            name: printable(&stem.to_string_lossy()),
            about: String::new(),
            par: None,
            fast_par: None,
            checkpoints_in_order: false,
            hints: Vec::new(),
            sandbox: true,
            player: Player::default(),
            look: Look::default(),
            decor_world: World::new([]),
            decor: Vec::new(),
            coins: Vec::new(),
            checkpoints: Vec::new(),
            goal: None,
            signs: Vec::new(),
            fall_limit: low.y.min(spawn.at.y) - FALL_MARGIN,
            fingerprint: source.fingerprint(0),
            oddities: Vec::new(),
            mesh_warnings: Diagnostics::default(),
            spawn,
            world,
            solids,
            source,
        }
    }

    /// The camera's hint for a body with these `feet`. Of several, the last in the file counts.
    pub fn hint_at(&self, feet: Point) -> Option<&Hint> {
        let holds = |hint: &&Hint| hint.zone[0] <= feet && feet <= hint.zone[1];
        self.hints.iter().rfind(holds)
    }

    pub fn has_hazard(&self, among: &[SolidId]) -> bool {
        among.iter().any(|&solid| self.info(solid).hazard)
    }

    /// What is known about a solid besides its shape.
    pub fn info(&self, solid: SolidId) -> &SolidInfo {
        &self.solids[solid.index()]
    }
}

/// A place and a heading.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    /// The place.
    pub at: Point,
    /// Degrees counter-clockwise from -Z, seen from above.
    pub yaw: f64,
    /// Where the source gave the place.
    pub site: Site,
}

/// A place that is reached by coming near it.
#[derive(Clone, Debug)]
pub struct Marker {
    /// Its foot.
    pub spot: Spot,
    /// How near, in metres.
    pub radius: f64,
}

impl Marker {
    /// Feet this far below still reach it, in metres, since the ground around it may slope.
    const DEPTH: f64 = 1.0;
    /// Feet this far above still reach it, in metres, so that a jump cannot miss it.
    const HEIGHT: f64 = 3.0;

    /// Whether a body with these `feet` is near enough.
    pub fn is_reached_by(&self, feet: Point) -> bool {
        let apart = feet - self.spot.at;
        apart.xz().norm() < self.radius && (-Self::DEPTH..Self::HEIGHT).contains(&apart.y)
    }
}

/// How the camera should watch a body whose feet are in a zone.
#[derive(Clone, Debug)]
pub struct Hint {
    /// Its least and its greatest corner.
    pub zone: [Point; 2],
    /// The way to look, in degrees counter-clockwise from -Z.
    pub yaw: Option<f64>,
    /// Degrees below the horizontal.
    pub pitch: Option<f64>,
    /// From the figure, in metres.
    pub distance: Option<f64>,
}

/// A signpost.
#[derive(Clone, Debug)]
pub struct Sign {
    /// Its foot.
    pub spot: Spot,
    /// Shown from afar.
    pub title: String,
    /// Shown from nearby.
    pub text: String,
}

/// One solid's looks, rules and place in the file.
#[derive(Clone, Debug)]
pub struct SolidInfo {
    /// The name of its table, such as `ramp`.
    pub kind: &'static str,
    /// Its table's header.
    pub site: Site,
    /// Its colour.
    pub color: Color,
    /// Whether it shines by its own light.
    pub glow: bool,
    /// Whether touching it ends the attempt.
    pub hazard: bool,
    /// Whether its author has asked for no warnings about it.
    pub intended: bool,
    /// What it asks of a body that walks up it.
    pub climb: Option<Climb>,
    /// What is drawn, where that is not what is solid.
    pub drawn: Option<Vec<Convex>>,
}

/// What a solid that is made for walking up asks of the body.
#[derive(Clone, Copy, Debug)]
pub struct Climb {
    /// The height of each step, in metres; 0 for a slope.
    pub rise: f64,
    /// How steep the slope or the flight is, in degrees.
    pub degrees: f64,
    /// The clear height under its next turn, in metres, if it winds over itself.
    pub headroom: Option<f64>,
}

impl Climb {
    pub(super) fn slope(height: f64, length: f64) -> Self {
        Self {
            rise: 0.0,
            degrees: libm::atan2(height, length).to_degrees(),
            headroom: None,
        }
    }

    pub(super) fn steps(rise: f64, run: f64) -> Self {
        Self {
            rise,
            ..Self::slope(rise, run)
        }
    }
}
