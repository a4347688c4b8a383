//! A level that is saved while it is played.

use std::time::Duration;

use surefoot::controller::Kind;
use surefoot::level::LevelOrigin;
use surefoot::play::{Page, Unranked};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

/// A level whose floor is at `height`, with the spawn well to one side of where it first was.
fn floor(height: f64) -> String {
    let x = height * 10.0;
    format!("[spawn]\nat = [{x}, 0, 0]\n[[box]]\nfrom = [-50, -9, 50]\nto = [50, {height}, -50]")
}

fn stands_at(harness: &Harness, height: f64) -> bool {
    (harness.feet().y - height - 0.01).abs() < 1e-4
}

#[test]
fn a_save_in_any_style_shows_with_the_body_and_controller_kept() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &floor(0.0));
    // Before the first key, an edit would start the run afresh at the new spawn.
    harness.tap("2 Space");
    harness.wait(60);
    let path = folder.path("level.toml");
    let write_late = |text: &str| {
        std::thread::sleep(Duration::from_millis(80));
        folder.write("level.toml", text);
    };
    let by_rename = |text: &str| std::fs::rename(folder.write("level.toml~", text), &path).unwrap();
    let by_emptying = |text: &str| {
        folder.write("level.toml", "");
        write_late(text);
    };
    let by_deleting = |text: &str| {
        std::fs::remove_file(&path).unwrap();
        write_late(text);
    };
    let styles: [&dyn Fn(&str); 3] = [&by_rename, &by_emptying, &by_deleting];
    for (save, height) in styles.into_iter().zip([1.0, 2.0, 3.0]) {
        save(&floor(height));
        harness.until("the raised floor", |harness| stands_at(harness, height));
        assert_eq!(harness.feet().x, 0.0);
        assert_eq!(harness.app.session.run.game().kind(), Kind::Raycast);
    }
}

#[test]
fn the_last_good_level_plays_on_under_the_error_of_a_broken_save() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &floor(0.0));
    folder.write("level.toml", floor(1.0).replace("from", "form"));
    harness.until("the error", |harness| harness.app.errors().is_some());
    harness.hold("W");
    harness.wait(60);
    harness.hold("");
    assert!(harness.feet().z < -2.0 && stands_at(&harness, 0.0));
    folder.write("level.toml", floor(1.0));
    harness.until("the mended level", |harness| stands_at(harness, 1.0));
    assert_eq!(harness.app.errors(), None);
}

#[test]
fn saving_a_mesh_reloads_the_level_that_names_it() {
    let folder = Folder::new();
    let mesh = |y: f64| format!("v -9 {y} -9\nv 9 {y} -9\nv 0 {y} 9\nf 1 2 3");
    folder.write("art/floor.obj", mesh(0.0));
    let level = "[spawn]\nat = [0, 0, 0]\n[[mesh]]\nfile = 'art/floor.obj'";
    let mut harness = Harness::in_level(&folder, level);
    folder.write("art/floor.obj", mesh(-2.0));
    harness.until("the lowered floor", |harness| stands_at(harness, -2.0));
}

#[test]
fn an_edit_after_the_finish_makes_the_goal_live_again_but_sets_no_record() {
    let folder = Folder::new();
    let text = short_level("A");
    let mut harness = Harness::in_level(&folder, &text);
    harness.run_to_results();
    let first_time = harness.app.session.run.run_time();
    harness.edit(&folder, &text.replace("[0, 2, -8]", "[0, 2, -30]"));
    assert_eq!(harness.page(), None, "the results were of the old level");
    harness.run_to_results();
    let session = &harness.app.session;
    assert!(session.run.run_time() > first_time + 1.0);
    assert_eq!(session.run.unranked, Some(Unranked::Reload));
    assert_eq!(session.best, None);
}

#[test]
fn an_edit_in_the_pages_editor_also_makes_the_goal_live_again() {
    let folder = Folder::new();
    let text = short_level("A");
    let mut harness = Harness::in_level(&folder, &text);
    harness.run_to_results();
    let first_time = harness.app.session.run.run_time();
    let draft = folder.write("draft.toml", text.replace("[0, 2, -8]", "[0, 2, -30]"));
    harness.app.take_edit(LevelOrigin::File(draft));
    harness.run_to_results();
    assert!(harness.app.session.run.run_time() > first_time + 1.0);
}

#[test]
fn an_author_who_stands_in_the_goal_does_not_finish_at_every_save() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    while harness.app.session.finish.is_none() {
        harness.run("W", 1);
    }
    harness.edit(&folder, &short_level("B"));
    harness.wait(200);
    assert_eq!(harness.page(), None);
    harness.run("S", 60);
    harness.run_to_results();
}

#[test]
fn an_edit_before_the_first_key_starts_the_run_afresh() {
    let far = "spawn = { at = [200, 0, 0] }\ngoal = { at = [200, 0, -5] }";
    let floor = "box = [{ from = [190, -1, 9], to = [210, 0, -900] }]";
    let pasted = format!("{far}\n{floor}");
    // A level elsewhere, and the same level before it had a floor.
    for first in [&short_level("A"), far] {
        let folder = Folder::new();
        let mut harness = Harness::in_level(&folder, first);
        harness.wait(200);
        harness.edit(&folder, &pasted);
        harness.wait(200);
        harness.run_to_results();
        assert_eq!(harness.app.session.run.game().progress.falls, 0);
        assert!(harness.app.session.best.is_some());
    }
}

#[test]
fn a_body_that_was_dropped_somewhere_stays_there_through_an_edit() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &floor(0.0));
    harness.tap("F6");
    harness.run("D", 60);
    harness.tap("T");
    let dropped_at = harness.feet();
    harness.edit(&folder, &floor(0.1));
    assert!(dropped_at.x > 5.0 && harness.feet().x == dropped_at.x);
}

#[test]
fn typing_during_a_pause_shows_the_edit_and_waits_for_a_key() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    harness.run("Space", 12);
    harness.app.lose_focus();
    assert_eq!(harness.page(), Some(Page::Pause));
    let in_mid_jump = harness.feet();
    for text in ["oops".to_owned(), short_level("B"), short_level("C")] {
        // The page's editor hands each edit over like this.
        let draft = folder.write("draft.toml", text);
        harness.app.take_edit(LevelOrigin::File(draft));
        harness.wait(60);
        assert_eq!((harness.feet(), harness.page()), (in_mid_jump, None));
    }
    assert_eq!(harness.level_name(), "C");
    harness.tap("C");
    harness.wait(60);
    assert!(in_mid_jump.y > 0.5 && stands_at(&harness, 0.0));
}
