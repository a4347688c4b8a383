//! Small, tight levels, each with a script that finishes it.

use std::convert::Infallible;

use surefoot::collision::{Point, flat};
use surefoot::controller::Kind;
use surefoot::game::{GameState, PlayerInput, Script};
use surefoot::level::Level;
use surefoot::text::Source;

use super::dice::Dice;

/// A level's tables, and the places that a player would go by. The last is the goal.
struct Layout {
    tables: String,
    way: Vec<Point>,
    is_jumped: bool,
}

/// Small stones or thin posts over nothing, on a way that bends and rises.
fn hops(dice: &mut Dice, are_posts: bool) -> Layout {
    let mut tables = "[[box]]\nat = [0, -1, 0]\nsize = [2, 1, 2]\n".to_owned();
    let mut way = Vec::new();
    let mut at = Point::origin();
    for _ in 0..6 {
        at.x += dice.between(-1.5, 1.5);
        at.y += dice.between(-0.3, 0.9);
        at.z -= dice.between(2.0, 3.0);
        let place = format!("at = [{}, {}, {}]", at.x, at.y - 0.5, at.z);
        let size = dice.between(0.3, 0.8);
        tables += &if are_posts {
            format!(
                "[[cylinder]]\n{place}\nheight = 0.5\nradius = {}\n",
                size / 2.5
            )
        } else {
            format!("[[box]]\n{place}\nsize = [{size}, 0.5, {size}]\n")
        };
        way.push(at);
    }
    Layout {
        tables,
        way,
        is_jumped: true,
    }
}

/// Walls across a lane, each with one narrow gap: doors, or corridors between hazards.
fn gaps(dice: &mut Dice, are_hazards: bool) -> Layout {
    let mut tables = "[[box]]\nfrom = [-4, -1, 2]\nto = [4, 0, -24]\n".to_owned();
    let mut way = Vec::new();
    let depth = if are_hazards { 3.0 } else { 0.3 };
    for near in [-3.0, -9.0, -15.0] {
        let x = dice.between(-3.0, 3.0);
        let width = dice.between(0.76, 1.0) + 0.1 * f64::from(are_hazards);
        let hole = format!("{{ at = [{x}, 0, {near}], size = [{width}, 1.9, 9] }}");
        let far = near - depth;
        tables += &format!(
            "[[box]]\nfrom = [-20, 0, {near}]\nto = [20, 5, {far}]\nhazard = {are_hazards}\nholes = [{hole}]\n"
        );
        way.extend([near + 1.0, far - 1.0].map(|z| Point::new(x, 0.0, z)));
    }
    way.push(Point::new(0.0, 0.0, -22.0));
    Layout {
        tables,
        way,
        is_jumped: false,
    }
}

/// The keys of a careful player, who stops at each place.
fn keys(level: &Level, layout: &Layout) -> String {
    let mut game = GameState::new(level, Kind::Corrected, 60);
    let mut script = String::new();
    for place in &layout.way {
        for tick in 0..90 {
            let way = flat(place - game.body.feet()).cap_magnitude(1.0);
            let command = PlayerInput {
                x: way.x,
                z: way.z,
                jump: layout.is_jumped && tick < 30,
            };
            game.step(level, command, None);
            script += &format!("1 {command}\n");
        }
    }
    script
}

pub fn is_finished_by(level: &Level, keys: String) -> bool {
    let script = Script::parse(&Source::new("script", keys)).unwrap();
    let mut game = script.start(level, None, None);
    let Ok(()) = script.play(level, &mut game, |_| Ok::<_, Infallible>(()));
    game.progress.finished.is_some() && game.progress.falls == 0
}

/// Stones, posts, doors and hazard corridors in turn, without end.
pub fn levels() -> impl Iterator<Item = Level> {
    (0..).filter_map(|seed| {
        let dice = &mut Dice::new(seed);
        let layout = match seed % 4 {
            0 => hops(dice, false),
            1 => hops(dice, true),
            2 => gaps(dice, false),
            _ => gaps(dice, true),
        };
        let goal: [f64; 3] = (*layout.way.last().unwrap()).into();
        let text = format!(
            "spawn.at = [0, 0, 0]\ngoal = {{ at = {goal:?}, radius = 0.5 }}\n{}",
            layout.tables
        );
        let level =
            Level::from_toml(Source::new("tight", text), ".".as_ref(), &mut Vec::new()).unwrap();
        is_finished_by(&level, keys(&level, &layout)).then_some(level)
    })
}
