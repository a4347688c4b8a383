//! An error in a level or a script names the place, the cause and a likely fix.

use surefoot::game::Script;
use surefoot::level::limits;
use surefoot::text::Source;

use crate::support::files::Folder;
use crate::support::scene::{level, try_level};

const HEAD: &str = "[spawn]\nat = [0, 0, 0]\n";

fn error(text: &str) -> String {
    try_level(text).map(drop).expect_err(text).to_string()
}

/// Each case is the lines after [`HEAD`], separated by `|`, then the place and a part of the message.
#[track_caller]
fn are_refused(cases: &[(&str, &str, &str)]) {
    for (lines, place, cause) in cases {
        let error = error(&format!("{HEAD}{}", lines.replace('|', "\n")));
        assert!(
            error.contains(&format!("test.toml:{place}")) && error.contains(cause),
            "{lines}\n{error}"
        );
    }
}

#[test]
fn the_carets_stand_under_their_word_after_wide_characters() {
    let error = error(&format!("{HEAD}[[sign]]\nat = [0, 0, 0]\ntext = '階段' x"));
    assert!(error.contains("test.toml:5:13"), "{error}");
    assert!(
        error.contains("5 | text = '階段' x\n  |               ^"),
        "{error}"
    );
}

#[test]
fn an_error_shows_its_file_line_column_text_cause_and_fix() {
    let expected = "error: unknown key \"hieght\"; did you mean \"height\"?\n--> test.toml:6:3\n  |\n6 |   hieght = 2\n  |   ^^^^^^";
    assert_eq!(
        error(&format!(
            "{HEAD}[[cylinder]]\nat = [0, 0, 0]\nradius = 1\n  hieght = 2"
        )),
        expected
    );
}

#[test]
fn every_mistake_is_reported_in_one_go_and_in_order() {
    let text = "nmae = 'x'\n[spawn]\nat = [0, 0]\n[player]\nsped = 1\ngravity = -1\n[[box]]\nat = [0, 0, 0]\n[[box]]\ncolour = 'red'\nyaw = nan";
    let errors = try_level(text).unwrap_err().messages;
    let lines: Vec<&str> = errors
        .iter()
        .map(|error| {
            error
                .split("test.toml:")
                .nth(1)
                .unwrap()
                .split(':')
                .next()
                .unwrap()
        })
        .collect();
    assert_eq!(lines, ["1", "3", "5", "6", "7", "10", "11"]);
}

#[test]
fn bad_values_are_refused_with_their_place() {
    are_refused(&[
        ("yaw = nan", "3:7", "not nan"),
        ("par = 3", "3:1", "at the top of the file"),
        ("yaw = inf", "3:7", "not inf"),
        ("yaw = 99999999999999999999", "3:7", "must be from"),
        ("yaw = '90'", "3:7", "without quotes"),
        ("yaw = 1|YAW = 2", "", "given twice"),
        (
            "[[box]]|at = [0, 0, 0]|size = [1, 0, 1]",
            "5:12",
            "must be from 0.001",
        ),
        (
            "[[box]]|at = [0, 0, 0, 0]|size = [1, 1, 1]",
            "4:6",
            "three numbers, [x, y, z], not 4",
        ),
        (
            "[[box]]|from = [0, 0, 0]|to = [1, 0, 1]",
            "3:1",
            "a size of zero",
        ),
        (
            "[[box]]|from = [0, 0, 0]|to = [1, 1, 1]|size = [1, 1, 1]",
            "6:8",
            "cannot go with",
        ),
        ("[[box]]|from = [0, 0, 0]", "3:1", "missing \"to\""),
        ("[[boxes]]", "3:3", "did you mean \"box\"?"),
        (
            "[[ramp]]|at = [0, 0, 0]|width = 1|length = 1|height = 1|angle = 45",
            "3:1",
            "exactly two",
        ),
        (
            "[[ramp]]|at = [0, 0, 0]|width = 1|length = 1|height = 1|fill_to = 3",
            "8:11",
            "above the low end",
        ),
        ("[[stairs]]|width = 1|steps = 2.5", "5:9", "a whole number"),
        (
            "[[stairs]]|width = 1|collider = 'hul'",
            "5:12",
            "did you mean \"hull\"?",
        ),
        (
            "[[plank]]|from = [0, 0, 0]|to = [0, 1, 0]|width = 1",
            "3:1",
            "the same place",
        ),
        (
            "[[hull]]|points = [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]",
            "4:10",
            "flat",
        ),
        (
            "[[box]]|at = [0, 0, 0]|size = [1, 1, 1]|color = 'gren'",
            "6:9",
            "did you mean \"green\"?",
        ),
        (
            "[[box]]|at = [0, 0, 0]|size = [1, 1, 1]|motion = { by = [0, 1, 0], secs = 1 }",
            "6:28",
            "unknown key \"secs\"",
        ),
        ("[[mesh]]|file = 'gone.obj'", "4:8", "cannot read the mesh"),
        ("[player]|radius = 1", "3:1", "twice the radius"),
    ]);
    assert!(error("").contains("missing \"spawn\""));
    let newer = error(&format!("format = 2\nwarp = 1\n{HEAD}"));
    assert!(
        newer.contains("test.toml:1:10") && newer.contains("newer") && !newer.contains("unknown"),
        "{newer}"
    );
}

