//! The command line, through the real binary.

use std::io::Read;
use std::process::Stdio;

use surefoot::level::{BUILT_IN, STARTER};

use crate::support::files::{Folder, column, read};

#[test]
fn simulate_prints_row_zero_and_one_row_for_each_tick() {
    let folder = Folder::new();
    folder.write("s", "2 1 0\ncontroller raycast\n1 0 0");
    let trace = folder
        .run(&[
            "simulate",
            "LAB",
            "--script",
            "s",
            "--controller",
            "naive",
            "--rate",
            "100",
        ])
        .out;
    assert!(trace.starts_with("tick,x,y,z,grounded,controller,finished,"));
    assert_eq!(column::<u32>(&trace, "tick"), [0, 1, 2, 3]);
    assert_eq!(
        column::<String>(&trace, "controller"),
        ["naive", "naive", "naive", "raycast"]
    );
    assert_eq!(column::<String>(&trace, "y")[0], "0.010000000");
    assert!((column::<f64>(&trace, "x")[2] - 0.2).abs() < 0.005);
}

#[test]
fn a_name_means_the_levels_folder_where_it_has_that_level() {
    let folder = Folder::new();
    folder.write("s", "");
    assert_eq!(column::<f64>(&folder.simulate("lab", "s"), "x"), [0.0]);
    folder.write("levels/Lab.toml", "[spawn]\nat = [7, 0, 0]");
    assert_eq!(column::<f64>(&folder.simulate("lab", "s"), "x"), [7.0]);
    folder.write("mine.toml", "[spawn]\nat = [3, 0, 0]");
    assert_eq!(column::<f64>(&folder.simulate("mine", "s"), "x"), [3.0]);
}

