//! Plain words for the usual ways in which typed text is not TOML.

use toml_parser::lexer::TokenKind;

/// A mistake, and how to mend it.
pub(super) struct Slip {
    pub cause: String,
    pub help: &'static str,
}

/// The slip behind the parser's `complaint` at byte `column` of `line`, if it is one of the usual ones. The text
/// `earlier` comes before the line.
pub(super) fn likely_slip(
    earlier: &str,
    line: &str,
    column: usize,
    complaint: &str,
) -> Option<Slip> {
    let slip = |cause: &str, help| {
        Some(Slip {
            cause: cause.into(),
            help,
        })
    };
    let (before, after) = line.split_at_checked(column).unwrap_or((line, ""));
    let code = &line[..before.len() + after.find('#').unwrap_or(after.len())];
    let value = code.split_once('=').map(|(_, value)| value.trim());
    let words = || {
        value
            .unwrap_or(code)
            .split([',', '[', ']', '{', '}', '='])
            .map(str::trim)
    };

    if outside_strings(code).contains(['“', '”', '‘', '’', '„', '«', '»']) {
        return slip("curly quotes are not TOML", "use straight quotes: \"text\"");
    }
    if complaint.contains("missing comma") && code.contains('{') && after.contains('=') {
        return slip(
            "a comma is missing before this key",
            "put commas between the keys of a { table }",
        );
    }
    if value.is_some_and(|value| value.starts_with(['"', '\''])) {
        let escape = slip("a backslash starts an escape in TOML", "write paths with /");
        return escape.filter(|_| before.contains('\\'));
    }
    let code = &outside_strings(code);
    if code.contains(['−', '–', '—']) {
        return slip(
            "a typographic dash is not a minus sign",
            "use the keyboard's -",
        );
    }
    if code.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        return slip(
            "a non-breaking or wide space is not TOML",
            "retype it as a plain space",
        );
    }
    if code.contains("//") || code.trim_start().starts_with(';') {
        return slip("this is not a TOML comment", "start comments with #");
    }
    if complaint.contains("duplicate")
        && let Some(name) = also_a_list(code, earlier)
    {
        return slip(
            &format!(
                "\"{name}\" is given both as a list and as {} tables",
                code.trim()
            ),
            "use one form for each kind: move this table into the list, or make tables of the list",
        );
    }
    if complaint.contains("duplicate") && code.trim_start().starts_with('[') {
        return slip(
            "this table is given twice, or once with single brackets",
            "write [[box]] for each of many, and [spawn] for the only one",
        );
    }
    if complaint.contains("duplicate") {
        return slip(
            "this key is given twice in one table",
            "remove one, or add the missing [[header]] above it",
        );
    }
    if has_decimal_comma(code) && (!code.contains('[') || complaint.contains("leading zero")) {
        return slip(
            "a decimal comma is not TOML",
            "write 2.5, not 2,5; several numbers go in brackets",
        );
    }
    if words().any(lacks_commas) {
        return slip(
            "the commas between these numbers are missing",
            "write [4, 0, 0], not [4 0 0]",
        );
    }
    if words().any(is_arithmetic) {
        return slip(
            "TOML has no arithmetic",
            "write the result; to move many things by one number, make them a part",
        );
    }
    if value.is_some() && words().any(has_unit) {
        return slip(
            "a unit after a number is not TOML",
            "leave it out: all is in metres, seconds and degrees",
        );
    }
    if words().any(lacks_digit) {
        return slip(
            "TOML needs a digit on both sides of a decimal point",
            "write 0.5, not .5",
        );
    }
    if words().any(is_capitalised_bool) {
        return slip(
            "TOML writes true and false in lower case",
            "use lower case here",
        );
    }
    if value == Some("") && after.trim_start().starts_with('#') {
        return slip(
            "the value is missing, or # has made a comment of it",
            "put a colour in quotes: \"#e6d2a4\"",
        );
    }
    if value.is_some_and(|value| value.starts_with(char::is_alphabetic)) {
        return slip("text needs quotes in TOML", "write it as \"text\"");
    }
    if value.is_none() && code.contains(':') {
        return slip(
            "TOML puts = between a key and its value",
            "replace the colon",
        );
    }
    if code.contains(';') {
        return slip(
            "a semicolon is not TOML",
            "put commas between numbers, and one key on each line",
        );
    }
    None
}

/// `code` without what is in its strings, which may be anything.
fn outside_strings(code: &str) -> String {
    let tokens = toml_parser::Source::new(code).lex();
    let written = tokens.map(|token| {
        (
            token.kind(),
            &code[token.span().start()..token.span().end()],
        )
    });
    let is_closed = |text: &str| text.len() > 1 && text.ends_with(&text[..1]);
    written
        .map(|(kind, text)| match kind {
            TokenKind::BasicString | TokenKind::LiteralString if is_closed(text) => "''",
            _ => text,
        })
        .collect()
}

/// Whether a comma stands between two digits.
pub(super) fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// The key of the `[[header]]` in `code`, if the text `earlier` gave it a list.
fn also_a_list<'a>(code: &'a str, earlier: &str) -> Option<&'a str> {
    let path = code.trim().strip_prefix("[[")?;
    let name = path
        .trim_end_matches(']')
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .trim();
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
