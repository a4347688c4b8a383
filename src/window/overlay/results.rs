//! The figures of a finished run.

use macroquad::color::Color;

use super::ui::{ACCENT, ALARM, INK};
use crate::play::{Play, Shelf, clock};

/// One line of the results.
pub struct ResultLine {
    pub label: &'static str,
    pub value: String,
    pub color: Color,
}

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

pub fn lines(play: &Play) -> Vec<ResultLine> {
    let attempt = &play.visit.attempt;
    let level = &attempt.level;
    let progress = &attempt.game().progress;
    let time = attempt.run_time();
    let mut lines = Vec::new();
    let mut add = |label, value, color| {
        lines.push(ResultLine {
            label,
            value,
            color,
        })
    };

    add("Level", level.name.clone(), INK);
    add("Time", clock(time), ACCENT);
    match level.par {
        Some(par) if attempt.unranked.is_some() => add("Par", clock(par), INK),
        Some(par) if time <= par => add(
            "Par",
            format!("★ {}, beaten by {:.2} s", clock(par), par - time),
            ACCENT,
        ),
        Some(par) => add(
            "Par",
            format!("{}, missed by {:.2} s", clock(par), time - par),
            INK,
        ),
        None => {}
    }
    match old_best(play) {
        Some(best) if is_record(play) => add(
            "Best",
            format!("{}, was {}", clock(time), clock(best)),
            ACCENT,
        ),
        None if is_record(play) => add("Best", clock(time), ACCENT),
        Some(best) => add("Best", clock(best), INK),
        None => {}
    }
    if let Some(why) = attempt.unranked {
        add("No record", why.reason().to_owned(), ALARM);
    }
    if !level.coins.is_empty() {
        let color = if progress.coins() == level.coins.len() {
            ACCENT
        } else {
            INK
        };
        add(
            "Coins",
            format!("{} of {}", progress.coins(), level.coins.len()),
            color,
        );
    }
    add("Falls", progress.falls.to_string(), INK);
    if is_last_level(play) {
        let totals = play.shelf.totals();
        let levels = totals.levels;
        add(
            "Total",
            format!(
                "{} for {} of {levels} levels",
                clock(totals.seconds),
                totals.finished
            ),
            ACCENT,
        );
        add(
            "Marks",
            format!(
                "★ {}/{levels}    ● {}/{levels}    ▶ {}/{levels}",
                totals.under_par, totals.all_coins, totals.fast
            ),
            ACCENT,
        );
    }
    lines
}