#[test]
fn what_is_not_toml_is_named_for_what_it_is() {
    are_refused(&[
        ("yaw = 2,5", "3:", "decimal comma"),
        ("[[box]]|at = [0, 2,5, 0]", "4:6", "decimal comma"),
        ("[[box]]|at = [0, 2,05, 0]", "4:", "decimal comma"),
        ("[[sign]]|text = “hello”", "4:", "curly quotes"),
        ("[box]|at = [0, 0, 0]", "3:1", "write [[box]]"),
        ("[[box]]|[box]", "4:", "single brackets"),
        ("[[goal]]", "3:1", "write [goal]"),
        ("yaw = 90°", "3:", "a unit"),
        ("[[box]]|size = [1m, 2 m, 3]", "4:", "a unit"),
        ("yaw = .5", "3:", "write 0.5"),
        ("yaw = −5", "3:", "minus sign"),
        ("yaw\u{a0}= 5", "3:", "non-breaking"),
        ("yaw: 5", "3:", "colon"),
        ("// note", "3:", "comment"),
        ("[[box]]|color = #ff0000", "4:", "quotes"),
        ("[[box]]|color = red", "4:", "quotes"),
        ("[[box]]|hazard = True", "4:", "lower case"),
        ("[[mesh]]|file = \"art\\castle.obj\"", "4:", "backslash"),
    ]);
}

#[test]
fn each_limit_is_refused_with_a_place() {
    let repeated = "[[stairs]]|at = [0, 0, 0]|width = 1|steps = 1000|rise = 0.1|run = 0.1|repeat = { count = 1000 }";
    are_refused(&[
        (repeated, "3:1", "250000 solids"),
        (
            "[[cylinder]]|at = [0, 0, 0]|radius = 1|height = 1|sides = 64|repeat = { count = 200000 }",
            "3:1",
            "corners",
        ),
        (
            "[[coin]]|at = [0, 0, 0]|repeat = { count = 10001 }",
            "3:1",
            "10000 coins",
        ),
        (
            "[[box]]|at = [99999, 0, 0]|size = [9, 1, 1]",
            "3:1",
            "100000 m",
        ),
        (
            &format!("x = {}", "[".repeat(17)),
            "3:21",
            "brackets inside one another",
        ),
        (
            &format!("x = [{}]", "{a=1},".repeat(surefoot::text::MAX_TABLES)),
            "3:",
            "150000 tables",
        ),
        (
            &"a.b.c.d = 1|".repeat(surefoot::text::MAX_TABLES / 2),
            "",
            "150000 tables",
        ),
        (
            &format!("x = [{}]", "1,".repeat(surefoot::text::MAX_VALUES)),
            "3:",
            "2000000 values",
        ),
        (&"|".repeat(surefoot::text::MAX_TOKENS), "", "7000000 words"),
    ]);
    let folder = Folder::with_samples();
    folder.write(
        "many.toml",
        format!("{HEAD}[[mesh]]\nfile = 'porch.obj'\nrepeat = {{ count = 100000 }}"),
    );
    assert!(
        folder
            .run(&["check", "many.toml"])
            .err
            .contains("500000 triangles")
    );
    std::fs::File::create(folder.path("big.toml"))
        .unwrap()
        .set_len(limits::LEVEL_BYTES + 1)
        .unwrap();
    assert!(
        folder
            .run(&["check", "big.toml"])
            .err
            .contains("size limit of 16 MB")
    );
}

#[test]
fn meshes_that_are_too_large_together_are_refused_with_the_limit_for_all() {
    let folder = Folder::new();
    folder.write(
        "a.obj",
        format!(
            "#{}\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3",
            "a".repeat(1 << 20)
        ),
    );
    let second = std::fs::File::create(folder.path("b.obj")).unwrap();
    second.set_len(limits::MESH_BYTES).unwrap();
    let meshes = "[[mesh]]\nfile = 'a.obj'\n[[mesh]]\nfile = 'b.obj'";
    folder.write("a.toml", format!("{HEAD}{meshes}"));
    let error = folder.run(&["check", "a.toml"]).err;
    let cause = "b.obj: with the files before it, it is over the size limit of 64 MB";
    assert!(error.contains(cause), "{error}");
}

