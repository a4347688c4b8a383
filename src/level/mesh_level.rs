//! Makes a level from a bare model file, and guesses a spawn point if the model has none.

use super::color::Color;
use super::import::{Files, Format, MAP_SCALE, ModelFile};
use super::model::{Level, SolidInfo, Spot};
use super::player::Player;
use crate::collision::{
    Convex, Point, Query, SKIN, Solid, SolidId, World, area_normal, centroid, up, yaw_of,
};
use crate::text::{Diagnostics, Problem, Site};

/// How many of the largest floors are tried for a start.
const CANDIDATES: usize = 300;
/// A floor for starting on is this close to level: the cosine of 25°.
const LEVEL_ENOUGH: f64 = 0.9;
/// An open floor is taken for a roof if a room lower down has at least this share of its area.
const ROOM_SHARE: f64 = 0.5;
const OWN_SPAWN: &str =
    "to choose it, name this file in the [[mesh]] of a level that has a [spawn]";

impl Level {
    pub(super) fn from_model(file: ModelFile, files: &mut Files) -> Result<Self, Diagnostics> {
        let model = file.model(None, None, files)?;
        let format = file.format();
        let fingerprint = file.fingerprint(0);
        let source = file.source;
        let appearance = model.appearance();
        let drawn = model.drawn();
        let world = World::new([Solid::from_pieces(model.solid(), None)]);
        let mut text_warnings = [model.warnings, model.color_warnings].concat();
        let spawn = match model.start {
            Some(start) => {
                if let Some(class) = model.guessed_class {
                    let cause = format!(
                        "there is no info_player_start, so the start is guessed to be this \"{class}\""
                    );
                    text_warnings.push(Problem::new(start.site.clone(), cause).help(OWN_SPAWN));
                }
                start
            }
            None => {
                let Some(feet) = find_start(&world, format) else {
                    let cause = "there is no level place in this file with room to stand";
                    let help = "name it in a level file's [[mesh]], where you can set its scale, its up and a spawn";
                    return Err(source.error(Problem::new(0..0, cause).help(help)));
                };
                let cause = format!(
                    "this file has no start, so one is guessed at [{:.1}, {:.1}, {:.1}]",
                    feet.x, feet.y, feet.z
                );
                text_warnings.push(Problem::new(0..0, cause).help(OWN_SPAWN));
                Spot {
                    at: feet,
                    yaw: facing_inward(&world, feet),
                    ..Spot::default()
                }
            }
        };
        // A map in the open air is sealed by its sky, and a fall should not end on that unseen floor.
        let seen = drawn.iter().flatten().flat_map(Convex::points);
        let lowest_seen = seen.map(|point| point.y).reduce(f64::min);
        let fall_limit = lowest_seen.map(|lowest| lowest.min(spawn.at.y) - 1.0);
        let info = SolidInfo {
            kind: "mesh",
            site: Site::default(),
            color: Color::STONE,
            glow: false,
            hazard: false,
            intended: false,
            climb: None,
            drawn,
            appearance,
            order: 0,
        };
        let level = Self::new(source, spawn, world, vec![info]);
        Ok(Self {
            player: player_for(format),
            fall_limit: fall_limit.unwrap_or(level.fall_limit),
            text_warnings,
            fingerprint,
            ..level
        })
    }
}

/// The body that a file of this `format` was built for.
fn player_for(format: Format) -> Player {
    let metres = |map_units: f64| map_units * MAP_SCALE;
    match format {
        Format::Gltf | Format::Obj => Player::default(),
        // Quake's player. Its height is 56, less room for the capsule's skin in a door of just that.
        Format::Map => Player {
            height: metres(55.0),
            speed: metres(320.0),
            gravity: metres(800.0),
            jump_height: metres(45.0),
            max_step: metres(18.0),
            max_slope: 45.6,
            ..Player::default()
        },
    }
}

struct Floor {
    area: f64,
    feet: Point,
    /// Whether this is the side that the file shows, since a triangle is solid from both.
    is_front: bool,
}

#[derive(PartialEq)]
enum Cover {
    Sky,
    /// A face that looks down at it.
    Ceiling,
    /// The back of a face, as inside a closed box.
    Lid,
}

/// The middle of the largest floor with room to stand: indoors if the mesh is an interior, as a map always is.
fn find_start(world: &World, format: Format) -> Option<Point> {
    let capsule = player_for(format).capsule();
    let mut query = Query::new(world, 0.0);
    let mut free = Vec::new();
    for floor in floors(world).into_iter().take(CANDIDATES) {
        if query.contacts(capsule, floor.feet, 0.0).is_empty() {
            free.push((cover(world, floor.feet), floor));
        }
    }
    let largest = |is_wanted: &dyn Fn(&Cover, &Floor) -> bool| {
        free.iter()
            .find(|(cover, floor)| is_wanted(cover, floor))
            .map(|(_, floor)| floor)
    };
    let open = largest(&|cover, _| *cover == Cover::Sky);
    let room = largest(&|cover, floor| *cover == Cover::Ceiling && floor.is_front);
    let best = match (open, room) {
        (Some(open), Some(room)) if format == Format::Map || is_roof_of(open, room) => Some(room),
        _ => open.or(room).or(largest(&|_, _| true)),
    };
    best.map(|floor| floor.feet)
}

fn is_roof_of(open: &Floor, room: &Floor) -> bool {
    open.feet.y > room.feet.y + Player::default().height && room.area >= ROOM_SHARE * open.area
}

/// The faces that are about level, the largest first.
fn floors(world: &World) -> Vec<Floor> {
    let radius = Player::default().radius;
    let mut floors = Vec::new();
    for piece in world.pieces(SolidId(0)) {
        for (index, face) in piece.faces().iter().enumerate() {
            if face.normal.y <= LEVEL_ENOUGH {
                continue;
            }
            let outline = face.outline(piece.points());
            floors.push(Floor {
                area: area_normal(&outline).y / 2.0,
                feet: centroid(&outline) + up(radius / LEVEL_ENOUGH - radius + SKIN),
                is_front: !piece.is_triangle() || index == 0,
            });
        }
    }
    floors.sort_by(|a, b| b.area.total_cmp(&a.area));
    floors
}

fn cover(world: &World, feet: Point) -> Cover {
    let top = world.bounds().map_or(feet.y, |[_, high]| high.y);
    let Some(hit) = Query::new(world, 0.0).ray(feet, up(top - feet.y + 1.0)) else {
        return Cover::Sky;
    };
    let near = world.pieces_near(hit.point, SKIN);
    let looks_down = near.iter().any(|(_, piece)| {
        !piece.is_triangle() || piece.faces()[0].normal.dot(&hit.normal) > LEVEL_ENOUGH
    });
    if looks_down {
        Cover::Ceiling
    } else {
        Cover::Lid
    }
}

fn facing_inward(world: &World, feet: Point) -> f64 {
    let [low, high] = world.bounds().unwrap_or([feet; 2]);
    yaw_of(nalgebra::center(&low, &high) - feet)
}
