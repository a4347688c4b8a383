//! A level that is saved while it is played.

use std::time::Duration;

use surefoot::controller::Kind;

use crate::seat::Seat;
use crate::support::files::Folder;

/// A level whose floor is at `height`, with the spawn well to one side of where it first was.
fn floor(height: f64) -> String {
    let x = height * 10.0;
    format!("[spawn]\nat = [{x}, 0, 0]\n[[box]]\nfrom = [-50, -9, 50]\nto = [50, {height}, -50]")
}

fn stands_at(seat: &Seat, height: f64) -> bool {
    (seat.feet().y - height - 0.01).abs() < 1e-4
}

#[test]
fn a_save_in_any_style_shows_with_the_body_and_controller_kept() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &floor(0.0));
    seat.tap("2");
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
        seat.until("the raised floor", |seat| stands_at(seat, height));
        assert_eq!(seat.feet().x, 0.0);
        assert_eq!(seat.play.visit.attempt.game().kind(), Kind::Raycast);
    }
}

#[test]
fn the_last_good_level_plays_on_under_the_error_of_a_broken_save() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &floor(0.0));
    folder.write("level.toml", floor(1.0).replace("from", "form"));
    seat.until("the error", |seat| seat.play.errors().is_some());
    seat.hold("W");
    seat.wait(60);
    seat.hold("");
    assert!(seat.feet().z < -2.0 && stands_at(&seat, 0.0));
    folder.write("level.toml", floor(1.0));
    seat.until("the mended level", |seat| stands_at(seat, 1.0));
    assert_eq!(seat.play.errors(), None);
}

#[test]
fn saving_a_mesh_reloads_the_level_that_names_it() {
    let folder = Folder::new();
    let mesh = |y: f64| format!("v -9 {y} -9\nv 9 {y} -9\nv 0 {y} 9\nf 1 2 3");
    folder.write("art/floor.obj", mesh(0.0));
    let level = "[spawn]\nat = [0, 0, 0]\n[[mesh]]\nfile = 'art/floor.obj'";
    let mut seat = Seat::in_level(&folder, level);
    folder.write("art/floor.obj", mesh(-2.0));
    seat.until("the lowered floor", |seat| stands_at(seat, -2.0));
}
