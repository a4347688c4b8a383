//! The panel of corrections and `[player]` numbers.

use macroquad::prelude::*;

use crate::controller::Fix;
use crate::play::{Attempt, Knob, Tuning};
use crate::window::overlay::layout::{COLUMN, Layout};
use crate::window::overlay::ui::{ACCENT, ALARM, FAINT, INK, Type, Ui};

const ROW_HEIGHT: f32 = 20.0;

pub fn draw(ui: &mut Ui, layout: &mut Layout, tuning: &Tuning, attempt: &Attempt) {
    let knobs = tuning.knobs();
    let rect = layout.right(ui, COLUMN, (knobs.len() + 4) as f32 * ROW_HEIGHT + 32.0);
    let mut at = ui.panel(rect);
    ui.text("↑↓ choose  ·  ←→ change  ·  Enter", at, Type::Small, FAINT);
    for (index, &knob) in knobs.iter().enumerate() {
        let starts_group = index == 0 || index == Fix::ALL.len() || knob == Knob::Reset;
        at.y += ROW_HEIGHT + if starts_group { 4.0 } else { 0.0 };
        let is_chosen = index == tuning.chosen;
        if is_chosen {
            let bar = Rect::new(rect.x + 5.0, at.y, rect.w - 10.0, ROW_HEIGHT);
            ui.rounded(bar, Color::new(1.0, 1.0, 1.0, 0.18));
        }
        let color = if is_chosen { ACCENT } else { INK };
        ui.text(&label(knob), at, Type::Small, color);
        let end = vec2(rect.right() - 12.0, at.y);
        let value = value(knob, attempt);
        if is_changed(knob, attempt) {
            ui.text_right(&format!("* {value}"), end, Type::Small, ALARM);
        } else {
            ui.text_right(&value, end, Type::Small, INK);
        }
    }
    at.y += ROW_HEIGHT + 6.0;
    let lines = ui.wrap(about(knobs[tuning.chosen]), Type::Small, COLUMN - 24.0);
    ui.lines(&lines, at, Type::Small, FAINT);
}

fn label(knob: Knob) -> String {
    match knob {
        Knob::Fix(fix) => fix.name().replace('_', " "),
        Knob::Number(tunable) => tunable.name.into(),
        Knob::Numbers => "Numbers…".into(),
        Knob::Copy => "Copy as TOML".into(),
        Knob::Reset => "Reset all".into(),
    }
}

fn value(knob: Knob, attempt: &Attempt) -> String {
    match knob {
        Knob::Fix(fix) if attempt.game().has_fix(fix) => "on".into(),
        Knob::Fix(_) => "OFF".into(),
        Knob::Number(tunable) => tunable.get(*attempt.game().player()).to_string(),
        Knob::Numbers | Knob::Copy | Knob::Reset => String::new(),
    }
}

fn is_changed(knob: Knob, attempt: &Attempt) -> bool {
    match knob {
        Knob::Fix(fix) => !attempt.game().has_fix(fix),
        Knob::Number(tunable) => {
            tunable.get(*attempt.game().player()) != tunable.get(attempt.level.player)
        }
        Knob::Numbers | Knob::Copy | Knob::Reset => false,
    }
}

fn about(knob: Knob) -> &'static str {
    match knob {
        Knob::Fix(Fix::SlopeProjection) => "Without it, corrected is thrown off ramps.",
        Knob::Fix(Fix::StepUp) => "Without it, risers stop corrected.",
        Knob::Fix(Fix::SnapDown) => "Without it, corrected leaps down stairs.",
        Knob::Fix(Fix::SlopeLimit) => "Without it, corrected walks up steep faces.",
        Knob::Fix(Fix::ViewSmoothing) => "Without it, the figure jolts at each step.",
        Knob::Number(tunable) => tunable.doc.trim(),
        Knob::Numbers => "Shows or hides the size, speed and limits of the body.",
        Knob::Copy => "To the clipboard and the terminal, to paste into a level.",
        Knob::Reset => "Back to the level's own values.",
    }
}
