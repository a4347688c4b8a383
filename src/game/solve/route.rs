//! A run so far, and the keys that made it.

use std::fmt;

use crate::game::command::Command;
use crate::game::state::Game;

#[derive(Clone, Copy, Debug)]
pub(super) struct HeldKeys {
    pub ticks: u32,
    pub command: Command,
}

/// Some commands, and the game that they led to.
#[derive(Clone, Debug)]
pub struct Route {
    pub game: Game,
    pub(super) holds: Vec<HeldKeys>,
}

impl Route {
    pub(super) fn starting_at(game: Game) -> Self {
        Self {
            game,
            holds: Vec::new(),
        }
    }

    /// Notes `hold`, which the game has already played.
    pub(super) fn note(&mut self, hold: HeldKeys) {
        match self.holds.last_mut() {
            Some(last) if last.command == hold.command => last.ticks += hold.ticks,
            _ => self.holds.push(hold),
        }
    }

    /// Goes on along `more`, which starts where this ends.
    pub(super) fn append(&mut self, more: Self) {
        self.game = more.game;
        for hold in more.holds {
            self.note(hold);
        }
    }
}

/// As a script.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rate {}", self.game.rate)?;
        writeln!(f, "start {}", self.game.kind().name())?;
        for hold in &self.holds {
            writeln!(f, "{} {}", hold.ticks, hold.command)?;
        }
        Ok(())
    }
}
