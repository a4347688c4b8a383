//! glTF models, as text and in binary.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use surefoot::level::{Color, Level, LevelOrigin, Summary};

use crate::imports::top;
use crate::support::dice::Dice;
use crate::support::files::{Folder, read};
use crate::support::glb;

fn sample() -> Value {
    serde_json::from_str(&read("tests/samples/tiles.gltf")).unwrap()
}

/// The sample without its buffer's URI, and that buffer.
fn taken_apart() -> (Value, Vec<u8>) {
    let mut file = sample();
    let uri = file["buffers"][0]
        .as_object_mut()
        .unwrap()
        .remove("uri")
        .unwrap();
    let (_, digits) = uri.as_str().unwrap().split_once(',').unwrap();
    (file, BASE64_STANDARD.decode(digits).unwrap())
}

fn load(name: &str, bytes: &[u8]) -> Result<Level, String> {
    Level::from_bytes(bytes, Path::new(name), &mut Vec::new()).map_err(|errors| errors.to_string())
}

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Level, String> {
    let mut file = sample();
    edit(&mut file);
    load("a.gltf", file.to_string().as_bytes())
}

#[track_caller]
fn assert_is_the_sample(level: &Level) {
    let places = [(9.7, 9.8), (10.2, 0.0), (0.2, -7.3), (5.2, -4.3)];
    assert_eq!(
        places.map(|(x, z)| top(level, x, z)),
        [Some(0.0), None, Some(2.0), Some(3.0)]
    );
    let green = Color::hex(0x008000);
    let red = Color::hex(0xff0000);
    assert_eq!(
        level.solids[0].appearance.colors().unwrap(),
        [green, green, red, red, red, red]
    );
    let mut triangles = level.world.pieces(level.world.solid(0).unwrap());
    assert!(
        triangles.all(|it| it.faces()[0].normal.y > 0.99),
        "even the mirrored tile faces up"
    );
}

#[test]
fn each_way_of_saving_gives_the_same_scene_bare_and_in_a_level() {
    let folder = Folder::new();
    let (mut file, buffer) = taken_apart();
    folder.write("embedded.gltf", sample().to_string());
    folder.write(
        "binary.GLB",
        glb::pack(file.to_string().as_bytes(), &buffer),
    );
    file["buffers"][0]["uri"] = json!("data/my%20tiles.bin");
    folder.write(
        "separate.gltf",
        format!("\u{feff}{file:#}").replace('\n', "\r\n"),
    );
    folder.write("data/my tiles.bin", &buffer);
    for name in ["embedded.gltf", "binary.GLB", "separate.gltf"] {
        let text = format!("[spawn]\nat = [0, 0, 0]\n[[mesh]]\nfile = '{name}'");
        for path in [folder.path(name), folder.write("a.toml", text)] {
            let origin = LevelOrigin::File(path);
            let level = origin.load().unwrap();
            assert_is_the_sample(&level);
            assert_eq!(origin.summary(), Some(Summary::from(&level)));
        }
    }
}

#[test]
fn an_edit_of_the_buffer_alone_changes_the_fingerprint() {
    let (file, mut buffer) = taken_apart();
    let json = file.to_string();
    let fingerprint = |buffer: &[u8]| {
        load("a.glb", &glb::pack(json.as_bytes(), buffer))
            .unwrap()
            .fingerprint
    };
    let before = fingerprint(&buffer);
    buffer[1] = 9;
    assert_ne!(fingerprint(&buffer), before);
}

#[test]
fn a_sparse_accessor_and_a_fan_are_read() {
    let level = edited(|file| file["nodes"][2]["mesh"] = json!(2)).unwrap();
    assert_eq!(top(&level, -0.5, -7.5), Some(2.5));
}