#[test]
fn bad_input_exits_with_1_and_bad_arguments_with_2() {
    let folder = Folder::with_samples();
    folder.write("bad.toml", "[spawn]\nat = 3");
    folder.write("bad.script", "\n1 2");
    for (arguments, status, message) in [
        ("check bad.toml lab", 1, "bad.toml:2:6"),
        ("check labb", 1, "did you mean \"lab\"?"),
        ("check gone.toml", 1, "cannot read the file"),
        ("simulate lab --script bad.script", 1, "bad.script:2:1"),
        ("play bad.toml", 1, "bad.toml:2:6"),
        (
            "compare lab --script walk.script --svg no/such/folder.svg",
            1,
            "cannot write",
        ),
        ("export nothing", 1, "there is no level"),
        ("simulate lab", 2, "--script"),
        ("simulate lab --script walk.script --rate 0", 2, "--rate"),
        (
            "simulate lab --script walk.script --controller best",
            2,
            "corrected",
        ),
        ("check", 2, "LEVEL"),
        ("chek lab", 2, "did you mean \"check\"?"),
    ] {
        let output = folder.run(&arguments.split(' ').collect::<Vec<_>>());
        assert!(
            output.status == status && output.err.contains(message),
            "{arguments}: {output:?}"
        );
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_leaves_the_status_at_0() {
    let folder = Folder::new();
    folder.write("odd.toml", "[spawn]\nat = [0, 0, 0]");
    let output = folder.run(&["check", "odd.toml"]);
    assert_eq!(
        (output.status, output.out.as_str()),
        (0, "odd.toml: ok (0 solids, 0 coins, 2 warnings)\n")
    );
    assert!(output.err.starts_with("warning:"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_says_so_and_points_to_simulate() {
    let folder = Folder::new();
    let earlier = "# A Surefoot recording\n1 0 0";
    folder.write("kept.script", earlier);
    for arguments in [
        &[][..],
        &["lab"],
        &["play", "lab", "--record", "kept.script"],
    ] {
        let output = folder.run(arguments);
        assert!(
            output.status == 1
                && output.err.contains("no display")
                && output.err.contains("surefoot simulate"),
            "{output:?}"
        );
    }
    let output = folder
        .command()
        .env("DISPLAY", "no-such-display")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && message.contains("surefoot simulate")
            && !message.contains("panicked"),
        "{message}"
    );
    assert_eq!(folder.read("kept.script"), earlier);
}

#[test]
fn a_closed_pipe_ends_simulate_quietly() {
    let folder = Folder::new();
    folder.write("s", "90000000 0 0");
    let mut game = folder
        .command()
        .args(["simulate", "lab", "--script", "s"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    game.stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = game.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn new_writes_a_starter_and_never_overwrites() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "a.toml"]).status, 0);
    assert_eq!(
        folder.read("a.toml"),
        format!("#:schema ./surefoot.schema.json\n{STARTER}")
    );
    folder.write("a.toml", "mine");
    assert_eq!(folder.run(&["new", "a.toml"]).status, 1);
    assert_eq!(folder.read("a.toml"), "mine");
}

#[test]
fn export_and_schema_print_what_is_kept_in_the_levels_folder() {
    let folder = Folder::new();
    for name in BUILT_IN.map(|level| level.name) {
        assert_eq!(
            folder.run(&["export", &name.to_uppercase()]).out,
            read(&format!("levels/{name}.toml"))
        );
    }
    assert_eq!(folder.run(&["schema"]).out, read("levels/schema.json"));
}

#[test]
fn compare_measures_all_three_whatever_the_script_switches_to() {
    let folder = Folder::new();
    folder.write(
        "s",
        "controller raycast\n60 0 -1\n60 0 0\nplace 7 0 -5\n60 0 -1",
    );
    let table = folder.run(&["compare", "lab", "--script", "s"]).out;
    let figures = |name: &str| -> Vec<f64> {
        table
            .lines()
            .find(|row| row.starts_with(name))
            .unwrap()
            .split_whitespace()
            .filter_map(|word| word.parse().ok())
            .collect()
    };
    assert!(
        matches!(figures("naive")[..], [_, airborne, rise, blocked] if airborne > 0.4 && rise > 0.5 && blocked > 0.9),
        "{table}"
    );
    assert!(
        matches!(figures("corrected")[..], [distance, 0.0, 0.0, 0.0] if (distance - 19.45).abs() < 0.05),
        "{table}"
    );
}

#[test]
fn the_chart_has_axes_a_legend_and_the_levels_name_as_text() {
    let folder = Folder::with_samples();
    folder.write(
        "yard.toml",
        read("tests/samples/yard.toml").replace("Café courtyard", "<script>&\\u0001"),
    );
    let table = folder
        .run(&[
            "compare",
            "yard.toml",
            "--script",
            "walk.script",
            "--svg",
            "a.svg",
        ])
        .out;
    assert!(
        table
            .lines()
            .any(|row| row.starts_with("naive") && row.ends_with('-'))
            && table.ends_with(" s\n"),
        "{table}"
    );
    let chart = folder.read("a.svg");
    for part in [
        "distance (m)",
        "height (m)",
        "naive",
        "raycast",
        "corrected",
        "<polygon",
        "<polyline",
        "&lt;script&gt;&amp;",
    ] {
        assert!(chart.contains(part), "{part}");
    }
    assert!(!chart.contains("<script") && !chart.contains('\u{1}'));
}

#[test]
fn a_folder_in_place_of_a_file_is_called_a_folder() {
    let folder = Folder::with_samples();
    folder.write("pack/a.toml", "");
    folder.write("old.toml/a.toml", "");
    for command in [
        "check _",
        "solve _",
        "new _",
        "simulate _ --script walk.script",
        "simulate lab --script _",
        "compare _ --script walk.script",
        "compare lab --script walk.script --svg _",
        "play lab --record _",
        "play lab --trace _",
    ] {
        for name in ["pack", "./pack", "old.toml"] {
            let command = command.replace('_', name);
            let output = folder.run(&command.split(' ').collect::<Vec<_>>());
            assert_eq!(output.status, 1, "{command}");
            assert!(output.err.contains("a folder"), "{command}: {output:?}");
        }
    }
}

#[test]
fn new_refuses_the_names_of_windows_devices() {
    let folder = Folder::new();
    for name in [
        "nul.toml",
        "NUL",
        "levels/Con.a.toml",
        "com1.toml",
        "LPT².toml",
        "aux .toml",
    ] {
        let output = folder.run(&["new", name]);
        assert_eq!((output.status, output.out.as_str()), (1, ""), "{name}");
        assert!(output.err.contains("for a device"), "{output:?}");
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 0);
    for name in ["null.toml", "com.toml", "com10.toml", "my.con.toml"] {
        assert_eq!(folder.run(&["new", name]).status, 0, "{name}");
    }
}

#[test]
#[cfg(windows)]
fn wildcards_are_expanded_where_the_shell_does_not() {
    let folder = Folder::with_samples();
    let output = folder.run(&["check", "*yard.toml"]);
    assert_eq!(
        output,
        folder.run(&["check", "courtyard.toml", "yard.toml"])
    );
    assert_eq!(output.status, 0);
}
