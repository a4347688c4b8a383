//! What each key of a level means.

use surefoot::collision::up;
use surefoot::controller::Kind;
use surefoot::game::{GameState, PlayerInput};
use surefoot::level::{BUILT_IN, Color, Level, LevelOrigin, Player, STARTER, schema};

use crate::support::files::{Folder, in_repo, read};
use crate::support::heights::{has_bounds, has_tops, top_at};
use crate::support::scene::level;

const SPAWN: &str = "\n[spawn]\nat = [0, 0, 0]\n";

fn solid(kind: &str, keys: &str) -> Level {
    level(&format!("{SPAWN}[[{kind}]]\n{}", keys.replace(';', "\n")))
}

#[test]
fn a_box_is_given_by_its_bottom_centre_or_by_corners_in_any_order() {
    for keys in [
        "at = [1, 2, 3]; size = [2, 1, 4]",
        "from = [0, 2, 1]; to = [2, 3, 5]",
        "from = [2, 3, 1]; to = [0, 2, 5]",
    ] {
        has_bounds(&solid("box", keys), [0.0, 2.0, 1.0], [2.0, 3.0, 5.0]);
    }
}

#[test]
fn a_ramp_is_given_by_any_two_measures_or_by_its_ends() {
    let measures = [
        "length = 2; height = 2",
        "length = 2; angle = 45",
        "height = 2; angle = 45",
    ]
    .map(|it| format!("at = [0, 1, 0]; yaw = -90; {it}"));
    for keys in measures.iter().map(String::as_str).chain([
        "from = [0, 1, 0]; to = [2, 3, 0]",
        "from = [2, 3, 0]; to = [0, 1, 0]",
    ]) {
        let ramp = solid(
            "ramp",
            &format!("width = 1; landing = 3; fill_to = -1; {keys}"),
        );
        has_tops(
            &ramp,
            &[
                ([0.5, 0.0], Some(1.5)),
                ([4.9, 0.0], Some(3.0)),
                ([-0.1, 0.0], None),
            ],
        );
        has_bounds(&ramp, [0.0, -1.0, -0.5], [5.0, 3.0, 0.5]);
    }
}

#[test]
fn stairs_are_given_by_their_steps_or_by_their_ends() {
    let ends = "from = [0, 0, 0]; to = [0, 1, -2]";
    for keys in [
        "at = [0, 0, 0]; steps = 4; rise = 0.25; run = 0.5".to_owned(),
        format!("{ends}; steps = 4"),
        format!("{ends}; rise = 0.3"),
    ] {
        let stairs = solid(
            "stairs",
            &format!("width = 2; landing = 1; fill_to = -2; {keys}"),
        );
        has_tops(
            &stairs,
            &[
                ([0.0, -0.1], Some(0.25)),
                ([0.0, -0.6], Some(0.5)),
                ([0.0, -2.9], Some(1.0)),
            ],
        );
        has_bounds(&stairs, [-1.0, -2.0, -3.0], [1.0, 1.0, 0.0]);
    }
    has_tops(
        &solid("stairs", &format!("width = 2; {ends}")),
        &[([0.0, -0.1], Some(0.2))],
    );
}

#[test]
fn hull_stairs_are_one_ramp_over_the_noses_and_are_drawn_as_steps() {
    let stairs = solid(
        "stairs",
        "at = [0, 0, 0]; width = 2; steps = 4; rise = 0.25; run = 0.5; collider = 'Hull'",
    );
    has_tops(
        &stairs,
        &[
            ([0.0, 0.51], None),
            ([0.0, 0.25], Some(0.125)),
            ([0.0, -1.0], Some(0.75)),
            ([0.0, -1.9], Some(1.0)),
        ],
    );
    assert_eq!(stairs.solids[0].drawn.as_ref().unwrap().len(), 4);
}

#[test]
fn a_plank_a_cone_a_spiral_and_a_hull_are_where_the_manual_says() {
    let plank = solid("plank", "from = [0, 3, 0]; to = [4, 1, 0]; width = 1");
    has_tops(&plank, &[([1.0, 0.4], Some(2.5))]);
    has_bounds(&plank, [0.0, 0.8, -0.5], [4.0, 3.0, 0.5]);
    let pyramid = solid(
        "cylinder",
        &format!(
            "at = [0, 1, 0]; radius = {}; top_radius = 0; height = 2; sides = 4",
            2_f64.sqrt()
        ),
    );
    has_tops(
        &pyramid,
        &[
            ([0.0, -0.5], Some(2.0)),
            ([0.9, 0.9], Some(1.2)),
            ([1.1, 0.0], None),
        ],
    );
    for side in [1.0, -1.0] {
        let spiral = solid(
            "spiral",
            &format!(
                "at = [0, 0, 0]; radius = 3; inner_radius = 1; steps = 6; rise = 0.2; turn = {}",
                30.0 * side
            ),
        );
        has_tops(
            &spiral,
            &[
                ([2.0 * side, -0.1], Some(0.2)),
                ([2.0 * side, 0.1], None),
                ([-2.0 * side, -0.1], Some(1.2)),
                ([0.0, -0.5], None),
            ],
        );
    }
    let hull = solid(
        "hull",
        "at = [5, 0, 0]; points = [[0, 0, 0], [2, 0, 0], [0, 0, 2], [0, 2, 0], [0.1, 0.1, 0.1]]",
    );
    has_tops(&hull, &[([5.5, 0.5], Some(1.0))]);
}

