//! OBJ files and Quake maps.

use std::path::{Path, PathBuf};

use surefoot::collision::{Point, Query, up};
use surefoot::controller::{Kind, Probe};
use surefoot::game::{Command, GameState, PlayerInput};
use surefoot::level::{Level, LevelOrigin, Player};
use surefoot::text::Source;

use crate::support::dice::Dice;
use crate::support::files::{Folder, in_repo, read};
use crate::support::oracle::{Surface, is_connected};

pub fn load(name: &str, text: &str) -> Result<Level, String> {
    let source = Source::decode(name, text.as_bytes()).unwrap();
    Level::from_source(source, Path::new(name), &mut Vec::new())
        .map_err(|errors| errors.to_string())
}

pub fn top(level: &Level, x: f64, z: f64) -> Option<f64> {
    let hit = Query::new(&level.world, 0.0).ray(Point::new(x, 50.0, z), up(-100.0));
    hit.map(|hit| (hit.point.y * 1e3).round() / 1e3)
}

#[test]
fn an_obj_keeps_its_concave_faces_and_negative_indices_and_drops_what_has_no_area() {
    let level = load("porch.obj", &read("tests/samples/porch.obj")).unwrap();
    assert_eq!(
        [(5.0, 1.0), (2.5, -1.0), (0.0, -3.0)].map(|(x, z)| top(&level, x, z)),
        [Some(0.0), None, Some(0.25)]
    );
    assert_eq!(
        level
            .world
            .solids()
            .map(|solid| level.world.pieces(solid).count())
            .sum::<usize>(),
        6
    );
    assert!(GameState::new(&level, Kind::Corrected, 60).body.feet().y < 0.1);
    let joined = load("a.obj", "v 0 0 0 1 0.5 0.5\nv 9 0 0\nf 1 2 \\\n 3\nv 0 0 9").unwrap();
    assert_eq!(top(&joined, 1.0, 1.0), Some(0.0));
}

#[test]
fn a_mesh_table_scales_turns_and_moves_its_file() {
    let folder = Folder::new();
    folder.write("art/a.obj", "v 0 0 1\nv 4 0 1\nv 0 4 1\nf 1 2 3");
    let path = folder.write(
        "a.toml",
        "[spawn]\nat = [0, 0, 0]\n[[mesh]]\nfile = 'art/a.obj'\nup = 'z'\nscale = 2\nat = [10, 1, 0]\nyaw = 90",
    );
    let level = LevelOrigin::File(path).load().unwrap();
    assert_eq!(
        [(9.0, -6.0), (11.0, -1.0)].map(|(x, z)| top(&level, x, z)),
        [Some(3.0), None]
    );
}

#[test]
fn a_map_is_played_from_its_player_start_in_metres_with_y_up() {
    let level = load("hall.map", &read("tests/samples/hall.map")).unwrap();
    assert_eq!(
        (level.spawn.at, level.spawn.yaw),
        (Point::new(0.0, 0.0, -1.0), -90.0)
    );
    assert_eq!(
        [1.2, 3.0, 8.1].map(|x| top(&level, x, 0.0)),
        [Some(0.0), Some(0.25), None]
    );
}

#[test]
fn only_the_brushes_that_a_player_would_bump_into_are_solid() {
    let map = read("tests/samples/hall.map");
    let step = |from: &str, to: &str| {
        top(&load("a.map", &map.replace(from, to)).unwrap(), 3.0, 0.0) == Some(0.25)
    };
    for (class, solid) in [
        ("func_group", true),
        ("func_wall", true),
        ("func_illusionary", false),
        ("func_detail_illusionary", false),
        ("trigger_hurt", false),
    ] {
        assert_eq!(step("func_detail", class), solid, "{class}");
    }
    for (texture, solid) in [
        ("clip", true),
        ("sky4", true),
        ("*water1", false),
        ("HINT", false),
        ("skip", false),
        ("common/trigger", false),
    ] {
        assert_eq!(step("{grate", texture), solid, "{texture}");
    }
}

#[test]
fn a_map_without_a_start_gets_one_on_its_floor() {
    let level = load(
        "a.map",
        &read("tests/samples/hall.map").replace("info_player_start", "light"),
    )
    .unwrap();
    let warnings = level.warnings().messages;
    assert!(
        matches!(&warnings[..], [start, class] if start.contains("guessed") && class.contains("trigger_once"))
    );
    assert!(level.spawn.at.y < 0.1);
}

