//! The text of the sign that the player is at, and the titles of those in view.

use macroquad::prelude::*;

use super::layout::{Layout, between_columns};
use super::ui::{ACCENT, INK, MARGIN, Style, Ui};
use crate::collision::up;
use crate::level::Sign;
use crate::play::{Aid, App, Run};
use crate::window::render::View;
use crate::window::scene::Scene;

/// A sign's title shows from within this many metres.
const TITLE_DISTANCE: f64 = 30.0;
const MAX_TITLES: usize = 16;
const MAX_LINES: usize = 20;

pub fn draw(ui: &mut Ui, layout: &Layout, app: &App, scene: &Scene, view: &View) {
    let session = &app.session;
    let keys = &app.preferences.keys;
    if let Some(index) = session.reading.sign {
        let sign = &session.run.level.signs[index];
        let figure = figure_on_screen(&session.run, view);
        let title = keys.fill_in(&sign.title);
        let words = keys.fill_in(&sign.text);
        // In a low window it is better to cover the figure's feet than to say nothing.
        if !text(ui, layout, &title, &words, figure) {
            text(ui, layout, &title, &words, Rect::default());
        }
    }
    if !session.aids.has(Aid::Probes) && !session.aids.has(Aid::Side) {
        titles(ui, app, scene, view);
    }
}

/// At the bottom, or at the top if it would hide the `figure`; wide, or between the two columns if it would run into them.
/// Returns whether there was room.
fn text(ui: &mut Ui, layout: &Layout, title: &str, text: &str, figure: Rect) -> bool {
    for room in [(ui.size.x - 2.0 * MARGIN).min(840.0), between_columns(ui)] {
        let mut lines = ui.wrap(text, Style::Body, room - 24.0);
        lines.truncate(MAX_LINES);
        let title = ui.fit(title, Style::Strong, room - 24.0);
        let head = f32::from(!title.is_empty()) * (Style::Strong.line() + 2.0);
        let title_width = ui.width(&title, Style::Strong);
        let width = ui.widest(&lines, Style::Body).max(title_width) + 24.0;
        let height = head + lines.len() as f32 * Style::Body.line() + 16.0;
        let top = layout.bottom - MARGIN / 2.0 - height;
        let mut rect = Rect::new((ui.size.x - width) / 2.0, top, width, height);
        if rect.overlaps(&figure) {
            rect.y = MARGIN;
        }
        if ui.is_free(rect) {
            let at = ui.panel(rect);
            ui.text(&title, at, Style::Strong, ACCENT);
            ui.lines(&lines, at + Vec2::Y * head, Style::Body, INK);
            return true;
        }
    }
    false
}

fn titles(ui: &mut Ui, app: &App, scene: &Scene, view: &View) {
    let run = &app.session.run;
    let distance = |sign: &Sign| (sign.spot.at - run.game().body.feet()).norm();
    let mut signs: Vec<&Sign> = run.level.signs.iter().collect();
    // The sign that is being read has its title in its panel.
    if let Some(index) = app.session.reading.sign {
        signs.remove(index);
    }
    signs.retain(|sign| distance(sign) < TITLE_DISTANCE && !sign.title.is_empty());
    signs.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let figure = figure_on_screen(run, view);
    for sign in signs.iter().take(MAX_TITLES) {
        let title = app.preferences.keys.fill_in(&sign.title);
        let top = sign.spot.at + up(1.35);
        let Some(at) = view.project(top).map(|at| at - Vec2::Y * 28.0) else {
            continue;
        };
        let rect = ui.pill_rect(&title, at, Style::Small);
        let is_in_sight = || scene.shows(sign.spot.at, top, view.eye, run.drawn_time());
        if ui.is_free(rect) && !rect.overlaps(&figure) && is_in_sight() {
            ui.pill(&title, at, Style::Small, INK);
        }
    }
}

fn figure_on_screen(run: &Run, view: &View) -> Rect {
    let game = run.game();
    let at = |height| view.project(game.body.feet() + up(height));
    let [feet, head] = [0.0, game.player().height].map(|it| at(it).unwrap_or_default());
    Rect::new(head.x - 30.0, head.y, 60.0, (feet.y - head.y) * 1.15)
}
