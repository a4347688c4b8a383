//! Finding the bracket or the string that was left open. The parser notices only further on, and blames what it finds there.

use toml_parser::lexer::TokenKind;

use super::diagnostic::Problem;

/// The first bracket or brace of `text` that is never closed, unless a string that is not closed either comes first.
pub(super) fn unclosed_bracket(text: &str) -> Option<Problem> {
    let mut open: Vec<(TokenKind, usize)> = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span();
        let written = &text[span.start()..span.end()];
        let opener = match token.kind() {
            kind @ (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) => {
                open.push((kind, span.start()));
                continue;
            }
            TokenKind::RightSquareBracket => TokenKind::LeftSquareBracket,
            TokenKind::RightCurlyBracket => TokenKind::LeftCurlyBracket,
            TokenKind::BasicString | TokenKind::MlBasicString if !written[1..].ends_with('"') => {
                return None;
            }
            TokenKind::LiteralString | TokenKind::MlLiteralString
                if !written[1..].ends_with('\'') =>
            {
                return None;
            }
            _ => continue,
        };
        if open.pop_if(|(kind, _)| *kind == opener).is_none() {
            // It closes something further out, or else nothing at all.
            open.iter().find(|(kind, _)| *kind == opener)?;
            break;
        }
    }
    let (kind, at) = open.pop()?;
    let [name, closer] = match kind {
        TokenKind::LeftSquareBracket => ["bracket", "]"],
        _ => ["brace", "}"],
    };
    let problem = Problem::new(at..at + 1, format!("this {name} is not closed"));
    Some(problem.help(format!(
        "add the missing {closer}; one after a # is part of a comment"
    )))
}

/// A string of several lines that starts before the byte `end`, and runs to the end of the text or into the start of the next.
pub(super) fn unclosed_string(text: &str, end: usize) -> Option<Problem> {
    let tokens = toml_parser::Source::new(text).lex();
    let mut strings = tokens
        .take_while(|token| token.span().start() < end)
        .filter(|token| {
            matches!(
                token.kind(),
                TokenKind::MlBasicString | TokenKind::MlLiteralString
            )
        });
    strings.find_map(|token| {
        let start = token.span().start();
        let (quotes, rest) = text[start..token.span().end()].split_at(3);
        let is_closed = rest
            .strip_suffix(quotes)
            .is_some_and(|body| !body.trim_end().ends_with('='));
        let problem = Problem::new(start..start + 3, "this string is not closed");
        (!is_closed).then(|| problem.help(format!("add the missing {quotes}")))
    })
}
