//! Notices, and a level's errors and warning.

use macroquad::prelude::*;

use super::layout::{COLUMN, Layout, between_columns};
use super::ui::{ACCENT, ALARM, INK, MARGIN, Style, Ui};
use crate::play::App;
use crate::text::Diagnostics;

const TITLE_LIST: f32 = 480.0;

fn left_edge(app: &App) -> f32 {
    if app.is_on_title() { TITLE_LIST } else { 0.0 }
}

/// Between the columns, or on the title beside the list.
pub fn notices(ui: &mut Ui, app: &App) {
    let middle = (left_edge(app) + ui.size.x) / 2.0;
    let mut top = if app.menus.is_empty() { 80.0 } else { MARGIN };
    for notice in app.notices.texts() {
        let lines = ui.wrap(notice, Style::Small, between_columns(ui) - 24.0);
        let width = ui.widest(&lines, Style::Small) + 24.0;
        let height = lines.len() as f32 * Style::Small.line() + 14.0;
        let at = ui.panel(Rect::new(middle - width / 2.0, top, width, height));
        ui.lines(&lines, at, Style::Small, INK);
        top += height + MARGIN / 2.0;
    }
}

/// In the right column, where it is out of the way for as long as it stays.
pub fn warning(ui: &mut Ui, layout: &mut Layout, warning: &str) {
    let lines = ui.wrap(warning, Style::Small, COLUMN - 24.0);
    let at = ui.panel(layout.right(ui, COLUMN, lines.len() as f32 * Style::Small.line() + 14.0));
    ui.lines(&lines, at, Style::Small, ACCENT);
}

/// As many whole messages as fit between `top` and `bottom`; on the title, beside the list.
pub fn errors(ui: &mut Ui, app: &App, errors: &Diagnostics, top: f32, bottom: f32) {
    let left = left_edge(app);
    let width = (ui.size.x - left - 2.0 * MARGIN).min(1000.0);
    let room = ((bottom - top - 80.0) / Style::Code.line()) as usize;
    let mut lines = Vec::new();
    for (shown, message) in errors.messages.iter().enumerate() {
        let wrapped = ui.wrap(message, Style::Code, width - 24.0);
        if shown > 0 && lines.len() + wrapped.len() > room {
            lines.push(format!("and {} more", errors.messages.len() - shown));
            break;
        }
        lines.extend(wrapped);
        lines.push(String::new());
    }
    lines.pop_if(|line| line.is_empty());
    let height = lines.len() as f32 * Style::Code.line() + 46.0;
    let rect = Rect::new((left + ui.size.x - width) / 2.0, top, width, height);
    let at = ui.panel(rect);
    ui.rounded(rect, Color::new(0.25, 0.03, 0.03, 0.6));
    let heading = if app.is_on_title() {
        "This level does not load."
    } else if *app.asked_for() == app.session.origin {
        "The level did not load. The last good one is still running."
    } else {
        "That level does not load, so another is running in its place."
    };
    ui.text(heading, at, Style::Strong, ALARM);
    ui.lines(&lines, at + Vec2::Y * 30.0, Style::Code, INK);
}
