//! Prepares a user's text for an error message.

pub const MAX_OFFERED: usize = 100;
/// The most letters of an unknown word that are compared with the known ones.
const MAX_COMPARED: usize = 40;

/// `text` with nothing in it that a terminal would act on, and with as many characters as before.
pub fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' | '\n' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        c if c.is_control() => '\u{fffd}',
        c => c,
    };
    text.chars().map(safe).collect()
}

/// The one of `known` that `word` is most likely a typing mistake for.
pub fn closest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word = word[..word.floor_char_boundary(MAX_COMPARED)].to_lowercase();
    let edits = |name: &str| strsim::damerau_levenshtein(&word, name);
    let is_near = |name: &&str| {
        let shares_stem = word.len() > 3 && (name.contains(&word) || word.starts_with(name));
        shares_stem || edits(name) <= name.len().div_ceil(3)
    };
    let near = known.iter().copied().filter(is_near);
    near.min_by_key(|&name| (edits(name), name))
}

/// The end of a message about an unknown `word`: what was probably meant, or else all that is `known`.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match closest(word, known) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => format!("expected one of {}", known.join(", ")),
    }
}

pub fn counted(count: usize, what: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {what}{plural}")
}
