//! Parses a hand-edited TOML file so that one bad line does not discard the others.

use toml::de::DeTable;

use crate::text::{Problem, Source, entry, number, parse_toml};

/// Starts a line that is not TOML while the rest is read or edited, which makes a comment of it.
const MASK: &str = "#unread by Surefoot#";
/// With more bad lines than this, the file is something else.
const MAX_BAD_LINES: usize = 50;

pub(super) struct Lenient {
    /// The text with its bad lines masked. They keep their numbers.
    pub source: Source,
    /// What is wrong with each of those, as `(line, problem)` when it was found.
    bad_lines: Vec<(usize, Problem)>,
}

impl Lenient {
    pub fn new(mut source: Source) -> Option<Self> {
        let mut bad_lines = Vec::new();
        while let Some(problem) = parse_toml(&source).err() {
            if bad_lines.len() == MAX_BAD_LINES {
                return None;
            }
            let mut lines: Vec<String> = source.text.split('\n').map(str::to_owned).collect();
            // An unclosed bracket is noticed only further down, perhaps on a line that is blank or already masked.
            let noticed = source.line_number(problem.start());
            let index = lines[..noticed].iter().rposition(|line| is_code(line))?;
            lines[index].insert_str(0, MASK);
            bad_lines.push((index, problem));
            source = Source::new(&source.name, lines.join("\n"));
        }
        Some(Self { source, bad_lines })
    }

    pub fn table(&self) -> DeTable<'_> {
        parse_toml(&self.source).unwrap_or_default()
    }

    pub fn problems(&self) -> Vec<Problem> {
        let lines: Vec<&str> = self.source.text.split('\n').collect();
        let placed = |(index, problem): &(usize, Problem)| {
            let mut problem = problem.clone();
            problem.site = self.source.span_of(lines[*index]).into();
            problem
        };
        self.bad_lines.iter().map(placed).collect()
    }

    pub fn format(&self) -> Option<i64> {
        number(entry(&self.table(), "format")?).map(|format| format as i64)
    }

    /// `edited` text with the bad lines as they were. One for a key that is `now_set` stays a comment.
    pub fn unmask(edited: &str, now_set: &[&str]) -> String {
        let mut text = String::new();
        for line in edited.split_inclusive('\n') {
            let bad = line.strip_prefix(MASK);
            let key = bad
                .and_then(|bad| bad.split(['=', ':']).next())
                .map(str::trim);
            if key.is_some_and(|key| now_set.iter().any(|name| name.eq_ignore_ascii_case(key))) {
                text += "# ";
            }
            text += bad.unwrap_or(line);
        }
        text
    }
}

fn is_code(line: &str) -> bool {
    !line.trim().is_empty() && !line.starts_with(MASK)
}
