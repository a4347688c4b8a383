//! Errors and warnings, laid out as a compiler would.

use std::fmt::{self, Write};
use std::ops::Range;

use super::Source;

/// The most problems shown for one file. More than this is one mistake many times over.
pub(crate) const MAX_SHOWN: usize = 200;
/// The most characters of a line shown on either side of a problem.
const CONTEXT: usize = 60;
/// The most characters in a message, which may quote the file.
const MAX_MESSAGE: usize = 400;

/// Something wrong at one place in a [`Source`].
#[derive(Clone, Debug)]
pub struct Problem {
    span: Range<usize>,
    cause: String,
    help: Option<String>,
}

impl Problem {
    /// `cause` is what is wrong with the bytes in `span`.
    pub fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self {
            span,
            cause: cause.into(),
            help: None,
        }
    }

    /// Adds the likely fix.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    fn render(&self, severity: &str, source: &Source) -> String {
        let start = source.text.floor_char_boundary(self.span.start);
        let (number, line_start) = source.line_at(start);
        let before = &source.text[line_start..start];
        let rest = &source.text[start..];
        let column = before.chars().count();
        let lead: String = before
            .chars()
            .skip(column.saturating_sub(CONTEXT))
            .collect();
        let tail: String = rest
            .chars()
            .take_while(|&c| c != '\n')
            .take(CONTEXT)
            .collect();
        let marked = tail
            .char_indices()
            .take_while(|(at, _)| *at < self.span.len())
            .count()
            .max(1);
        let gutter = " ".repeat(number.to_string().len());

        let mut text = format!("{severity}: {}\n", shortened(&self.cause));
        let _ = writeln!(
            text,
            "{gutter}--> {}:{number}:{}",
            printable(&source.name),
            column + 1
        );
        let _ = writeln!(text, "{number} | {}{}", printable(&lead), printable(&tail));
        let _ = write!(
            text,
            "{gutter} | {}{}",
            " ".repeat(lead.chars().count()),
            "^".repeat(marked)
        );
        if let Some(help) = &self.help {
            let _ = write!(text, "\n{gutter} = help: {}", shortened(help));
        }
        text
    }
}

/// Messages ready for a terminal or the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    /// Each of several lines, in the order of the file.
    pub messages: Vec<String>,
}

impl Diagnostics {
    /// Problems that stop `source` from loading.
    pub fn errors(source: &Source, problems: impl IntoIterator<Item = Problem>) -> Self {
        Self::render("error", source, problems.into_iter().collect())
    }

    /// Problems with a `source` that loads.
    pub fn warnings(source: &Source, problems: Vec<Problem>) -> Self {
        Self::render("warning", source, problems)
    }

    /// An error that has no place inside the file.
    pub fn about_file(name: &str, cause: &str) -> Self {
        Self {
            messages: vec![format!(
                "error: {}\n --> {}",
                shortened(cause),
                printable(name)
            )],
        }
    }

    /// A file that could not be written.
    pub fn unwritable(path: &std::path::Path, error: &std::io::Error) -> Self {
        Self::about_file(
            &path.display().to_string(),
            &format!("cannot write the file: {error}"),
        )
    }

    fn render(severity: &str, source: &Source, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| problem.span.start);
        problems.dedup_by(|a, b| a.span == b.span && a.cause == b.cause);
        let mut messages: Vec<_> = problems
            .iter()
            .take(MAX_SHOWN)
            .map(|it| it.render(severity, source))
            .collect();
        if problems.len() > MAX_SHOWN {
            messages.push(format!("note: only the first {MAX_SHOWN} are shown"));
        }
        Self { messages }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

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

fn shortened(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_MESSAGE);
    printable(&text[..end]) + if end < text.len() { "…" } else { "" }
}

/// The one of `known` that `word` is most likely a slip for.
pub(super) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.get(..word.floor_char_boundary(40))?.to_lowercase();
    let scored = known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&word, name), name));
    let is_near = |&(edits, name): &(usize, &str)| {
        edits <= name.len().div_ceil(3)
            || (word.len() > 3 && (name.contains(&word) || word.starts_with(name)))
    };
    scored.filter(is_near).min().map(|(_, name)| name)
}

/// The end of a message about an unknown `word`: what it is probably a slip for, or else all that is `known`.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match closest(word, known.iter().copied()) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => format!("expected one of {}", known.join(", ")),
    }
}
