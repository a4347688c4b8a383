//! The player's own levels: on the title, in a row, and while they are being made.

use surefoot::level::{BUILT_IN, LevelOrigin, schema};
use surefoot::play::{LaunchOptions, Page};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

fn labels(harness: &Harness) -> Vec<String> {
    let rows = harness.app.rows(harness.page().unwrap());
    rows.into_iter().map(|row| row.label + &row.value).collect()
}

#[test]
fn levels_in_both_folders_are_on_the_title_with_a_record_and_a_next_level() {
    let folder = Folder::new();
    folder.write("levels/keep10.toml", short_level("Keep"));
    folder.write("levels/keep2.TOML", short_level("Moat"));
    folder.write("levels/.taplo.toml", "");
    folder.write("data/levels/broken.toml", "[spawn");
    let mut harness = Harness::at_title(&folder);
    assert_eq!(
        labels(&harness)[BUILT_IN.len()..],
        ["◆  Moat", "◆  Keep", "◆  broken", "Settings", "Quit"]
    );

    harness.pick("Moat");
    harness.run_to_results();
    harness.pick("Next: Keep");
    assert_eq!(harness.level_name(), "Keep");
    let mut later = Harness::at_title(&folder);
    assert!(
        labels(&later)[BUILT_IN.len()].contains("0:0"),
        "{:?}",
        labels(&later)
    );
    later.point_at("broken");
    assert!(later.app.errors().is_some());
}

#[test]
fn several_levels_or_a_folder_are_played_in_order() {
    let folder = Folder::new();
    folder.write("pack/1.toml", short_level("One"));
    folder.write("pack/2.toml", short_level("Two"));
    let mut origins = LevelOrigin::find_all(&folder.path("pack")).unwrap();
    origins.push(LevelOrigin::BuiltIn(3));
    let mut harness = Harness::launch(
        &folder,
        LaunchOptions {
            origins,
            ..LaunchOptions::default()
        },
    );
    harness.run_to_results();
    harness.pick("Next: Two");
    harness.run_to_results();
    harness.pick("Next: Quarry");
    harness.tap("PageDown");
    assert_eq!(harness.level_name(), "One");
}

#[test]
fn an_empty_folder_is_named_and_a_folder_never_hides_a_level_of_the_game() {
    let folder = Folder::new();
    folder.write("quarry/notes.txt", "");
    assert!(
        folder
            .run(&["play", "./quarry"])
            .err
            .contains("this folder has no .toml")
    );
    assert!(
        folder
            .run(&["play", "quarry", "lab"])
            .err
            .contains("needs a window")
    );
}

#[test]
fn a_level_that_is_deleted_while_the_title_is_open_is_an_error_and_no_crash() {
    let folder = Folder::new();
    let path = folder.write("levels/a.toml", short_level("Gone"));
    let mut harness = Harness::at_title(&folder);
    std::fs::remove_file(path).unwrap();
    harness.pick("Gone");
    assert_eq!(harness.page(), Some(Page::Title));
    assert!(harness.app.errors().is_some());
}

#[test]
fn new_leaves_the_schema_where_its_first_line_points_and_overwrites_none() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "levels/a.toml"]).status, 0);
    assert!(
        folder
            .read("levels/a.toml")
            .starts_with("#:schema ./surefoot.schema.json\n")
    );
    assert_eq!(folder.read("levels/surefoot.schema.json"), schema());
    folder.write("levels/surefoot.schema.json", "mine");
    assert_eq!(folder.run(&["new", "levels/b.toml"]).status, 0);
    assert_eq!(folder.read("levels/surefoot.schema.json"), "mine");
}

#[test]
fn check_says_when_a_name_passes_over_a_file() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["check", "quarry"]).err, "");
    folder.write("quarry.toml", short_level("Mine"));
    folder.write("mine.toml", short_level("Mine"));
    assert!(
        folder
            .run(&["check", "quarry"])
            .err
            .contains("means the built-in level, not ./quarry.toml")
    );
    assert_eq!(folder.run(&["check", "quarry.toml", "mine"]).err, "");
    folder.write("levels/castle.toml", short_level("Mine"));
    assert!(
        folder
            .run(&["check", "castel"])
            .err
            .contains("did you mean \"castle\"?")
    );
}

#[test]
fn a_warning_stays_until_it_is_mended() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(
        &folder,
        &(short_level("A") + "\ncoin = [{ at = [0, -0.5, 0] }]"),
    );
    harness.wait(3600);
    assert!(
        harness
            .app
            .session
            .warning
            .as_ref()
            .is_some_and(|warning| warning.contains("buried"))
    );
    folder.write("level.toml", short_level("A"));
    harness.until("the warning to go", |harness| {
        harness.app.session.warning.is_none()
    });
}

#[test]
fn the_body_is_dropped_where_the_free_camera_aims() {
    let folder = Folder::new();
    let floor = "spawn = { at = [0, 0, 0] }\nbox = [{ at = [0, -1, 0], size = [99, 1, 99] }]";
    let mut harness = Harness::in_level(&folder, floor);
    harness.tap("F6");
    harness.hold("S");
    harness.wait(60);
    harness.hold("");
    let free = harness.app.session.viewpoint.free.unwrap();
    let world = &harness.app.session.run.level.world;
    let aim = world
        .cast_ray(free.eye, free.forward() * 99.0, 0.0)
        .unwrap()
        .point;
    harness.tap("T");
    assert!((aim - free.eye).norm() > 10.0);
    assert!(
        (harness.feet() - aim).norm() < 0.02,
        "{} {aim}",
        harness.feet()
    );
}
