//! The keys, the clock and the flags in a run for the record.

use surefoot::collision::{Vector, flat, heading, yaw_of};
use surefoot::game::Event;
use surefoot::level::{BUILT_IN, LevelOrigin};
use surefoot::play::{Action, AppEvent, Key, Page};

use crate::harness::{Harness, short_level};
use crate::support::files::{Folder, read};
use crate::support::scene::{Run, level, script};

const FIELD: &str =
    "spawn = { at = [0, 0, 0] }\nbox = [{ from = [-90, -1, 90], to = [90, 0, -90] }]";

fn velocity(harness: &Harness) -> Vector {
    flat(harness.app.session.run.game().body.velocity())
}

fn screen_yaw(harness: &Harness) -> f64 {
    let session = &harness.app.session;
    yaw_of(session.viewpoint.shot(&session.run).look)
}

#[track_caller]
fn runs_toward(harness: &Harness, yaw: f64, within: f64) {
    let error = velocity(harness).angle(&heading(yaw)).to_degrees();
    assert!(velocity(harness).norm() > 1.0 && error < within, "{error}");
}

#[test]
fn held_keys_run_straight_while_the_camera_comes_round() {
    let mut harness = Harness::in_level(&Folder::new(), FIELD);
    harness.hold("W D");
    harness.wait(60);
    harness.hold("W D Space");
    harness.wait(180);
    runs_toward(&harness, -45.0, 1e-3);
    assert!(screen_yaw(&harness) < -40.0);
}

#[test]
fn a_fresh_press_means_what_the_screen_shows_in_the_side_view_too() {
    for keys in ["", "V"] {
        let mut harness = Harness::in_level(&Folder::new(), FIELD);
        harness.tap(keys);
        harness.hold("A");
        harness.wait(100);
        let screen = screen_yaw(&harness);
        assert!(screen > 45.0);
        harness.hold("D");
        harness.wait(40);
        runs_toward(&harness, screen - 90.0, 2.0);
    }
}

#[test]
fn the_orbit_keys_turn_a_run_and_a_key_recentres() {
    let mut harness = Harness::in_level(&Folder::new(), FIELD);
    harness.wait(1);
    harness.hold("W Q");
    harness.wait(30);
    harness.hold("W");
    harness.wait(30);
    runs_toward(&harness, 70.0, 0.1);
    harness.hold("E");
    harness.wait(60);
    harness.hold("");
    harness.tap("C");
    harness.wait(60);
    assert!((screen_yaw(&harness) - 70.0).abs() < 1.0);
}

#[test]
fn after_a_fall_the_body_waits_for_the_picture() {
    let mut harness = Harness::in_level(&Folder::new(), &FIELD.replace("-90]", "-2]"));
    harness.hold("W");
    while !harness
        .app
        .notices
        .events
        .contains(&AppEvent::Game(Event::Fell))
    {
        harness.wait(1);
    }
    harness.wait(18);
    assert_eq!(harness.feet().z, 0.0);
    harness.wait(10);
    runs_toward(&harness, 0.0, 1e-3);
}

#[test]
fn the_clock_and_the_ghost_wait_for_the_first_key_while_ticks_go_on() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    harness.run_to_results();
    let best = harness.app.session.best.clone().unwrap();
    harness.pick("Run it again");
    let tick = harness.app.session.run.game().tick;
    harness.wait(300);
    let run = &harness.app.session.run;
    assert!(run.game().tick > tick + 294);
    assert_eq!(run.run_time(), 0.0);
    assert!(run.best_run_pose(&best).is_none());
    harness.hold("W");
    harness.wait(30);
    let ghost = harness.app.session.run.best_run_pose(&best).unwrap();
    assert!((ghost.feet - harness.feet()).norm() < 0.4);
    harness.run_to_results();
    assert_eq!(harness.app.session.run.run_time(), best.seconds);
}

