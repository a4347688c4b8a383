//! No output is written over a user's own work.

use surefoot::game::RECORDING_HEADER;

use crate::support::files::{Folder, read};

const COMMANDS: [&str; 3] = [
    "play yard.toml --script walk.script --record",
    "play yard.toml --script walk.script --trace",
    "compare yard.toml --script walk.script --svg",
];

#[track_caller]
fn is_refused(folder: &Folder, command: &str, output: &str) {
    let before = folder.read(output);
    let mut arguments: Vec<&str> = command.split(' ').collect();
    arguments.push(output);
    let result = folder.run(&arguments);
    assert_eq!(result.status, 1, "{command} {output}");
    assert!(result.err.contains("would write over"), "{}", result.err);
    assert_eq!(folder.read(output), before);
}

#[test]
fn no_level_or_mesh_is_written_over_whether_or_not_it_is_in_use() {
    let folder = Folder::with_samples();
    folder.write("broken.toml", "[[box]");
    folder.write("castle.txt", read("tests/samples/yard.toml"));
    let files = [
        "yard.toml",
        "./courtyard.toml",
        "broken.toml",
        "castle.txt",
        "porch.obj",
        "hall.map",
    ];
    for command in COMMANDS {
        for file in files {
            is_refused(&folder, command, file);
        }
    }
}

/// An earlier output of each of [`COMMANDS`].
fn earlier_outputs(folder: &Folder) -> [String; 3] {
    folder.run(&[
        "compare",
        "lab",
        "--script",
        "walk.script",
        "--svg",
        "a.svg",
    ]);
    [
        format!("{RECORDING_HEADER}\n30 0 -1\n"),
        folder.simulate("lab", "walk.script"),
        folder.read("a.svg"),
    ]
}

#[test]
fn no_file_that_the_game_did_not_write_is_written_over() {
    let folder = Folder::with_samples();
    let files = [
        ("other.script", "30 0 -1 # by hand"),
        ("notes", "\n"),
        ("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>"),
        ("mine.csv", "tick,x,y,z,remark"),
    ];
    for (name, text) in files {
        folder.write(name, text);
        for command in COMMANDS {
            is_refused(&folder, command, name);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_replaces_only_an_empty_file_or_its_own_kind() {
    let folder = Folder::with_samples();
    let outputs = earlier_outputs(&folder);
    for (index, command) in COMMANDS.into_iter().enumerate() {
        for text in outputs.iter().map(String::as_str).chain([""]) {
            folder.write("earlier", text);
            if text.is_empty() || text == outputs[index] {
                let arguments: Vec<&str> = command.split(' ').chain(["earlier"]).collect();
                let result = folder.run(&arguments);
                // `play` looks for a display once its files are accepted.
                assert!(result.status == 0 || result.err.contains("no display"));
            } else {
                is_refused(&folder, command, "earlier");
            }
        }
    }
}

#[test]
fn the_script_in_use_is_not_written_over_by_any_of_its_names_even_if_it_is_a_recording() {
    let folder = Folder::with_samples();
    std::fs::hard_link(folder.path("walk.script"), folder.path("other")).unwrap();
    let [recording, ..] = earlier_outputs(&folder);
    for text in ["30 0 -1", &recording, ""] {
        folder.write("walk.script", text);
        for command in COMMANDS {
            for name in ["walk.script", "./walk.script", "other"] {
                is_refused(&folder, command, name);
            }
        }
    }
}

#[test]
fn an_earlier_chart_is_replaced() {
    let folder = Folder::with_samples();
    for name in ["chart.svg", "chart.toml"] {
        let mut charts = Vec::new();
        for level in ["lab", "yard.toml"] {
            let result = folder.run(&["compare", level, "--script", "walk.script", "--svg", name]);
            assert_eq!(result.status, 0, "{}", result.err);
            charts.push(folder.read(name));
        }
        assert!(charts[0] != charts[1]);
    }
}
