//! Settings and records are never lost, and never stop the game.

use surefoot::app::saves::{Quality, Record, Saves, Settings};
use surefoot::collision::Point;
use surefoot::level::STARTER;

use crate::support::files::Folder;
use crate::support::scene::level;

fn saves(folder: &Folder) -> Saves {
    Saves::within(&folder.path("config"), &folder.path("data"))
}

fn record() -> Record {
    Record {
        level: "A".into(),
        seconds: 12.5,
        coins: 3,
        path: vec![[0, 0, 0], [40, 0, 0], [900, 0, 0]],
    }
}

fn record_file() -> String {
    format!("data/records/{:016x}.toml", level(STARTER).fingerprint)
}

#[test]
fn what_is_saved_is_found_at_the_next_start() {
    let folder = Folder::new();
    let settings = Settings {
        volume: 20,
        quality: Quality::High,
        ..Settings::default()
    };
    saves(&folder).save_settings(&settings);
    saves(&folder).save_record(&level(STARTER), &record());
    let mut again = saves(&folder);
    assert_eq!(
        (
            again.settings(),
            again.record(&level(STARTER)),
            again.notices
        ),
        (settings, Some(record()), Vec::new())
    );
    assert_eq!(
        std::fs::read_dir(folder.path("config")).unwrap().count(),
        1,
        "no temporary file is left"
    );
}

#[test]
fn files_of_format_1_still_open() {
    let folder = Folder::new();
    let level = level("[spawn]\nat = [0, 0, 0]");
    folder.write(
        "config/settings.toml",
        "format = 1\nvolume = 10\nquality = 'low'\n[keys]\nforward = 'Z'",
    );
    folder.write(
        "data/records/7e0de6f5b3e0d1f0.toml",
        "format = 1\nlevel = 'A'\nseconds = 12.5\ncoins = 3\npath = [[0, 0, 0], [40, 0, 0], [900, 0, 0]]",
    );
    let mut saves = saves(&folder);
    let settings = saves.settings();
    assert_eq!(
        (settings.volume, settings.quality, saves.record(&level)),
        (10, Quality::Low, Some(record()))
    );
    saves.save_settings(&settings);
    let written = folder.read("config/settings.toml");
    assert!(
        written.contains("forward = \"Z\"") && written.contains("zoom_in = \"W\""),
        "{written}"
    );
}

#[test]
fn an_edit_never_passes_an_old_time_off_as_new() {
    let folder = Folder::new();
    saves(&folder).save_record(&level(STARTER), &record());
    assert_eq!(
        saves(&folder).record(&level(
            &STARTER.replace("at = [0, 2, -9]", "at = [0, 2, -8]")
        )),
        None
    );
}

#[test]
fn a_record_cut_short_anywhere_is_kept_aside_and_reported() {
    let whole = Folder::new();
    saves(&whole).save_record(&level(STARTER), &record());
    let text = whole.read(&record_file());
    for length in 0..text.trim_end().len() {
        let folder = Folder::new();
        folder.write(&record_file(), &text[..length]);
        let mut saves = saves(&folder);
        assert_eq!(saves.record(&level(STARTER)), None);
        assert!(
            matches!(&saves.notices[..], [notice] if notice.contains("damaged") && notice.contains("kept")),
            "{:?}",
            saves.notices
        );
        assert!(
            std::fs::read_to_string(folder.path(&format!("{}.kept-1", record_file()))).unwrap()
                == text[..length]
        );
    }
}

#[test]
fn damaged_or_newer_settings_are_kept_aside_and_never_overwritten() {
    let folder = Folder::new();
    let bad = [
        ("format = 2\nwarp = true", "newer"),
        ("format = 1\nvolu", "damaged at line 2"),
        ("format = 1\nvolume = 900", "damaged"),
        ("\0\0\0", "cannot be read"),
    ];
    for (index, (text, cause)) in bad.into_iter().enumerate() {
        folder.write("config/settings.toml", text);
        let mut saves = saves(&folder);
        saves.save_settings(&Settings::default());
        assert!(saves.notices[0].contains(cause), "{:?}", saves.notices);
        assert_eq!(
            folder.read(&format!("config/settings.toml.kept-{}", index + 1)),
            text
        );
    }
    assert_eq!(folder.read("config/settings.toml.kept-1"), bad[0].0);
}

#[test]
fn a_folder_that_cannot_be_written_gets_a_notice() {
    let folder = Folder::new();
    // A file where the folder should be stops even an administrator, as permissions would not.
    folder.write("config", "in the way");
    folder.write("data", "in the way");
    let mut saves = saves(&folder);
    saves.save_settings(&Settings::default());
    saves.save_record(&level(STARTER), &record());
    assert!(
        saves.notices.len() == 2
            && saves
                .notices
                .iter()
                .all(|notice| notice.starts_with("Could not save")),
        "{:?}",
        saves.notices
    );
    assert_eq!(saves.settings(), Settings::default());
}

#[test]
fn the_best_runs_ghost_glides_between_samples_and_jumps_at_a_respawn() {
    assert_eq!(
        [0.025, 0.075, 0.2].map(|time| record().at(time)),
        [
            Some(Point::new(0.2, 0.0, 0.0)),
            Some(Point::new(0.4, 0.0, 0.0)),
            None
        ]
    );
}
