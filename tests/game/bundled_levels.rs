//! The bundled levels can be finished, under par, with every coin, and not by naive.

use surefoot::controller::Kind;
use surefoot::game::{GameState, Metrics, solve};
use surefoot::level::{BUILT_IN, Level, LevelOrigin};

use crate::support::files::read;
use crate::support::pilot::Pilot;
use crate::support::scene::{Run, script};

fn courses() -> impl Iterator<Item = (&'static str, Level)> {
    (1..BUILT_IN.len()).map(|index| {
        (
            BUILT_IN[index].name,
            LevelOrigin::BuiltIn(index).load().unwrap(),
        )
    })
}

fn fly(level: &Level, route: &str) -> GameState {
    let pilot = Pilot::fly(
        level,
        &read(&format!("tests/routes/{route}.route")),
        |_, _| (),
    );
    let game = pilot
        .unwrap_or_else(|error| panic!("{route}.route, {error}"))
        .game;
    assert!(
        game.progress.finished.is_some(),
        "{route}.route does not finish"
    );
    game
}

#[test]
fn each_levels_script_finishes_it_under_par_and_not_at_all_with_naive() {
    for (name, level) in courses() {
        let keys = script(&read(&format!("levels/{name}.script")));
        let run = Run::of(&level, &keys, Kind::Corrected, 60);
        let game = run.last();
        assert!(game.progress.finished.is_some(), "{name}");
        assert!(game.run_time() < level.par.unwrap(), "{name}");
        let as_naive = Metrics::measure(&level, &keys, Kind::Naive, None);
        assert_eq!(as_naive.finish, None, "{name}");
    }
}

#[test]
fn the_search_collects_every_coin_in_one_run_without_a_fall() {
    // This is the longest test, so each level gets a thread.
    std::thread::scope(|scope| {
        for (name, level) in courses() {
            scope.spawn(move || solves_with_every_coin(name, &level));
        }
    });
}

fn solves_with_every_coin(name: &str, level: &Level) {
    assert!(level.coins.len() >= 20);
    let solution = solve(level, None, true, &mut |_| ());
    assert!(solution.ticks < 5_000_000, "{name}: {}", solution.ticks);
    let mut replay = GameState::new(level, Kind::Corrected, 60);
    let keys = script(&solution.route.unwrap().to_string());
    keys.play(level, &mut replay, |_| Ok::<(), ()>(())).unwrap();
    assert!(replay.progress.finished.is_some(), "{name}");
    assert_eq!(replay.progress.coins(), level.coins.len(), "{name}");
    assert_eq!(replay.progress.falls, 0, "{name}");
}

#[test]
fn each_level_hides_a_faster_route_which_alone_beats_its_fast_par() {
    for (name, level) in courses() {
        let fast_par = level.fast_par.unwrap();
        assert!(
            fly(&level, &format!("{name}.fast")).run_time() < fast_par,
            "{name}"
        );
        assert!(fast_par < 0.95 * fly(&level, name).run_time(), "{name}");
        assert!(
            fly(&level, &format!("{name}.fast")).run_time() < 0.85 * fly(&level, name).run_time(),
            "{name}"
        );
    }
}

#[test]
fn the_pars_come_to_four_minutes_or_more() {
    assert_eq!(courses().count(), 8);
    assert!(courses().map(|(_, level)| level.par.unwrap()).sum::<f64>() >= 240.0);
}

#[test]
fn no_line_of_a_bundled_level_is_over_120_characters() {
    for level in BUILT_IN {
        let long = level.text.lines().find(|line| line.chars().count() > 120);
        assert_eq!(long, None, "{}", level.name);
    }
}
