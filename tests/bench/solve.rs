//! What it costs to solve the bundled levels, and how many tight ones are solved: `cargo bench --bench solve`.

#[allow(dead_code)]
#[path = "../support/dice.rs"]
mod dice;
#[path = "../support/tight.rs"]
mod tight;

use std::time::Instant;

use surefoot::Kind;
use surefoot::game::{GameState, PlayerInput, solve};
use surefoot::level::{BUILT_IN, Level, LevelOrigin};

/// The ticks of a plain run, against which the search's own cost is seen.
const PLAIN_TICKS: u32 = 200_000;

/// The seconds in one tick of running to and fro at the spawn.
fn plain_tick(level: &Level) -> f64 {
    let mut game = GameState::new(level, Kind::Corrected, 60);
    let started = Instant::now();
    for tick in 0..PLAIN_TICKS {
        let z = if tick / 20 % 2 == 0 { -1.0 } else { 1.0 };
        game.step(
            level,
            PlayerInput {
                x: 0.0,
                z,
                jump: false,
            },
            None,
        );
    }
    started.elapsed().as_secs_f64() / f64::from(PLAIN_TICKS)
}

fn tight_levels() {
    let mut solved = 0;
    let mut most_ticks = 0;
    for level in tight::levels().take(100) {
        let solution = solve(&level, None, false, &mut |_| ());
        most_ticks = most_ticks.max(solution.ticks);
        let is_proven =
            |route: surefoot::game::Route| tight::is_finished_by(&level, route.to_string());
        solved += u32::from(solution.route.is_ok_and(is_proven));
    }
    println!("{solved} of 100 tight levels solved, in {most_ticks} ticks at most\n");
}

fn main() {
    tight_levels();
    println!("level        asked for       ticks   seconds   in plain ticks each   peak MB");
    for (index, built_in) in BUILT_IN.iter().enumerate().skip(1) {
        let level = LevelOrigin::BuiltIn(index).load().unwrap();
        for (asked, wants_coins) in [("the goal", false), ("every coin", true)] {
            let mut ticks = 0;
            let started = Instant::now();
            let memory = allocation_counter::measure(|| {
                let solution = solve(&level, None, wants_coins, &mut |_| ());
                assert!(solution.route.is_ok() && solution.missed.is_empty());
                ticks = solution.ticks;
            });
            let seconds = started.elapsed().as_secs_f64();
            let ratio = seconds / ticks as f64 / plain_tick(&level);
            let megabytes = memory.bytes_max as f64 / 1e6;
            println!(
                "{:12} {asked:10} {ticks:10} {seconds:9.1} {ratio:21.1} {megabytes:9.1}",
                built_in.name
            );
        }
    }
}
