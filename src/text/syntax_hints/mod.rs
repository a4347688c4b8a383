//! Plain messages for the usual TOML syntax mistakes.
//!
//! The parser gives only the place of an error. Its cause is worked out from the text there, never
//! from the parser's wording, which any update of the crate may change.

#[cfg(test)]
mod tests;

use std::ops::Range;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::diagnostic::Problem;
use super::source::Source;
use super::tokens::{is_closed, statements, tokens};

/// The mistake at `span`, where the parser stopped, if it is one of the usual ones.
pub(super) fn usual_mistake(source: &Source, span: &Range<usize>) -> Option<Problem> {
    let place = ErrorPlace::new(source, span.clone());
    // The first that applies is the most specific.
    let checks = [
        ErrorPlace::pasted_character,
        ErrorPlace::bad_string,
        ErrorPlace::given_twice,
        ErrorPlace::missing_value,
        ErrorPlace::missing_comma,
        ErrorPlace::bad_number,
        ErrorPlace::other_language,
    ];
    checks.iter().find_map(|check| check(&place))
}

/// The text around a syntax error.
struct ErrorPlace<'a> {
    source: &'a Source,
    span: Range<usize>,
    /// The line of the error.
    line: &'a str,
    /// That line without its comment, and with its strings emptied.
    code: String,
    /// The header, or the key with its whole value, that the error is in.
    statement: &'a str,
}

impl<'a> ErrorPlace<'a> {
    fn new(source: &'a Source, span: Range<usize>) -> Self {
        let line = &source.text[source.line_span(span.start)];
        let texts = statements(&source.text).map(|statement| statement.text);
        let so_far = texts.take_while(|text| source.span_of(text).start <= span.start);
        Self {
            source,
            line,
            code: code_of(line),
            statement: so_far.last().unwrap_or(line),
            span,
        }
    }

    fn hint(&self, cause: &str, help: &str) -> Option<Problem> {
        Some(Problem::new(self.span.clone(), cause).help(help))
    }

    /// What follows the line's first `=`, if it has one.
    fn value(&self) -> Option<&str> {
        self.code.split_once('=').map(|(_, value)| value.trim())
    }

    /// The pieces of the value, or else of the line, between its punctuation marks.
    fn words(&self) -> impl Iterator<Item = &str> {
        let text = self.value().unwrap_or(&self.code);
        text.split([',', '[', ']', '{', '}', '=']).map(str::trim)
    }

