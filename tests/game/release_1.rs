//! What release 1 stored opens whole. `tests/release-1` holds files that its binary wrote: its starter level, two
//! exports, a recording with its trace, settings changed in its menus, and a record of `tower.toml`, which is the
//! starter level with a Russian name, saved in Windows-1251.

use surefoot::cli::Disk;
use surefoot::level::{LevelOrigin, same_course};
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
fn its_levels_have_all_that_it_counted_in_them() {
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
fn its_settings_are_all_in_force() {
    let mut expected = Preferences {
        volume: 50,
        camera_speed: 110,
        invert_tilt: true,
        quality: Quality::High,
        reduced_motion: true,
        ..Preferences::default()
    };
    expected
        .keys
        .bind(Action::Forward, Key::named("U").unwrap());
    let harness = in_the_tower(&stored());
    assert_eq!(harness.app.preferences, expected);
    assert_eq!(harness.notices(), "");
}

#[test]
fn its_record_is_found_though_it_misread_the_levels_code_page() {
    let harness = in_the_tower(&stored());
    assert_eq!(harness.level_name(), "Лестница на старую башню");
    let best = harness.app.session.best.unwrap();
    assert_eq!(best.seconds, 184.0 / 60.0);
    assert_eq!(best.path[0], [300, 1, 600]);
    assert_eq!(best.path.len(), 62);
}

#[test]
fn a_bundled_level_keeps_the_record_of_the_text_that_it_had() {
    let folder = stored();
    let exported = LevelOrigin::File(folder.path("clockwork.toml"))
        .load()
        .unwrap();
    let bundled = LevelOrigin::BuiltIn(6).load().unwrap();
    assert_ne!(bundled.source.text, exported.source.text);
    assert!(same_course(bundled.fingerprint).any(|text| text == exported.fingerprint));
}

#[test]
fn a_level_in_plain_text_keeps_the_name_of_its_record() {
    let folder = Folder::new();
    let text = "format = 1\nlevel = 'A'\nseconds = 12.5\ncoins = 3\npath = [[0, 0, 0]]";
    folder.write("data/records/7e0de6f5b3e0d1f0.toml", text);
    let saves = Saves::new(Box::new(Disk::within(&folder.path(""))));
    let record = saves.record(&level("[spawn]\nat = [0, 0, 0]"), &mut Notices::default());
    assert_eq!(record.unwrap().seconds, 12.5);
}

#[test]
fn its_recording_replays_along_its_trace() {
    let folder = stored();
    let then = folder.read("run.csv");
    let now = folder.simulate("starter.toml", "run.script");
    assert_eq!(now.lines().next(), then.lines().next());
    let controllers = |trace| column::<String>(trace, "controller");
    assert_eq!(controllers(&now), controllers(&then));
    for axis in ["x", "y", "z"] {
        let places = column::<f64>(&now, axis)
            .into_iter()
            .zip(column::<f64>(&then, axis));
        for (tick, (now, then)) in places.enumerate() {
            assert!(
                (now - then).abs() < 0.01,
                "{axis} at tick {tick}: {now}, was {then}"
            );
        }
    }
}
