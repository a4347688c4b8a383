//! How the menus look.

use macroquad::prelude::*;

use super::{Choice, Context, Menu, Page, Row};
use crate::app::keys::{ACTIONS, Action};
use crate::app::session::Session;
use crate::app::ui::{ACCENT, ALARM, FAINT, INK, PAPER, Type, Ui, clock};

const ROW: f32 = 34.0;
const WIDTH: f32 = 480.0;
/// The most rows shown at once. A longer list scrolls.
const MAX_ROWS: usize = 15;
const PADDING: f32 = 24.0;

impl Menu {
    pub fn draw(&self, ui: &mut Ui, context: &Context, session: &Session) {
        let rows = self.rows(context);
        let (heading, above) = match self.page {
            Page::Title => return self.draw_title(ui, context, &rows),
            Page::Help => return draw_help(ui, context),
            Page::Pause => ("Paused", Vec::new()),
            Page::Settings => ("Settings", Vec::new()),
            Page::Keys => ("Keys", Vec::new()),
            Page::Results => results(session, context),
        };
        let figures = if above.is_empty() {
            0.0
        } else {
            above.len() as f32 * 28.0 + 16.0
        };
        let mut at = card(
            ui,
            vec2(
                WIDTH,
                figures + rows.len().min(MAX_ROWS) as f32 * ROW + 30.0,
            ),
            heading,
        );
        for (index, (label, value, color)) in above.iter().enumerate() {
            let at = at + vec2(12.0, 28.0 * index as f32);
            ui.text(label, at, Type::Body, FAINT);
            ui.text_right(
                &ui.fit(value, Type::Strong, WIDTH - 110.0),
                at + Vec2::X * (WIDTH - 24.0),
                Type::Strong,
                *color,
            );
        }
        at.y += figures;
        at = self.draw_rows(ui, &rows, at, WIDTH);
        let hint = match self.page {
            Page::Settings => "↑↓ choose  ·  ←→ change  ·  Esc back",
            Page::Keys if self.listening => "Press the new key, or Esc to leave it",
            Page::Keys => "↑↓ scroll  ·  Enter rebind  ·  Esc back",
            _ => "↑↓ choose  ·  Enter select  ·  Esc back",
        };
        ui.text_centred(hint, at + vec2(WIDTH / 2.0, 12.0), Type::Small, FAINT);
    }

    /// Returns the corner under the last row.
    fn draw_rows(&self, ui: &Ui, rows: &[Row], mut at: Vec2, width: f32) -> Vec2 {
        let first = self
            .chosen
            .saturating_sub(MAX_ROWS / 2)
            .min(rows.len().saturating_sub(MAX_ROWS));
        if rows.len() > MAX_ROWS {
            let per_row = MAX_ROWS as f32 * ROW / rows.len() as f32;
            ui.rounded(
                Rect::new(
                    at.x + width + 8.0,
                    at.y + first as f32 * per_row,
                    5.0,
                    MAX_ROWS as f32 * per_row,
                ),
                FAINT,
            );
        }
        for (index, row) in rows.iter().enumerate().skip(first).take(MAX_ROWS) {
            let is_chosen = index == self.chosen;
            if is_chosen {
                ui.rounded(Rect::new(at.x, at.y, width, ROW - 2.0), ACCENT);
            }
            let (color, quiet) = if is_chosen {
                (Color { a: 1.0, ..PAPER }, Color { a: 1.0, ..PAPER })
            } else {
                (INK, FAINT)
            };
            let value = if is_chosen && self.listening {
                "press a key…"
            } else {
                &row.value
            };
            let label = ui.fit(
                &row.label,
                Type::Body,
                width - 36.0 - ui.width(value, Type::Body),
            );
            ui.text(&label, at + vec2(12.0, 5.0), Type::Body, color);
            ui.text_right(value, at + vec2(width - 12.0, 5.0), Type::Body, quiet);
            at.y += ROW;
        }
        at
    }

