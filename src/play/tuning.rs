//! Switching corrections off, and tuning `[player]`, while play goes on.

use super::attempt::Attempt;
use super::key::Key;
use crate::controller::Fix;
use crate::game::Order;
use crate::level::{TUNABLES, Tunable};

#[derive(Clone, Copy, PartialEq)]
pub enum Knob {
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
    pub fn knobs(&self) -> Vec<Knob> {
        let mut knobs = Fix::ALL.map(Knob::Fix).to_vec();
        knobs.push(Knob::Numbers);
        if self.shows_numbers {
            knobs.extend(TUNABLES.iter().map(Knob::Number));
            knobs.push(Knob::Copy);
        }
        knobs.push(Knob::Reset);
        knobs
    }

    pub(super) fn takes(key: Key) -> bool {
        key.is_arrow() || key == Key::ENTER
    }

    /// Acts on such a key. Returns the numbers as TOML if they were asked for.
    pub(super) fn press(&mut self, key: Key, attempt: &mut Attempt) -> Option<String> {
        let knobs = self.knobs();
        match (key, knobs[self.chosen]) {
            (Key::UP, _) => self.chosen = (self.chosen + knobs.len() - 1) % knobs.len(),
            (Key::DOWN, _) => self.chosen = (self.chosen + 1) % knobs.len(),
            (_, Knob::Fix(fix)) => attempt.order(Order::Fix(fix, !attempt.game().has_fix(fix))),
            (_, Knob::Numbers) => self.shows_numbers = !self.shows_numbers,
            (Key::LEFT, Knob::Number(tunable)) => turn(attempt, tunable, -tunable.notch),
            (Key::RIGHT, Knob::Number(tunable)) => turn(attempt, tunable, tunable.notch),
            (Key::ENTER, Knob::Copy) => return Some(attempt.game().player().to_toml()),
            (Key::ENTER, Knob::Reset) => reset(attempt),
            _ => {}
        }
        None
    }
}

fn turn(attempt: &mut Attempt, tunable: &'static Tunable, by: f64) {
    let value = tunable.get(*attempt.game().player()) + by;
    let rounded = (value * 1e6).round() / 1e6;
    attempt.order(Order::Set(tunable, rounded.clamp(tunable.min, tunable.max)));
}

fn reset(attempt: &mut Attempt) {
    for fix in Fix::ALL {
        attempt.order(Order::Fix(fix, true));
    }
    for tunable in TUNABLES {
        attempt.order(Order::Set(tunable, tunable.get(attempt.level.player)));
    }
}
