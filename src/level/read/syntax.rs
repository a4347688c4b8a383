//! Parsing TOML: a size check before it, and plain words for the usual slips after it.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Item;
use crate::level::{Problem, Source, limits};

/// Parses `source` into one table.
pub fn parse(source: &Source) -> Result<Item<'_>, Problem> {
    check_size(&source.text)?;
    let table = DeTable::parse(&source.text).map_err(|error| {
        let mut span = error.span().unwrap_or_default();
        span.start = source.text.floor_char_boundary(span.start);
        let start = source.line_at(span.start).1;
        let line = source.text[start..].lines().next().unwrap_or_default();
        match likely_slip(line, span.start - start, error.message()) {
            Some((cause, help)) => Problem::new(span, cause).help(help),
            None => Problem::new(span, format!("this is not TOML: {}", error.message())),
        }
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

/// Counts what parsing would allocate, which for a dense file is hundreds of times its size.
fn check_size(text: &str) -> Result<(), Problem> {
    let mut tokens = 0;
    let mut values = 0;
    let mut tables = 0;
    let mut depth = 0_usize;
    let mut dots = 0;
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut in_value = false;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'[' | b'{' => {
                tables += usize::from(byte == b'{' || (!in_value && depth == 0));
                values = values + usize::from(in_value);
                depth = depth + 1;
            }
            b']' | b'}' => {
                tables += if in_value { 0 } else { dots };
                depth = depth.saturating_sub(1);
                dots = 0;
            }
            b'=' => (values, tables, dots, in_value) = (values + 1, tables + dots, 0, true),
            b',' => (values, dots) = (values + 1, 0),
            b'.' => dots += 1,
            b'\n' => (dots, in_value) = (0, in_value && depth > 0),
            _ => {}
        }
        tokens += 1;
        let counts = [
            (
                depth,
                limits::NESTING,
                "brackets inside one another (is one not closed?)",
            ),
            (tables, limits::TABLES, "tables"),
            (values, limits::VALUES, "values"),
            (tokens, limits::TOKENS, "words, marks and line ends"),
        ];
        if let Some((_, limit, what)) = counts.into_iter().find(|(count, limit, _)| count > limit) {
            return Err(Problem::new(
                at..at + 1,
                format!("the level is over the limit of {limit} {what}"),
            ));
        }
        at += token_length(&bytes[at..]);
    }
    Ok(())
}

/// The length of the comment, string, word, run of blanks or mark that `rest` starts with.
fn token_length(rest: &[u8]) -> usize {
    let run = |keep: fn(&u8) -> bool| rest.iter().take_while(|byte| keep(byte)).count().max(1);
    match rest[0] {
        b'#' => run(|&byte| byte != b'\n'),
        b' ' | b'\t' => run(|byte| b" \t".contains(byte)),
        quote @ (b'"' | b'\'') => {
            let fence = &rest[..if rest.starts_with(&[quote; 3]) { 3 } else { 1 }];
            let mut at = fence.len();
            while at < rest.len()
                && !rest[at..].starts_with(fence)
                && (fence.len() == 3 || rest[at] != b'\n')
            {
                at += if rest[at] == b'\\' && quote == b'"' && rest.get(at + 1) != Some(&b'\n') {
                    2
                } else {
                    1
                };
            }
            // A long string may end in up to two quotes of its own.
            let closing = rest
                .iter()
                .skip(at)
                .take_while(|&&byte| byte == quote)
                .take(2 * fence.len() - 1);
            at + closing.count()
        }
        _ => run(|byte| !b"[]{}=,.\n# \t".contains(byte)),
    }
}

/// Whether a comma stands between two digits.
pub(super) fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit())
}

/// The cause and the fix, if the parser's complaint at byte `column` of `line` is one of the usual ones.
fn likely_slip(line: &str, column: usize, complaint: &str) -> Option<(&'static str, &'static str)> {
    let (before, after) = line.split_at_checked(column).unwrap_or((line, ""));
    let code = &line[..column.min(line.len()) + after.find('#').unwrap_or(after.len())];
    let value = code.split_once('=').map(|(_, value)| value.trim());
    let words = || {
        value
            .unwrap_or(code)
            .split([',', '[', ']', '{', '}', '='])
            .map(str::trim)
    };
    let has_unit = |word: &str| {
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || "+-. ".contains(c));
        word.len() > unit.len()
            && word.parse::<f64>().is_err()
            && unit.starts_with(|c: char| c.is_alphabetic() || "°%".contains(c))
    };
    let lacks_digit = |word: &str| {
        word.parse::<f64>().is_ok()
            && (word.trim_start_matches(['-', '+']).starts_with('.') || word.ends_with('.'))
    };
    let is_quoted = value.is_some_and(|value| value.starts_with(['"', '\'']));
    let is_bare_word = value.is_some_and(|value| value.starts_with(char::is_alphabetic));
    let splits_number =
        has_decimal_comma(code) && (!code.contains('[') || complaint.contains("leading zero"));

    Some(match () {
        () if code.contains(['“', '”', '‘', '’', '„', '«', '»']) => {
            ("curly quotes are not TOML", "use straight quotes: \"text\"")
        }
        () if is_quoted && before.contains('\\') => {
            ("a backslash starts an escape in TOML", "write paths with /")
        }
        () if is_quoted => return None,
        () if code.contains(['−', '–', '—']) => (
            "a typographic dash is not a minus sign",
            "use the keyboard's -",
        ),
        () if code.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => (
            "a non-breaking or wide space is not TOML",
            "retype it as a plain space",
        ),
        () if code.contains("//") || code.trim_start().starts_with(';') => {
            ("this is not a TOML comment", "start comments with #")
        }
        () if complaint.contains("duplicate") && code.trim_start().starts_with('[') => (
            "this table is given twice, or once with single brackets",
            "write [[box]] for each of many, and [spawn] for the only one",
        ),
        () if complaint.contains("duplicate") => (
            "this key is given twice in one table",
            "remove one, or add the missing [[header]] above it",
        ),
        () if splits_number => (
            "a decimal comma is not TOML",
            "write 2.5, not 2,5; several numbers go in brackets",
        ),
        () if value.is_some() && words().any(has_unit) => (
            "a unit after a number is not TOML",
            "leave it out: all is in metres, seconds and degrees",
        ),
        () if words().any(lacks_digit) => (
            "TOML needs a digit on both sides of a decimal point",
            "write 0.5, not .5",
        ),
        () if words().any(|word| {
            ["true", "false"]
                .iter()
                .any(|it| word != *it && word.eq_ignore_ascii_case(it))
        }) =>
        {
            (
                "TOML writes true and false in lower case",
                "use lower case here",
            )
        }
        () if value == Some("") && after.trim_start().starts_with('#') => (
            "the value is missing, or # has made a comment of it",
            "put a colour in quotes: \"#e6d2a4\"",
        ),
        () if is_bare_word => ("text needs quotes in TOML", "write it as \"text\""),
        () if value.is_none() && code.contains(':') => (
            "TOML puts = between a key and its value",
            "replace the colon",
        ),
        () if code.contains(';') => (
            "a semicolon is not TOML",
            "put commas between numbers, and one key on each line",
        ),
        () => return None,
    })
}
