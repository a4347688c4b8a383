//! Parses TOML. Size limits are checked with the lexer first, before the parser allocates anything.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::diagnostic::Problem;
use super::source::Source;
use super::syntax_hints::usual_mistake;
use super::tokens::statements;
use super::unclosed::{unclosed_bracket, unclosed_string};

pub const MAX_NESTING: usize = 16;
pub const MAX_TABLES: usize = 150_000;
pub const MAX_VALUES: usize = 2_000_000;
/// The most words, punctuation marks and line ends in a file, outside comments.
pub const MAX_TOKENS: usize = 7_000_000;

pub type Item<'a> = Spanned<DeValue<'a>>;

pub fn parse_toml(source: &Source) -> Result<DeTable<'_>, Problem> {
    check_size(&source.text)?;
    let table = DeTable::parse(&source.text).map_err(|error| explain(source, error))?;
    Ok(table.into_inner())
}

/// The first error in `text`, given the `error` that the parser chose.
/// It checks the whole file's structure before any value, so a bad value may come earlier.
fn first_error(text: &str, error: toml::de::Error) -> toml::de::Error {
    let at = error.span().unwrap_or_default().start;
    let mut start = 0;
    for statement in statements(text) {
        let end = start + statement.text.len();
        if end > at || end == text.len() {
            break;
        }
        start = end;
    }
    DeTable::parse(&text[..start]).err().unwrap_or(error)
}

fn explain(source: &Source, error: toml::de::Error) -> Problem {
    let error = first_error(&source.text, error);
    let mut span = error.span().unwrap_or_default();
    span.start = source.text.floor_char_boundary(span.start);
    if let Some(string) = unclosed_string(source, span.start) {
        return string;
    }
    let line = source.line_span(span.start);
    let unclosed = unclosed_bracket(source).filter(|bracket| bracket.start() <= span.start);
    match (unclosed, usual_mistake(source, &span)) {
        (Some(bracket), None) => bracket,
        (Some(bracket), _) if bracket.start() < line.start => bracket,
        (_, Some(mistake)) => mistake,
        (None, None) => Problem::new(span, format!("this is not TOML: {}", error.message())),
    }
}

/// The value of the key `name`, in any letter case.
pub fn entry<'a>(table: &'a DeTable, name: &str) -> Option<&'a Item<'a>> {
    let mut entries = table.iter();
    let (_, item) = entries.find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name))?;
    Some(item)
}

/// The value of a number, with or without a decimal point. One that is too large to hold is the largest there is.
pub fn number(item: &Item) -> Option<f64> {
    match item.get_ref() {
        DeValue::Integer(whole) => {
            let value = i64::from_str_radix(whole.as_str(), whole.radix());
            Some(value.map_or(f64::MAX, |value| value as f64))
        }
        DeValue::Float(float) => Some(float.as_str().parse().unwrap_or(f64::NAN)),
        _ => None,
    }
}

/// Counts what parsing would allocate, which for a dense file is hundreds of times its size.
fn check_size(text: &str) -> Result<(), Problem> {
    let mut count = Count::default();
    for token in toml_parser::Source::new(text).lex() {
        count.add(token.kind());
        if let Some(excess) = count.excess() {
            let at = token.span().start();
            let cause = format!("the file is over the limit of {excess}");
            return Err(Problem::new(at..at + 1, cause));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Count {
    tokens: usize,
    values: usize,
    tables: usize,
    depth: usize,
    /// The dots so far in what may be a key. Each makes a table.
    dots: usize,
    is_in_value: bool,
}

impl Count {
    fn add(&mut self, kind: TokenKind) {
        self.tokens += usize::from(kind != TokenKind::Eof);
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                let is_header = !self.is_in_value && self.depth == 0;
                self.tables += usize::from(is_header || kind == TokenKind::LeftCurlyBracket);
                self.values += usize::from(self.is_in_value);
                self.depth += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                if !self.is_in_value {
                    self.tables += self.dots;
                }
                self.depth = self.depth.saturating_sub(1);
                self.dots = 0;
            }
            TokenKind::Equals => {
                self.values += 1;
                self.tables += self.dots;
                self.dots = 0;
                self.is_in_value = true;
            }
            TokenKind::Comma => {
                self.values += 1;
                self.dots = 0;
            }
            TokenKind::Dot => self.dots += 1,
            TokenKind::Newline => {
                self.dots = 0;
                self.is_in_value &= self.depth > 0;
            }
            _ => {}
        }
    }

    fn excess(&self) -> Option<String> {
        if self.depth > MAX_NESTING {
            Some(format!(
                "{MAX_NESTING} brackets inside one another (is one not closed?)"
            ))
        } else if self.tables > MAX_TABLES {
            Some(format!("{MAX_TABLES} tables"))
        } else if self.values > MAX_VALUES {
            Some(format!("{MAX_VALUES} values"))
        } else if self.tokens > MAX_TOKENS {
            Some(format!("{MAX_TOKENS} words, marks and line ends"))
        } else {
            None
        }
    }
}
