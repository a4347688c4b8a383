//! Placeholders for keys in a level's text, and letters that the font lacks.

use strum::VariantArray;
use surefoot::level::KEY_NAMES;
use surefoot::play::{Action, Bindings};

use crate::support::scene::level;

fn warnings(text: &str) -> String {
    let level = level(&format!(
        "spawn = {{ at = [0, 0, 0] }}
box = [{{ at = [0, -1, 0], size = [9, 1, 9] }}]
[[sign]]
at = [1, 0, 0]
text = '{text}'"
    ));
    level.play_warnings().to_string()
}

#[test]
fn a_level_may_name_every_action_and_no_other() {
    let actions = Action::VARIANTS.iter().map(|action| action.name());
    let names: Vec<&str> = ["move"].into_iter().chain(actions).collect();
    assert_eq!(KEY_NAMES, names, "update src/level/wording.rs");
}

#[test]
fn a_placeholder_takes_any_letter_case_and_spacing() {
    let text = "{key:Jump} {key: jump} {{ KEY : Zoom in }} {key:MOVE} {a:b} {";
    assert_eq!(
        Bindings::default().fill_in(text),
        "Space Space {Z} WASD {a:b} {"
    );
    assert_eq!(warnings(text), "");
}

#[test]
fn an_unknown_action_is_a_warning_with_the_nearest_name() {
    let warning = warnings("Hold {key:jmup}");
    assert!(
        warning.contains("did you mean \"jump\"?") && warning.contains("test.toml:5:14"),
        "{warning}"
    );
}

#[test]
fn letters_that_the_font_lacks_are_a_warning() {
    assert_eq!(warnings("Żółć, αβγ, привет — “5 €” →"), "");
    assert!(warnings("Go 上上へ").contains("the font lacks \"上へ\""));
}