#[test]
fn check_gives_no_exact_count_of_warnings_that_it_does_not_show() {
    let folder = Folder::new();
    let level =
        "sandbox = true\n[spawn]\nat = [0, 0, 0]\n[[box]]\nat = [0, -1, 0]\nsize = [1, 1, 1]\n";
    let lost_coin = "[[coin]]\nat = [0, -99, 0]\n";
    for (coins, summary) in [(200, ", 200 warnings)"), (300, ", over 200 warnings)")] {
        folder.write("a.toml", format!("{level}{}", lost_coin.repeat(coins)));
        let out = folder.run(&["check", "a.toml"]).out;
        assert!(out.contains(summary), "{out}");
    }
}

#[test]
fn brackets_in_strings_and_comments_count_toward_no_limit() {
    let many = "[{".repeat(20);
    assert_eq!(
        level(&format!(
            "# {many}\nname = \"\\\"{many}\"\nabout = '''\n'{many}''''\n{HEAD}"
        ))
        .name,
        format!("\"{many}")
    );
}

#[test]
fn a_bad_script_gets_its_line_and_cause() {
    for (line, cause) in [
        ("30 0", "not 2 fields"),
        ("-1 0 0", "whole number"),
        ("1.000 0 0", "whole number"),
        ("30 nan 0", "finite number"),
        ("30 0 1m", "without a unit"),
        ("30 0 0 jmup", "did you mean \"jump\"?"),
        ("30 0,5 -1", "decimal comma"),
        ("30;0,5;-1", "decimal comma"),
        ("30,0,5,-1", "decimal comma"),
        ("30,,1", "finite number"),
        ("controller niave", "did you mean \"naive\"?"),
        ("controller", "expected \"controller NAME\""),
        ("set speed -1", "must be from"),
        ("rate 30", "before the first command"),
        ("100000000 0 0", "over the limit"),
    ] {
        let error =
            Script::parse(&Source::decode("s", format!("1 0 0\n{line}").as_bytes()).unwrap())
                .expect_err(line)
                .to_string();
        assert!(
            error.contains("--> s:2:") && error.contains(cause),
            "{line}\n{error}"
        );
    }
}

#[test]
fn check_warns_of_what_will_not_play_unless_it_is_meant() {
    let floor =
        "sandbox = true\n[spawn]\nat = [0, 0, 0]\n[[box]]\nfrom = [-9, -1, -9]\nto = [9, 0, 9]\n";
    for (table, warning) in [
        (
            "[[box]]|at = [0, 0, 0]|size = [2, 1, 2]",
            "the spawn is buried inside the box on line 7",
        ),
        (
            "[[box]]|at = [0, 0, 0]|size = [2, 0.01, 2]|hazard = true",
            "the spawn is on a hazard",
        ),
        (
            "[goal]|at = [4, 0, 0]|[[box]]|at = [4, 0, 0]|size = [2, 9, 2]",
            "the goal is buried",
        ),
        (
            "[[stairs]]|at = [4, 0, 0]|width = 1|steps = 2|rise = 0.41|run = 1",
            "above max_step",
        ),
        (
            "[[ramp]]|at = [4, 0, 0]|width = 1|length = 1|angle = 46",
            "above max_slope",
        ),
        (
            "[[coin]]|at = [4, 1, 0]|[[box]]|at = [4, 0, 0]|size = [1, 2, 1]",
            "the coin is buried",
        ),
    ] {
        let text = format!("{floor}{}\n", table.replace('|', "\n"));
        let warnings = level(&text).warnings().messages;
        assert!(
            matches!(&warnings[..], [only] if only.starts_with("warning:") && only.contains(warning)),
            "{warnings:?}"
        );
        assert_eq!(
            level(&format!("{text}intended = true"))
                .warnings()
                .to_string(),
            ""
        );
    }
    let bare = level(HEAD).warnings().to_string();
    assert!(bare.contains("no floor under the spawn") && bare.contains("no goal"));
}

#[test]
fn control_characters_never_reach_a_terminal() {
    let loaded = level(&format!(
        "name = \"Été Ωμέγα Жук\\u001b[2J\\u009b\"\n{HEAD}[[sign]]\nat = [0, 0, 0]\ntext = \"a\\u0007\\nb\""
    ));
    assert_eq!(
        (loaded.name.as_str(), loaded.signs[0].text.as_str()),
        ("Été Ωμέγα Жук\u{fffd}[2J\u{fffd}", "a\u{fffd}\nb")
    );
    for text in [
        "\"\\u001b[2J\" = 1",
        "name = \"\u{1b}[2J\"",
        "[look]\nsky = \"\\u001b\"",
    ] {
        assert!(!error(text).contains('\u{1b}'));
    }
    assert!(
        !Folder::new()
            .run(&["check", "\u{1b}[2J.toml"])
            .err
            .contains('\u{1b}')
    );
}
