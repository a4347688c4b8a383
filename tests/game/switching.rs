//! Levels in which switching the controller is a move.

use surefoot::controller::Kind;
use surefoot::game::{Command, Line, PlayerInput, Script, solve};
use surefoot::level::{BUILT_IN, Level, LevelOrigin};
use surefoot::play::Unranked;

use crate::harness::{Harness, short_level};
use crate::support::files::{Folder, read};
use crate::support::scene::{Run, script};

/// A quarter of a second, in ticks.
const LEEWAY: usize = 15;

fn switching_levels() -> Vec<(&'static str, Level)> {
    let load = |index: usize| {
        (
            BUILT_IN[index].name,
            LevelOrigin::BuiltIn(index).load().unwrap(),
        )
    };
    let mut levels: Vec<_> = (0..BUILT_IN.len()).map(load).collect();
    levels.retain(|(_, level): &(_, Level)| level.switching);
    assert_eq!(levels.len(), 2);
    levels
}

/// A script as the input of each tick, and each switch with the tick that it comes before.
struct Schedule {
    inputs: Vec<PlayerInput>,
    switches: Vec<(usize, Kind)>,
}

impl Schedule {
    fn of(script: &Script) -> Self {
        let mut inputs = Vec::new();
        let mut switches = Vec::new();
        for &line in &script.lines {
            match line {
                Line::Hold(ticks, input) => inputs.extend((0..ticks).map(|_| input)),
                Line::Command(Command::Switch(kind)) => switches.push((inputs.len(), kind)),
                Line::Command(other) => panic!("{other}"),
            }
        }
        Self { inputs, switches }
    }

    /// Whether it reaches the goal without a fall, with these `switches` in place of its own.
    fn finishes_with(&self, level: &Level, switches: &[(usize, Kind)]) -> bool {
        let mut script = Script::default();
        for (tick, &input) in self.inputs.iter().enumerate() {
            let due = switches.iter().filter(|(at, _)| *at == tick);
            let commands = due.map(|&(_, kind)| Line::Command(Command::Switch(kind)));
            script.lines.extend(commands);
            script.lines.push(Line::Hold(1, input));
        }
        let run = Run::of(level, &script, Kind::Corrected, 60);
        run.last().progress.finished.is_some() && run.last().progress.falls == 0
    }
}

#[test]
fn every_switch_of_the_main_routes_is_needed_and_may_come_a_quarter_second_early_or_late() {
    for (name, level) in switching_levels() {
        let schedule = Schedule::of(&script(&read(&format!("levels/{name}.script"))));
        assert!(schedule.switches.len() >= 6);
        for (index, &(tick, _)) in schedule.switches.iter().enumerate() {
            let mut switches = schedule.switches.clone();
            for shifted in (tick - LEEWAY..=tick + LEEWAY).step_by(5) {
                switches[index].0 = shifted;
                let finishes = schedule.finishes_with(&level, &switches);
                assert!(finishes, "{name}: the switch at {tick}, moved to {shifted}");
            }
            switches.remove(index);
            assert!(!schedule.finishes_with(&level, &switches), "{name}: {tick}");
        }
    }
}

#[test]
#[ignore = "searches 15 million ticks; .ci/run does"]
fn the_search_finds_no_route_for_either_controller_alone() {
    for (name, level) in switching_levels() {
        for kind in [Kind::Naive, Kind::Corrected] {
            let route = solve(&level, Some(kind), false, &mut |_| ()).route;
            assert!(route.is_err(), "{name} as {kind:?}");
        }
    }
}

fn in_short_level(folder: &Folder) -> Harness {
    Harness::in_level(folder, &format!("switching = true\n{}", short_level("A")))
}

#[test]
fn the_toggle_costs_no_record_and_the_saved_ghost_changes_with_it() {
    let folder = Folder::new();
    let mut harness = in_short_level(&folder);
    harness.hold("W");
    harness.wait(15);
    harness.tap("Tab");
    harness.wait(15);
    harness.tap("Tab");
    harness.run_to_results();
    drop(harness);

    let best = in_short_level(&folder).app.session.best.unwrap();
    let kinds = [0.1, 0.4, 0.7].map(|time| best.kind_at(time));
    assert_eq!(kinds, [Kind::Corrected, Kind::Naive, Kind::Corrected]);
}

#[test]
fn a_third_controller_still_costs_the_record() {
    let folder = Folder::new();
    let mut harness = in_short_level(&folder);
    harness.tap("Tab");
    assert_eq!(harness.app.session.run.unranked, None);
    harness.tap("2");
    assert_eq!(harness.app.session.run.unranked, Some(Unranked::Controller));
}
