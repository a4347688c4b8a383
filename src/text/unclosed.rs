//! Finding the bracket that was left open. The parser notices only further on, and blames what it finds there.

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
