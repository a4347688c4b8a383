//! The text that a level shows to the player: its `{key:ACTION}` placeholders, and warnings about
//! text that will not display correctly.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use super::format::Document;
use super::values::{At, Words};
use crate::text::{Problem, Source, suggestion};

/// What `{key:…}` may name: "move", and each of `play::Action`. A test keeps the two in step.
pub const KEY_NAMES: &[&str] = &[
    "move",
    "forward",
    "back",
    "left",
    "right",
    "jump",
    "walk",
    "orbit_left",
    "orbit_right",
    "tilt_up",
    "tilt_down",
    "zoom_in",
    "zoom_out",
    "recentre",
    "respawn",
    "restart",
    "previous_level",
    "next_level",
    "help",
    "toggle",
    "naive",
    "raycast",
    "corrected",
    "lesson",
    "ghosts",
    "side_view",
    "probes",
    "readout",
    "copy_position",
    "panel",
    "free_camera",
    "drop",
    "freeze",
    "one_tick",
    "slow_motion",
    "rewind",
];

/// The most missing letters that one warning lists.
const MAX_LISTED: usize = 8;

/// The characters that the font has on every platform. The web page's is cut down to this list.
static LETTERS: LazyLock<Vec<RangeInclusive<u32>>> = LazyLock::new(|| {
    let code = |hex| u32::from_str_radix(hex, 16).expect("each line starts with a range");
    let lines = include_str!("letters.txt").lines();
    lines
        .map(|line| code(&line[..4])..=code(&line[5..9]))
        .collect()
});

/// One `{key:ACTION}` in a text.
pub struct Placeholder {
    /// Its bytes, with the braces.
    pub span: Range<usize>,
    /// The action, in lower case and with `_` between its words.
    pub name: String,
}

/// Those in `text`, whatever their letter case and spacing.
pub fn placeholders(text: &str) -> impl Iterator<Item = Placeholder> {
    text.match_indices('}').filter_map(|(close, _)| {
        let open = text[..close].rfind(['{', '}'])?;
        let (kind, name) = text[open..close].strip_prefix('{')?.split_once(':')?;
        let name = name.trim().to_lowercase().replace([' ', '-'], "_");
        let span = open..close + 1;
        let is_key = kind.trim().eq_ignore_ascii_case("key");
        is_key.then_some(Placeholder { span, name })
    })
}

pub(super) fn wording_warnings(document: &Document, source: &Source) -> Vec<Problem> {
    let own = &document.own;
    let mut texts: Vec<&At<Words>> = own.about.iter().collect();
    for lesson in &own.lesson {
        texts.extend([&lesson.title, &lesson.cause, &lesson.fix]);
    }
    let parts = own.part.values().map(|part| &part.common);
    for contents in parts.chain([&document.common]) {
        for sign in &contents.sign {
            texts.extend(&sign.title);
            texts.push(&sign.text);
        }
    }
    let mut problems: Vec<Problem> = own.name.iter().filter_map(missing_letters).collect();
    for text in texts {
        problems.extend(unknown_action(text, source));
        problems.extend(missing_letters(text));
    }
    problems
}

/// The first placeholder in `text` that names no action.
fn unknown_action(text: &At<Words>, source: &Source) -> Option<Problem> {
    let Placeholder { span, name } =
        placeholders(&text.0).find(|it| !KEY_NAMES.contains(&it.name.as_str()))?;
    let written = &text.0[span];
    let cause = format!(
        "{written} names no action; {}",
        suggestion(&name, KEY_NAMES)
    );
    // With an escape in it, the placeholder is spelled otherwise in the file.
    let found = source.text[text.span()].matches(written).next();
    let span = found.map_or(text.span(), |found| source.span_of(found));
    Some(Problem::new(span, cause))
}

fn missing_letters(text: &At<Words>) -> Option<Problem> {
    let mut missing = String::new();
    for letter in text.0.chars().filter(|&letter| letter != '\n') {
        let is_in_font = LETTERS.iter().any(|it| it.contains(&letter.into()));
        if !is_in_font && !missing.contains(letter) && missing.chars().count() < MAX_LISTED {
            missing.push(letter);
        }
    }
    let first = u32::from(missing.chars().next()?);
    let cause = format!("the font lacks \"{missing}\" (U+{first:04X}) on some or all platforms");
    let help = "it has the common Latin, Greek and Cyrillic letters, and the usual punctuation";
    Some(text.problem(cause).help(help))
}