    /// Each token of the statement with the one after it, leaving out spaces and comments.
    fn neighbours(&self) -> impl Iterator<Item = [(TokenKind, &'a str); 2]> {
        let is_blank = |kind| {
            matches!(
                kind,
                TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment
            )
        };
        let marks = move |text| tokens(text).filter(move |(kind, _)| !is_blank(*kind));
        let pairs = marks(self.statement).zip(marks(self.statement).skip(1));
        pairs.map(<[_; 2]>::from)
    }

    /// The last token that starts before the error, and the one after it.
    fn tokens_at_error(&self) -> Option<[(TokenKind, &'a str); 2]> {
        let start = |text| self.source.span_of(text).start;
        let pairs = self.neighbours();
        pairs
            .take_while(|[(_, first), _]| start(first) < self.span.start)
            .last()
    }

    /// What comes along with text that is copied from a chat, a web page or a word processor.
    fn pasted_character(&self) -> Option<Problem> {
        let code = self.code.trim_start();
        let is_odd_space = |it: char| it.is_whitespace() && !it.is_ascii();
        if code.starts_with("```") || code.starts_with("~~~") {
            let fence = self.source.span_of(self.line.trim());
            let problem = Problem::new(fence, "a Markdown code fence is not TOML");
            Some(problem.help("delete this line, and the fence at the other end"))
        } else if code.contains(['“', '”', '‘', '’', '„', '«', '»']) {
            self.hint("curly quotes are not TOML", "use straight quotes: \"text\"")
        } else if self.code.contains(is_odd_space) {
            self.hint(
                "a non-breaking or wide space is not TOML",
                "retype it as a plain space",
            )
        } else if code.contains(['\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{2060}']) {
            self.hint("an invisible character is not TOML", "retype this line")
        } else if code.contains(['−', '–', '—']) && !self.is_unquoted_text() {
            self.hint(
                "a typographic dash is not a minus sign",
                "use the keyboard's -",
            )
        } else {
            None
        }
    }

    fn is_unquoted_text(&self) -> bool {
        self.value()
            .is_some_and(|value| value.starts_with(char::is_alphabetic))
    }

    fn bad_string(&self) -> Option<Problem> {
        let [(kind, string), (next_kind, next)] = self.tokens_at_error()?;
        let end = self.source.span_of(string).end;
        let is_escaped = matches!(kind, TokenKind::BasicString | TokenKind::MlBasicString);
        let is_one_line = matches!(kind, TokenKind::BasicString | TokenKind::LiteralString);
        let runs_on = next_kind == TokenKind::Atom
            && self.source.span_of(next).start == end
            && next.starts_with(char::is_alphanumeric);
        if is_escaped && self.span.start <= end && string.contains('\\') {
            self.hint("a backslash starts an escape in TOML", "write paths with /")
        } else if is_one_line && runs_on {
            let help = "put text that holds \" between ', and text that holds ' between \"";
            self.hint("the quote before this ends the text", help)
        } else {
            None
        }
    }

    fn given_twice(&self) -> Option<Problem> {
        // A statement that is right by itself can only clash with an earlier one.
        if DeTable::parse(self.statement).is_err() && !self.repeats_inline_key() {
            return None;
        }
        let header = self.code.trim();
        let earlier = &self.source.text[..self.source.span_of(self.statement).start];
        if let Some(name) = also_a_list(header, earlier) {
            self.hint(
                &format!("\"{name}\" is given both as a list and as {header} tables"),
                "use one form for each kind: move this table into the list, or make tables of the list",
            )
        } else if self.statement.trim_start().starts_with('[') {
            self.hint(
                "this table is given twice, or once with single brackets",
                "write [[box]] for each of many, and [spawn] for the only one",
            )
        } else {
            let help = "remove one, or add the missing [[header]] above it";
            self.hint("this key is given twice in one table", help)
        }
    }

    /// Whether the error is at a key that its `{ table }` already has.
    fn repeats_inline_key(&self) -> bool {
        let mut open_tables: Vec<Vec<&str>> = Vec::new();
        for [(before, _), (kind, written)] in self.neighbours() {
            let follows_comma = before == TokenKind::Comma;
            if self.source.span_of(written).start >= self.span.start {
                return follows_comma && open_tables.last().is_some_and(|it| it.contains(&written));
            }
            match (kind, open_tables.last_mut()) {
                (TokenKind::LeftCurlyBracket, _) => open_tables.push(Vec::new()),
                (TokenKind::RightCurlyBracket, _) => drop(open_tables.pop()),
                (_, Some(keys)) if follows_comma || before == TokenKind::LeftCurlyBracket => {
                    keys.push(written);
                }
                _ => {}
            }
        }
        false
    }

    fn missing_value(&self) -> Option<Problem> {
        if self.value() == Some("") && self.line.contains('#') {
            let help = "put a colour in quotes: \"#e6d2a4\"";
            return self.hint("the value is missing, or # has made a comment of it", help);
        }
        let [(before, _), (after, _)] = self.tokens_at_error()?;
        let is_end = matches!(after, TokenKind::Comma | TokenKind::RightCurlyBracket);
        if self.code.trim_end().ends_with('=') || before == TokenKind::Equals && is_end {
            let help = "write one after the =, on the same line, or delete the key";
            return self.hint("the value is missing", help);
        }
        None
    }

    /// Between two items of a list, or two keys of a `{ table }`.
    fn missing_comma(&self) -> Option<Problem> {
        use TokenKind::*;
        let [(before, item), (after, next)] = self.tokens_at_error()?;
        let item_span = self.source.span_of(item);
        let next_start = self.source.span_of(next).start;
        let is_text = |kind| matches!(kind, BasicString | LiteralString | Atom);
        let ends_item = is_text(before) || matches!(before, RightSquareBracket | RightCurlyBracket);
        let head = &self.source.text[self.source.span_of(self.statement).start..item_span.end];
        let container = innermost_open_bracket(head).filter(|_| ends_item)?;
        let is_key = |[(_, first), (second, _)]: [(TokenKind, &str); 2]| {
            self.source.span_of(first).start == next_start && second == Equals
        };
        // After a number, the parser takes the key for more of the value, and stops at its `=`.
        let is_past_key = before == Atom && after == Equals;
        if container == LeftCurlyBracket && (is_past_key || self.neighbours().any(is_key)) {
            let help = "put commas between the keys of a { table }";
            return self.hint("a comma is missing before this key", help);
        }
        let is_on_later_line = self.source.text[item_span.end..next_start].contains('\n');
        let starts_item = matches!(after, LeftSquareBracket | LeftCurlyBracket)
            || is_text(after) && (before != Atom || is_on_later_line);
        if container == LeftSquareBracket && starts_item && next_start <= self.span.start {
            let problem = Problem::new(item_span, "a comma is missing after this");
            return Some(problem.help("put commas between the items of a list"));
        }
        None
    }

    fn bad_number(&self) -> Option<Problem> {
        if self.has_foreign_comment() {
            return None;
        }
        // In a list, 2,5 is two numbers, but 2,05 is not.
        let has_leading_zero = |word: &str| matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let is_one_number = !self.code.contains('[') || self.words().any(has_leading_zero);
        if has_decimal_comma(&self.code) && is_one_number {
            let help = "write 2.5, not 2,5; several numbers go in brackets";
            self.hint("a decimal comma is not TOML", help)
        } else if self.words().any(lacks_commas) {
            let help = "write [4, 0, 0], not [4 0 0]";
            self.hint("the commas between these numbers are missing", help)
        } else if self.words().any(is_arithmetic) {
            let help = "write the result; to move many things by one number, make them a part";
            self.hint("TOML has no arithmetic", help)
        } else if self.value().is_some() && self.words().any(has_unit) {
            let help = "leave it out: all is in metres, seconds and degrees";
            self.hint("a unit after a number is not TOML", help)
        } else if self.words().any(lacks_digit) {
            let help = "write 0.5, not .5";
            self.hint("TOML needs a digit on both sides of a decimal point", help)
        } else {
            None
        }
    }

    fn has_foreign_comment(&self) -> bool {
        self.code.contains("//") || self.code.trim_start().starts_with(';')
    }

    /// Habits from YAML, INI files and programming languages.
    fn other_language(&self) -> Option<Problem> {
        if self.has_foreign_comment() {
            self.hint("this is not a TOML comment", "start comments with #")
        } else if self.words().any(is_capitalised_bool) {
            self.hint(
                "TOML writes true and false in lower case",
                "use lower case here",
            )
        } else if self.is_unquoted_text() {
            self.hint("text needs quotes in TOML", "write it as \"text\"")
        } else if self.value().is_none() && self.code.contains(':') {
            self.hint(
                "TOML puts = between a key and its value",
                "replace the colon",
            )
        } else if self.code.contains(';') {
            let help = "put commas between numbers, and one key on each line";
            self.hint("a semicolon is not TOML", help)
        } else {
            None
        }
    }
}

fn code_of(line: &str) -> String {
    tokens(line)
        .map(|(kind, text)| match kind {
            TokenKind::BasicString | TokenKind::LiteralString if is_closed(text) => "''",
            TokenKind::MlBasicString | TokenKind::MlLiteralString => "''",
            TokenKind::Comment => "",
            _ => text,
        })
        .collect()
}

fn innermost_open_bracket(text: &str) -> Option<TokenKind> {
    let mut open = Vec::new();
    for (kind, _) in tokens(text) {
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open.push(kind),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}

pub fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// The key of the `[[header]]` in `code`, if the text `earlier` gave it a list.
fn also_a_list<'a>(code: &'a str, earlier: &str) -> Option<&'a str> {
    let path = code.trim().strip_prefix("[[")?;
    let name = path.trim_end_matches(']').rsplit('.').next()?.trim();
    let mut entries = earlier.lines().filter_map(|line| line.split_once('='));
    entries
        .any(|(key, value)| key.trim() == name && value.trim_start().starts_with('['))
        .then_some(name)
}

fn is_number(word: &str) -> bool {
    word.trim().parse::<f64>().is_ok()
}

fn lacks_commas(word: &str) -> bool {
    word.contains(char::is_whitespace) && word.split_whitespace().all(is_number)
}

fn is_arithmetic(word: &str) -> bool {
    let terms = word.split(['+', '-', '*', '/', '(', ')']);
    let terms: Vec<&str> = terms.filter(|term| !term.trim().is_empty()).collect();
    !is_number(word) && terms.len() > 1 && terms.into_iter().all(is_number)
}

fn has_unit(word: &str) -> bool {
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || "+-. ".contains(c));
    let follows_number = word.len() > unit.len() && word.parse::<f64>().is_err();
    follows_number && unit.starts_with(|c: char| c.is_alphabetic() || "°%".contains(c))
}

fn lacks_digit(word: &str) -> bool {
    let is_bare_point = word.trim_start_matches(['-', '+']).starts_with('.') || word.ends_with('.');
    is_bare_point && word.parse::<f64>().is_ok()
}

fn is_capitalised_bool(word: &str) -> bool {
    ["true", "false"]
        .iter()
        .any(|&name| word != name && word.eq_ignore_ascii_case(name))
}
