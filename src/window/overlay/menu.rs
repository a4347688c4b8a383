//! Draws the menus.

use macroquad::prelude::*;

use super::results;
use super::ui::{ACCENT, FAINT, INK, PAPER, Style, Ui};
use crate::play::{Action, App, Bindings, Choice, Click, Help, HelpRow, Listing, Menu, Page, Row};

const ROW: f32 = 34.0;
const WIDTH: f32 = 480.0;
/// The width of a card that stands at the side of the screen.
const SIDE_WIDTH: f32 = 380.0;
const TITLE_WIDTH: f32 = 400.0;
/// The most rows shown at once. A longer list scrolls.
const MAX_ROWS: usize = 15;
const MAX_TITLE_ROWS: usize = 11;
const PADDING: f32 = 24.0;

pub fn draw(ui: &mut Ui, menu: &Menu, app: &App) {
    let rows = app.rows(menu.page);
    let heading = match menu.page {
        Page::Title => return title(ui, menu, app, &rows),
        Page::Help => return help(ui, &app.help()),
        Page::Pause => "Paused",
        Page::Settings => "Settings",
        Page::Keys => "Keys",
        Page::ResetKeys(_) => "Reset every key?",
        Page::LeaveRun { .. } => "Give up this run?",
        Page::Results => results::heading(app),
        Page::Ending => "The end. Sure-footed!",
    };
    let (width, figures_height) = match menu.page {
        Page::Results => (SIDE_WIDTH, results::run_height(app)),
        Page::Ending => (SIDE_WIDTH, results::ending_height(app)),
        _ => (WIDTH, 0.0),
    };
    let shown = rows_in(ui.size.y - figures_height - 126.0, MAX_ROWS).min(rows.len());
    let content = vec2(width, figures_height + shown as f32 * ROW + 30.0);
    let left = match menu.page {
        Page::Results | Page::Ending => Some(PADDING),
        _ => None,
    };
    let top = card(ui, content, left, heading);

    let figures = Rect::new(top.x + 12.0, top.y, width - 24.0, figures_height);
    match menu.page {
        Page::Results => results::draw_run(ui, app, figures),
        Page::Ending => results::draw_ending(ui, app, figures),
        _ => {}
    }
    let first_row = top + Vec2::Y * figures_height;
    let under_rows = list(ui, menu, &rows, shown, first_row, width);
    let select = menu.select_key(&app.preferences.keys).label();
    let hint = match menu.page {
        Page::Settings => "↑↓ choose  ·  ←→ change  ·  Esc back",
        Page::Keys if menu.is_listening => "Press the new key, or Esc to leave it",
        Page::Keys => "↑↓ scroll  ·  Enter rebind  ·  Esc back",
        _ => &format!("↑↓ choose  ·  {select} select  ·  Esc back"),
    };
    let middle = under_rows + vec2(width / 2.0, 12.0);
    ui.text_centred(hint, middle, Style::Small, FAINT);
}

fn rows_in(height: f32, most: usize) -> usize {
    ((height / ROW) as usize).clamp(1, most)
}

/// Draws at `most` so many rows from `at` down, and returns the corner under the last.
fn list(ui: &mut Ui, menu: &Menu, rows: &[Row], most: usize, mut at: Vec2, width: f32) -> Vec2 {
    let centred = menu.chosen.saturating_sub(most / 2);
    let first = centred.min(rows.len().saturating_sub(most));
    if rows.len() > most {
        let per_row = most as f32 * ROW / rows.len() as f32;
        let top = at.y + first as f32 * per_row;
        let scroll_bar = Rect::new(at.x + width + 8.0, top, 5.0, most as f32 * per_row);
        ui.rounded(scroll_bar, FAINT);
    }
    for (index, row) in rows.iter().enumerate().skip(first).take(most) {
        let mut colors = [INK, FAINT];
        let mut value = row.value.as_str();
        add_targets(ui, index, row, Rect::new(at.x, at.y, width, ROW));
        if index == menu.chosen {
            ui.rounded(Rect::new(at.x, at.y, width, ROW - 2.0), ACCENT);
            colors = [Color { a: 1.0, ..PAPER }; 2];
            if menu.is_listening {
                value = "press a key…";
            }
        }
        let room = width - 36.0 - ui.width(value, Style::Body);
        let label = ui.fit(&row.label, Style::Body, room);
        ui.text(&label, at + vec2(12.0, 5.0), Style::Body, colors[0]);
        ui.text_right(value, at + vec2(width - 12.0, 5.0), Style::Body, colors[1]);
        at.y += ROW;
    }
    at
}