#[test]
fn a_bad_obj_or_map_gets_its_line_and_cause() {
    let map = read("tests/samples/hall.map");
    for (name, text, place, cause) in [
        ("a.obj", "v 0 0 0\nv 0 nan 0", "2:5", "limit"),
        ("a.obj", "v 0,5 0 0", "1:3", "decimal comma"),
        ("a.obj", "v 0 0", "1:1", "three numbers"),
        ("a.obj", "v 0 0 0\nf 1 0 1", "2:5", "no vertex 0"),
        ("a.obj", "v 0 0 0\nf 1 1 -2", "2:7", "no vertex -2"),
        ("a.obj", "v 0 0 0\nf 1 1 1", "1:1", "no faces"),
        ("a.obj", "<html>", "1:1", "not an OBJ statement"),
        (
            "a.obj",
            "v 0 0 0\nv 0 1 0\nv 1 0 0\nf 1 2 3",
            "1:1",
            "no level place",
        ),
        ("a.map", &map[..400], "", "ends in the middle"),
        ("a.map", "{\n{\nwedge", "3:1", "expected \"(\""),
    ] {
        let error = load(name, text).map(drop).expect_err(text);
        assert!(
            error.contains(&format!("{name}:{place}")) && error.contains(cause),
            "{error}"
        );
    }
}

/// Plays at random from random places, and returns the furthest that the body got inside anything.
fn roam(path: PathBuf, ticks: u32) -> f64 {
    let level = LevelOrigin::File(path).load().unwrap();
    let surfaces: Vec<Surface> = (level
        .world
        .solids()
        .flat_map(|solid| level.world.pieces(solid)))
    .map(|piece| {
        let fan = |outline: Vec<Point>| {
            (2..outline.len()).map(move |i| [outline[0], outline[i - 1], outline[i]])
        };
        let triangles = piece
            .faces()
            .iter()
            .flat_map(|face| fan(face.outline(piece.points())));
        Surface::new(
            triangles
                .filter(|[a, b, c]| (b - a).cross(&(c - a)).norm() > 1e-9)
                .collect(),
            !piece.is_triangle(),
        )
    })
    .collect();
    let Player { radius, height, .. } = level.player;
    let centre = up(height / 2.0);
    let distance = |a: Point, b: Point| {
        surfaces
            .iter()
            .map(|surface| surface.distance(a, b, radius))
            .fold(radius, f64::min)
    };
    let mut dice = Dice::new(7);
    let mut game = GameState::new(&level, Kind::Corrected, 60);
    let mut command = PlayerInput::default();
    let [low, high] = level.world.bounds().unwrap();
    let mut worst = 0.0_f64;
    for tick in 0..ticks {
        if dice.chance(0.002) {
            game.apply(
                &level,
                Command::Place(low.lerp(&high, 0.5) + dice.within(((high - low) / 2.0).into())),
            );
        }
        if dice.chance(0.04) {
            let way = dice.heading();
            command = PlayerInput {
                x: way.x,
                z: way.z,
                jump: dice.chance(0.3),
            };
        }
        let from = game.body.feet();
        let placements = game.placements;
        let mut probes = Vec::new();
        game.step(&level, command, Some(&mut probes));
        let to = game.body.feet();
        worst = worst.max(radius - distance(to + up(radius), to + up(height - radius)));
        let visited = probes.iter().filter_map(|probe| {
            if let Probe::Sweep { to, .. } = probe {
                Some(*to)
            } else {
                None
            }
        });
        let places: Vec<Point> = [from]
            .into_iter()
            .chain(visited)
            .chain([to])
            .map(|feet| feet + centre)
            .collect();
        let passed = placements == game.placements
            && distance(from + centre, to + centre) == 0.0
            && !is_connected(&places, |a, b| distance(a, b) > 0.0);
        assert!(
            worst < 0.001 && !passed,
            "tick {tick}: {worst} m inside, or through, from {from} to {to}"
        );
    }
    worst
}

#[test]
fn random_play_in_a_model_or_on_a_terrain_never_enters_a_solid() {
    ["porch.obj", "hall.map", "tiles.gltf", "hills.toml"]
        .into_iter()
        .for_each(|name| _ = roam(in_repo("tests/samples").join(name), 20_000));
}

#[test]
#[ignore = "needs a file; see docs/testing.md"]
fn roam_any_file() {
    let path = std::env::var("ROAM").expect("set ROAM to an .obj or a .map file");
    println!(
        "100000 ticks in {path}; the deepest was {:.3} mm inside a solid",
        roam(path.clone().into(), 100_000) * 1e3
    );
}