    fn draw_title(&self, ui: &mut Ui, context: &Context, rows: &[Row]) {
        let width = 400.0;
        let at = vec2(40.0, (ui.size.y - 610.0) / 2.0);
        ui.fill(Rect::new(0.0, 0.0, width + 80.0, ui.size.y), PAPER);
        ui.text("Surefoot", at + Vec2::X * 8.0, Type::Title, INK);
        ui.text(
            "A small game about keeping your feet",
            at + vec2(12.0, 72.0),
            Type::Body,
            ACCENT,
        );
        let at = self.draw_rows(ui, rows, at + Vec2::Y * 130.0, width) + vec2(12.0, 22.0);
        if let Choice::Play(index) = rows[self.chosen].choice {
            let listing = &context.listings[index];
            let mut lines = ui.wrap(&listing.about, Type::Body, width - 24.0);
            lines.truncate(3);
            ui.lines(&lines, at, Type::Body, INK);
            if let Some(par) = listing.par {
                let facts = format!(
                    "★ par {}   ● {} coins",
                    clock(par).trim_end_matches(".00"),
                    listing.coins
                );
                ui.text(
                    &facts,
                    at + Vec2::Y * (lines.len() as f32 * Type::Body.line() + 6.0),
                    Type::Small,
                    ACCENT,
                );
            }
        }
        let hint = format!(
            "↑↓ choose  ·  Enter play  ·  {} keys",
            context.settings.keys.label(Action::Help)
        );
        ui.text(&hint, at + Vec2::Y * 125.0, Type::Small, FAINT);
    }
}

/// A panel in the middle of the window with room for `content` under its heading. Returns where that starts.
fn card(ui: &mut Ui, content: Vec2, heading: &str) -> Vec2 {
    let size = content + vec2(2.0 * PADDING, 2.0 * PADDING + 40.0);
    let corner = (ui.size - size) / 2.0;
    ui.rounded(
        Rect::new(corner.x, corner.y, size.x, size.y),
        Color { a: 0.92, ..PAPER },
    );
    ui.text_centred(
        heading,
        vec2(ui.size.x / 2.0, corner.y + PADDING - 6.0),
        Type::Heading,
        INK,
    );
    corner + vec2(PADDING, PADDING + 40.0)
}

/// The heading and the figures of a finished run.
fn results(
    session: &Session,
    context: &Context,
) -> (&'static str, Vec<(&'static str, String, Color)>) {
    let level = &session.run.level;
    let game = session.run.game();
    let time = game.run_time();
    let old_best = session.finish.and_then(|finish| finish.old_best);
    let is_record = session.run.unranked.is_none() && old_best.is_none_or(|best| time < best);
    let mut figures = vec![
        ("Level", level.name.clone(), INK),
        ("Time", clock(time), ACCENT),
    ];
    figures.extend(level.par.map(|par| match par - time {
        spare if spare >= 0.0 => (
            "Par",
            format!("★ {}, beaten by {spare:.2} s", clock(par)),
            ACCENT,
        ),
        spare => (
            "Par",
            format!("{}, missed by {:.2} s", clock(par), -spare),
            INK,
        ),
    }));
    figures.extend(match (old_best, is_record) {
        (Some(best), true) => Some((
            "Best",
            format!("{}, was {}", clock(time), clock(best)),
            ACCENT,
        )),
        (None, true) => Some(("Best", clock(time), ACCENT)),
        (best, false) => best.map(|best| ("Best", clock(best), INK)),
    });
    figures.extend(
        session
            .run
            .unranked
            .map(|why| ("No record", why.reason().to_owned(), ALARM)),
    );
    if !level.coins.is_empty() {
        let all = game.progress.coins() == level.coins.len();
        figures.push((
            "Coins",
            format!("{} of {}", game.progress.coins(), level.coins.len()),
            if all { ACCENT } else { INK },
        ));
    }
    figures.push(("Falls", game.progress.falls.to_string(), INK));
    let heading = match (is_record, old_best) {
        (true, Some(_)) => "A new best time!",
        _ if context.current == Some(context.listings.len() - 1) => "The last summit. Sure-footed!",
        _ => "Made it!",
    };
    (heading, figures)
}

fn draw_help(ui: &mut Ui, context: &Context) {
    let column = 440.0;
    let line = 26.0;
    let (play, lab) = ACTIONS.split_at(Action::Toggle as usize);
    let at = card(
        ui,
        vec2(2.0 * column, (play.len() + 3) as f32 * line),
        "Keys",
    );
    for (index, (title, actions)) in [("Playing", play), ("Looking closer", lab)]
        .into_iter()
        .enumerate()
    {
        let at = at + Vec2::X * column * index as f32;
        ui.text(title, at + Vec2::X * 130.0, Type::Strong, FAINT);
        for (row, &(action, _, label)) in actions.iter().enumerate() {
            let at = at + Vec2::Y * line * (row + 1) as f32;
            ui.text_right(
                &context.settings.keys.label(action),
                at + Vec2::X * 114.0,
                Type::Strong,
                ACCENT,
            );
            ui.text(label, at + Vec2::X * 130.0, Type::Body, INK);
        }
    }
    let footer =
        "The arrows move too  ·  Esc pauses, and closes this  ·  keys can be changed in Settings";
    ui.text_centred(
        footer,
        at + vec2(column, (play.len() + 2) as f32 * line),
        Type::Small,
        FAINT,
    );
}
