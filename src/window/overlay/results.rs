//! The results of a run, and the ending that sums up the whole game. Both stand at the side of the
//! screen, so that the goal stays in view.

use macroquad::prelude::*;
use strum::VariantArray;

use super::ui::{ACCENT, ALARM, FAINT, INK, PAPER, Style, Ui};
use crate::play::{App, Listing, Medal, clock, hundredths, par_verdict, short_clock};

/// The height of one line of figures.
const LINE: f32 = 26.0;
const MEDAL_RADIUS: f32 = 30.0;
/// The height of the medals with their captions.
const MEDALS: f32 = 122.0;
const UNEARNED: Color = Color::new(1.0, 1.0, 1.0, 0.12);

fn is_record(app: &App) -> bool {
    let run = &app.session.run;
    run.unranked.is_none() && old_best(app).is_none_or(|best| run.run_time() < best)
}

fn old_best(app: &App) -> Option<f64> {
    app.session.finish?.old_best
}

pub fn heading(app: &App) -> &'static str {
    if is_record(app) && old_best(app).is_some() {
        "A new best time!"
    } else {
        "Made it!"
    }
}

/// The height that [`draw_run`] needs.
pub fn run_height(app: &App) -> f32 {
    let has_medals = !medal_targets(app).is_empty();
    lines(app).len() as f32 * LINE + if has_medals { MEDALS } else { 0.0 }
}

/// Draws the figures and the medals of the run in `area`.
pub fn draw_run(ui: &Ui, app: &App, area: Rect) {
    let mut at = area.point();
    for (label, value, color) in lines(app) {
        let value = ui.fit(&value, Style::Strong, area.w - 90.0);
        ui.text(label, at, Style::Body, FAINT);
        ui.text_right(&value, at + Vec2::X * area.w, Style::Strong, color);
        at.y += LINE;
    }
    let targets = medal_targets(app);
    let listing = app.place_in_list().map(|index| &app.levels.listings[index]);
    let spacing = area.w / targets.len() as f32;
    let mut centre = at + vec2(spacing / 2.0, MEDAL_RADIUS + 10.0);
    for (medal, target) in targets {
        let is_earned = app.session.run.has_earned(medal);
        let was_earned = listing.is_some_and(|listing| listing.has(medal));
        draw_medal(ui, medal, centre, MEDAL_RADIUS, is_earned || was_earned);
        let under = centre + Vec2::Y * (MEDAL_RADIUS + 5.0);
        let color = if is_earned { ACCENT } else { FAINT };
        ui.text_centred(&target, under, Style::Small, color);
        if was_earned && !is_earned {
            let second_line = under + Vec2::Y * Style::Small.line();
            ui.text_centred("won before", second_line, Style::Small, FAINT);
        }
        centre.x += spacing;
    }
}

/// The medals that the level offers, each with what it asks for.
fn medal_targets(app: &App) -> Vec<(Medal, String)> {
    let level = &app.session.run.level;
    let mut targets = Vec::new();
    if let Some(par) = level.par {
        targets.push((Medal::Par, format!("par {}", short_clock(par))));
    }
    if !level.coins.is_empty() {
        targets.push((Medal::Coins, "every coin".to_owned()));
    }
    if let Some(fast) = level.fast_par {
        targets.push((Medal::FastRoute, format!("fast {}", short_clock(fast))));
    }
    targets
}

/// A disc with the medal's sign on it: gold if it `is_earned`, and else a faint outline of one.
fn draw_medal(ui: &Ui, medal: Medal, centre: Vec2, radius: f32, is_earned: bool) {
    let (face, sign) = if is_earned {
        ui.polygon(centre, 32, radius, 0.0, Color::new(0.8, 0.56, 0.12, 1.0));
        (ACCENT, Color { a: 1.0, ..PAPER })
    } else {
        (UNEARNED, Color::new(0.45, 0.48, 0.55, 1.0))
    };
    ui.polygon(centre, 32, radius * 0.86, 0.0, face);
    match medal {
        Medal::Par => ui.star(centre, radius * 0.66, sign),
        Medal::Coins => ui.polygon(centre, 24, radius * 0.45, 0.0, sign),
        Medal::FastRoute => ui.polygon(centre, 3, radius * 0.58, 0.0, sign),
    }
}

/// The label, the value and the value's colour of each line.
fn lines(app: &App) -> Vec<(&'static str, String, Color)> {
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
    lines
}

/// The height that [`draw_ending`] needs.
pub fn ending_height(app: &App) -> f32 {
    (app.levels.campaign().len() + 2) as f32 * (LINE + 4.0) + 8.0
}

/// Draws the best time and the medals of each of the game's levels in `area`, and their sum.
pub fn draw_ending(ui: &Ui, app: &App, area: Rect) {
    let mut at = area.point();
    for listing in app.levels.campaign() {
        level_line(ui, listing, at, area.w);
        at.y += LINE + 4.0;
    }
    at.y += 8.0;
    for total in app.levels.totals() {
        ui.text_right(&total, at + Vec2::X * area.w, Style::Strong, ACCENT);
        at.y += LINE + 4.0;
    }
}

fn level_line(ui: &Ui, listing: &Listing, at: Vec2, width: f32) {
    let name = ui.fit(&listing.name, Style::Body, width - 200.0);
    ui.text(&name, at, Style::Body, INK);
    let best = listing.best.as_ref();
    let time = best.map_or("no time".to_owned(), |best| clock(best.seconds));
    ui.text_right(&time, at + Vec2::X * (width - 104.0), Style::Strong, INK);
    let mut centre = at + vec2(width - 74.0, 12.0);
    for &medal in Medal::VARIANTS {
        draw_medal(ui, medal, centre, 13.0, listing.has(medal));
        centre.x += 30.0;
    }
}
