//! The real game in a real window, driven by key presses.
//!
//! These need Xvfb, xdotool and other programs, so a plain `cargo test` leaves them out. Run them
//! with `cargo test --test window -- --ignored`.
#![cfg(target_os = "linux")]

mod cutaway;
mod drivers;
mod pictures;
mod screen;
#[path = "../support/mod.rs"]
mod support;
mod wine;

use screen::{Window, is_gold};
use support::files::{Folder, column};

/// A flight of stairs straight ahead, up to a long landing.
const STAIRS: &str = "
    spawn = { at = [0, 0, 0] }
    box = [{ from = [-50, -1, 50], to = [50, 0, -50] }]
    stairs = [{ at = [0, 0, -2], width = 40, steps = 8, rise = 0.25, run = 0.4, landing = 900 }]";

/// A level whose floor is at `height`, with the spawn well to one side of where it first was.
fn floor(height: f64) -> String {
    format!(
        "[spawn]\nat = [{}, 0, 0]\n[[box]]\nfrom = [-50, -9, 50]\nto = [50, {height}, -50]",
        height * 10.0
    )
}

fn open(level: &str, arguments: &[&str]) -> Window {
    let folder = Folder::new();
    folder.write("level.toml", level);
    Window::open(
        folder,
        &[
            &[
                "play",
                "level.toml",
                "--trace",
                "trace",
                "--record",
                "recording",
                "--size",
                "400x300",
            ],
            arguments,
        ]
        .concat(),
    )
}

#[track_caller]
fn replays(window: Window) {
    let folder = window.quit();
    assert!(
        folder.simulate("level.toml", "recording") == folder.read("trace"),
        "{}",
        folder.read("recording")
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn naive_is_stopped_by_stairs_until_tab_and_the_recording_replays() {
    let window = open(STAIRS, &["--controller", "naive"]);
    window.press("keydown w");
    window.until("the foot of the stairs", |window| {
        window.last::<f64>("z") < -1.6
    });
    window.ticks(40);
    assert!(window.last::<f64>("y") < 0.1 && window.last::<f64>("z") > -1.7);
    window.press("key Tab");
    window.until("the landing", |window| window.last::<f64>("y") > 2.0);
    window.press("keyup w");
    assert_eq!(window.last::<String>("controller"), "corrected");
    replays(window);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_tap_shorter_than_a_frame_jumps_and_alt_tab_does_nothing() {
    let window = open(STAIRS, &[]);
    window.press("key --delay 0 space alt+Tab");
    window.until("a hop", |window| {
        column::<f64>(&window.trace(), "y").iter().any(|&y| y > 0.3)
    });
    assert_eq!(window.last::<String>("controller"), "corrected");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_script_played_with_every_aid_on_gives_the_trace_of_simulate() {
    let folder = Folder::with_samples();
    let expected = folder.simulate("yard.toml", "walk.script");
    let arguments = "play yard.toml --script walk.script --trace trace --size 400x300 --show ghosts,side,probes,readout,panel,free-camera";
    let window = Window::open(folder, &arguments.split(' ').collect::<Vec<_>>());
    window.until("the end of the script", |window| {
        window.trace().len() >= expected.len()
    });
    assert!(window.trace().starts_with(&expected));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_broken_save_shows_its_error_over_the_last_good_level_until_it_is_mended() {
    let window = open(&floor(0.0), &[]);
    let shows_error = |window: &Window| {
        window
            .share_of_pixels(|[red, green, blue]| red > green + 15 && red > blue + 10 && red < 110)
            > 0.03
    };
    window.ticks(5);
    assert!(!shows_error(&window));
    window
        .folder
        .write("level.toml", floor(1.0).replace("from", "form"));
    window.until("the error on the screen", shows_error);
    window.folder.write("level.toml", floor(1.0));
    window.until("the mended level", |window| {
        window.last::<f64>("y") == 1.01 && !shows_error(window)
    });
}

/// Whether a menu is up: its chosen row is a bar of gold across the window.
fn shows_gold(window: &Window) -> bool {
    window.share_of_pixels(is_gold) > 0.004
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_title_and_the_results_are_drawn() {
    let folder = Folder::new();
    let level = format!("goal = {{ at = [0, 2, -8], radius = 2 }}{STAIRS}");
    folder.write("levels/terraces.toml", level);
    let window = Window::open(folder, &["--size", "400x300"]);
    window.until("the title", shows_gold);
    window.press("key Return");
    window.until("the level", |window| !shows_gold(window));
    window.press("keydown w");
    window.until("the results", shows_gold);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_earlier_recording_and_trace_are_replaced() {
    let folder = open(STAIRS, &["--controller", "naive"]).quit();
    folder.write("recording", folder.read("recording") + "respawn\n");
    let arguments = "level.toml --trace trace --record recording --size 400x300";
    let window = Window::open(folder, &arguments.split(' ').collect::<Vec<_>>());
    window.until("the new trace", |window| !window.trace().contains("naive"));
    assert!(!window.folder.read("recording").contains("respawn"));
    replays(window);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn turning_to_another_window_pauses_a_run() {
    let window = open(&format!("goal = {{ at = [0, 2, -80] }}{STAIRS}"), &[]);
    window.press("key space");
    window.ticks(5);
    assert!(!shows_gold(&window));
    window.press("search --maxdepth 0 --name .* windowfocus");
    window.until("the pause menu", shows_gold);
}
