//! Switching corrections off, and tuning `[player]`, while play goes on.

use macroquad::prelude::*;

use crate::app::hud::{COLUMN, Layout};
use crate::app::run::Run;
use crate::app::ui::{ACCENT, ALARM, FAINT, INK, Type, Ui};
use crate::game::{Fix, Order};
use crate::level::{TUNABLES, Tunable};

const ROW_HEIGHT: f32 = 20.0;

#[derive(Clone, Copy)]
enum Row {
    Fix(Fix),
    Number(&'static Tunable),
    Copy,
    Reset,
}

fn rows() -> Vec<Row> {
    Fix::ALL
        .map(Row::Fix)
        .into_iter()
        .chain(TUNABLES.iter().map(Row::Number))
        .chain([Row::Copy, Row::Reset])
        .collect()
}

/// Which row is chosen.
#[derive(Default)]
pub struct Panel {
    chosen: usize,
}

impl Panel {
    /// The keys that the panel takes while it is open.
    pub const KEYS: [KeyCode; 5] = [
        KeyCode::Up,
        KeyCode::Down,
        KeyCode::Left,
        KeyCode::Right,
        KeyCode::Enter,
    ];

    /// Acts on one of [`Self::KEYS`]. Returns the settings as TOML if they were asked for.
    pub fn press(&mut self, key: KeyCode, run: &mut Run) -> Option<String> {
        let rows = rows();
        let player = *run.game().player();
        match (key, rows[self.chosen]) {
            (KeyCode::Up, _) => self.chosen = (self.chosen + rows.len() - 1) % rows.len(),
            (KeyCode::Down, _) => self.chosen = (self.chosen + 1) % rows.len(),
            (_, Row::Fix(fix)) => run.order(Order::Fix(fix, !run.game().has_fix(fix))),
            (KeyCode::Left | KeyCode::Right, Row::Number(tunable)) => {
                let value = tunable.get(player)
                    + if key == KeyCode::Left {
                        -tunable.notch
                    } else {
                        tunable.notch
                    };
                run.order(Order::Set(
                    tunable,
                    ((value * 1e6).round() / 1e6).clamp(tunable.min, tunable.max),
                ));
            }
            (KeyCode::Enter, Row::Copy) => return Some(player.to_toml()),
            (KeyCode::Enter, Row::Reset) => {
                Fix::ALL
                    .into_iter()
                    .for_each(|fix| run.order(Order::Fix(fix, true)));
                TUNABLES.iter().for_each(|tunable| {
                    run.order(Order::Set(tunable, tunable.get(run.level.player)))
                });
            }
            _ => {}
        }
        None
    }

    pub(super) fn draw(&self, ui: &mut Ui, layout: &mut Layout, run: &Run) {
        let rows = rows();
        let game = run.game();
        let rect = layout.right(ui, COLUMN, (rows.len() + 4) as f32 * ROW_HEIGHT + 32.0);
        let mut at = ui.panel(rect);
        ui.text("↑↓ choose  ·  ←→ change  ·  Enter", at, Type::Small, FAINT);
        for (index, &row) in rows.iter().enumerate() {
            let starts_group = index == 0 || index == Fix::ALL.len() || matches!(row, Row::Copy);
            at.y += ROW_HEIGHT + if starts_group { 4.0 } else { 0.0 };
            let (label, value, is_changed) = match row {
                Row::Fix(fix) => (
                    fix.name().replace('_', " "),
                    if game.has_fix(fix) { "on" } else { "OFF" }.into(),
                    !game.has_fix(fix),
                ),
                Row::Number(it) => (
                    it.name.into(),
                    it.get(*game.player()).to_string(),
                    it.get(*game.player()) != it.get(run.level.player),
                ),
                Row::Copy => ("Copy as TOML".into(), String::new(), false),
                Row::Reset => ("Reset all".into(), String::new(), false),
            };
            if index == self.chosen {
                ui.rounded(
                    Rect::new(rect.x + 5.0, at.y, rect.w - 10.0, ROW_HEIGHT),
                    Color::new(1.0, 1.0, 1.0, 0.18),
                );
            }
            ui.text(
                &label,
                at,
                Type::Small,
                if index == self.chosen { ACCENT } else { INK },
            );
            let value = if is_changed {
                format!("* {value}")
            } else {
                value
            };
            ui.text_right(
                &value,
                vec2(rect.right() - 12.0, at.y),
                Type::Small,
                if is_changed { ALARM } else { INK },
            );
        }
        let about = match rows[self.chosen] {
            Row::Fix(Fix::SlopeProjection) => "Without it, corrected is thrown off ramps.",
            Row::Fix(Fix::StepUp) => "Without it, risers stop corrected.",
            Row::Fix(Fix::SnapDown) => "Without it, corrected leaps down stairs.",
            Row::Fix(Fix::SlopeLimit) => "Without it, corrected walks up steep faces.",
            Row::Fix(Fix::ViewSmoothing) => "Without it, the figure jolts at each step.",
            Row::Number(tunable) => tunable.doc.trim(),
            Row::Copy => "To the clipboard and the terminal, to paste into a level.",
            Row::Reset => "Back to the level's own values.",
        };
        ui.lines(
            &ui.wrap(about, Type::Small, COLUMN - 24.0),
            at + Vec2::Y * (ROW_HEIGHT + 6.0),
            Type::Small,
            FAINT,
        );
    }
}
