//! The panel of corrections and `[player]` numbers.

use macroquad::prelude::*;
use strum::VariantArray;

use crate::game::Fix;
use crate::play::{PanelRow, Run, Tuning};
use crate::window::overlay::layout::{COLUMN, Layout};
use crate::window::overlay::ui::{ACCENT, ALARM, FAINT, INK, Style, Ui};

const ROW_HEIGHT: f32 = 20.0;

pub fn draw(ui: &mut Ui, layout: &mut Layout, tuning: &Tuning, run: &Run) {
    let rows = tuning.rows();
    let rect = layout.right(ui, COLUMN, (rows.len() + 4) as f32 * ROW_HEIGHT + 32.0);
    let mut at = ui.panel(rect);
    ui.text("↑↓ choose  ·  ←→ change  ·  Enter", at, Style::Small, FAINT);
    for (index, &row) in rows.iter().enumerate() {
        let starts_group = index == 0 || index == Fix::VARIANTS.len() || row == PanelRow::Reset;
        at.y += ROW_HEIGHT + if starts_group { 4.0 } else { 0.0 };
        let is_chosen = index == tuning.chosen;
        if is_chosen {
            let bar = Rect::new(rect.x + 5.0, at.y, rect.w - 10.0, ROW_HEIGHT);
            ui.rounded(bar, Color::new(1.0, 1.0, 1.0, 0.18));
        }
        let color = if is_chosen { ACCENT } else { INK };
        let (label, value, is_changed) = describe(row, run);
        ui.text(&label, at, Style::Small, color);
        let end = vec2(rect.right() - 12.0, at.y);
        if is_changed {
            ui.text_right(&format!("* {value}"), end, Style::Small, ALARM);
        } else {
            ui.text_right(&value, end, Style::Small, INK);
        }
    }
    at.y += ROW_HEIGHT + 6.0;
    let lines = ui.wrap(about(rows[tuning.chosen]), Style::Small, COLUMN - 24.0);
    ui.lines(&lines, at, Style::Small, FAINT);
}

/// The row's label, its value, and whether that differs from the level's.
fn describe(row: PanelRow, run: &Run) -> (String, String, bool) {
    let button = |label: &str| (label.to_owned(), String::new(), false);
    match row {
        PanelRow::Fix(fix) if !fix.applies_to(run.game().kind()) => {
            (fix.name().replace('_', " "), "not used".into(), false)
        }
        PanelRow::Fix(fix) => {
            let is_on = run.game().has_fix(fix);
            let value = if is_on { "on" } else { "OFF" };
            (fix.name().replace('_', " "), value.into(), !is_on)
        }
        PanelRow::Number(tunable) => {
            let value = tunable.get(*run.game().player());
            let is_changed = value != tunable.get(run.level.player);
            (tunable.name.into(), value.to_string(), is_changed)
        }
        PanelRow::Numbers => button("Numbers…"),
        PanelRow::Copy => button("Copy as TOML"),
        PanelRow::Reset => button("Reset all"),
    }
}

fn about(row: PanelRow) -> &'static str {
    match row {
        PanelRow::Fix(Fix::SlopeProjection) => "Without it, corrected is thrown off ramps.",
        PanelRow::Fix(Fix::StepUp) => "Without it, risers stop corrected.",
        PanelRow::Fix(Fix::SnapDown) => "Without it, corrected leaps down stairs.",
        PanelRow::Fix(Fix::SlopeLimit) => "Without it, corrected walks up steep faces.",
        PanelRow::Fix(Fix::ViewSmoothing) => "Without it, the figure jolts at each step.",
        PanelRow::Number(tunable) => tunable.doc.trim(),
        PanelRow::Numbers => "Shows or hides the size, speed and limits of the body.",
        PanelRow::Copy => "Copies these numbers, to paste into a level.",
        PanelRow::Reset => "Back to the level's own values.",
    }
}
