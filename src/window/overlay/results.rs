//! The figures of a finished run.

use macroquad::color::Color;

use super::ui::{ACCENT, ALARM, INK};
use crate::play::{App, LevelList, clock, hundredths, par_verdict};

fn is_record(app: &App) -> bool {
    let run = &app.session.run;
    run.unranked.is_none() && old_best(app).is_none_or(|best| run.run_time() < best)
}

fn old_best(app: &App) -> Option<f64> {
    app.session.finish?.old_best
}

fn is_last_level(app: &App) -> bool {
    app.place_in_list() == Some(LevelList::FINALE)
}

pub fn heading(app: &App) -> &'static str {
    if is_record(app) && old_best(app).is_some() {
        "A new best time!"
    } else if is_last_level(app) {
        "The last summit. Sure-footed!"
    } else {
        "Made it!"
    }
}

/// The label, the value and the value's colour of each line.
pub fn lines(app: &App) -> Vec<(&'static str, String, Color)> {
    let run = &app.session.run;
    let level = &run.level;
    let progress = &run.game().progress;
    let time = run.run_time();
    let mut lines = Vec::new();
    let mut add = |label, value, color| lines.push((label, value, color));

    add("Level", level.name.clone(), INK);
    add("Time", clock(time), ACCENT);
    if let Some(par) = level.par {
        let is_met = hundredths(time) <= hundredths(par);
        match run.unranked {
            Some(_) => add("Par", clock(par), INK),
            None if is_met => add("Par", par_verdict(time, par), ACCENT),
            None => add("Par", par_verdict(time, par), INK),
        }
    }
    match (old_best(app).map(clock), is_record(app)) {
        (Some(best), true) => add("Best", format!("{}, was {best}", clock(time)), ACCENT),
        (None, true) => add("Best", clock(time), ACCENT),
        (Some(best), false) => add("Best", best, INK),
        (None, false) => {}
    }
    if let Some(why) = run.unranked {
        add("No record", why.reason().to_owned(), ALARM);
    }
    let taken = progress.coins();
    let coins = level.coins.len();
    if coins > 0 {
        let color = if taken == coins { ACCENT } else { INK };
        add("Coins", format!("{taken} of {coins}"), color);
    }
    add("Falls", progress.falls.to_string(), INK);
    if is_last_level(app) {
        let [total, marks] = app.levels.totals();
        add("Total", total, ACCENT);
        add("Marks", marks, ACCENT);
    }
    lines
}
