//! Splits TOML into tokens. The lexer allocates no tables, and also works on text that does not
//! parse.

use toml_parser::lexer::TokenKind;

/// The kind and the text of each token.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    let written = |span: toml_parser::Span| &text[span.start()..span.end()];
    let lexer = toml_parser::Source::new(text).lex();
    lexer.map(move |token| (token.kind(), written(token.span())))
}

/// Whether the token of a one-line string ends with the quote that it starts with.
pub(super) fn is_closed(string: &str) -> bool {
    string.len() > 1 && string.ends_with(&string[..1])
}

/// A table's header, a key with its value, or a line with neither.
pub struct Statement<'a> {
    /// Whole lines: one, unless a bracket or a string goes on over several.
    pub text: &'a str,
    pub is_header: bool,
    /// The parts of its dotted key, without their quotes.
    pub keys: Vec<&'a str>,
}

/// Splits `text` into statements, which together are all of it.
pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut tokens = tokens(text);
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut length = 0;
        let mut depth = 0_usize;
        let mut is_header = false;
        let mut is_in_value = false;
        let mut keys = Vec::new();
        for (kind, written) in tokens.by_ref() {
            length += written.len();
            match kind {
                TokenKind::Newline if depth == 0 => break,
                TokenKind::Equals => is_in_value = true,
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket if is_in_value => {
                    depth += 1;
                }
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    depth = depth.saturating_sub(1);
                }
                _ if is_in_value => {}
                TokenKind::LeftSquareBracket => is_header = true,
                TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString => {
                    keys.push(written.trim_matches(['"', '\'']));
                }
                _ => {}
            }
        }
        let (text, after) = rest.split_at_checked(length)?;
        rest = after;
        (length > 0).then_some(Statement {
            text,
            is_header,
            keys,
        })
    })
}