#[test]
fn roll_pitch_and_yaw_apply_in_that_order() {
    let turned = |keys: &str| {
        solid(
            "hull",
            &format!("points = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, -3]]; {keys}"),
        )
    };
    has_bounds(&turned("roll = 90"), [-2.0, 0.0, -3.0], [0.0, 1.0, 0.0]);
    has_bounds(&turned("pitch = 90"), [0.0, 0.0, 0.0], [1.0, 3.0, 2.0]);
    has_bounds(&turned("yaw = 90"), [-3.0, 0.0, -1.0], [0.0, 2.0, 0.0]);
    has_bounds(
        &turned("roll = 90; pitch = 90; yaw = 90"),
        [0.0, 0.0, 0.0],
        [1.0, 3.0, 2.0],
    );
}

#[test]
fn repeat_makes_rows_rings_and_staggered_lifts() {
    let post = "at = [4, 0, 0]; size = [1, 1, 1]";
    let row = solid(
        "box",
        &format!("{post}; repeat = {{ count = 20, offset = [0, 0.5, -2] }}"),
    );
    has_bounds(&row, [3.5, 0.0, -38.5], [4.5, 10.5, 0.5]);
    let ring = solid(
        "box",
        &format!("{post}; repeat = {{ count = 3, turn = 90, about = [0, 0, 0] }}"),
    );
    has_tops(
        &ring,
        &[
            ([0.0, -4.0], Some(1.0)),
            ([-4.0, 0.0], Some(1.0)),
            ([0.0, 4.0], None),
        ],
    );
    let lifts = solid(
        "box",
        &format!(
            "{post}; motion = {{ by = [0, 2, 0], seconds = 1 }}; repeat = {{ count = 2, offset = [2, 0, 0], phase = 0.25 }}"
        ),
    );
    has_tops(&lifts, &[([4.0, 0.0], Some(1.0)), ([6.0, 0.0], Some(2.0))]);
}

#[test]
fn a_motion_goes_there_pauses_comes_back_and_pauses() {
    let lift = solid(
        "box",
        "at = [0, -1, 0]; size = [1, 1, 1]; motion = { by = [0, 3, 0], seconds = 1.5, pause = 0.5 }",
    );
    let heights =
        [0.0, 0.5, 1.5, 1.9, 3.0, 3.9, 4.5].map(|time| top_at(&lift, 0.0, 0.0, time).unwrap());
    assert_eq!(heights, [0.0, 1.0, 3.0, 3.0, 1.0, 0.0, 1.0]);
    let orbit = solid(
        "box",
        "at = [4, 0, 0]; size = [1, 1, 1]; spin = 45; pivot = [0, 0, 0]",
    );
    assert_eq!(top_at(&orbit, 0.0, -4.0, 2.0), Some(1.0));
}

#[test]
fn decor_is_not_solid_and_colours_come_from_names_palettes_and_digits() {
    let colors = ["sand", "Moss", "#F80"].map(|name| {
        format!("[[box]]\nat = [0, 0, 0]\nsize = [1, 1, 1]\ndecor = true\ncolor = '{name}'\n")
    });
    let level = level(&format!(
        "{SPAWN}[palette]\nmoss = '#010203'\n{}",
        colors.concat()
    ));
    assert_eq!(top_at(&level, 0.0, 0.0, 0.0), None);
    assert_eq!(
        level
            .decor
            .iter()
            .map(|decor| decor.color)
            .collect::<Vec<_>>(),
        [0xe6d2a4, 0x010203, 0xff8800].map(Color::hex)
    );
}

