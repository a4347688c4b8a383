//! Each layer of the source imports only the layers below it.

use std::path::Path;

use crate::support::files::in_repo;

/// Each may use only those before it.
const LAYERS: [&str; 9] = [
    "collision",
    "controller",
    "text",
    "level",
    "game",
    "play",
    "window",
    "cli",
    "web",
];

/// The path and the text of every Rust file under `folder`.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.ends_with("node_modules") {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            found.push((path.display().to_string(), text));
        }
    }
    found
}

/// Fails if the code of any of `layers` holds one of `words`.
#[track_caller]
fn forbid(layers: &[&str], words: &[String]) {
    for layer in layers {
        let files = sources(&in_repo("src").join(layer));
        assert!(!files.is_empty(), "{layer}");
        for (path, text) in files {
            let code = text.lines().filter(|it| !it.trim().starts_with("//"));
            for line in code {
                let found = words.iter().find(|word| line.contains(*word));
                assert_eq!(found, None, "in {path}");
            }
        }
    }
}

fn below(layer: &str) -> &'static [&'static str] {
    &LAYERS[..LAYERS.iter().position(|it| *it == layer).unwrap()]
}

#[test]
fn each_layer_uses_only_those_below_it() {
    // These two would let a layer be reached without its name after `crate::`.
    forbid(&LAYERS, &["crate::{".into(), "super::super".into()]);
    for layer in LAYERS {
        forbid(below(layer), &[format!("crate::{layer}")]);
    }
}

#[test]
fn each_engine_is_named_in_one_layer_and_no_clock_below_the_window() {
    forbid(&LAYERS[1..], &["parry3d::".into()]);
    forbid(below("window"), &["macroquad::".into()]);
    forbid(&["cli", "web"], &["macroquad::".into()]);
    forbid(below("window"), &["Instant".into(), "SystemTime".into()]);
    forbid(&["web"], &["Instant".into(), "SystemTime".into()]);
    forbid(&["play"], &["std::fs".into()]);
}

#[test]
fn below_the_window_no_maths_is_left_to_the_platform() {
    let methods = "sin cos tan sin_cos asin acos atan atan2 hypot exp exp2 ln log2 powf powi cbrt angle slerp";
    let mut calls: Vec<String> = methods.split(' ').map(|name| format!(".{name}(")).collect();
    calls.extend(["from_axis_angle", "Isometry3::new"].map(str::to_owned));
    forbid(below("window"), &calls);
    forbid(&["web"], &calls);
}
