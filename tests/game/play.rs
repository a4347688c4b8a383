//! Menus, ranking and the way from level to level, worked by the keys.

use surefoot::controller::Kind;
use surefoot::level::{BUILT_IN, Origin};
use surefoot::play::{Aid, Launch, Page, Unranked};

use crate::seat::{Seat, short_level};
use crate::support::files::Folder;
use crate::support::scene::script;

fn with_two_short_levels() -> Folder {
    let folder = Folder::new();
    folder.write("levels/terraces.toml", short_level("First"));
    folder.write("levels/quarry.toml", short_level("Second"));
    folder
}

#[test]
fn from_the_title_through_a_level_to_a_record_that_outlasts_the_game() {
    let folder = with_two_short_levels();
    let mut seat = Seat::at_title(&folder);
    assert_eq!(seat.page(), Some(Page::Title));
    seat.tap("Enter");
    assert_eq!(seat.page(), None);
    seat.run_to_results();
    let time = seat.play.visit.attempt.run_time();
    seat.pick("Next: Second");
    assert_eq!(seat.level_name(), "Second");

    // The title opens at the first level that has no record.
    let again = Seat::at_title(&folder);
    assert_eq!(again.level_name(), "Second");
    let best = again.play.shelf.listings[1].best.as_ref().unwrap();
    assert_eq!(best.level, "First");
    assert_eq!(best.seconds, time);
}

#[test]
fn a_run_with_another_controller_or_an_aid_sets_no_record_until_a_restart() {
    for (keys, cause) in [("Tab Tab", Unranked::Controller), ("F3 F3", Unranked::Aid)] {
        let folder = Folder::new();
        let mut seat = Seat::in_level(&folder, &short_level("A"));
        seat.tap("Space");
        seat.tap(keys);
        seat.run_to_results();
        assert_eq!(seat.play.visit.attempt.unranked, Some(cause));
        assert!(!folder.path("data/records").exists());
        seat.pick("Run it again");
        seat.run_to_results();
        assert!(folder.path("data/records").exists());
    }
}

#[test]
fn no_restart_makes_a_run_count_while_an_aid_is_on() {
    for text in ["restart", "restart\n1 0 0", ""] {
        let folder = Folder::new();
        let launch = Launch {
            script: script(text),
            show: vec![Aid::Slow],
            ..Seat::level(&folder, &short_level("A"))
        };
        let mut seat = Seat::launch(&folder, launch);
        seat.run_to_results();
        assert!(seat.play.visit.attempt.unranked.is_some(), "{text}");
        assert!(!folder.path("data/records").exists(), "{text}");
    }
}

#[test]
fn the_flags_of_the_command_line_hold_in_a_level_picked_from_the_title() {
    let launch = Launch {
        controller: Some(Kind::Naive),
        show: vec![Aid::Ghosts],
        ..Launch::default()
    };
    let folder = Folder::new();
    let mut seat = Seat::launch(&folder, launch);
    seat.tap("L");
    assert_eq!(seat.page(), None);
    assert_eq!(seat.play.visit.origin.place_in_list(), Some(0));
    assert_eq!(seat.play.visit.attempt.game().kind(), Kind::Naive);
    assert!(seat.play.visit.aids.has(Aid::Ghosts));
}

#[test]
fn a_level_opened_from_the_menu_shows_its_warning() {
    let folder = Folder::new();
    let buried_coin = "\ncoin = [{ at = [9, -0.5, 9] }]";
    folder.write("levels/terraces.toml", short_level("A") + buried_coin);
    let mut seat = Seat::at_title(&folder);
    seat.tap("Enter");
    let warning = seat.play.visit.warning.unwrap();
    assert!(
        warning.contains("warning") && warning.contains("terraces.toml:6"),
        "{warning}"
    );
}

#[test]
fn page_down_goes_round_every_level_and_the_one_from_the_command_line() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &short_level("Guest"));
    for index in 0..BUILT_IN.len() {
        seat.tap("PageDown");
        let level = Origin::BuiltIn(index).load().unwrap();
        assert_eq!(seat.level_name(), level.name);
    }
    seat.tap("PageDown");
    assert_eq!(seat.level_name(), "Guest");
    seat.tap("PageDown PageUp");
    assert_eq!(seat.level_name(), "Guest");
}

#[test]
fn page_down_goes_past_a_broken_level() {
    let folder = with_two_short_levels();
    folder.write("levels/terraces.toml", "[spawn");
    let mut seat = Seat::at_title(&folder);
    seat.tap("L PageDown");
    assert_eq!(seat.level_name(), "Second");
    seat.is_told("terraces.toml:1");
    assert_eq!(seat.play.errors(), None);
}

#[test]
fn the_error_of_a_broken_level_in_the_list_goes_when_it_is_mended() {
    let folder = Folder::new();
    folder.write("levels/terraces.toml", "[spawn");
    let mut seat = Seat::at_title(&folder);
    seat.tap("Enter");
    assert_eq!(seat.page(), Some(Page::Title));
    assert!(seat.play.errors().is_some());
    folder.write("levels/terraces.toml", short_level("Mended"));
    seat.until("the error to go", |seat| seat.play.errors().is_none());
    seat.tap("Enter");
    assert_eq!(seat.level_name(), "Mended");
}

#[test]
fn digits_pick_a_controller_and_tab_goes_to_the_corrected_one_and_back() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &short_level("A"));
    let presses = [
        ("2", Kind::Raycast),
        ("Tab", Kind::Corrected),
        ("Tab", Kind::Naive),
        ("3", Kind::Corrected),
        ("1", Kind::Naive),
    ];
    for (key, kind) in presses {
        seat.tap(key);
        assert_eq!(seat.play.visit.attempt.game().kind(), kind);
    }
}

#[test]
fn with_every_aid_on_and_a_rewind_the_recording_still_replays() {
    let folder = Folder::new();
    let level = short_level("A").replace("goal =", "# goal =");
    let mut seat = Seat::in_level(&folder, &level);
    let tick = |seat: &Seat| seat.play.visit.attempt.game().tick;
    seat.record(&folder);
    seat.tap("F2 F3 F4 V F5 Down Enter Enter Down Down Down Down Enter Down Down Down Right");
    seat.hold("W");
    seat.wait(120);
    seat.hold("");
    seat.tap("P");
    let frozen = tick(&seat);
    seat.tap("Period Period");
    seat.wait(10);
    assert_eq!(tick(&seat), frozen + 2);
    seat.hold("B");
    seat.wait(20);
    assert!(tick(&seat) + 30 < frozen);
    seat.hold("D");
    seat.tap("Comma 1 P");
    seat.wait(100);
    seat.tap("F6");
    seat.hold("Space");
    seat.wait(12);
    seat.hold("");
    seat.tap("T Comma");
    seat.wait(30);
    seat.play.flush();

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