#[test]
fn every_example_in_the_manual_loads_and_its_defaults_are_the_real_ones() {
    let manual = read("docs/levels.md");
    let folder = Folder::new();
    folder.write("castle.obj", read("tests/samples/porch.obj"));
    let examples: Vec<&str> = manual
        .split("```toml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(examples.len() >= 13);
    for example in examples {
        let path = folder.write(
            "example.toml",
            format!(
                "{example}{}",
                if example.contains("[spawn]") {
                    ""
                } else {
                    SPAWN
                }
            ),
        );
        let loaded = LevelOrigin::File(path)
            .load()
            .unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(loaded.player, Player::default());
        assert_eq!(
            format!("{:?}", loaded.look),
            format!("{:?}", level(SPAWN).look)
        );
    }
}

#[test]
fn the_manual_names_every_key_and_the_kept_schema_is_current() {
    assert_eq!(
        read("levels/schema.json"),
        schema(),
        "run: surefoot schema > levels/schema.json"
    );
    let manual = read("docs/levels.md");
    let words: Vec<&str> = manual
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    let mut tables = vec![serde_json::from_str::<serde_json::Value>(&schema()).unwrap()];
    while let Some(table) = tables.pop() {
        for (key, value) in table["properties"].as_object().into_iter().flatten() {
            assert!(
                words.contains(&key.as_str()),
                "docs/levels.md does not name {key}"
            );
            tables
                .extend([&value["items"], &value["additionalProperties"], value].map(Clone::clone));
        }
    }
}

#[test]
fn the_starter_the_samples_and_the_built_in_levels_have_no_warnings() {
    let built_in = (0..BUILT_IN.len()).map(LevelOrigin::BuiltIn);
    let samples = [
        "yard.toml",
        "courtyard.toml",
        "parts.toml",
        "hills.toml",
        "hill_village.toml",
    ]
    .map(|name| LevelOrigin::File(in_repo("tests/samples").join(name)));
    for level in built_in
        .chain(samples)
        .map(|origin| origin.load().unwrap())
        .chain([level(STARTER)])
    {
        assert_eq!(level.warnings().to_string(), "");
    }
}

#[test]
fn tuned_settings_paste_back_exactly() {
    let player = Player {
        speed: 0.1 + 0.2,
        max_slope: 52.0,
        ..Player::default()
    };
    assert_eq!(
        level(&format!("{SPAWN}{}", player.to_toml())).player,
        player
    );
}

#[test]
fn each_copy_of_a_ramp_or_flight_is_filled_down_to_the_same_height() {
    let copies =
        "at = [0, 1, 0]; width = 3; fill_to = 0; repeat = { count = 2, offset = [10, 3, 0] }";
    for (kind, keys) in [
        ("ramp", "length = 3; height = 1"),
        ("stairs", "steps = 4; rise = 0.25; run = 0.75"),
    ] {
        let level = solid(kind, &format!("{copies}; {keys}"));
        for x in [0.0, 10.0] {
            let under = level
                .world
                .cast_ray([x, -5.0, -1.0], up(20.0), 0.0)
                .unwrap();
            assert!(under.point.y.abs() < 1e-6, "{kind} at {x}: {}", under.point);
        }
    }
}

#[test]
fn a_curve_is_a_level_deck_or_climbs_evenly_either_way_round() {
    let ring = "at = [0, 2, 0]; radius = 6; inner_radius = 3";
    let deck = solid("curve", &format!("{ring}; turn = 90; thickness = 0.5"));
    has_bounds(&deck, [0.0, 1.5, -6.0], [6.0, 2.0, 0.0]);
    has_tops(&deck, &[([3.0, -3.0], Some(2.0)), ([1.0, -1.0], None)]);
    let ramp = solid("curve", &format!("{ring}; turn = -180; height = 4"));
    has_tops(
        &ramp,
        &[
            ([-4.5, 0.0], Some(2.0)),
            ([0.0, -4.5], Some(4.0)),
            ([0.0, 4.5], None),
        ],
    );
}

#[test]
fn a_curved_ramp_is_walked_up_without_leaving_the_ground() {
    for inner in [0, 1, 3] {
        let level = level(&format!(
            "spawn = {{ at = [4, 0, 1] }}
            box = [{{ from = [-9, -1, -9], to = [9, 0, 9] }}]
            curve = [{{ at = [0, 0, 0], radius = 5, inner_radius = {inner}, turn = 720, height = 12 }}]"
        ));
        let mut game = GameState::new(&level, Kind::Corrected, 60);
        for _ in 0..420 {
            let feet = game.body.feet();
            let inward = (4.0 - feet.xz().coords.norm()) / 4.0;
            let command = PlayerInput {
                x: feet.z + inward * feet.x * 4.0,
                z: inward * feet.z * 4.0 - feet.x,
                jump: false,
            };
            game.step(&level, command, None);
            assert!(game.body.is_grounded(), "inner radius {inner}, at {feet}");
        }
        assert!(game.body.feet().y > 10.0, "{}", game.body.feet());
    }
}
