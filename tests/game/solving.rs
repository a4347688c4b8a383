//! `surefoot solve`: what it finds, and what it says when it finds nothing.

use surefoot::game::solve;

use crate::harness::short_level;
use crate::support::files::{Folder, Output, column};
use crate::support::scene::level;
use crate::support::tight;

const YARD: &str = "spawn = { at = [0, 0, 0] }\n[[box]]\nfrom = [-6, -1, 6]\nto = [6, 0, -6]\n";
/// For searches that fail, and therefore try every place.
const SMALL_YARD: &str =
    "spawn = { at = [0, 0, 0] }\n[[box]]\nfrom = [-1, -1, 1]\nto = [2, 0, -2]\n";

/// Runs `solve`, and gives the trace of what it printed as well.
fn solved(text: &str, flags: &[&str]) -> (Output, String) {
    let folder = Folder::new();
    folder.write("a.toml", text.replace('|', "\n"));
    let output = folder.run(&[&["solve", "a.toml"], flags].concat());
    folder.write("s", &output.out);
    (output, folder.simulate("a.toml", "s"))
}

fn last(trace: &str, name: &str) -> String {
    column(trace, name).pop().unwrap()
}

#[test]
fn its_script_replays_to_the_goal_with_the_controller_that_it_was_found_for() {
    for kind in ["naive", "raycast", "corrected"] {
        let (output, trace) = solved(&short_level("Stairs"), &["--controller", kind]);
        assert_eq!(output.status, 0, "{}", output.err);
        assert_eq!(last(&trace, "finished"), "1");
        assert_eq!(last(&trace, "controller"), kind);
    }
}

#[test]
fn it_waits_for_a_slow_lift() {
    let lift = "[[box]]|at = [0, 11.8, -8]|size = [3, 0.2, 3]|motion = { by = [0, -12, 0], seconds = 40, pause = 1 }";
    let top = "[[box]]|at = [0, 11, -14]|size = [6, 1, 8]|[goal]|at = [0, 12, -15]";
    let (output, trace) = solved(&format!("{YARD}{lift}|{top}"), &[]);
    assert_eq!(output.status, 0, "{}", output.err);
    assert_eq!(last(&trace, "finished"), "1");
    assert!(last(&trace, "tick").parse::<u32>().unwrap() > 70 * 60);
}

#[test]
fn of_a_goal_out_of_reach_it_says_how_near_it_came_and_where() {
    let (output, _) = solved(&format!("{SMALL_YARD}[goal]|at = [1, 9, -1]"), &[]);
    assert_eq!(output.status, 3);
    assert_eq!(output.out, "");
    let report = "a.toml: no route found; the nearest it came to the goal was 9.0 m, at [1, 0, -1]";
    assert!(output.err.starts_with(report), "{}", output.err);
}

#[test]
fn it_names_each_coin_that_it_missed_and_still_takes_the_rest_to_the_goal() {
    let coins = "[[coin]]|at = [1, 3, 1]|[[part.a.coin]]|at = [0, 9, 0]|[[place]]|part = 'a'";
    let (output, trace) = solved(
        &format!("{SMALL_YARD}{coins}|[goal]|at = [0, 0, -2]"),
        &["--coins"],
    );
    assert_eq!(output.status, 3);
    assert!(
        output
            .err
            .contains("the coin at [0, 9, 0] (a.toml:8, placed by line 9)"),
        "{}",
        output.err
    );
    assert!(!output.err.contains("a.toml:6"));
    assert_eq!(
        [last(&trace, "coins"), last(&trace, "finished")],
        ["1", "1"]
    );
}

#[test]
fn coins_in_two_pits_with_no_way_out_are_both_found_and_the_script_still_finishes() {
    let pit =
        "[part.pit]|box = [{ at = [0, -5, 0], size = [2, 1, 2] }]|coin = [{ at = [0, -3, 0] }]";
    let pits = "[[place]]|part = 'pit'|at = [-4, 0, 0]|repeat = { count = 2, offset = [9, 0, 0] }";
    let (output, trace) = solved(
        &format!("{SMALL_YARD}{pit}|{pits}|[goal]|at = [0, 0, -2]"),
        &["--coins"],
    );
    assert_eq!(output.status, 0, "{}", output.err);
    assert_eq!(last(&trace, "finished"), "1");
}

#[test]
fn a_level_without_a_goal_is_bad_input_unless_coins_are_asked_for() {
    let text = format!("{YARD}[[coin]]|at = [3, 1, 3]");
    assert_eq!(solved(&text, &[]).0.status, 1);
    let (output, trace) = solved(&text, &["--coins"]);
    assert_eq!(output.status, 0);
    assert_eq!(last(&trace, "coins"), "1");
}

#[test]
fn on_a_floor_of_2_km_it_gives_up_within_15_million_ticks_and_500_mb() {
    let level = level(
        "spawn = { at = [0, 0, 0] }
        goal = { at = [0, 50, -100] }
        box = [{ at = [0, -1, 0], size = [2000, 1, 2000] }]",
    );
    let memory = allocation_counter::measure(|| {
        let solution = solve(&level, None, true, &mut |_| ());
        assert!(solution.route.unwrap_err().is_unfinished);
        assert!(solution.ticks < 15_000_000);
    });
    assert!(memory.bytes_max < 500_000_000, "{}", memory.bytes_max);
}

#[test]
fn it_finds_a_way_over_stones_and_posts_through_narrow_doors_and_between_hazards() {
    for (index, level) in tight::levels().take(12).enumerate() {
        let route = solve(&level, None, false, &mut |_| ()).route;
        assert!(
            route.is_ok_and(|route| tight::is_finished_by(&level, route.to_string())),
            "{index}"
        );
    }
}
