//! Differences between Linux, Windows, macOS and the browser that can be tested on any of them.

use strum::VariantArray;
use surefoot::controller::Kind;
use surefoot::level::{LevelOrigin, TUNABLES};
use surefoot::play::{Action, Bindings, Graphics, Key, LaunchOptions, Page, Platform, Quality};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

fn seat_at(folder: &Folder, platform: Platform) -> Harness {
    Harness::launch(
        folder,
        LaunchOptions {
            platform,
            ..Harness::level(folder, &short_level("A"))
        },
    )
}

fn offers(harness: &Harness, page: Page, word: &str) -> bool {
    harness
        .app
        .rows(page)
        .iter()
        .any(|row| row.label.contains(word))
}

#[test]
fn the_azerty_preset_is_offered_only_on_linux_and_quit_only_on_a_desktop() {
    let folder = Folder::new();
    for (platform, has_azerty, has_quit) in [
        (Platform::desktop("linux"), true, true),
        (Platform::desktop("windows"), false, true),
        (Platform::desktop("macos"), false, true),
        (Platform::BROWSER, false, false),
    ] {
        let harness = seat_at(&folder, platform);
        assert_eq!(offers(&harness, Page::Keys, "AZERTY"), has_azerty);
        assert_eq!(offers(&harness, Page::Pause, "Quit"), has_quit);
        assert_eq!(offers(&harness, Page::Title, "Quit"), has_quit);
    }
}

#[test]
fn a_copy_claims_the_clipboard_only_where_there_is_one() {
    let folder = Folder::new();
    for (system, notice) in [
        ("macos", "to the terminal"),
        ("windows", "to the clipboard and the terminal"),
    ] {
        let mut harness = seat_at(&folder, Platform::desktop(system));
        harness.tap("F5 Up Up Enter Down");
        harness.tap(&("Down ".repeat(TUNABLES.len()) + "Enter"));
        harness.is_told(notice);
    }
}

#[test]
fn every_action_has_a_key_on_a_russian_or_czech_layout_and_one_on_a_mac_laptop() {
    let bindings = Bindings::default();
    let is_typed = |key: &Key| {
        key.label().len() == 1
            || ["Comma", "Period", "LeftBracket", "RightBracket"].contains(&key.name())
    };
    let needs_fn = |key: &Key| {
        let is_f_key = key.name().starts_with('F') && key.name().len() > 1;
        is_f_key
            || ["Kp", "Page", "Home", "End", "Insert", "Delete"]
                .iter()
                .any(|start| key.name().starts_with(start))
    };
    for &action in Action::VARIANTS {
        let keys: Vec<Key> = Key::bindable()
            .filter(|&key| bindings.action(key) == Some(action))
            .collect();
        assert!(!keys.iter().all(is_typed), "{action:?}");
        assert!(!keys.iter().all(needs_fn), "{action:?}");
    }
}

#[test]
fn a_gpu_starts_with_smooth_edges_and_high_quality_unless_the_settings_file_says_otherwise() {
    use Graphics::{Hardware, Software};
    for (graphics, file, expected) in [
        (Hardware, "", (Quality::High, true)),
        (Software, "", (Quality::Normal, false)),
        (Hardware, "volume = 10", (Quality::High, true)),
        (Hardware, "smooth_edges = false", (Quality::High, false)),
        (Hardware, "quality = 'normal'", (Quality::Normal, true)),
        (Software, "smooth_edges = true", (Quality::Normal, true)),
    ] {
        let folder = Folder::new();
        if !file.is_empty() {
            folder.write("config/settings.toml", file);
        }
        let mut harness = seat_at(&folder, Platform::default());
        harness.app.set_graphics(graphics);
        let shown = |harness: &Harness| {
            let preferences = &harness.app.preferences;
            (preferences.quality, preferences.smooth_edges)
        };
        assert_eq!(shown(&harness), expected, "{graphics:?} with {file:?}");

        // A change of another setting reads and writes the file.
        let volume = harness.app.preferences.volume;
        harness.tap("Escape");
        harness.pick("Settings");
        harness.tap("Right");
        assert_ne!(harness.app.preferences.volume, volume);
        assert_eq!(shown(&harness), expected, "{graphics:?} with {file:?}");
    }
}

#[test]
fn an_edit_that_becomes_another_file_leaves_the_body_where_it_was() {
    let folder = Folder::new();
    let mut harness = seat_at(&folder, Platform::BROWSER);
    harness.hold("S");
    harness.wait(60);
    harness.tap("Escape");
    let feet = harness.feet();
    let draft = LevelOrigin::File(folder.write("draft.toml", short_level("B")));
    harness.app.take_edit(draft.clone());
    assert_eq!(harness.level_name(), "B");
    assert_eq!(harness.page(), None);
    assert!((harness.feet() - feet).norm() < 1e-9);

    let broken = LevelOrigin::File(folder.write("broken.toml", "[spawn"));
    harness.app.go_to(broken.clone(), Some(Kind::Naive));
    harness.tap("Escape Escape");
    assert_eq!(harness.app.asked_for(), &broken);
    assert_eq!(harness.app.session.origin, draft);
    folder.write("broken.toml", short_level("C"));
    harness.app.take_edit(broken);
    assert_eq!(harness.level_name(), "C");
    assert_eq!(harness.app.session.run.game().kind(), Kind::Naive);
}
