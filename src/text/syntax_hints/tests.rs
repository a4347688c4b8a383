//! The messages for text that is not TOML.

use crate::dice::Dice;
use crate::text::{Source, parse_toml, statements};

const STARTER: &str = include_str!("../../level/starter.toml");

/// Each case is a text with `|` between its lines, then the place and the start of the message.
#[track_caller]
fn are_explained(cases: &[(&str, &str, &str)]) {
    for (lines, place, cause) in cases {
        for tail in ["", "\n", "\n[spawn]\nat = [0, 0, 0]\n"] {
            let source = Source::new("a", lines.replace('|', "\n") + tail);
            let message = source.error(parse_toml(&source).unwrap_err()).to_string();
            let heading = format!("error: {cause}");
            let is_right = message.starts_with(&heading) && message.contains(&format!("a:{place}"));
            assert!(is_right, "{lines}\n{message}");
        }
    }
}

#[test]
fn a_key_without_a_value_is_told_so() {
    let missing = "the value is missing";
    are_explained(&[
        ("[[box]]|width = ", "2:", missing),
        ("width =", "1:", missing),
        ("width =|  3", "1:", missing),
        ("box = [{ at = , width = 1 }]", "1:", missing),
        ("box = [|  { width = },|]", "2:", missing),
    ]);
}

#[test]
fn a_missing_comma_is_blamed_on_the_line_that_lacks_it() {
    let after = "a comma is missing after this";
    let before = "a comma is missing before this key";
    are_explained(&[
        ("holes = [|  { a = 1 }|  { a = 2 },|]", "2:11", after),
        (
            "holes = [|  { a = 1 } # door||  { a = 2 },|]",
            "2:11",
            after,
        ),
        ("holes = [{ a = 1 } { a = 2 }]", "1:18", after),
        ("points = [|  [0, 1]|  [2, 3]|]", "2:8", after),
        ("at = [|  1|  2|]", "2:3", after),
        ("hole = { at = [0, 1] size = 2 }", "1:22", before),
        ("hole = { width = 1 size = 2 }", "1:", before),
    ]);
}

#[test]
fn an_unclosed_quote_is_blamed_where_it_opens() {
    let unclosed = "this string is not closed";
    are_explained(&[
        ("name = \"Keep", "1:8", unclosed),
        ("name = 'Keep # mine", "1:8", unclosed),
        ("name = \"It’s mine", "1:8", unclosed),
        ("text = \"One|two\"", "1:8", unclosed),
        ("sign = [{ text = \"Go }]", "1:18", unclosed),
        ("sign = [{ text = \"Go, title = \"Up\" }]", "1:18", unclosed),
        ("name = \"Keep”", "1:", "curly quotes"),
        ("name = 'It's mine'", "1:12", "the quote before this ends"),
        ("mesh = [{ file = \"art\\keep.obj\" }]", "1:", "a backslash"),
    ]);
}

#[test]
fn what_comes_along_with_pasted_text_is_named() {
    let space = "a non-breaking or wide space";
    let fence = "a Markdown code fence";
    are_explained(&[
        ("name =\u{a0}\"The keep\"", "1:", space),
        ("name = \"Keep\"\u{a0}", "1:", space),
        ("at = [|\u{a0}\u{a0}1,|]", "2:", space),
        ("at = [1,\u{202f}2]", "1:", space),
        ("\u{200b}name = 'Keep'", "1:", "an invisible character"),
        ("```toml|name = 'Keep'|```", "1:1", fence),
        ("name = 'Keep'|```", "2:1", fence),
        ("  ~~~", "1:3", fence),
    ]);
}

#[test]
fn a_key_that_is_given_twice_is_told_from_the_text() {
    let twice = "this key is given twice";
    are_explained(&[
        ("a = 1|a = 2", "2:1", twice),
        ("a = 'x'|a = 'y'", "2:1", twice),
        ("a = [|1]|a = [|2]", "3:1", twice),
        ("a = { b = 1, c = { d = 1 }, b = 2 }", "1:29", twice),
        ("[a]|[a]", "2:", "this table is given twice"),
    ]);
}

#[test]
fn no_typing_mistake_panics_or_loses_text() {
    let typed = [
        "", "\"", "'", "\"\"\"", "[", "]", "{", "}", "=", ",", "#", "\\", "\n", "é", "\u{a0}",
    ];
    let mut dice = Dice::new(1);
    let places: Vec<usize> = STARTER.char_indices().map(|(at, _)| at).collect();
    let mut errors = 0;
    for _ in 0..3000 {
        let at = dice.pick(&places);
        let end = STARTER.ceil_char_boundary(at + dice.pick(&[0, 1, 3, 9999]));
        let text = [&STARTER[..at], dice.pick(&typed), &STARTER[end..]].concat();
        let pieces: String = statements(&text).map(|it| it.text).collect();
        assert_eq!(pieces, text);
        let source = Source::new("a", text);
        if let Err(problem) = parse_toml(&source) {
            assert_eq!(source.error(problem).marks.len(), 1);
            errors += 1;
        }
    }
    assert!(errors > 500, "{errors}");
}
