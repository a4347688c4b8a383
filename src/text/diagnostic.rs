//! Errors and warnings. annotate-snippets lays them out as a compiler's are.

use std::fmt;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::source::{Site, Source};
use super::words::printable;

/// The most problems shown for one file. More than this is one mistake many times over.
pub const MAX_SHOWN: usize = 200;
/// The most characters of a line shown on either side of a problem.
const CONTEXT: usize = 60;
/// The most bytes in a message, which may quote the file.
const MAX_MESSAGE: usize = 400;

#[derive(Clone, Debug)]
pub struct Problem {
    pub site: Site,
    cause: String,
    help: Option<String>,
    /// The keys of the tables that it was found in, the outermost first.
    pub tables: Vec<String>,
}

impl Problem {
    pub fn new(site: impl Into<Site>, cause: impl Into<String>) -> Self {
        Self {
            site: site.into(),
            cause: cause.into(),
            help: None,
            tables: Vec::new(),
        }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn start(&self) -> usize {
        self.site.span.start
    }

    /// The line's number and the cause, short enough for a notice.
    pub fn summary(&self, source: &Source) -> String {
        let line = source.line_number(self.site.span.start);
        format!("line {line}: {}", shortened(&self.cause))
    }

    fn mark(&self, source: &Source) -> Mark {
        let start = source.text.floor_char_boundary(self.start());
        let line = source.line_span(start);
        let end = source
            .text
            .floor_char_boundary(self.site.span.end.clamp(start, line.end));
        let lines = [
            Some(self.cause.clone()),
            self.site.placements(source),
            self.help.clone(),
        ];
        let lines: Vec<String> = lines.iter().flatten().map(|line| shortened(line)).collect();
        Mark {
            line: source.line_number(start),
            column: source.text[line.start..start].chars().count(),
            length: source.text[start..end].chars().count(),
            text: lines.join("\n"),
        }
    }

    fn render(&self, severity: Level, source: &Source) -> String {
        // A line may be megabytes long, so only what is near the problem is handed over.
        let start = source.text.floor_char_boundary(self.site.span.start);
        let line = source.line_span(start);
        let before = &source.text[line.start..start];
        let after = first_chars(&source.text[start..line.end], CONTEXT);
        let (marked, tail) = after.split_at(after.floor_char_boundary(self.site.span.len()));
        let lead = printable(last_chars(before, CONTEXT));
        let marked = printable(marked);
        let mark = AnnotationKind::Primary.span(lead.len()..lead.len() + marked.len());
        let excerpt = lead + &marked + &printable(tail);

        let number = source.line_number(start);
        let column = before.chars().count() + 1;
        let place = Origin::path(printable(&source.name))
            .line(number)
            .char_column(column);
        let title = severity.clone().primary_title(shortened(&self.cause));
        let heading = Renderer::plain().render(&[title.element(place)]);
        // The excerpt is drawn apart from the heading, which would otherwise count its column from the excerpt's start.
        let snippet = Snippet::source(excerpt + "\n").line_start(number);
        let mut group = Group::with_level(severity).element(snippet.annotation(mark));
        if let Some(placements) = self.site.placements(source) {
            group = group.element(Level::NOTE.message(format!("in a part that is {placements}")));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(shortened(help)));
        }
        heading + "\n" + &Renderer::plain().render(&[group])
    }
}

/// A problem as an editor shows it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Mark {
    /// From 1.
    pub line: usize,
    /// How many characters of the line come before it.
    pub column: usize,
    /// How many it covers, up to the line's end.
    pub length: usize,
    /// Its cause, and then any placements and help, a line each.
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    /// Each of several lines, in the order of the file.
    pub messages: Vec<String>,
    /// Those that have a place in the file, for an editor.
    pub marks: Vec<Mark>,
}

impl Diagnostics {
    pub fn errors(source: &Source, problems: Vec<Problem>) -> Self {
        Self::render(&Level::ERROR, source, problems)
    }

    pub fn warnings(source: &Source, problems: Vec<Problem>) -> Self {
        Self::render(&Level::WARNING, source, problems)
    }

    /// An error that has no place inside the file.
    pub fn about_file(path: impl AsRef<Path>, cause: impl AsRef<str>) -> Self {
        let title = Level::ERROR.primary_title(shortened(cause.as_ref()));
        let name = printable(&path.as_ref().to_string_lossy());
        let group = title.element(Origin::path(name));
        Self::saying(Renderer::plain().render(&[group]))
    }

    pub fn saying(message: String) -> Self {
        Self {
            messages: vec![message],
            marks: Vec::new(),
        }
    }

    pub fn unwritable(path: &Path, error: &std::io::Error) -> Self {
        Self::about_file(path, format!("cannot write the file: {error}"))
    }

    /// The cause and the place of the first message, short enough for a notice.
    pub fn summary(&self) -> Option<String> {
        let (first, others) = self.messages.split_first()?;
        let head = first.lines().take(2);
        let mut lines: Vec<String> = head.map(|line| line.trim().to_owned()).collect();
        if !others.is_empty() {
            lines.push(format!("and {} more", others.len()));
        }
        Some(lines.join("\n"))
    }

    fn render(severity: &Level, source: &Source, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| problem.start());
        problems.dedup_by(|a, b| a.site.span == b.site.span && a.cause == b.cause);
        let shown = problems.iter().take(MAX_SHOWN);
        let marks = shown.clone().map(|problem| problem.mark(source)).collect();
        let mut messages: Vec<_> = shown
            .map(|problem| problem.render(severity.clone(), source))
            .collect();
        if problems.len() > MAX_SHOWN {
            messages.push(format!("note: only the first {MAX_SHOWN} are shown"));
        }
        Self { messages, marks }
    }
}

impl Source {
    pub fn error(&self, problem: Problem) -> Diagnostics {
        Diagnostics::errors(self, vec![problem])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

fn first_chars(text: &str, count: usize) -> &str {
    let past = text.char_indices().nth(count);
    &text[..past.map_or(text.len(), |(at, _)| at)]
}

fn last_chars(text: &str, count: usize) -> &str {
    let first = text.char_indices().nth_back(count - 1);
    &text[first.map_or(0, |(at, _)| at)..]
}

fn shortened(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_MESSAGE);
    let ellipsis = if end < text.len() { "…" } else { "" };
    printable(&text[..end]) + ellipsis
}
