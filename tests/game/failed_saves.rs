//! What could not be saved is saved later, and no save waits for another program.

use std::fs::{self, File};
use std::time::Duration;

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

/// Frames after which a failed save has been tried again.
const RETRY: usize = 70;

fn start(folder: &Folder) -> Harness {
    Harness::in_level(folder, &short_level("Keep"))
}

/// Runs backward for so many frames and then to the goal, and returns the time.
fn finish(harness: &mut Harness, frames_lost: usize) -> f64 {
    harness.tap("Backspace");
    harness.run("S", frames_lost);
    harness.run_to_results();
    harness.app.session.run.run_time()
}

fn saved_time(folder: &Folder) -> Option<f64> {
    let file = folder
        .path("data/records")
        .read_dir()
        .ok()?
        .next()?
        .unwrap();
    let record: toml::Table = fs::read_to_string(file.path()).unwrap().parse().unwrap();
    record["seconds"].as_float()
}

fn turn_the_volume_down(harness: &mut Harness) {
    harness.tap("Escape");
    harness.pick("Settings");
    harness.tap("Left Escape Escape");
}

#[test]
fn a_best_time_is_saved_once_it_can_be_and_a_slower_run_does_not_take_its_place() {
    let folder = Folder::new();
    let obstacle = folder.write("data/records", "in the way");
    let mut harness = start(&folder);
    harness.hold("W");
    while harness.app.session.finish.is_none() {
        harness.wait(1);
    }
    harness.is_told("Could not save the record of Keep");
    let best = harness.app.session.run.run_time();

    // It is still known after a visit to another level.
    harness.tap("PageDown PageUp");
    assert_eq!(harness.app.session.best.as_ref().unwrap().seconds, best);
    assert!(finish(&mut harness, 30) > best);
    fs::remove_file(obstacle).unwrap();
    harness.wait(RETRY);
    assert_eq!(harness.notices(), "Everything is saved now.");
    assert_eq!(saved_time(&folder), Some(best));
    assert!(finish(&mut harness, 30) > best);
    assert_eq!(saved_time(&folder), Some(best));
}

#[test]
fn a_slower_finish_right_after_the_obstacle_has_gone_saves_the_best_time() {
    let folder = Folder::new();
    let obstacle = folder.write("data/records", "in the way");
    let mut harness = start(&folder);
    let best = finish(&mut harness, 0);
    fs::remove_file(obstacle).unwrap();
    assert!(finish(&mut harness, 30) > best);
    assert_eq!(saved_time(&folder), Some(best));
}

#[test]
fn a_late_save_does_not_replace_a_faster_run_of_another_game() {
    let folder = Folder::new();
    let obstacle = folder.write("data/records", "in the way");
    let mut harness = start(&folder);
    finish(&mut harness, 30);
    fs::remove_file(obstacle).unwrap();
    let faster = finish(&mut start(&folder), 0);
    harness.wait(RETRY);
    assert_eq!(saved_time(&folder), Some(faster));
}

#[test]
fn quitting_saves_what_could_not_be_saved_before() {
    let folder = Folder::new();
    let obstacles = ["data/records", "config"].map(|name| folder.write(name, "in the way"));
    let mut harness = start(&folder);
    turn_the_volume_down(&mut harness);
    let best = finish(&mut harness, 0);
    for obstacle in obstacles {
        fs::remove_file(obstacle).unwrap();
    }
    drop(harness);
    assert_eq!(saved_time(&folder), Some(best));
    assert_eq!(start(&folder).app.preferences.volume, 60);
}

#[test]
fn settings_that_are_saved_late_join_those_that_were_stored_meanwhile() {
    let folder = Folder::new();
    let obstacle = folder.write("config", "in the way");
    let mut harness = start(&folder);
    turn_the_volume_down(&mut harness);
    turn_the_volume_down(&mut harness);
    fs::remove_file(obstacle).unwrap();
    folder.write("config/settings.toml", "# Mine\nrace_best = false\n");
    harness.wait(RETRY);
    let expected = "# Mine\nrace_best = false\nvolume = 50\n";
    assert_eq!(folder.read("config/settings.toml"), expected);
}

#[test]
fn a_lock_that_another_program_holds_only_puts_the_save_off() {
    let folder = Folder::new();
    let lock = File::open(folder.write("data/lock", "")).unwrap();
    lock.lock().unwrap();
    // If the game waits for the lock, this makes the test fail instead of hang.
    let same_lock = lock.try_clone().unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(300));
        same_lock.unlock()
    });
    let mut harness = start(&folder);
    turn_the_volume_down(&mut harness);
    harness.is_told("Could not save the settings");
    let best = finish(&mut harness, 0);
    assert_eq!(saved_time(&folder), None);
    lock.unlock().unwrap();
    harness.wait(RETRY);
    assert_eq!(saved_time(&folder), Some(best));
    assert!(folder.read("config/settings.toml").contains("volume = 60"));
}
