//! Playing an OBJ or a map that has no level file around it.

use super::color::Color;
use super::import::Format;
use super::model::{Level, SolidInfo, Spot};
use super::player::Player;
use crate::collision::{Capsule, Point, Query, SKIN, Solid, SolidId, Vector, World, up};
use crate::text::{Diagnostics, Problem, Source};

/// How many of the largest floors are tried for a start.
const CANDIDATES: usize = 300;
/// A floor for starting on is this close to level: the cosine of 25°.
const LEVEL_ENOUGH: f64 = 0.9;
/// How far behind the start the camera hangs, in metres.
const CAMERA_ROOM: f64 = 7.5;

impl Level {
    pub(super) fn from_model(source: Source, format: Format) -> Result<Self, Diagnostics> {
        let refuse = |problem| Diagnostics::errors(&source, [problem]);
        let model = format.read(&source, None, None).map_err(refuse)?;
        let drawn = model.drawn();
        let world = World::new([Solid::from_pieces(model.solid())]);
        let spawn = model.start.or_else(|| find_start(&world, format == Format::Map)).ok_or_else(|| {
            let problem = Problem::new(0..0, "there is no level place in this file with room to stand");
            refuse(problem.help("name it in a level file's [[mesh]], where you can set its scale, its up and a spawn"))
        })?;
        // A map in the open air is sealed by its sky, and a fall should not end on that unseen floor.
        let lowest_seen = drawn
            .iter()
            .flatten()
            .flat_map(|piece| piece.points())
            .map(|point| point.y)
            .reduce(f64::min);
        let fall_limit = lowest_seen.map(|lowest| lowest.min(spawn.at.y) - 1.0);
        let info = SolidInfo {
            kind: "mesh",
            span: 0..0,
            color: Color::STONE,
            glow: false,
            hazard: false,
            intended: false,
            climb: None,
            drawn,
        };
        let level = Self::new(source, spawn, world, vec![info]);
        Ok(Self {
            fall_limit: fall_limit.unwrap_or(level.fall_limit),
            ..level
        })
    }
}

/// The middle of the largest floor with room to stand. A map is sealed, so its start should be `indoors`; in a model,
/// a place with something overhead may be the inside of a closed box.
fn find_start(world: &World, indoors: bool) -> Option<Spot> {
    let mut floors: Vec<(f64, Point)> = Vec::new();
    for piece in world.pieces(SolidId(0)) {
        for face in piece
            .faces()
            .iter()
            .filter(|face| face.normal.y > LEVEL_ENOUGH)
        {
            let outline = piece.outline(face);
            let area = outline
                .windows(2)
                .map(|pair| (pair[0] - outline[0]).cross(&(pair[1] - outline[0])).y)
                .sum();
            let centre = outline.iter().map(|point| point.coords).sum::<Vector>()
                / outline.len().max(1) as f64;
            floors.push((area, centre.into()));
        }
    }
    floors.sort_by(|a, b| b.0.total_cmp(&a.0));

    let Player { radius, height, .. } = Player::default();
    let [low, high] = world.bounds()?;
    let mut query = Query::new(world, 0.0);
    let rated = floors.iter().take(CANDIDATES).filter_map(|&(_, floor)| {
        let feet = floor + up(radius / LEVEL_ENOUGH - radius + SKIN);
        let is_free = query
            .contacts(Capsule { radius, height }, feet, 0.0)
            .is_empty();
        is_free.then(|| {
            (
                query.ray(feet, up(high.y - low.y + height)).is_some() != indoors,
                feet,
            )
        })
    });
    let (_, at) = rated.min_by_key(|&(is_second_best, _)| is_second_best)?;
    let inward = nalgebra::center(&low, &high) - at;
    // It faces the middle, or as near to that as leaves the camera room behind it.
    let yaws = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0]
        .map(|turn: f64| (-inward.x).atan2(-inward.z) + turn.to_radians());
    let lens = Capsule {
        radius,
        height: 2.0 * radius,
    };
    let has_room = |yaw: &f64| {
        query
            .sweep(
                lens,
                at + up(height / 2.0),
                Vector::new(yaw.sin(), 0.3, yaw.cos()) * CAMERA_ROOM,
            )
            .is_none()
    };
    Some(Spot {
        at,
        yaw: yaws
            .into_iter()
            .find(has_room)
            .unwrap_or(yaws[0])
            .to_degrees(),
        span: 0..0,
    })
}
