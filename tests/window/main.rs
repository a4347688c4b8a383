//! The real game in a real window, worked by its keys.
//!
//! These need Xvfb and xdotool, so a plain `cargo test` leaves them out: `cargo test --test window -- --ignored`.
#![cfg(unix)]

mod pictures;
mod screen;
#[path = "../support/mod.rs"]
mod support;

use screen::Window;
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
fn a_tap_jumps_digits_pick_and_alt_tab_does_nothing() {
    let window = open(STAIRS, &[]);
    window.press("key --delay 0 space alt+Tab");
    window.until("a hop", |window| {
        column::<f64>(&window.trace(), "y").iter().any(|&y| y > 0.3)
    });
    assert_eq!(window.last::<String>("controller"), "corrected");
    for (key, name) in [
        ("2", "raycast"),
        ("Tab", "corrected"),
        ("1", "naive"),
        ("3", "corrected"),
    ] {
        window.press(&format!("key {key}"));
        window.until(name, |window| window.last::<String>("controller") == name);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_every_aid_on_and_a_rewind_the_recording_still_replays() {
    let window = open(STAIRS, &[]);
    window.press(
        "key F2 F3 F4 v F5 Down Return Return Down Down Down Down Down Down Right keydown w",
    );
    window.until("the landing", |window| window.last::<f64>("z") < -12.0);
    window.press("keyup w key p");
    let frozen = window.still_tick();
    window.press("key period period");
    window.until("two single ticks", |window| window.tick() == frozen + 2);
    window.press("keydown b");
    window.until("a rewind", |window| window.tick() + 30 < frozen);
    window.press("keyup b key comma g 1 p keydown d");
    window.ticks(20);
    window.press("keyup d key F6 keydown space sleep 0.2 keyup space key t comma");
    window.ticks(30);
    let recording = window.folder.read("recording");
    assert!(
        [
            "fix step_up off",
            "set speed 7.5",
            "controller naive",
            "place "
        ]
        .iter()
        .all(|line| recording.contains(line)),
        "{recording}"
    );
    replays(window);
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
fn a_save_in_any_style_shows_with_the_body_and_controller_kept() {
    let window = open(&floor(0.0), &["--controller", "raycast"]);
    let folder = &window.folder;
    let path = window.folder.path("level.toml");
    let pause = || std::thread::sleep(std::time::Duration::from_millis(80));
    let styles: [&dyn Fn(&str); 3] = [
        &|text| std::fs::rename(folder.write("level.toml~", text), &path).unwrap(),
        &|text| {
            _ = (
                folder.write("level.toml", ""),
                pause(),
                folder.write("level.toml", text),
            )
        },
        &|text| {
            _ = (
                std::fs::remove_file(&path),
                pause(),
                folder.write("level.toml", text),
            )
        },
    ];
    for (save, height) in styles.into_iter().zip([1.0, 2.0, 3.0]) {
        save(&floor(height));
        window.until("the raised floor", |window| {
            window.last::<f64>("y") == height + 0.01
        });
        assert_eq!(
            (
                window.last::<f64>("x"),
                window.last::<String>("controller").as_str()
            ),
            (0.0, "raycast")
        );
    }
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
    window.press("keydown w");
    window.until("a walk on the old floor", |window| {
        window.last::<f64>("z") < -2.0
    });
    window.press("keyup w");
    assert!(window.last::<f64>("y") == 0.01 && shows_error(&window));
    window.folder.write("level.toml", floor(1.0));
    window.until("the mended level", |window| {
        window.last::<f64>("y") == 1.01 && !shows_error(window)
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn saving_a_mesh_reloads_the_level_that_names_it() {
    let folder = Folder::new();
    let mesh = |y: f64| format!("v -9 {y} -9\nv 9 {y} -9\nv 0 {y} 9\nf 1 2 3");
    folder.write("art/floor.obj", mesh(0.0));
    folder.write(
        "level.toml",
        "[spawn]\nat = [0, 0, 0]\n[[mesh]]\nfile = 'art/floor.obj'",
    );
    let window = Window::open(
        folder,
        &["level.toml", "--trace", "trace", "--size", "400x300"],
    );
    window.folder.write("art/floor.obj", mesh(-2.0));
    window.until("the lowered floor", |window| {
        window.last::<f64>("y") == -1.99
    });
}

/// Whether the results are up: their chosen row is a bar of gold across the middle of the window.
fn shows_gold(window: &Window) -> bool {
    window.share_of_pixels(|[red, green, blue]| {
        red > 250 && (200..215).contains(&green) && (70..85).contains(&blue)
    }) > 0.004
}

fn records(folder: &Folder) -> Vec<String> {
    let files = std::fs::read_dir(folder.path("data/surefoot/records"))
        .into_iter()
        .flatten()
        .flatten();
    files
        .map(|file| std::fs::read_to_string(file.path()).unwrap())
        .collect()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn from_the_title_through_a_level_to_a_record_that_outlasts_the_game() {
    let folder = Folder::new();
    let arguments = ["--size", "400x300"];
    let short =
        |name: &str| format!("name = '{name}'\ngoal = {{ at = [0, 2, -8], radius = 2 }}{STAIRS}");
    folder.write("levels/terraces.toml", short("First"));
    folder.write("levels/quarry.toml", short("Second"));
    let run_to_results = |window: &Window, keys: &str| {
        window.until("the title", shows_gold);
        window.press("key Return");
        window.until("the level", |window| !shows_gold(window));
        window.press(&format!("{keys} keydown w"));
        window.until("the results", shows_gold);
        window.press("keyup w");
    };

    // A run with another controller in it counts for nothing.
    let window = Window::open(folder, &arguments);
    run_to_results(&window, "key Tab Tab");
    assert_eq!(records(&window.folder), [""; 0]);
    window.press("key BackSpace keydown w");
    window.until("a record", |window| {
        records(&window.folder)
            .iter()
            .any(|record| record.contains("\"First\""))
    });
    window.press("keyup w");

    // The title opens at the first level that has no record, so the second start plays the second level.
    let window = Window::open(window.kill(), &arguments);
    run_to_results(&window, "");
    let records = records(&window.folder);
    assert!(
        records.len() == 2 && records.iter().any(|record| record.contains("\"Second\"")),
        "{records:?}"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_level_named_on_the_command_line_stays_in_the_round_of_levels() {
    let window = open(&floor(0.0).replace("at = [0,", "at = [7,"), &[]);
    for (key, x) in [("Next", 0.0), ("Prior", 7.0)] {
        window.press(&format!("key {key}"));
        window.until("the other level", |window| window.last::<f64>("x") == x);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_rebound_key_works_at_once_and_at_the_next_start() {
    let window = open(STAIRS, &[]);
    // Pause, Settings, Keys, Forward.
    window.press("key Escape Down Down Down Return Up Up Return Down Down Return u Escape Escape Escape keydown u");
    window.until("a walk", |window| window.last::<f64>("z") < -0.5);
    window.press("keyup u");
    let folder = window.quit();
    std::fs::remove_file(folder.path("trace")).unwrap();
    let window = Window::open(
        folder,
        &["level.toml", "--trace", "trace", "--size", "400x300"],
    );
    window.press("keydown u");
    window.until("a walk", |window| window.last::<f64>("z") < -0.5);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn page_down_goes_through_every_level_and_l_opens_the_lab_from_the_title() {
    let window = Window::open(Folder::new(), &["--trace", "trace", "--size", "400x300"]);
    for index in (1..7).chain([0]) {
        let spawn = surefoot::level::Origin::BuiltIn(index)
            .load()
            .unwrap()
            .spawn
            .at;
        window.press("key Next");
        window.until("the next spawn", |window| {
            (window.last::<f64>("z") - spawn.z).abs() + (window.last::<f64>("y") - spawn.y).abs()
                < 0.1
        });
    }
    window.press("key Next Escape Up Up Return l keydown d");
    window.until("a run at the lab's speed", |window| {
        window.last::<f64>("vx") == 10.0
    });
}
