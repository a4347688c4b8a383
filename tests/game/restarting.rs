//! Restarting a run, abandoning one, and returning to a controller.

use surefoot::controller::Kind;
use surefoot::level::LevelOrigin;
use surefoot::play::{LaunchOptions, Page};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

fn kind(harness: &Harness) -> Kind {
    harness.app.session.run.game().kind()
}

fn started_as(folder: &Folder, controller: Kind) -> Harness {
    let launch = LaunchOptions {
        controller: Some(controller),
        ..Harness::level(folder, &short_level("A"))
    };
    Harness::launch(folder, launch)
}

#[test]
fn a_restart_after_a_switch_gives_a_run_that_sets_a_record() {
    for keys in [
        "Tab Backspace",
        "2 Escape Backspace",
        "Tab Escape Down Down Enter",
    ] {
        let folder = Folder::new();
        let mut harness = Harness::in_level(&folder, &short_level("A"));
        harness.record(&folder);
        harness.run("W", 20);
        harness.tap(keys);
        harness.run_to_results();
        assert!(harness.app.session.best.is_some(), "{keys}");
        let replayed = folder.simulate("level.toml", "recording");
        assert_eq!(replayed, folder.read("trace"));
    }
}

#[test]
fn a_rewind_before_the_first_move_does_not_prevent_a_record() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    harness.wait(30);
    harness.run("B", 5);
    harness.run_to_results();
    assert!(harness.app.session.best.is_some());
}

#[test]
fn a_restart_keeps_the_controller_in_the_lab_and_one_that_the_game_was_started_with() {
    let folder = Folder::new();
    let mut harness = started_as(&folder, Kind::Naive);
    harness.tap("Backspace");
    assert_eq!(kind(&harness), Kind::Naive);
    assert!(!harness.app.needs_restart());

    let mut harness = Harness::at_title(&folder);
    harness.tap("L");
    harness.tap("Tab Backspace");
    assert_eq!(kind(&harness), Kind::Naive);
}

#[test]
fn the_toggle_brings_minimal_back() {
    let folder = Folder::new();
    let mut harness = started_as(&folder, Kind::Minimal);
    for keys in ["Tab Tab", "3 Tab", "1 Tab Tab", "Tab PageDown Tab"] {
        harness.tap(keys);
        assert_eq!(kind(&harness), Kind::Minimal, "{keys}");
    }
    let toggle = &harness.app.help().studying[0];
    assert_eq!(toggle.what, "Toggle minimal and corrected");

    harness
        .app
        .go_to(LevelOrigin::BuiltIn(0), Some(Kind::Corrected));
    harness.tap("Tab");
    assert_eq!(kind(&harness), Kind::Naive);
}

#[test]
fn a_change_of_level_asks_before_it_gives_up_a_run() {
    for (key, row, other) in [
        ("RightBracket", "Next level", "The lab"),
        ("PageUp", "Previous level", "Foundry"),
    ] {
        let folder = Folder::new();
        let mut harness = Harness::in_level(&folder, &short_level("A"));
        harness.run("W", 20);
        harness.tap(key);
        assert!(matches!(harness.page(), Some(Page::LeaveRun { .. })));
        harness.tap("Enter");
        assert!(harness.page().is_none() && harness.app.session.run.is_racing());
        harness.tap(key);
        harness.pick(row);
        assert_eq!((harness.page(), harness.level_name()), (None, other));
        // With no run to lose, there is no question.
        harness.tap(key);
        assert!(harness.page().is_none() && harness.level_name() != other);
    }
}

#[test]
fn a_respawn_counts_as_a_fall_only_if_it_cuts_one_short() {
    let ledge = "spawn = { at = [0, 0, 0] }\n[[box]]\nfrom = [-9, -1, 9]\nto = [9, 0, -1]";
    let below = "\n[[box]]\nfrom = [-90, -9, 90]\nto = [90, -8, -90]";
    for (more, keys, falls) in [
        (String::new(), "W", 1),
        (format!("{below}\nhazard = true"), "W", 1),
        (below.to_owned(), "W", 0),
        (String::new(), "Space", 0),
    ] {
        let folder = Folder::new();
        let mut harness = Harness::in_level(&folder, &(ledge.to_owned() + &more));
        harness.record(&folder);
        harness.run(keys, 35);
        let game = harness.app.session.run.game();
        assert!(!game.body.is_grounded() && game.progress.falls == 0);
        harness.tap("R");
        let run = &mut harness.app.session.run;
        assert_eq!(run.game().progress.falls, falls, "{more} {keys}");
        run.outputs.flush();
        assert_eq!(
            folder.simulate("level.toml", "recording"),
            folder.read("trace")
        );
    }
}
