//! An import warns of everything that it drops or guesses.

use std::f64::consts::TAU;

use surefoot::level::{Level, LevelOrigin};

use crate::imports::{load, top};
use crate::support::files::Folder;

const START: &str = "{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 24\"\n}\n";
const STONE: &str = "stone 0 0 0 1 1";

/// An upright prism around the map's `x`, from under the floor to `height`, with `texture` and what follows it on each face.
fn prism(x: f64, radius: f64, height: f64, sides: u32, texture: &str) -> String {
    let mut text = format!("{{\n( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) {texture}\n");
    text += &format!("( 0 0 {height} ) ( 0 1 {height} ) ( 1 0 {height} ) {texture}\n");
    let corner = |side: u32| {
        let (sin, cos) = (TAU * f64::from(side) / f64::from(sides)).sin_cos();
        format!("{} {}", x + radius * cos, radius * sin)
    };
    for side in 0..sides {
        let [this, next] = [side, side + 1].map(corner);
        text += &format!("( {this} 0 ) ( {this} 64 ) ( {next} 0 ) {texture}\n");
    }
    text + "}\n"
}

/// A block that is 2 m high, 4 m along X.
fn block(texture: &str) -> String {
    prism(128.0, 64.0, 64.0, 4, texture)
}

fn entity(keys: &[(&str, &str)], brushes: &str) -> String {
    let keys: Vec<String> = keys
        .iter()
        .map(|(key, value)| format!("\"{key}\" \"{value}\"\n"))
        .collect();
    format!("{{\n{}{brushes}}}\n", keys.concat())
}

/// A floor with these `brushes` on it, and then these `entities`.
fn map(brushes: &str, entities: &str) -> Level {
    let floor = prism(0.0, 1024.0, 0.0, 4, STONE);
    let world = entity(&[("classname", "worldspawn")], &(floor + brushes));
    load("a.map", &(world + entities)).unwrap()
}

fn has_block(level: &Level) -> bool {
    top(level, 4.0, 0.0) == Some(2.0)
}

#[track_caller]
fn warns(level: &Level, causes: &[&str]) {
    let warnings = level.warnings().messages;
    assert_eq!(warnings.len(), causes.len(), "{warnings:#?}");
    for (warning, cause) in warnings.iter().zip(causes) {
        assert!(warning.contains(cause), "{warning}");
    }
}

#[test]
fn what_lies_in_an_omitted_layer_is_left_out_with_it() {
    for (omit, is_solid) in [("1", false), ("0", true)] {
        let layer = entity(
            &[
                ("classname", "func_group"),
                ("_tb_id", "1"),
                ("_tb_layer_omit_from_export", omit),
            ],
            "",
        );
        let group = entity(
            &[
                ("classname", "func_group"),
                ("_tb_id", "2"),
                ("_tb_layer", "1"),
            ],
            "",
        );
        for holder in [("_tb_layer", "1"), ("_tb_group", "2")] {
            let detail = entity(&[("classname", "func_detail"), holder], &block(STONE));
            let level = map("", &format!("{START}{detail}{group}{layer}"));
            assert_eq!(has_block(&level), is_solid);
            warns(&level, &[]);
        }
    }
}

#[test]
fn an_omitted_default_layer_takes_its_entities_with_it_and_leaves_other_layers() {
    let world = [
        ("classname", "worldspawn"),
        ("_tb_layer_omit_from_export", "1"),
    ];
    let layer = [
        ("classname", "func_group"),
        ("_tb_type", "_tb_layer"),
        ("_tb_id", "1"),
    ];
    let entities = [
        entity(&world, &block(STONE)),
        entity(&[("classname", "func_wall")], &block(STONE)),
        entity(&layer, &prism(0.0, 1024.0, 0.0, 4, STONE)),
    ];
    let level = load("a.map", &entities.concat()).unwrap();
    assert_eq!(top(&level, 4.0, 0.0), Some(0.0));
}

#[test]
fn a_class_that_is_left_out_and_a_start_that_is_guessed_are_named() {
    let start = entity(&[("classname", "PlayerSpawn"), ("origin", "640 0 0")], "");
    let bridge = entity(&[("classname", "FallingBlock")], &block(STONE));
    let level = map("", &format!("{start}{bridge}{bridge}"));
    assert_eq!(level.spawn.at.x, 20.0);
    assert!(!has_block(&level));
    warns(
        &level,
        &[
            "guessed to be this \"PlayerSpawn\"",
            "\"FallingBlock\" are left out",
        ],
    );
}

#[test]
fn one_round_or_flat_brush_does_not_refuse_a_map() {
    let round = map(&prism(128.0, 64.0, 64.0, 128, STONE), START);
    assert!(has_block(&round));
    warns(&round, &[]);
    warns(
        &map(&prism(128.0, 64.0, 64.0, 2000, STONE), START),
        &["over the limit of 1024 faces, and is left out"],
    );
    warns(
        &map(&prism(128.0, 64.0, -16.0, 4, STONE), START),
        &["flat, empty or open, and is left out\n--> a.map:11:1"],
    );
}

