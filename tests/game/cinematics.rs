//! The opening and the ending of a level.

use surefoot::collision::{Point, up};
use surefoot::level::{BUILT_IN, LevelOrigin};
use surefoot::play::{Landmark, LaunchOptions, Page};

use crate::camera_routes::Frame;
use crate::harness::{Harness, short_level};
use crate::support::files::{Folder, read};
use crate::support::scene::script;

fn shows(harness: &Harness, point: Point) -> bool {
    let session = &harness.app.session;
    let frame = Frame {
        game: session.run.game().clone(),
        shot: session.shot(),
    };
    frame.shows(point)
}

fn shows_landmark(harness: &Harness) -> bool {
    let Landmark { centre, radius } = Landmark::of(&harness.app.session.run.level).unwrap();
    shows(harness, centre + up(radius)) && shows(harness, centre - up(radius))
}

fn is_followed(harness: &Harness) -> bool {
    let session = &harness.app.session;
    session.shot() == session.viewpoint.shot(&session.run)
}

fn launch(folder: &Folder, index: usize, keys: &str) -> Harness {
    let options = LaunchOptions {
        origins: vec![LevelOrigin::BuiltIn(index)],
        script: script(keys),
        ..LaunchOptions::default()
    };
    Harness::launch(folder, options)
}

#[test]
fn each_level_opens_on_its_landmark_and_glides_to_the_character_in_under_three_seconds() {
    for (index, level) in BUILT_IN.iter().enumerate().skip(1) {
        let folder = Folder::new();
        let mut harness = launch(&folder, index, "");
        harness.wait(10);
        assert!(shows_landmark(&harness), "{}", level.name);
        harness.wait(140);
        assert!(is_followed(&harness), "{}", level.name);
        assert_eq!(harness.app.session.run.run_time(), 0.0);
    }
}

#[test]
fn the_key_that_changes_the_level_does_not_skip_its_opening() {
    let folder = Folder::new();
    let mut harness = Harness::at_title(&folder);
    harness.tap("L");
    harness.tap("PageDown");
    harness.run("PageDown", 6);
    assert_eq!(harness.level_name(), "Terraces");
    assert!(shows_landmark(&harness) && !is_followed(&harness));
}

#[test]
fn any_key_skips_the_opening_a_restart_does_not_repeat_it_and_reduced_motion_has_none() {
    let folder = Folder::new();
    for key in ["W", "J", "Backspace"] {
        let mut harness = Harness::in_level(&folder, &short_level("A"));
        harness.wait(5);
        assert!(!is_followed(&harness));
        harness.tap(key);
        assert!(is_followed(&harness), "{key}");
    }
    folder.write("config/settings.toml", "reduced_motion = true");
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    harness.wait(1);
    assert!(is_followed(&harness));
}

#[test]
fn at_the_goal_the_character_stops_whatever_is_held_until_the_results_are_closed() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    harness.hold("W");
    harness.until("the goal", |it| it.app.session.finish.is_some());
    let at_goal = harness.feet();
    harness.until("the results", |it| it.page() == Some(Page::Results));
    assert!((harness.feet() - at_goal).norm() < 0.5);

    harness.pick("Look around");
    harness.hold("S");
    harness.wait(20);
    assert!(is_followed(&harness) && (harness.feet() - at_goal).norm() > 1.0);
}

#[test]
fn each_level_ends_on_its_whole_landmark_and_the_last_leads_to_the_ending() {
    for (index, level) in BUILT_IN.iter().enumerate().skip(1) {
        let folder = Folder::new();
        let keys = read(&format!("levels/{}.script", level.name));
        let mut harness = launch(&folder, index, &keys);
        while harness.page().is_none() {
            harness.wait(60);
        }
        harness.wait(180);
        assert!(shows_landmark(&harness), "{}", level.name);
        assert!(shows(&harness, harness.feet()), "{}", level.name);
        if index == BUILT_IN.len() - 1 {
            harness.tap("Enter");
            assert_eq!(harness.page(), Some(Page::Ending));
        }
    }
}
