//! The `solve` command: prints the search's progress, the script that it finds and a report.

use std::io::{self, IsTerminal, Write};

use crate::collision::{Point, rounded};
use crate::controller::Kind;
use crate::game::{self, Route, Solution, Status, TICK_BUDGET};
use crate::level::Level;
use crate::text::{counted, printable};

const PROGRESS_TICKS: u64 = 50_000;
/// Goes back to the start of the terminal's line, and blanks it.
const CLEAR_LINE: &str = "\r\x1b[K";

/// Prints a script for `level` to `out` and a report to standard error, and says whether all that was asked was found.
pub fn solve(
    out: &mut impl Write,
    level: &Level,
    kind: Option<Kind>,
    wants_coins: bool,
) -> io::Result<bool> {
    let solution = with_progress(|watch| game::solve(level, kind, wants_coins, watch));
    let mut report = vec![match &solution.route {
        Ok(route) => found(level, route),
        Err(miss) => not_found(miss),
    }];
    if wants_coins {
        report.extend(coins(level, &solution));
    }
    let name = printable(&level.source.name);
    let ticks = solution.ticks;
    let controllers = match kind {
        None if level.switching => "naive and corrected controllers".to_owned(),
        _ => format!("{} controller", kind.unwrap_or_default().name()),
    };
    report.push(format!("searched {ticks} ticks with the {controllers}"));
    for line in &report {
        writeln!(io::stderr(), "{name}: {line}").ok();
    }
    if let Ok(route) = &solution.route {
        write!(out, "# {}: {}.\n{route}", level.name, report[0])?;
    }
    Ok(solution.route.is_ok() && solution.missed.is_empty())
}

/// Runs `search`, with one line that keeps up with it if standard error is a terminal.
fn with_progress(search: impl FnOnce(&mut dyn FnMut(Status)) -> Solution) -> Solution {
    if !io::stderr().is_terminal() {
        return search(&mut |_| ());
    }
    let mut due = 0;
    let solution = search(&mut |status| {
        if status.ticks >= due {
            due = status.ticks + PROGRESS_TICKS;
            let millions = status.ticks as f64 / 1e6;
            let most = TICK_BUDGET / 1_000_000;
            let nearest = status.nearest;
            let line =
                format!("{millions:.2} of at most {most} million ticks; within {nearest:.1} m");
            write!(io::stderr(), "{CLEAR_LINE}{line}").ok();
        }
    });
    write!(io::stderr(), "{CLEAR_LINE}").ok();
    solution
}

fn found(level: &Level, route: &Route) -> String {
    let what = if level.goal.is_some() {
        "reached the goal in"
    } else {
        "there is no goal; ran for"
    };
    let taken = route.game.progress.coins();
    let all = counted(level.coins.len(), "coin");
    let time = route.game.run_time();
    format!("{what} {time:.2} s, with {taken} of {all}")
}

fn not_found(miss: &Status) -> String {
    let verdict = if miss.is_unfinished {
        "gave up, with no route found"
    } else {
        "no route found"
    };
    let nearest = miss.nearest;
    let at = place(miss.nearest_at);
    format!("{verdict}; the nearest it came to the goal was {nearest:.1} m, at {at}")
}

fn coins(level: &Level, solution: &Solution) -> Vec<String> {
    let verdict = if solution.gave_up_on_coins {
        "gave up on"
    } else {
        "no route found to"
    };
    let mut lines = Vec::new();
    for &index in &solution.missed {
        let coin = &level.coins[index];
        let file = printable(&level.source.name);
        let line = level.source.line_number(coin.site.span.start);
        let mut site = format!("{file}:{line}");
        if let Some(placements) = coin.site.placements(&level.source) {
            site += &format!(", {placements}");
        }
        lines.push(format!("{verdict} the coin at {} ({site})", place(coin.at)));
    }
    let reached = level.coins.len() - solution.missed.len();
    let all = counted(level.coins.len(), "coin");
    lines.push(format!("found a way to {reached} of {all}"));
    lines
}

fn place(point: Point) -> String {
    let [x, y, z] = rounded(point.coords, 10.0).into();
    format!("[{x}, {y}, {z}]")
}