#[test]
fn what_is_left_out_is_named_and_the_rest_is_read() {
    let level = edited(|file| {
        file["scenes"] = json!([{ "name": "empty" }, { "nodes": [0, 1] }]);
        file["scene"] = json!(1);
        file["animations"] = json!([{ "channels": [{ "target": { "path": "pointer" } }] }]);
        file["skins"] = json!([{ "joints": [1] }]);
        file["extensionsRequired"] = json!(["KHR_lights_punctual", "KHR_texture_transform"]);
        file["materials"][1]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    });
    let level = level.unwrap();
    assert_is_the_sample(&level);
    let warnings = level.warnings().to_string();
    for what in ["textures", "animation, skins, other scenes"] {
        assert!(warnings.contains(what), "{warnings}");
    }
}

#[test]
fn a_bad_file_gets_its_cause() {
    for (place, value, cause) in [
        ("/asset/version", json!("1.0"), "only version 2"),
        (
            "/buffers/0/uri",
            json!("https://example.invalid/a.bin"),
            "only files",
        ),
        (
            "/buffers/0/uri",
            json!("%2F%2Fexample.invalid/a.bin"),
            "only files",
        ),
        (
            "/buffers/0/uri",
            json!("gone.bin"),
            "cannot read the buffer",
        ),
        ("/nodes/1/children", json!([1]), "inside itself"),
        ("/nodes/0/mesh", json!(7), "there is no mesh 7"),
        ("/nodes/0/scale", json!([1e9, 1, 1]), "limit of 100000 m"),
        ("/nodes/0/scale", json!("large"), "not valid glTF"),
        ("/accessors/0/count", json!(5), "not within its buffer"),
        ("/accessors/0/count", json!(3), "there is no vertex 3"),
        ("/accessors/0/type", json!("VEC2"), "three floats"),
        ("/scenes/0/nodes", json!([]), "no faces"),
    ] {
        let error = edited(|file| *file.pointer_mut(place).unwrap() = value)
            .map(drop)
            .unwrap_err();
        assert!(error.contains(cause) && error.contains("a.gltf"), "{error}");
    }
    let compressed =
        edited(|file| file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]));
    assert!(
        compressed
            .map(drop)
            .unwrap_err()
            .contains("export it without compression")
    );
}

#[test]
fn each_instance_counts_against_the_limit_of_triangles() {
    let many = edited(|file| {
        file["accessors"][1]["count"] = json!(3_000);
        file["nodes"] = vec![json!({ "mesh": 0 }); 501].into();
        file["scenes"] = json!([]);
    });
    assert!(
        many.map(drop)
            .unwrap_err()
            .contains("501000 triangles, over the limit")
    );
}

#[test]
fn no_wrong_number_and_no_cut_makes_it_panic() {
    fn numbers(value: &mut Value) -> Vec<&mut Value> {
        match value {
            Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
            Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
            Value::Number(_) => vec![value],
            _ => Vec::new(),
        }
    }
    let mut dice = Dice::new(1);
    let mut refused = 0;
    for _ in 0..2_000 {
        let result = edited(|file| {
            file["nodes"][2]["mesh"] = json!(2);
            for number in numbers(file)
                .into_iter()
                .filter(|_| dice.chance(0.02))
                .collect::<Vec<_>>()
            {
                *number = json!(dice.pick(&[0, 1, 2, 3, 4, 13, 5125, 5126, 1 << 31, u64::MAX]));
            }
        });
        refused += usize::from(result.is_err());
    }
    assert!((200..1_900).contains(&refused), "{refused}");

    let (file, buffer) = taken_apart();
    let whole = glb::pack(file.to_string().as_bytes(), &buffer);
    for length in 4..whole.len() {
        assert!(
            load("a.glb", &whole[..length])
                .map(drop)
                .unwrap_err()
                .contains("cut off")
        );
    }
}

#[test]
fn another_model_format_is_refused_by_name() {
    let folder = Folder::new();
    folder.write("keep.FBX", [0, 1, 2]);
    folder.write(
        "a.toml",
        "[spawn]\nat = [0, 0, 0]\n[[mesh]]\nfile = 'keep.FBX'",
    );
    for name in ["keep.FBX", "a.toml"] {
        let error = LevelOrigin::File(folder.path(name))
            .load()
            .map(drop)
            .unwrap_err();
        let cause = "a .fbx model cannot be read; export it as .glb, .gltf, .obj or .map";
        assert!(error.to_string().contains(cause), "{error}");
    }
}
