//! Menus, which runs set a record, and moving between levels.

use surefoot::controller::Kind;
use surefoot::level::{BUILT_IN, LevelOrigin};
use surefoot::play::{Aid, LaunchOptions, Page, Unranked};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;
use crate::support::scene::script;

fn with_two_short_levels() -> Folder {
    let folder = Folder::new();
    folder.write("levels/terraces.toml", short_level("First"));
    // Levels with the same course would share a record.
    let second = short_level("Second").replace("radius = 2", "radius = 2.5");
    folder.write("levels/switchback.toml", second);
    folder
}

#[test]
fn from_the_title_through_a_level_to_a_record_that_outlasts_the_game() {
    let folder = with_two_short_levels();
    let mut harness = Harness::at_title(&folder);
    assert_eq!(harness.page(), Some(Page::Title));
    harness.tap("Enter");
    assert_eq!(harness.page(), None);
    harness.run_to_results();
    let time = harness.app.session.run.run_time();
    harness.pick("Next: Second");
    assert_eq!(harness.level_name(), "Second");

    // The title opens at the first level that has no record.
    let again = Harness::at_title(&folder);
    assert_eq!(again.level_name(), "Second");
    let best = again.app.levels.listings[1].best.as_ref().unwrap();
    assert_eq!(best.level, "First");
    assert_eq!(best.seconds, time);
}

#[test]
fn a_run_with_another_controller_or_an_aid_sets_no_record_until_a_restart() {
    for (keys, cause) in [("Tab Tab", Unranked::Controller), ("F3 F3", Unranked::Aid)] {
        let folder = Folder::new();
        let mut harness = Harness::in_level(&folder, &short_level("A"));
        harness.tap("Space");
        harness.tap(keys);
        harness.run_to_results();
        assert_eq!(harness.app.session.run.unranked, Some(cause));
        assert!(!folder.path("data/records").exists());
        harness.pick("Run it again");
        harness.run_to_results();
        assert!(folder.path("data/records").exists());
    }
}

#[test]
fn no_restart_makes_a_run_count_while_an_aid_is_on() {
    for text in ["restart", "restart\n1 0 0", ""] {
        let folder = Folder::new();
        let launch = LaunchOptions {
            script: script(text),
            show: vec![Aid::Slow],
            ..Harness::level(&folder, &short_level("A"))
        };
        let mut harness = Harness::launch(&folder, launch);
        harness.run_to_results();
        assert!(harness.app.session.run.unranked.is_some(), "{text}");
        assert!(!folder.path("data/records").exists(), "{text}");
    }
}

#[test]
fn the_flags_of_the_command_line_hold_in_a_level_picked_from_the_title() {
    let launch = LaunchOptions {
        controller: Some(Kind::Naive),
        show: vec![Aid::Ghosts],
        ..LaunchOptions::default()
    };
    let folder = Folder::new();
    let mut harness = Harness::launch(&folder, launch);
    harness.tap("L");
    assert_eq!(harness.page(), None);
    assert_eq!(harness.app.session.origin.place_in_list(), Some(0));
    assert_eq!(harness.app.session.run.game().kind(), Kind::Naive);
    assert!(harness.app.session.aids.has(Aid::Ghosts));
}

#[test]
fn a_level_opened_from_the_menu_shows_its_warning() {
    let folder = Folder::new();
    let buried_coin = "\ncoin = [{ at = [9, -0.5, 9] }]";
    folder.write("levels/terraces.toml", short_level("A") + buried_coin);
    let mut harness = Harness::at_title(&folder);
    harness.tap("Enter");
    let warning = harness.app.session.warning.unwrap();
    assert!(
        warning.contains("warning") && warning.contains("terraces.toml:6"),
        "{warning}"
    );
}

#[test]
fn page_down_goes_round_every_level_and_the_one_from_the_command_line() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("Guest"));
    for index in 0..BUILT_IN.len() {
        harness.tap("PageDown");
        let level = LevelOrigin::BuiltIn(index).load().unwrap();
        assert_eq!(harness.level_name(), level.name);
    }
    harness.tap("PageDown");
    assert_eq!(harness.level_name(), "Guest");
    harness.tap("PageDown PageUp");
    assert_eq!(harness.level_name(), "Guest");
}

#[test]
fn page_down_goes_past_a_broken_level() {
    let folder = with_two_short_levels();
    folder.write("levels/terraces.toml", "[spawn");
    let mut harness = Harness::at_title(&folder);
    harness.tap("L PageDown");
    assert_eq!(harness.level_name(), "Second");
    harness.is_told("terraces.toml:1");
    assert_eq!(harness.app.errors(), None);
}

#[test]
fn the_error_of_a_broken_level_in_the_list_goes_when_it_is_mended() {
    let folder = Folder::new();
    folder.write("levels/terraces.toml", "[spawn");
    let mut harness = Harness::at_title(&folder);
    harness.tap("Enter");
    assert_eq!(harness.page(), Some(Page::Title));
    assert!(harness.app.errors().is_some());
    folder.write("levels/terraces.toml", short_level("Mended"));
    harness.until("the error to go", |harness| harness.app.errors().is_none());
    harness.tap("Enter");
    assert_eq!(harness.level_name(), "Mended");
}

#[test]
fn digits_pick_a_controller_and_tab_goes_to_the_corrected_one_and_back() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    let presses = [
        ("2", Kind::Raycast),
        ("Tab", Kind::Corrected),
        ("Tab", Kind::Naive),
        ("3", Kind::Corrected),
        ("1", Kind::Naive),
    ];
    for (key, kind) in presses {
        harness.tap(key);
        assert_eq!(harness.app.session.run.game().kind(), kind);
    }
}

#[test]
fn with_every_aid_on_and_a_rewind_the_recording_still_replays() {
    let folder = Folder::new();
    let level = short_level("A").replace("goal =", "# goal =");
    let mut harness = Harness::in_level(&folder, &level);
    let tick = |harness: &Harness| harness.app.session.run.game().tick;
    harness.record(&folder);
    harness.tap("F2 F3 F4 V F5 Down Enter Enter Down Down Down Down Enter Down Down Down Right");
    harness.hold("W");
    harness.wait(120);
    harness.hold("");
    harness.tap("P");
    let frozen = tick(&harness);
    harness.tap("Period Period");
    harness.wait(10);
    assert_eq!(tick(&harness), frozen + 2);
    harness.hold("B");
    harness.wait(20);
    assert!(tick(&harness) + 30 < frozen);
    harness.hold("D");
    harness.tap("Comma 1 P");
    harness.wait(100);
    harness.tap("F6");
    harness.hold("Space");
    harness.wait(12);
    harness.hold("");
    harness.tap("T Comma");
    harness.wait(30);
    harness.app.session.run.outputs.flush();

    let recording = folder.read("recording");
    let lines = [
        "fix step_up off",
        "set speed 7.5",
        "controller naive",
        "place ",
    ];
    for line in lines {
        assert!(recording.contains(line), "{recording}");
    }
    assert!(folder.simulate("level.toml", "recording") == folder.read("trace"));
}
