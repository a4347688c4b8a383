//! Mistakes that are easy to make in a level, and easy to blame on something else.

use crate::support::scene::try_level;

/// Seven lines, which end inside a `[[box]]`.
const YARD: &str =
    "[spawn]|at = [0, 0, 3]|[goal]|at = [0, 0, -8]|[[box]]|from = [-10, -1, 10]|to = [10, 0, -10]";
/// Three more, which do too.
const CRATE: &str = "[[box]]|at = [4, 0, 0]|size = [1, 1, 1]";

/// The errors, or else the warnings.
fn messages(lines: &str) -> Vec<String> {
    match try_level(&lines.replace('|', "\n")) {
        Ok(level) => level.warnings().messages,
        Err(errors) => errors.messages,
    }
}

/// The first line of the first message starts with `heading`, and its place with `place`.
#[track_caller]
fn first_says(lines: &str, place: &str, heading: &str) -> String {
    let message = messages(lines).into_iter().next().unwrap_or_default();
    assert!(message.starts_with(heading), "{message}");
    assert!(message.contains(&format!("test.toml:{place}")), "{message}");
    message
}

#[test]
fn what_lies_below_the_fall_limit_is_blamed_on_it() {
    first_says(
        &format!("fall_limit = 6|{YARD}"),
        "3:",
        "warning: the spawn is below fall_limit",
    );
    let high_spawn = format!("fall_limit = 1|{YARD}").replace("[0, 0, 3]", "[0, 2, 3]");
    first_says(
        &high_spawn,
        "3:",
        "warning: the floor under the spawn is below fall_limit",
    );
    let low_goal = format!("fall_limit = -0.5|{YARD}").replace("[0, 0, -8]", "[0, -5, -14]");
    first_says(&low_goal, "5:", "warning: the goal is below fall_limit");
    first_says(
        &format!("{YARD}|[[coin]]|at = [0, -99, 0]"),
        "9:",
        "warning: the coin is below fall_limit",
    );
}

#[test]
fn a_key_that_does_nothing_is_a_warning() {
    for (key, heading) in [
        (
            "pivot = [0, 0, 0]",
            "\"pivot\" does nothing without \"spin\"",
        ),
        ("repeat = { count = 5 }", "all 5 copies are in one place"),
        (
            "repeat = { count = 2, turn = 360 }",
            "all 2 copies are in one place",
        ),
        (
            "repeat = { count = 2, offset = [2, 0, 0], about = [0, 0, 0] }",
            "\"about\" does nothing",
        ),
        (
            "repeat = { count = 2, offset = [2, 0, 0], phase = 0.5 }",
            "\"phase\" does nothing",
        ),
        (
            "motion = { by = [0, 0, 0], seconds = 1 }",
            "this motion does nothing",
        ),
    ] {
        first_says(
            &format!("{YARD}|{CRATE}|{key}"),
            "11:",
            &format!("warning: {heading}"),
        );
    }
    for repeat in ["{ count = 5 }", "{ count = 5, turn = 20 }"] {
        first_says(
            &format!("{YARD}|[[coin]]|at = [2, 1, 2]|repeat = {repeat}"),
            "10:",
            "warning: all 5 copies",
        );
    }
    let train = "motion = { by = [5, 0, 0], seconds = 1 }|repeat = { count = 2, phase = 0.5 }";
    assert_eq!(messages(&format!("{YARD}|{CRATE}|{train}")), [""; 0]);
}

#[test]
fn a_flight_that_cannot_be_climbed_is_a_warning() {
    let stairs =
        |depth: f64| format!("{YARD}|[[stairs]]|from = [4, 0, 0]|to = [4, 6, -{depth}]|width = 2");
    first_says(
        &stairs(2.0),
        "8:1",
        "warning: treads of 0.067 m are too shallow",
    );
    first_says(
        &stairs(2.85),
        "8:1",
        "warning: treads of 0.095 m are too shallow",
    );
    assert_eq!(messages(&stairs(3.0)), [""; 0]);

    let spiral = |turn: u32| {
        format!("{YARD}|[[spiral]]|at = [5, 0, 0]|radius = 3|steps = 24|rise = 0.2|turn = {turn}")
    };
    first_says(
        &spiral(45),
        "8:1",
        "warning: each turn leaves 1.00 m of headroom",
    );
    assert_eq!(messages(&spiral(25)), [""; 0]);

    let curve = |keys: &str| format!("{YARD}|[[curve]]|at = [5, 0, 0]|radius = 3|{keys}");
    first_says(
        &curve("turn = 720|height = 3"),
        "8:1",
        "warning: each turn leaves 1.30 m",
    );
    first_says(
        &curve("turn = 90|height = 3"),
        "8:1",
        "warning: a slope of 51.9°",
    );
}