/// Makes the row with this `index`, which is drawn in `rect`, answer clicks.
fn add_targets(ui: &mut Ui, index: usize, row: &Row, rect: Rect) {
    let click = |is_on_left_arrow| Click {
        row: index,
        is_on_left_arrow,
    };
    ui.add_target(rect, click(false));
    if matches!(row.choice, Choice::Change(_)) {
        let arrow = rect.right() - 12.0 - ui.width(&row.value, Style::Body);
        ui.add_target(Rect::new(arrow - 16.0, rect.y, 32.0, ROW), click(true));
    }
}

fn title(ui: &mut Ui, menu: &Menu, app: &App, rows: &[Row]) {
    // A low window has no room for the words about the level, only for its targets.
    let (about_lines, about_height) = if ui.size.y < 560.0 {
        (0, 32.0)
    } else {
        (3, 125.0)
    };
    let shown = rows_in(ui.size.y - about_height - 190.0, MAX_TITLE_ROWS).min(rows.len());
    let height = 179.0 + about_height + shown as f32 * ROW;
    let top = vec2(40.0, (ui.size.y - height) / 2.0);
    ui.fill(Rect::new(0.0, 0.0, TITLE_WIDTH + 80.0, ui.size.y), PAPER);
    ui.text("Surefoot", top + Vec2::X * 8.0, Style::Title, INK);
    let subtitle = "A small game about keeping your feet";
    ui.text(subtitle, top + vec2(12.0, 72.0), Style::Body, ACCENT);
    let at = list(ui, menu, rows, shown, top + Vec2::Y * 130.0, TITLE_WIDTH) + vec2(12.0, 22.0);
    if let Choice::Play(index) = rows[menu.chosen].choice {
        let listing = &app.levels.listings[index];
        about(ui, listing, &app.preferences.keys, about_lines, at);
    }
    let help = app.preferences.keys.label(Action::Help);
    let hint = format!("↑↓ choose  ·  Enter play  ·  {help} keys");
    ui.text(&hint, at + Vec2::Y * about_height, Style::Small, FAINT);
}

fn about(ui: &Ui, listing: &Listing, keys: &Bindings, most_lines: usize, at: Vec2) {
    let text = listing.summary.as_ref().map_or("", |it| &it.about);
    let mut lines = ui.wrap(&keys.fill_in(text), Style::Body, TITLE_WIDTH - 24.0);
    lines.truncate(most_lines);
    ui.lines(&lines, at, Style::Body, INK);
    let under_lines = at + Vec2::Y * (lines.len() as f32 * Style::Body.line() + 6.0);
    ui.text(&listing.targets(), under_lines, Style::Small, ACCENT);
}

/// A panel with room for `content` under its heading, in the middle of the window unless its `left`
/// edge is given. Returns where the content starts.
fn card(ui: &mut Ui, content: Vec2, left: Option<f32>, heading: &str) -> Vec2 {
    let size = content + vec2(2.0 * PADDING, 2.0 * PADDING + 40.0);
    let mut corner = (ui.size - size) / 2.0;
    corner.x = left.unwrap_or(corner.x);
    let rect = Rect::new(corner.x, corner.y, size.x, size.y);
    ui.rounded(rect, Color { a: 0.92, ..PAPER });
    let middle = vec2(rect.center().x, corner.y + PADDING - 6.0);
    ui.text_centred(heading, middle, Style::Heading, INK);
    corner + vec2(PADDING, PADDING + 40.0)
}

fn help(ui: &mut Ui, help: &Help) {
    const COLUMN: f32 = 470.0;
    /// The part of a column that is for the names of the keys.
    const KEYS: f32 = 176.0;
    const LINE: f32 = 28.0;
    let height = (help.playing.len() + 3) as f32 * LINE + 6.0;
    let top = card(ui, vec2(2.0 * COLUMN, height), None, "Keys");
    let column = |mut at: Vec2, title: &str, rows: &[HelpRow]| {
        ui.text(title, at + Vec2::X * (KEYS + 16.0), Style::Strong, FAINT);
        for row in rows {
            at.y += LINE;
            let names = ui.fit(&row.keys, Style::Strong, KEYS);
            ui.text_right(&names, at + Vec2::X * KEYS, Style::Strong, ACCENT);
            ui.text(&row.what, at + Vec2::X * (KEYS + 16.0), Style::Body, INK);
        }
    };
    column(top, "Playing", &help.playing);
    column(top + Vec2::X * COLUMN, "Looking closer", &help.studying);
    let spares = ui.fit(&help.spares, Style::Small, 2.0 * COLUMN);
    let mut middle = top + vec2(COLUMN, height - 2.0 * Style::Small.line());
    for line in [&spares, "Esc pauses  ·  Settings lists every key"] {
        ui.text_centred(line, middle, Style::Small, FAINT);
        middle.y += Style::Small.line() + 4.0;
    }
}
