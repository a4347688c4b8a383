//! Makes a script from a route: `cargo run --example pilot LEVEL ROUTE > SCRIPT`. Its log goes to standard error.

#[path = "../support/pilot.rs"]
mod pilot;
#[path = "../support/route.rs"]
mod route;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use surefoot::level::LevelOrigin;

fn main() -> ExitCode {
    run().map_or_else(
        |error| (eprintln!("{error}"), ExitCode::FAILURE).1,
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<(), Box<dyn Error>> {
    let [_, level, route] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: pilot LEVEL ROUTE".into());
    };
    let level = LevelOrigin::find(Path::new(level))?.load()?;
    let pilot = pilot::Pilot::fly(&level, &std::fs::read_to_string(route)?, |line, game| {
        let feet = game.body.feet();
        eprintln!(
            "tick {:5} {:6.2} s  [{:7.2}, {:6.2}, {:7.2}]  {line}",
            game.tick,
            game.time(),
            feet.x,
            feet.y,
            feet.z
        );
    })?;
    let progress = &pilot.game.progress;
    for (_, coin) in level
        .coins
        .iter()
        .enumerate()
        .filter(|&(index, _)| !progress.has_coin(index))
    {
        eprintln!(
            "coin left at [{:.1}, {:.1}, {:.1}]",
            coin.at.x, coin.at.y, coin.at.z
        );
    }
    let end = progress.finished.map_or("did not finish".to_owned(), |_| {
        format!("finished in {:.2} s", pilot.game.run_time())
    });
    eprintln!(
        "{end}, with {} of {} coins",
        progress.coins(),
        level.coins.len()
    );
    print!(
        "# {}: {end} by the corrected controller.\n{}",
        level.name,
        pilot.script()
    );
    Ok(())
}
