//! No output is written over a user's own work.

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

#[test]
fn no_trace_or_chart_is_written_over_the_script_by_any_of_its_names() {
    let folder = Folder::with_samples();
    std::fs::hard_link(folder.path("walk.script"), folder.path("other")).unwrap();
    for command in &COMMANDS[1..] {
        for name in ["walk.script", "./walk.script", "other"] {
            is_refused(&folder, command, name);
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
