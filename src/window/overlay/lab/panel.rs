//! The panel of corrections and `[player]` numbers.

use macroquad::prelude::*;

use crate::controller::Fix;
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
        let starts_group = index == 0 || index == Fix::ALL.len() || row == PanelRow::Reset;
        at.y += ROW_HEIGHT + if starts_group { 4.0 } else { 0.0 };
        let is_chosen = index == tuning.chosen;
        if is_chosen {
            let bar = Rect::new(rect.x + 5.0, at.y, rect.w - 10.0, ROW_HEIGHT);
            ui.rounded(bar, Color::new(1.0, 1.0, 1.0, 0.18));
        }
        let color = if is_chosen { ACCENT } else { INK };
        ui.text(&label(row), at, Style::Small, color);
        let end = vec2(rect.right() - 12.0, at.y);
        let value = value(row, run);
        if is_changed(row, run) {
            ui.text_right(&format!("* {value}"), end, Style::Small, ALARM);
        } else {
            ui.text_right(&value, end, Style::Small, INK);
        }
    }
    at.y += ROW_HEIGHT + 6.0;
    let lines = ui.wrap(about(rows[tuning.chosen]), Style::Small, COLUMN - 24.0);
    ui.lines(&lines, at, Style::Small, FAINT);
}

fn label(row: PanelRow) -> String {
    match row {
        PanelRow::Fix(fix) => fix.name().replace('_', " "),
        PanelRow::Number(tunable) => tunable.name.into(),
        PanelRow::Numbers => "Numbers…".into(),
        PanelRow::Copy => "Copy as TOML".into(),
        PanelRow::Reset => "Reset all".into(),
    }
}

fn value(row: PanelRow, run: &Run) -> String {
    match row {
        PanelRow::Fix(fix) if run.game().has_fix(fix) => "on".into(),
        PanelRow::Fix(_) => "OFF".into(),
        PanelRow::Number(tunable) => tunable.get(*run.game().player()).to_string(),
        PanelRow::Numbers | PanelRow::Copy | PanelRow::Reset => String::new(),
    }
}

fn is_changed(row: PanelRow, run: &Run) -> bool {
    match row {
        PanelRow::Fix(fix) => !run.game().has_fix(fix),
        PanelRow::Number(tunable) => {
            tunable.get(*run.game().player()) != tunable.get(run.level.player)
        }
        PanelRow::Numbers | PanelRow::Copy | PanelRow::Reset => false,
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
        PanelRow::Copy => "To the clipboard and the terminal, to paste into a level.",
        PanelRow::Reset => "Back to the level's own values.",
    }
}
