//! `settings.toml` belongs to the player: a mistake costs one key, and the menu changes only what it was asked to.

use surefoot::play::{Action, Preferences, Quality};

use crate::encodings::FORMS;
use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

const FILE: &str = "config/settings.toml";

fn start(folder: &Folder) -> Harness {
    Harness::in_level(folder, &short_level("A"))
}

fn start_with(folder: &Folder, settings: impl AsRef<[u8]>) -> Harness {
    folder.write(FILE, settings);
    start(folder)
}

fn turn_the_volume_down(harness: &mut Harness) {
    harness.tap("Escape");
    harness.pick("Settings");
    harness.tap("Left Escape Escape");
}

#[test]
fn a_change_in_the_menu_is_found_at_the_next_start() {
    let folder = Folder::new();
    turn_the_volume_down(&mut start(&folder));
    let again = start(&folder);
    assert_eq!(again.app.preferences.volume, 60);
    assert_eq!(again.notices(), "");
    let files = std::fs::read_dir(folder.path("config")).unwrap();
    assert_eq!(files.count(), 1, "no temporary file is left");
}

#[test]
fn what_the_menus_show_is_taken_in_any_case() {
    let text = "format = 1\nquality = 'High'\nVolume = '40%'\nrace_best = 'Off'\n[keys]\nwalk = 'Shift'\njump = 'j'";
    let harness = start_with(&Folder::new(), text);
    let preferences = &harness.app.preferences;
    assert_eq!(harness.notices(), "");
    assert_eq!(preferences.quality, Quality::High);
    assert_eq!(preferences.volume, 40);
    assert!(!preferences.race_best);
    assert_eq!(preferences.keys.label(Action::Walk), "Shift");
    assert_eq!(preferences.keys.label(Action::Jump), "J");
}

#[test]
fn a_bad_line_falls_back_alone_and_is_named_and_kept() {
    let mistakes = [
        ("volume = 0.5", "whole number from 0 to 100"),
        ("volume = 900", "whole number from 0 to 100"),
        ("volum = 20", "did you mean \"volume\""),
        ("quality = 'ultra'", "\"high\""),
        ("quality: high", ""),
        ("volu", ""),
        ("camera_speed = 50", ""),
    ];
    for (mistake, cause) in mistakes {
        let folder = Folder::new();
        let text = format!("format = 1\ncamera_speed = 150\n{mistake}\n[keys]\njump = 'J'\n");
        let mut harness = start_with(&folder, &text);
        harness.is_told("line 3");
        harness.is_told(cause);
        let preferences = &harness.app.preferences;
        assert_eq!(preferences.camera_speed, 150, "{mistake}");
        assert_eq!(preferences.volume, Preferences::default().volume);
        assert_eq!(preferences.keys.label(Action::Jump), "J", "{mistake}");

        harness.tap("Escape");
        harness.pick("Settings");
        harness.pick("Reduced motion");
        let expected = text.replace("[keys]", "reduced_motion = true\n[keys]");
        let mut lines = [expected, folder.read(FILE)].map(|text| {
            let lines = text.lines().map(str::to_owned);
            lines.collect::<Vec<_>>()
        });
        lines[0].sort();
        lines[1].sort();
        assert_eq!(lines[0], lines[1]);
    }
}

#[test]
fn comments_and_edits_made_meanwhile_survive_a_change_in_the_menu() {
    let folder = Folder::new();
    let text =
        "# Mine\nformat = 1\n\nvolume   = 50 # at night\n\n[keys]\n# Left hand\njump = 'J'\n";
    let mut harness = start_with(&folder, text);
    let edited = text.replace("'J'", "'K'");
    folder.write(FILE, &edited);
    turn_the_volume_down(&mut harness);
    assert_eq!(folder.read(FILE), edited.replace("50", "40"));
    assert_eq!(harness.app.preferences.keys.label(Action::Jump), "K");
}

#[test]
fn two_actions_on_one_key_get_a_notice() {
    let harness = start_with(&Folder::new(), "[keys]\njump = 'U'\nwalk = 'U'");
    harness.is_told("are both on U");
    let keys = &harness.app.preferences.keys;
    assert_ne!(keys.key(Action::Jump), keys.key(Action::Walk));
}

#[test]
fn a_rebound_key_works_at_once_and_later_and_says_what_it_displaced() {
    let folder = Folder::new();
    let mut harness = start(&folder);
    harness.tap("Escape");
    for label in ["Settings", "Keys", "Forward"] {
        harness.pick(label);
    }
    harness.tap("D");
    harness.is_told("had D, and is now on W");
    harness.tap("Escape Escape Escape");
    for mut harness in [harness, start(&folder)] {
        harness.hold("D");
        harness.wait(20);
        assert!(harness.feet().z < -0.5 && harness.feet().x == 0.0);
    }
}

#[test]
fn the_settings_read_the_same_in_every_saved_form() {
    let text = "# Réglages\nformat = 1\nvolume = 20\nquality = \"low\"\ninvert_tilt = true\n\n[keys]\njump = \"J\"\n";
    let expected = start_with(&Folder::new(), text).app.preferences;
    assert_eq!(expected.volume, 20);
    for (form, save) in FORMS {
        let folder = Folder::new();
        let mut harness = start_with(&folder, save(text));
        assert_eq!(harness.notices(), "", "{form}");
        assert_eq!(harness.app.preferences, expected, "{form}");
        turn_the_volume_down(&mut harness);
        let quieter = Preferences {
            volume: 10,
            ..expected.clone()
        };
        assert_eq!(start(&folder).app.preferences, quieter, "{form}");
        assert!(folder.read(FILE).contains("# Ré"), "{form}");
    }
}

#[test]
fn newer_or_unreadable_settings_are_kept_aside_and_never_overwritten() {
    let folder = Folder::new();
    let bad = [
        ("format = 2\nwarp = true", "newer"),
        ("\0\0\0", "cannot be read"),
    ];
    for (index, (text, cause)) in bad.into_iter().enumerate() {
        let mut harness = start_with(&folder, text);
        harness.is_told(cause);
        turn_the_volume_down(&mut harness);
        assert_eq!(folder.read(&format!("{FILE}.kept-{}", index + 1)), text);
    }
    assert_eq!(folder.read(&format!("{FILE}.kept-1")), bad[0].0);
}

#[test]
fn a_change_that_cannot_be_saved_gets_a_notice_and_still_takes_effect() {
    let folder = Folder::new();
    folder.write("config", "in the way");
    let mut harness = start(&folder);
    turn_the_volume_down(&mut harness);
    harness.is_told("Could not save");
    assert_eq!(harness.app.preferences.volume, 60);
}
