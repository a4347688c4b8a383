//! `Level`: the contents of a loaded level.

use std::path::Path;
use std::sync::Arc;

use super::color::{Color, Look};
use super::player::Player;
use super::terrain::Facet;
use crate::collision::{Convex, Point, SolidId, World};
use crate::controller::Report;
use crate::text::{Diagnostics, Problem, Site, Source, printable};

/// How far under the lowest solid a body has fallen out of the level, in metres.
const FALL_MARGIN: f64 = 10.0;

#[derive(Debug, Default)]
pub struct Level {
    pub name: String,
    pub about: String,
    /// The time to beat, in seconds.
    pub par: Option<f64>,
    /// A time that only the fast route beats, in seconds.
    pub fast_par: Option<f64>,
    pub checkpoints_in_order: bool,
    pub sandbox: bool,
    /// Whether switching between naive and corrected is a move, which costs no record.
    pub switching: bool,
    pub spawn: Spot,
    pub player: Player,
    pub look: Look,
    pub world: World,
    /// What the world does not know about each of its solids, in the same order.
    pub solids: Vec<SolidInfo>,
    /// What is drawn but not solid, and the same about that.
    pub decor_world: World,
    pub decor: Vec<SolidInfo>,
    pub coins: Vec<Spot>,
    pub checkpoints: Vec<Marker>,
    pub goal: Option<Marker>,
    pub signs: Vec<Sign>,
    pub hints: Vec<CameraHint>,
    pub lessons: Vec<Lesson>,
    /// A body below this height has fallen out of the level.
    pub fall_limit: f64,
    /// A hash of the text and its meshes, which any edit changes.
    pub fingerprint: u64,
    /// A hash of what can change a run's time, which keys its record. See `course.rs`.
    pub course: u64,
    pub source: Source,
    /// What reading that text found to warn of.
    pub(super) text_warnings: Vec<Problem>,
    pub(super) mesh_warnings: Diagnostics,
}

impl Level {
    pub(super) fn new(source: Source, spawn: Spot, world: World, solids: Vec<SolidInfo>) -> Self {
        let [low, _] = world.bounds().unwrap_or([spawn.at; 2]);
        Self {
            name: name_of_file(&source.name),
            sandbox: true,
            fall_limit: low.y.min(spawn.at.y) - FALL_MARGIN,
            fingerprint: source.fingerprint(0),
            spawn,
            world,
            solids,
            source,
            ..Self::default()
        }
    }

    /// Whether this is `other` saved again with no change. An OBJ's colours are compared too, since
    /// its `.mtl` file is no part of the fingerprint.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
            && self.source.text == other.source.text
            && self.mesh_warnings == other.mesh_warnings
            && self.model_colors().eq(other.model_colors())
    }

    fn model_colors(&self) -> impl Iterator<Item = Option<&[Color]>> {
        let infos = self.solids.iter().chain(&self.decor);
        infos.map(|info| info.appearance.colors())
    }

    /// The camera's hint for a body with these `feet`. Of several, the last in the file counts.
    pub fn hint_at(&self, feet: Point) -> Option<&CameraHint> {
        let holds = |hint: &&CameraHint| hint.zone[0] <= feet && feet <= hint.zone[1];
        self.hints.iter().rfind(holds)
    }

    pub fn has_hazard(&self, among: &[SolidId]) -> bool {
        among.iter().any(|&solid| self.info(solid).hazard)
    }

    /// Whether a tick that ended at `feet` with this `report` sends the player back.
    pub fn is_fatal(&self, report: &Report, feet: Point) -> bool {
        report.crushed || self.has_hazard(report.touched()) || feet.y < self.fall_limit
    }

    pub fn info(&self, solid: SolidId) -> &SolidInfo {
        &self.solids[solid.index()]
    }
}

/// The name of a level whose text gives none.
pub(super) fn name_of_file(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    printable(&stem.to_string_lossy())
}

#[derive(Clone, Debug, Default)]
pub struct Spot {
    pub at: Point,
    /// Degrees counter-clockwise from -Z, seen from above.
    pub yaw: f64,
    pub site: Site,
}

/// A place that is reached by coming near it.
#[derive(Clone, Debug)]
pub struct Marker {
    pub spot: Spot,
    pub radius: f64,
}

impl Marker {
    /// Feet this far below still reach it, in metres, since the ground around it may slope.
    const DEPTH: f64 = 1.0;
    /// Feet this far above still reach it, in metres, so that a jump cannot miss it.
    const HEIGHT: f64 = 3.0;

    /// Whether `feet` are near enough to reach it, if nothing is in between.
    pub fn is_in_range(&self, feet: Point) -> bool {
        let apart = feet - self.spot.at;
        apart.xz().norm() < self.radius && (-Self::DEPTH..Self::HEIGHT).contains(&apart.y)
    }
}

/// How the camera should watch a body whose feet are in a zone.
#[derive(Clone, Debug)]
pub struct CameraHint {
    /// Its least and its greatest corner.
    pub zone: [Point; 2],
    /// The way to look, in degrees counter-clockwise from -Z.
    pub yaw: Option<f64>,
    /// Degrees below the horizontal.
    pub pitch: Option<f64>,
    /// From the figure, in metres.
    pub distance: Option<f64>,
}

/// A script that shows how the controllers differ, and what to learn from it.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Where it is offered.
    pub at: Point,
    pub title: String,
    pub script: String,
    /// The line of the level file on which that script starts.
    pub line: usize,
    /// The seconds into the script at which the controllers part ways.
    pub moment: f64,
    pub cause: String,
    pub fix: String,
}

#[derive(Clone, Debug)]
pub struct Sign {
    pub spot: Spot,
    /// Shown from afar.
    pub title: String,
    /// Shown from nearby.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct SolidInfo {
    /// The name of its table, such as `ramp`.
    pub kind: &'static str,
    pub site: Site,
    pub color: Color,
    pub glow: bool,
    pub hazard: bool,
    /// Whether its author has asked for no warnings about it.
    pub intended: bool,
    pub climb: Option<Climb>,
    /// What is drawn, where that is not what is solid.
    pub drawn: Option<Vec<Convex>>,
    pub appearance: Appearance,
    /// Its place among all solids and decor, in the order of the file. Where two faces share a
    /// plane, the later shows.
    pub order: usize,
}

/// How the pieces of a solid are drawn. Each list has an entry for each piece.
#[derive(Clone, Debug)]
pub enum Appearance {
    /// With flat faces, in the solid's colour.
    Plain,
    /// In the colours of a model's own materials.
    Colored(Arc<[Color]>),
    /// As one smooth surface.
    Terrain(Arc<[Facet]>),
}

impl Appearance {
    pub fn colors(&self) -> Option<&[Color]> {
        match self {
            Self::Colored(colors) => Some(colors),
            Self::Plain | Self::Terrain(_) => None,
        }
    }
}

/// What a solid that is made for walking up asks of the body.
#[derive(Clone, Copy, Debug)]
pub struct Climb {
    /// The height of each step, in metres; 0 for a slope.
    pub rise: f64,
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
