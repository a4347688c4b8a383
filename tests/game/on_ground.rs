//! Setting things on the ground, the warning about buried solids, and copying a position.

use surefoot::collision::{Point, World, bounds};
use surefoot::play::AppEvent;

use crate::harness::Harness;
use crate::support::files::Folder;
use crate::support::scene::{level, try_level};

/// A slope of 20 m each way whose height is x / 4 + 3, with these `lists`.
fn slope(lists: &str) -> String {
    format!(
        "spawn = {{ at = [4, 0, 0], on_ground = true }}
terrain = [{{ cell = 10, heights = [[0.5, 3, 5.5], [0.5, 3, 5.5], [0.5, 3, 5.5]] }}]
{lists}"
    )
}

fn warnings(lists: &str) -> String {
    level(&slope(lists)).play_warnings().to_string()
}

/// The heights of the bottom and the top of a solid.
fn extent(world: &World, index: usize) -> [f64; 2] {
    let pieces = world.pieces(world.solid(index).unwrap());
    bounds(pieces.flat_map(|piece| piece.bounds())).map(millimetres)
}

fn millimetres(point: Point) -> f64 {
    (point.y * 1e3).round() / 1e3
}

#[test]
fn every_kind_of_thing_and_each_copy_counts_from_its_own_ground() {
    let level = level(&slope(
        "goal = { at = [-10, 0, -10], on_ground = true }
coin = [{ at = [0, 1, 0], on_ground = true, repeat = { count = 3, offset = [4, 0.5, 0] } }]
sign = [{ at = [8, 0, 0], text = 'a', on_ground = true }]
checkpoint = [{ at = [-4, 0, 5], on_ground = true }]
box = [{ from = [-9, -1, 3], to = [-7, 2, 5], on_ground = true }]
plank = [{ from = [0, 1, 8], to = [-8, 1, 8], width = 1, on_ground = true }]",
    ));
    let coins: Vec<f64> = level.coins.iter().map(|it| millimetres(it.at)).collect();
    assert_eq!(coins, [4.0, 5.5, 7.0]);
    let goal = level.goal.as_ref().unwrap();
    let spots = [
        &level.spawn,
        &goal.spot,
        &level.signs[0].spot,
        &level.checkpoints[0].spot,
    ];
    assert_eq!(spots.map(|it| millimetres(it.at)), [4.0, 0.5, 5.0, 2.0]);
    assert_eq!(extent(&level.world, 1), [0.0, 3.0]);
    assert_eq!(extent(&level.world, 2), [1.8, 4.0]);
    assert_eq!(level.warnings().to_string(), "");
}

#[test]
fn a_part_is_set_down_whole_but_for_what_finds_its_own_ground() {
    let level = level(&slope(
        "place = [{ part = 'pair', at = [4, 0, 4], yaw = 180, on_ground = true }]
part.pair.coin = [{ at = [8, 1, 0] }, { at = [8, 1, 0], on_ground = true }]",
    ));
    assert_eq!(
        [0, 1].map(|index| millimetres(level.coins[index].at)),
        [5.0, 3.0]
    );
}

#[test]
fn the_ground_is_the_highest_still_solid_that_is_not_on_the_ground_itself() {
    for (keys, height) in [
        ("hazard = false", 9.0),
        ("spin = 5", 3.0),
        ("decor = true", 3.0),
        ("on_ground = true", 3.0),
    ] {
        let level = level(&slope(&format!(
            "coin = [{{ at = [0, 0, 0], on_ground = true }}]
box = [{{ at = [0, 8, 0], size = [1, 1, 1], {keys} }}]"
        )));
        assert_eq!(millimetres(level.coins[0].at), height, "{keys}");
    }
}

#[test]
fn no_ground_is_an_error_and_decor_terrain_bears_only_decor() {
    let on_scenery = |decor: bool| {
        try_level(&format!(
            "spawn = {{ at = [0, 0, 0] }}
terrain = [{{ cell = 9, heights = [[2, 2], [2, 2]], decor = true }}]
box = [{{ at = [1, 0, 2], size = [1, 1, 1], on_ground = true, decor = {decor} }}]"
        ))
    };
    assert_eq!(
        extent(&on_scenery(true).unwrap().decor_world, 1),
        [2.0, 3.0]
    );
    let error = on_scenery(false).map(drop).unwrap_err().to_string();
    assert!(error.contains("no ground at x = 1.00, z = 2.00") && error.contains("test.toml:3:"));
}

#[test]
fn a_broken_terrain_is_the_only_error_of_all_that_stands_on_it() {
    let text = slope("coin = [{ at = [0, 1, 0], on_ground = true }]").replacen("0.5, ", "", 1);
    assert_eq!(try_level(&text).map(drop).unwrap_err().messages.len(), 1);
}

#[test]
fn a_solid_is_warned_of_only_if_none_of_it_can_be_seen() {
    let rock = |keys: &str| warnings(&format!("box = [{{ size = [4, 1, 4], {keys} }}]"));
    let warning = rock("at = [0, 1, 5]");
    assert!(
        warning.contains("wholly buried under the terrain on line 2"),
        "{warning}"
    );
    assert!(rock("at = [0, 1, 5], decor = true").contains("wholly buried"));
    assert!(
        rock("at = [-6, 1, 5], repeat = { count = 2, offset = [6, 0, 0] }").contains("x = 0.0")
    );
    for seen in [
        "at = [0, 1.6, 5]",
        "at = [0, 1, 8.5]",
        "at = [0, 1, 5], decor = true, repeat = { count = 2, offset = [-6, 0, 0] }",
        "at = [0, 1, 5], intended = true",
        "at = [0, 1, 5], motion = { by = [0, 5, 0], seconds = 1 }",
    ] {
        assert_eq!(rock(seen), "", "{seen}");
    }
}

#[test]
fn the_readouts_position_is_copied_as_a_line_of_a_level() {
    let folder = Folder::new();
    let text = "spawn = { at = [1.5, 2, -3] }\nbox = [{ at = [0, 0, 0], size = [20, 2, 20] }]";
    let mut game = Harness::in_level(&folder, text);
    let copied = |game: &Harness| {
        game.app
            .notices
            .events
            .iter()
            .find_map(|event| match event {
                AppEvent::Copied(text) => Some(text.clone()),
                _ => None,
            })
    };
    game.tap("G");
    assert_eq!(copied(&game), None);
    game.tap("F4 G");
    assert_eq!(copied(&game).as_deref(), Some("at = [1.5, 2, -3]"));
}