#[test]
fn water_is_not_a_wall_by_its_name_or_its_flags() {
    for texture in [
        "layers/water 0 0 0 1 1",
        "liquids/LAVA_02 0 0 0 1 1",
        "e1u1/bluwter 0 0 0 1 1 32 8 0",
        "e1u1/sewer [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 16 0 0",
    ] {
        let level = map(&block(texture), START);
        assert!(!has_block(&level), "{texture}");
        warns(&level, &["liquids are left out"]);
    }
    for texture in ["water_tower_wall 0 0 0 1 1", "e1u1/wall 32 32 0 1 1 1 32 0"] {
        assert!(has_block(&map(&block(texture), START)), "{texture}");
    }
}

#[test]
fn quake_3_is_named_in_its_error() {
    for (word, name) in [("patchDef2", "patches"), ("brushDef", "brush primitives")] {
        let error = load("a.map", &format!("{{\n{{\n{word}\n{{"))
            .map(drop)
            .unwrap_err();
        assert!(
            error.contains(&format!("Quake 3's {name}")) && error.contains("a.map:3:1"),
            "{error}"
        );
    }
}

#[test]
fn the_start_is_inside_a_room_and_on_top_of_a_block() {
    let corners =
        "v -5 0 5\nv 5 0 5\nv 5 0 -5\nv -5 0 -5\nv -5 4 5\nv 5 4 5\nv 5 4 -5\nv -5 4 -5\n";
    for (faces, height) in [("f 1 2 3 4\nf 8 7 6 5", 0.0), ("f 4 3 2 1\nf 5 6 7 8", 4.0)] {
        let level = load("a.obj", &format!("{corners}{faces}")).unwrap();
        assert_eq!(level.spawn.at.y.round(), height);
        warns(&level, &["one is guessed"]);
    }
}

#[test]
fn a_mesh_in_centimetres_or_on_its_side_gets_a_hint_until_its_table_says() {
    let corner = "v 0 0 0\nv 900 0 0\nv 900 700 0\nv 0 700 0\nv 900 700 250\nv 0 700 250\nf 1 2 3 4\nf 4 3 5 6";
    warns(
        &load("a.obj", corner).unwrap(),
        &["scale = 0.01", "up = \"z\"", "guessed"],
    );
    let folder = Folder::new();
    folder.write("a.obj", corner);
    for (keys, hints) in [
        ("scale = 0.01", &["up = \"z\""][..]),
        ("up = 'z'", &["scale = 0.01"]),
        ("up = 'z'\nscale = 0.01", &[]),
        ("intended = true", &[]),
    ] {
        let yard = "sandbox = true\nspawn = { at = [-9, 0, 0] }\nbox = [{ at = [-9, -1, 0], size = [1, 1, 1] }]";
        let path = folder.write(
            "a.toml",
            format!("{yard}\n[[mesh]]\nfile = 'a.obj'\n{keys}"),
        );
        warns(&LevelOrigin::File(path).load().unwrap(), hints);
    }
}

#[test]
fn a_brush_that_stops_no_player_is_no_solid() {
    let names = "antiportal areaportal clusterportal donotenter nodrop botclip weapclip clip_mon";
    for name in names.split(' ') {
        let level = map(&block(&format!("common/{name} 0 0 0 1 1")), START);
        assert!(!has_block(&level), "{name}");
    }
    assert!(has_block(&map(&block("common/clip 0 0 0 1 1"), START)));
    // Quake 2 has one clip texture, and flags for monsters, players, or both.
    for (flags, is_solid) in [(0x2_0000, false), (0x1_0000, true), (0x3_0000, true)] {
        let level = map(&block(&format!("e1u1/clip 0 0 0 1 1 {flags} 0 0")), START);
        assert_eq!(has_block(&level), is_solid, "{flags}");
    }
}

#[test]
fn a_start_faces_the_yaw_of_its_three_angles() {
    let keys = [
        ("classname", "info_player_start"),
        ("origin", "0 0 24"),
        ("angles", "0 90 0"),
    ];
    assert_eq!(map("", &entity(&keys, "")).spawn.yaw, 0.0);
}

#[test]
fn the_colours_of_an_objs_vertices_are_warned_of_and_their_weights_are_not() {
    let obj = |extra: &str| {
        let text = format!("v -9 0 9\nv 9 0 9 {extra}\nv 9 0 -9\nf 1 2 3");
        load("a.obj", &text).unwrap()
    };
    let warning = "vertex colours are left out\n--> a.obj:2:9";
    warns(&obj("1 0 0"), &["has no start", warning]);
    warns(&obj("1"), &["has no start"]);
}

#[test]
fn a_face_with_two_corners_is_warned_of() {
    let text = "v -9 0 9\nv 9 0 9\nv 9 0 -9\nv -9 0 -9\nf 1 2 3\nf 1 3";
    warns(
        &load("a.obj", text).unwrap(),
        &["has no start", "this face has 2 corners"],
    );
}