#[test]
fn losing_focus_pauses_only_a_ranked_run_that_is_under_way() {
    let course = short_level("A");
    let cases = [
        (course.as_str(), "", "W", Some(Page::Pause)),
        (&course, "", "", None),
        (&course, "F4", "W", None),
        (FIELD, "", "W", None),
    ];
    for (level, tapped, held, page) in cases {
        let mut harness = Harness::in_level(&Folder::new(), level);
        harness.tap(tapped);
        harness.hold(held);
        harness.wait(5);
        harness.app.lose_focus();
        assert_eq!(harness.page(), page);
    }
}

#[test]
fn a_checkpoint_shows_the_loss_against_the_best_run() {
    let folder = Folder::new();
    let text = short_level("A") + "\ncheckpoint = [{ at = [0, 1.5, -4.5], radius = 1 }]";
    let mut harness = Harness::in_level(&folder, &text);
    harness.run_to_results();
    harness.pick("Run it again");
    harness.hold("Space");
    harness.wait(90);
    harness.hold("W");
    while harness.app.session.run.game().progress.checkpoint.is_none() {
        assert_eq!(harness.app.session.split(), None);
        harness.wait(1);
    }
    assert!((harness.app.session.split().unwrap() - 1.5).abs() < 0.03);
}

#[test]
fn no_key_beside_space_voids_a_run() {
    let mut harness = Harness::in_level(&Folder::new(), &short_level("A"));
    harness.hold("W");
    harness.wait(5);
    harness.hold("W B");
    harness.tap("X C V B N M Comma Period");
    harness.wait(5);
    assert_eq!(harness.app.session.run.unranked, None);
    harness.is_told("Freeze the game first");
}

#[test]
fn a_slip_past_a_lower_flag_keeps_the_higher_one_only_where_the_level_says_so() {
    let slip = script("place 9.8 26 -2.8\n2 0 0\nplace 2.8 14 -10.9\n2 0 0\nrespawn\n1 0 0");
    let text = read("levels/lighthouse.toml");
    let unordered = text.replace("checkpoints_in_order = true", "");
    for (text, height) in [(text, 26.0), (unordered, 14.0)] {
        let run = Run::of(&level(&text), &slip, Default::default(), 60);
        assert!((run.end().y - height).abs() < 0.1);
    }
    for index in 1..BUILT_IN.len() {
        assert!(
            LevelOrigin::BuiltIn(index)
                .load()
                .unwrap()
                .checkpoints_in_order
        );
    }
}

#[test]
fn a_digit_picks_its_level_and_the_title_marks_and_adds_up_what_was_earned() {
    let folder = Folder::new();
    let extras = "\npar = 9\nfast_par = 0.5\ncoin = [{ at = [0, 1, -1] }]";
    folder.write("levels/foundry.toml", short_level("Last") + extras);
    let mut harness = Harness::at_title(&folder);
    harness.tap("8");
    assert_eq!(harness.level_name(), "Last");
    harness.run_to_results();
    let [total, marks] = harness.app.levels.totals();
    let time = surefoot::play::clock(harness.app.session.run.run_time());
    assert_eq!(total, format!("{time} for 1 of 8 levels"));
    assert_eq!(marks, "★ 1/8    ● 1/8    ▶ 0/8");
    assert!(
        harness.app.rows(Page::Title)[7]
            .value
            .starts_with("★ ●  0:0")
    );
}

#[test]
fn a_players_own_key_wins_over_a_new_default() {
    let folder = Folder::copy_of("tests/release-1");
    let settings = folder.read("config/settings.toml");
    folder.write(
        "config/settings.toml",
        settings.replace("\"LeftShift\"", "\"C\""),
    );
    let harness = Harness::in_level(&folder, FIELD);
    let action = harness.app.preferences.keys.action(Key::C);
    assert_eq!(action, Some(Action::Walk));
    assert_eq!(harness.notices(), "");
}
