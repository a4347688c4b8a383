//! Plain words for the usual ways in which typed text is not TOML.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

use super::diagnostic::Problem;
use super::source::Source;

/// The mistake behind the parser's `complaint` about `span`, if it is one of the usual ones.
pub(super) fn usual_mistake(
    source: &Source,
    span: &Range<usize>,
    complaint: &str,
) -> Option<Problem> {
    let problem = |cause: &str| Problem::new(span.clone(), cause);
    let line_span = source.line_span(span.start);
    let earlier = &source.text[..line_span.start];
    let line = &source.text[line_span];
    let (before, after) = line.split_at(span.start - earlier.len());
    let written = &line[..before.len() + after.find('#').unwrap_or(after.len())];
    let code = &outside_strings(written);
    let value = written.split_once('=').map(|(_, value)| value.trim());
    let separators = [',', '[', ']', '{', '}', '='];
    let words = || value.unwrap_or(written).split(separators).map(str::trim);
    let is_duplicate = complaint.contains("duplicate");

    let mistake = if code.contains(['“', '”', '‘', '’', '„', '«', '»']) {
        problem("curly quotes are not TOML").help("use straight quotes: \"text\"")
    } else if complaint.contains("missing comma") && written.contains('{') && after.contains('=') {
        problem("a comma is missing before this key")
            .help("put commas between the keys of a { table }")
    } else if value.is_some_and(|value| value.starts_with(['"', '\''])) {
        if !before.contains('\\') {
            return None;
        }
        problem("a backslash starts an escape in TOML").help("write paths with /")
    } else if code.contains(['−', '–', '—']) {
        problem("a typographic dash is not a minus sign").help("use the keyboard's -")
    } else if code.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        problem("a non-breaking or wide space is not TOML").help("retype it as a plain space")
    } else if code.contains("//") || code.trim_start().starts_with(';') {
        problem("this is not a TOML comment").help("start comments with #")
    } else if is_duplicate && let Some(name) = also_a_list(code, earlier) {
        let header = code.trim();
        let cause = format!("\"{name}\" is given both as a list and as {header} tables");
        let help =
            "use one form for each kind: move this table into the list, or make tables of the list";
        problem(&cause).help(help)
    } else if is_duplicate && code.trim_start().starts_with('[') {
        problem("this table is given twice, or once with single brackets")
            .help("write [[box]] for each of many, and [spawn] for the only one")
    } else if is_duplicate {
        problem("this key is given twice in one table")
            .help("remove one, or add the missing [[header]] above it")
    } else if has_decimal_comma(code) && (!code.contains('[') || complaint.contains("leading zero"))
    {
        problem("a decimal comma is not TOML")
            .help("write 2.5, not 2,5; several numbers go in brackets")
    } else if words().any(lacks_commas) {
        problem("the commas between these numbers are missing").help("write [4, 0, 0], not [4 0 0]")
    } else if words().any(is_arithmetic) {
        problem("TOML has no arithmetic")
            .help("write the result; to move many things by one number, make them a part")
    } else if value.is_some() && words().any(has_unit) {
        problem("a unit after a number is not TOML")
            .help("leave it out: all is in metres, seconds and degrees")
    } else if words().any(lacks_digit) {
        problem("TOML needs a digit on both sides of a decimal point").help("write 0.5, not .5")
    } else if words().any(is_capitalised_bool) {
        problem("TOML writes true and false in lower case").help("use lower case here")
    } else if value == Some("") && after.trim_start().starts_with('#') {
        problem("the value is missing, or # has made a comment of it")
            .help("put a colour in quotes: \"#e6d2a4\"")
    } else if value.is_some_and(|value| value.starts_with(char::is_alphabetic)) {
        problem("text needs quotes in TOML").help("write it as \"text\"")
    } else if value.is_none() && code.contains(':') {
        problem("TOML puts = between a key and its value").help("replace the colon")
    } else if code.contains(';') {
        problem("a semicolon is not TOML")
            .help("put commas between numbers, and one key on each line")
    } else {
        return None;
    };
    Some(mistake)
}

fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    let written = |span: toml_parser::Span| &text[span.start()..span.end()];
    let lexer = toml_parser::Source::new(text).lex();
    lexer.map(move |token| (token.kind(), written(token.span())))
}

fn outside_strings(code: &str) -> String {
    tokens(code)
        .map(|(kind, text)| match kind {
            TokenKind::BasicString | TokenKind::LiteralString if is_closed(text) => "''",
            _ => text,
        })
        .collect()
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

/// The first bracket or brace that is never closed, unless a string that is not closed either comes first. The parser
/// notices only further on, and blames what it finds there.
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

/// A string of several lines that starts by the byte `last`, and runs to the end of the text or into the start of the next.
pub(super) fn unclosed_string(source: &Source, last: usize) -> Option<Problem> {
    for (kind, written) in tokens(&source.text) {
        if source.span_of(written).start > last {
            break;
        }
        if matches!(kind, TokenKind::MlBasicString | TokenKind::MlLiteralString) {
            let (quotes, rest) = written.split_at(3);
            let body = rest.strip_suffix(quotes);
            if body.is_none_or(|body| body.trim_end().ends_with('=')) {
                let problem = Problem::new(source.span_of(quotes), "this string is not closed");
                return Some(problem.help(format!("add the missing {quotes}")));
            }
        }
    }
    None
}

fn is_closed(string: &str) -> bool {
    string.len() > 1 && string.ends_with(&string[..1])
}
