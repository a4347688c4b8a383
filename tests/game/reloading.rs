//! A level that is saved while it is played.

use std::time::Duration;

use surefoot::controller::Kind;

use crate::harness::Harness;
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
    harness.tap("2");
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
