//! The figures of a finished run.

use macroquad::color::Color;

use super::ui::{ACCENT, ALARM, INK};
use crate::play::{Play, Shelf, clock};

fn is_record(play: &Play) -> bool {
    let attempt = &play.visit.attempt;
    attempt.unranked.is_none() && old_best(play).is_none_or(|best| attempt.run_time() < best)
}

fn old_best(play: &Play) -> Option<f64> {
    play.visit.arrival?.old_best
}

fn is_last_level(play: &Play) -> bool {
    play.place_on_shelf() == Some(Shelf::FINALE)
}

pub fn heading(play: &Play) -> &'static str {
    if is_record(play) && old_best(play).is_some() {
        "A new best time!"
    } else if is_last_level(play) {
        "The last summit. Sure-footed!"
    } else {
        "Made it!"
    }
}

/// The label, the value and the value's colour of each line.
pub fn lines(play: &Play) -> Vec<(&'static str, String, Color)> {
    let attempt = &play.visit.attempt;
    let level = &attempt.level;
    let progress = &attempt.game().progress;
    let time = attempt.run_time();
    let mut lines = Vec::new();
    let mut add = |label, value, color| lines.push((label, value, color));

    add("Level", level.name.clone(), INK);
    add("Time", clock(time), ACCENT);
    if let Some(par) = level.par {
        let by = format!("by {:.2} s", (par - time).abs());
        match attempt.unranked {
            Some(_) => add("Par", clock(par), INK),
            None if time <= par => add("Par", format!("★ {}, beaten {by}", clock(par)), ACCENT),
            None => add("Par", format!("{}, missed {by}", clock(par)), INK),
        }
    }
    match (old_best(play).map(clock), is_record(play)) {
        (Some(best), true) => add("Best", format!("{}, was {best}", clock(time)), ACCENT),
        (None, true) => add("Best", clock(time), ACCENT),
        (Some(best), false) => add("Best", best, INK),
        (None, false) => {}
    }
    if let Some(why) = attempt.unranked {
        add("No record", why.reason().to_owned(), ALARM);
    }
    let taken = progress.coins();
    let coins = level.coins.len();
    if coins > 0 {
        let color = if taken == coins { ACCENT } else { INK };
        add("Coins", format!("{taken} of {coins}"), color);
    }
    add("Falls", progress.falls.to_string(), INK);
    if is_last_level(play) {
        let [total, marks] = play.shelf.totals();
        add("Total", total, ACCENT);
        add("Marks", marks, ACCENT);
    }
    lines
}
