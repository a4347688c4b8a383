//! Finds brackets and strings that are never closed. The parser notices them only later, and
//! reports the wrong place.

use toml_parser::lexer::TokenKind;

use super::diagnostic::Problem;
use super::source::Source;
use super::tokens::{is_closed, tokens};

/// The first bracket or brace that is never closed, unless an unclosed string comes first.
pub(super) fn unclosed_bracket(source: &Source) -> Option<Problem> {
    let mut open = Vec::new();
    for (kind, written) in tokens(&source.text) {
        let opener = match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                open.push(written);
                continue;
            }
            TokenKind::RightSquareBracket => "[",
            TokenKind::RightCurlyBracket => "{",
            _ if written.starts_with(['"', '\'']) && !is_closed(written) => return None,
            _ => continue,
        };
        if open.pop_if(|last| *last == opener).is_none() {
            // It closes something further out, or else nothing at all.
            open.iter().find(|&&outer| outer == opener)?;
            break;
        }
    }
    let opener = open.pop()?;
    let [name, closer] = match opener {
        "[" => ["bracket", "]"],
        _ => ["brace", "}"],
    };
    let problem = Problem::new(source.span_of(opener), format!("this {name} is not closed"));
    let help = format!("add the missing {closer}; one after a # is part of a comment");
    Some(problem.help(help))
}

/// A string that starts by the byte `error`, where the parser stopped, and lacks its closing quotes.
pub(super) fn unclosed_string(source: &Source, error: usize) -> Option<Problem> {
    let error_line = source.line_span(error);
    for (kind, written) in tokens(&source.text) {
        let start = source.span_of(written).start;
        if start > error {
            break;
        }
        let quote_length = match kind {
            TokenKind::MlBasicString | TokenKind::MlLiteralString => 3,
            TokenKind::BasicString | TokenKind::LiteralString => 1,
            _ => continue,
        };
        let (quotes, rest) = written.split_at(quote_length);
        let may_run_on = quote_length == 3 || start >= error_line.start;
        let is_unclosed = match rest.strip_suffix(quotes) {
            // It has run on into the opening quotes of the next value.
            Some(body) => may_run_on && body.trim_end().ends_with('='),
            // One that ends in a curly quote has a hint of its own.
            None => !rest.trim_end().ends_with(['“', '”', '’', '»']) || quote_length == 3,
        };
        if is_unclosed {
            let mut help = format!("add the missing {quotes}");
            if quote_length == 1 {
                help += &format!("; text of several lines goes between {}", quotes.repeat(3));
            }
            let problem = Problem::new(source.span_of(quotes), "this string is not closed");
            return Some(problem.help(help));
        }
    }
    None
}
