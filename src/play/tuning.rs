//! The tuning panel's state: it switches corrections off and changes `[player]` values during play.

use strum::VariantArray;

use super::key::Key;
use super::run::Run;
use crate::game::{Command, Fix};
use crate::level::{TUNABLES, Tunable};

#[derive(Clone, Copy, PartialEq)]
pub enum PanelRow {
    Fix(Fix),
    Numbers,
    Number(&'static Tunable),
    Copy,
    Reset,
}

#[derive(Default)]
pub struct Tuning {
    pub chosen: usize,
    pub shows_numbers: bool,
}

impl Tuning {
    pub fn rows(&self) -> Vec<PanelRow> {
        let fixes = Fix::VARIANTS.iter().copied();
        let mut rows: Vec<PanelRow> = fixes.map(PanelRow::Fix).collect();
        rows.push(PanelRow::Numbers);
        if self.shows_numbers {
            rows.extend(TUNABLES.iter().map(PanelRow::Number));
            rows.push(PanelRow::Copy);
        }
        rows.push(PanelRow::Reset);
        rows
    }

    pub(super) fn takes(key: Key) -> bool {
        key.is_arrow() || key == Key::Enter
    }

    /// Acts on such a key. Returns the numbers as TOML if they were asked for.
    pub(super) fn press(&mut self, key: Key, run: &mut Run) -> Option<String> {
        let rows = self.rows();
        match (key, rows[self.chosen]) {
            (Key::Up, _) => self.chosen = (self.chosen + rows.len() - 1) % rows.len(),
            (Key::Down, _) => self.chosen = (self.chosen + 1) % rows.len(),
            (_, PanelRow::Fix(fix)) => run.command(Command::Fix(fix, !run.game().has_fix(fix))),
            (_, PanelRow::Numbers) => self.shows_numbers = !self.shows_numbers,
            (Key::Left, PanelRow::Number(tunable)) => turn(run, tunable, -tunable.notch),
            (Key::Right, PanelRow::Number(tunable)) => turn(run, tunable, tunable.notch),
            (Key::Enter, PanelRow::Copy) => return Some(run.game().player().to_toml()),
            (Key::Enter, PanelRow::Reset) => reset(run),
            _ => {}
        }
        None
    }
}

fn turn(run: &mut Run, tunable: &'static Tunable, by: f64) {
    let value = tunable.get(*run.game().player()) + by;
    let rounded = (value * 1e6).round() / 1e6;
    run.command(Command::Set(
        tunable,
        rounded.clamp(tunable.min, tunable.max),
    ));
}

fn reset(run: &mut Run) {
    for &fix in Fix::VARIANTS {
        run.command(Command::Fix(fix, true));
    }
    for tunable in TUNABLES {
        run.command(Command::Set(tunable, tunable.get(run.level.player)));
    }
}
