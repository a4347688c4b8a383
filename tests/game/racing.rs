//! The keys, the clock and the flags in a run for the record.

use surefoot::collision::{Vector, flat, heading, yaw_of};
use surefoot::game::Event;
use surefoot::level::{BUILT_IN, Origin};
use surefoot::play::{Action, Cue, Key, Page};

use crate::seat::{Seat, short_level};
use crate::support::files::{Folder, read};
use crate::support::scene::{Run, level, script};

const FIELD: &str =
    "spawn = { at = [0, 0, 0] }\nbox = [{ from = [-90, -1, 90], to = [90, 0, -90] }]";

fn velocity(seat: &Seat) -> Vector {
    flat(seat.play.visit.attempt.game().body.velocity())
}

fn screen_yaw(seat: &Seat) -> f64 {
    let visit = &seat.play.visit;
    yaw_of(visit.viewpoint.shot(&visit.attempt).look)
}

#[track_caller]
fn runs_toward(seat: &Seat, yaw: f64, within: f64) {
    let error = velocity(seat).angle(&heading(yaw)).to_degrees();
    assert!(velocity(seat).norm() > 1.0 && error < within, "{error}");
}

#[test]
fn held_keys_run_straight_while_the_camera_comes_round() {
    let mut seat = Seat::in_level(&Folder::new(), FIELD);
    seat.hold("W D");
    seat.wait(60);
    seat.hold("W D Space");
    seat.wait(180);
    runs_toward(&seat, -45.0, 1e-3);
    assert!(screen_yaw(&seat) < -40.0);
}

#[test]
fn a_fresh_press_means_what_the_screen_shows_in_the_side_view_too() {
    for keys in ["", "V"] {
        let mut seat = Seat::in_level(&Folder::new(), FIELD);
        seat.tap(keys);
        seat.hold("A");
        seat.wait(100);
        let screen = screen_yaw(&seat);
        assert!(screen > 45.0);
        seat.hold("D");
        seat.wait(40);
        runs_toward(&seat, screen - 90.0, 2.0);
    }
}

#[test]
fn the_orbit_keys_turn_a_run_and_a_key_recentres() {
    let mut seat = Seat::in_level(&Folder::new(), FIELD);
    seat.wait(1);
    seat.hold("W Q");
    seat.wait(30);
    seat.hold("W");
    seat.wait(30);
    runs_toward(&seat, 70.0, 0.1);
    seat.hold("E");
    seat.wait(60);
    seat.hold("");
    seat.tap("C");
    seat.wait(60);
    assert!((screen_yaw(&seat) - 70.0).abs() < 1.0);
}

#[test]
fn after_a_fall_the_body_waits_for_the_picture() {
    let mut seat = Seat::in_level(&Folder::new(), &FIELD.replace("-90]", "-2]"));
    seat.hold("W");
    while !seat.play.take_cues().contains(&Cue::Game(Event::Fell)) {
        seat.wait(1);
    }
    seat.wait(18);
    assert_eq!(seat.feet().z, 0.0);
    seat.wait(10);
    runs_toward(&seat, 0.0, 1e-3);
}

#[test]
fn the_clock_and_the_ghost_wait_for_the_first_key_while_ticks_go_on() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &short_level("A"));
    seat.run_to_results();
    let best = seat.play.visit.best.clone().unwrap();
    seat.pick("Run it again");
    seat.wait(300);
    let attempt = &seat.play.visit.attempt;
    assert!(attempt.game().time() > 4.9);
    assert_eq!(attempt.run_time(), 0.0);
    assert!(attempt.rival_stance(&best).is_none());
    seat.hold("W");
    seat.wait(30);
    let rival = seat.play.visit.attempt.rival_stance(&best).unwrap();
    assert!((rival.feet - seat.feet()).norm() < 0.4);
    seat.run_to_results();
    assert_eq!(seat.play.visit.attempt.run_time(), best.seconds);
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
        let mut seat = Seat::in_level(&Folder::new(), level);
        seat.tap(tapped);
        seat.hold(held);
        seat.wait(5);
        seat.play.lose_focus();
        assert_eq!(seat.page(), page);
    }
}

#[test]
fn a_checkpoint_shows_the_loss_against_the_best_run() {
    let folder = Folder::new();
    let text = short_level("A") + "\ncheckpoint = [{ at = [0, 1.5, -4.5], radius = 1 }]";
    let mut seat = Seat::in_level(&folder, &text);
    seat.run_to_results();
    seat.pick("Run it again");
    seat.hold("Space");
    seat.wait(90);
    seat.hold("W");
    while seat.play.visit.attempt.game().progress.checkpoint.is_none() {
        assert_eq!(seat.play.visit.split(), None);
        seat.wait(1);
    }
    assert!((seat.play.visit.split().unwrap() - 1.5).abs() < 0.03);
}

#[test]
fn no_key_beside_space_voids_a_run() {
    let mut seat = Seat::in_level(&Folder::new(), &short_level("A"));
    seat.hold("W");
    seat.wait(5);
    seat.hold("W B");
    seat.tap("X C V B N M Comma Period");
    seat.wait(5);
    assert_eq!(seat.play.visit.attempt.unranked, None);
    seat.is_told("Freeze the game first");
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
        assert!(Origin::BuiltIn(index).load().unwrap().checkpoints_in_order);
    }
}

#[test]
fn a_digit_picks_its_level_and_the_title_marks_and_adds_up_what_was_earned() {
    let folder = Folder::new();
    let extras = "\npar = 9\nfast_par = 0.5\ncoin = [{ at = [0, 1, -1] }]";
    folder.write("levels/summit.toml", short_level("Last") + extras);
    let mut seat = Seat::at_title(&folder);
    seat.tap("6");
    assert_eq!(seat.level_name(), "Last");
    seat.run_to_results();
    let [total, marks] = seat.play.shelf.totals();
    let time = surefoot::play::clock(seat.play.visit.attempt.run_time());
    assert_eq!(total, format!("{time} for 1 of 6 levels"));
    assert_eq!(marks, "★ 1/6    ● 1/6    ▶ 0/6");
    assert!(seat.play.rows(Page::Title)[5].value.starts_with("★ ●  0:0"));
}

#[test]
fn a_players_own_key_wins_over_a_new_default() {
    let folder = Folder::copy_of("tests/release-1");
    let settings = folder.read("config/settings.toml");
    folder.write(
        "config/settings.toml",
        settings.replace("\"LeftShift\"", "\"C\""),
    );
    let seat = Seat::in_level(&folder, FIELD);
    let action = seat.play.preferences.keys.action(Key::named("C").unwrap());
    assert_eq!(action, Some(Action::Walk));
    assert_eq!(seat.notices(), "");
}
