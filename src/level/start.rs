//! Guessing where to start in a mesh that does not say.

use super::import::Format;
use super::player::Player;
use crate::collision::{Point, Query, SKIN, SolidId, Vector, World, up, yaw_of};

/// How many of the largest floors are tried for a start.
const CANDIDATES: usize = 300;
/// A floor for starting on is this close to level: the cosine of 25°.
const LEVEL_ENOUGH: f64 = 0.9;
/// An open floor is taken for a roof if a room lower down has at least this share of its area.
const ROOM_SHARE: f64 = 0.5;

struct Floor {
    area: f64,
    feet: Point,
    /// Whether this is the side that the file shows, since a triangle is solid from both.
    is_front: bool,
}

/// What is over a floor.
#[derive(PartialEq)]
enum Cover {
    Sky,
    /// A face that looks down at it.
    Ceiling,
    /// The back of a face, as inside a closed box.
    Lid,
}

/// The middle of the largest floor with room to stand: indoors if the mesh is an interior, as a map always is.
pub fn find_start(world: &World, format: Format) -> Option<Point> {
    let capsule = Player::default().capsule();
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
            let outline = piece.outline(face);
            let fan = outline
                .windows(2)
                .map(|pair| (pair[0] - outline[0]).cross(&(pair[1] - outline[0])).y);
            let centre = outline.iter().map(|point| point.coords).sum::<Vector>()
                / outline.len().max(1) as f64;
            floors.push(Floor {
                area: fan.sum::<f64>() / 2.0,
                feet: Point::from(centre) + up(radius / LEVEL_ENOUGH - radius + SKIN),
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

/// The yaw that faces the middle of the mesh from `feet`.
pub fn facing_inward(world: &World, feet: Point) -> f64 {
    let middle = world
        .bounds()
        .map_or(feet, |[low, high]| nalgebra::center(&low, &high));
    yaw_of(middle - feet)
}