#[test]
fn a_key_in_the_wrong_table_is_told_where_it_belongs() {
    let coins = "coin = [{ at = [0, 1, 0] }]";
    let late = first_says(
        &format!("{YARD}|{coins}"),
        "8:1",
        "error: \"coin\" belongs above the first table",
    );
    assert!(!late.contains("did you mean"));
    let both = format!("{coins}|{YARD}|[[coin]]|at = [0, 1, -2]");
    first_says(
        &both,
        "9:",
        "error: \"coin\" is given both as a list and as [[coin]] tables",
    );
    let named = first_says(
        &format!("{YARD}|name = 'gate'"),
        "8:1",
        "error: a box takes no name",
    );
    assert!(!named.contains("top of the file"));
}

#[test]
fn a_list_that_is_not_toml_is_named_for_what_it_is() {
    for (at, place, heading) in [
        (
            "[4 0 0]",
            "9:",
            "the commas between these numbers are missing",
        ),
        ("[4, 2+0.3, 0]", "9:", "TOML has no arithmetic"),
        ("[4, 3 * 1.5, 0]", "9:", "TOML has no arithmetic"),
        ("[4, 0, 0", "9:6", "this bracket is not closed"),
        (
            "[4, 0, 0]|repeat = { count = 2, offset = [1, 0, 0 }",
            "10:32",
            "this bracket is not closed",
        ),
        (
            "[4, 0, 0]|repeat = { count = 2",
            "10:10",
            "this brace is not closed",
        ),
    ] {
        let lines = format!("{YARD}|[[box]]|at = {at}|hazard = true|size = [1, 1, 1]|{CRATE}");
        first_says(&lines, place, &format!("error: {heading}"));
    }
}

#[test]
fn a_backslash_that_toml_takes_for_an_escape_is_named() {
    for path in [r"models\tower.obj", r"art\new.obj"] {
        first_says(
            &format!("{YARD}|[[mesh]]|file = \"{path}\""),
            "9:8",
            "error: a backslash starts an escape",
        );
    }
}

#[test]
fn a_curly_quote_inside_a_string_is_not_blamed() {
    let sign = "sign = [{ at = [0, 0, -2], text = \"It’s here\" title = \"Look\" }]";
    let message = first_says(&format!("{sign}|{YARD}"), "1:", "error: ");
    assert!(
        message.contains("comma") && !message.contains("curly"),
        "{message}"
    );
}

#[test]
fn an_unclosed_long_string_is_blamed_where_it_opens() {
    let signs =
        "[[sign]]|text = \"\"\"One|at = [0, 0, 0]|[[sign]]|text = \"\"\"Two\"\"\"|at = [1, 0, 0]";
    first_says(&format!("{YARD}|{signs}"), "9:", "error: ");
}

#[test]
fn the_first_of_very_many_errors_is_a_true_one() {
    let coins = "[[coin]]|at = 'here'|".repeat(300);
    first_says(&format!("{coins}{YARD}"), "2:", "error: ");
}

#[test]
fn a_place_is_named_once() {
    let part = "[[part.a.box]]|at = [0, 0, 0]|size = [1, 3, 1]|[[part.a.coin]]|at = [0, 1, 0]";
    let lines = format!("{YARD}|{part}|[[place]]|part = 'a'|at = [5, 0, 0]");
    let message = first_says(&lines, "12:", "warning: the coin is buried");
    assert_eq!(message.matches("placed by line 13").count(), 1, "{message}");
}
