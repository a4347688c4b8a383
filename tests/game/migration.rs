//! Files that earlier releases wrote open whole. They are in `tests/release-*`.
//!
//! Release 1 wrote its starter level, two exports, a recording with its trace, settings, and a record
//! of `tower.toml`, which has a Russian name in Windows-1251. Release 3 wrote settings, a record of
//! `ferry.toml`, and a recording of that level with its trace.

use surefoot::cli::Disk;
use surefoot::level::LevelOrigin;
use surefoot::play::{Action, Key, LaunchOptions, Notices, Preferences, Quality, Saves};

use crate::harness::Harness;
use crate::support::files::{Folder, column};
use crate::support::scene::level;

fn stored() -> Folder {
    Folder::copy_of("tests/release-1")
}

fn in_the_tower(folder: &Folder) -> Harness {
    let launch = LaunchOptions {
        origins: vec![LevelOrigin::File(folder.path("tower.toml"))],
        ..LaunchOptions::default()
    };
    Harness::launch(folder, launch)
}

#[test]
fn release_1s_levels_have_all_that_it_counted_in_them() {
    let names = ["clockwork.toml", "lab.toml", "starter.toml", "tower.toml"];
    let output = stored().run(&[&["check"], &names[..]].concat());
    let expected = "clockwork.toml: ok (151 solids, 36 coins, 0 warnings)
lab.toml: ok (51 solids, 0 coins, 0 warnings)
starter.toml: ok (9 solids, 3 coins, 0 warnings)
tower.toml: ok (9 solids, 3 coins, 0 warnings)
";
    assert_eq!(output.out, expected);
}

#[test]
fn release_1s_settings_are_all_in_force() {
    let mut expected = Preferences {
        volume: 50,
        camera_speed: 110,
        invert_tilt: true,
        quality: Quality::High,
        reduced_motion: true,
        ..Preferences::default()
    };
    expected.keys.bind(Action::Forward, Key::U);
    let harness = in_the_tower(&stored());
    assert_eq!(harness.app.preferences, expected);
    assert_eq!(harness.notices(), "");
}

#[test]
fn release_1s_record_is_found_though_it_misread_the_levels_code_page() {
    let harness = in_the_tower(&stored());
    assert_eq!(harness.level_name(), "Лестница на старую башню");
    let best = harness.app.session.best.unwrap();
    assert_eq!(best.seconds, 184.0 / 60.0);
    assert_eq!(best.path[0], [300, 1, 600]);
    assert_eq!(best.path.len(), 62);
}

#[test]
fn a_level_in_plain_text_keeps_the_name_of_its_record() {
    let folder = Folder::new();
    let text = "format = 1\nlevel = 'A'\nseconds = 12.5\ncoins = 3\npath = [[0, 0, 0]]";
    folder.write("data/records/7e0de6f5b3e0d1f0.toml", text);
    let record =
        saves_in(&folder).record(&level("[spawn]\nat = [0, 0, 0]"), &mut Notices::default());
    assert_eq!(record.unwrap().seconds, 12.5);
}

#[test]
fn release_1s_recording_replays_along_its_trace() {
    let folder = stored();
    replays_along(
        &folder.read("run.csv"),
        &folder.simulate("starter.toml", "run.script"),
    );
}

/// Compares an old trace with a new one.
#[track_caller]
fn replays_along(then: &str, now: &str) {
    assert_eq!(now.lines().next(), then.lines().next());
    let controllers = |trace| column::<String>(trace, "controller");
    assert_eq!(controllers(now), controllers(then));
    for axis in ["x", "y", "z"] {
        let places = column::<f64>(now, axis)
            .into_iter()
            .zip(column::<f64>(then, axis));
        for (tick, (now, then)) in places.enumerate() {
            assert!(
                (now - then).abs() < 0.01,
                "{axis} at tick {tick}: {now}, was {then}"
            );
        }
    }
}

#[test]
fn a_record_of_releases_1_and_2_shows_for_the_bundled_level_and_for_their_exports() {
    // Both keyed Clockwork's record by this hash.
    let folder = Folder::new();
    let text = "format = 1\nlevel = 'Clockwork'\nseconds = 42.5\ncoins = 3\npath = [[0, 0, 0]]";
    folder.write("data/records/ecb41de8800f1a6d.toml", text);
    let exports = [
        "tests/release-1/clockwork.toml",
        "tests/release-2/clockwork.toml",
    ];
    let exports = exports.map(|path| LevelOrigin::File(path.into()));
    for origin in exports.into_iter().chain([LevelOrigin::BuiltIn(6)]) {
        let best = saves_in(&folder).record(&origin.load().unwrap(), &mut Notices::default());
        assert_eq!(best.map(|best| best.seconds), Some(42.5), "{origin:?}");
    }
}

fn saves_in(folder: &Folder) -> Saves {
    Saves::new(Box::new(Disk::within(&folder.path(""))))
}

#[test]
fn a_record_of_each_bundled_level_of_release_3_is_found() {
    for (name, key) in [
        ("terraces", "ccdcd1b0fd15edfa"),
        ("quarry", "5a3e1ab450d0fd5a"),
        ("lighthouse", "f8f0b01441a1e3fb"),
        ("rooftops", "b8d8ca4379eab8f4"),
        ("clockwork", "ba2b246443734f02"),
        ("summit", "53f2748cbf5fff32"),
    ] {
        let folder = Folder::new();
        let text = "format = 1\nlevel = 'A'\nseconds = 42.5\ncoins = 3\npath = [[0, 0, 0]]";
        folder.write(&format!("data/records/{key}.toml"), text);
        let level = LevelOrigin::find(name.as_ref()).unwrap().load().unwrap();
        let best = saves_in(&folder).record(&level, &mut Notices::default());
        let course = level.course;
        assert!(best.is_some(), "{name} has a new course, {course:#018x}");
    }
}

#[test]
fn release_3s_record_settings_and_recording_open_and_the_record_then_outlasts_a_new_colour() {
    let folder = Folder::copy_of("tests/release-3");
    let text = folder.read("ferry.toml");
    for text in [text.clone(), text.replace("wood", "brick")] {
        let harness = Harness::in_level(&folder, &text);
        assert_eq!(harness.notices(), "");
        assert_eq!(harness.app.preferences.volume, 60);
        let best = harness.app.session.best.unwrap();
        assert!(best.seconds > 1.0 && best.path.len() > 20);
    }
    // It stands idle at first, while the ferry moves.
    replays_along(
        &folder.read("run.csv"),
        &folder.simulate("ferry.toml", "run.script"),
    );
}
