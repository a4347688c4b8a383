//! No text names a key by hand, since the player may have rebound it.

use std::path::Path;

use strum::VariantArray;
use surefoot::level::{BUILT_IN, LevelOrigin, STARTER};
use surefoot::play::{Action, Bindings, Key};

use crate::harness::{Harness, short_level};
use crate::support::files::{Folder, in_repo};
use crate::support::scene::level;

/// Names of keys that our texts use as ordinary words, and Enter, which works every menu whatever
/// it is bound to.
const ALLOWED: [&str; 6] = ["A", "Left", "Right", "Up", "Down", "Enter"];

fn typed_key(text: &str) -> Option<&str> {
    let is_label = |word: &str| Key::bindable().any(|key| key.label() == word);
    let is_key = |word: &&str| is_label(word) || ["WASD", "arrows"].contains(word);
    let is_allowed = |word: &&str| ALLOWED.contains(word) || word.parse::<u8>().is_ok();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(is_key).find(|word| !is_allowed(word))
}

#[test]
fn no_bundled_level_names_a_key() {
    assert_eq!(
        typed_key("Backspace starts a clean one."),
        Some("Backspace")
    );
    let bundled = (0..BUILT_IN.len()).map(|index| LevelOrigin::BuiltIn(index).load().unwrap());
    for level in bundled.chain([level(STARTER)]) {
        let signs = level
            .signs
            .iter()
            .flat_map(|sign| [&sign.title, &sign.text]);
        for text in signs.chain([&level.about]) {
            assert_eq!(typed_key(text), None, "{text}");
            assert!(!Bindings::default().fill_in(text).contains('{'), "{text}");
        }
    }
}

/// The string literals of several words in the Rust files under `folder`.
fn phrases(folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(phrases(&path));
            continue;
        }
        let code = std::fs::read_to_string(&path).unwrap().replace("\\\"", "");
        for line in code.lines().filter(|line| !line.trim().starts_with("//")) {
            let literals = line.split('"').skip(1).step_by(2);
            found.extend(literals.filter(|it| it.contains(' ')).map(str::to_owned));
        }
    }
    found
}

#[test]
fn no_text_of_the_menus_or_the_hud_names_a_key() {
    let mut all = phrases(&in_repo("src/window/overlay"));
    all.extend(phrases(&in_repo("src/play/menu")));
    all.extend(
        Action::VARIANTS
            .iter()
            .map(|action| action.label().to_owned()),
    );
    assert!(all.iter().any(|text| text == "Reset every key?"));
    for text in all {
        assert_eq!(typed_key(&text), None, "{text}");
    }
}

#[test]
fn the_help_lists_the_keys_that_change_level_and_only_spare_keys_that_work() {
    let mut harness = Harness::in_level(&Folder::new(), &short_level("A"));
    let help = harness.app.help();
    assert!(help.playing.iter().any(|row| row.keys == "PageUp PageDown"));
    assert!(help.spares.contains("Up Left Down Right for W A S D"));
    assert!(help.spares.contains("[ ] for PageUp PageDown"));
    assert!(help.spares.contains("H 4 5 6 7 8 for F1 F2 F3 F4 F5 F6"));

    let keys = &mut harness.app.preferences.keys;
    for (action, key) in [
        (Action::Jump, "Up"),
        (Action::Walk, "H"),
        (Action::Probes, "J"),
    ] {
        keys.bind(action, Key::named(key).unwrap());
    }
    let spares = harness.app.help().spares;
    assert!(spares.contains(":  Left Down Right for A S D"), "{spares}");
    assert!(
        spares.contains("·  4 5 6 7 8 for F2 J F4 F5 F6"),
        "{spares}"
    );
}

#[test]
fn the_key_that_the_title_shows_for_the_lab_opens_it_whatever_it_is_bound_to() {
    let mut harness = Harness::at_title(&Folder::new());
    let keys = &mut harness.app.preferences.keys;
    keys.bind(Action::Forward, Key::L);
    harness.tap("L");
    assert_eq!((harness.page(), harness.level_name()), (None, "The lab"));
}
