//! A run together with its ghosts and the recent states that a rewind goes back to.

use std::collections::VecDeque;

use super::anchor::Anchor;
use super::{Command, Events, GameState, PlayerInput};
use crate::collision::Vector;
use crate::controller::{Kind, Probe};
use crate::level::Level;

pub(super) const REWIND_SECONDS: u32 = 15;
/// A ghost this far from the player has made its point, in metres.
const REGROUP_DISTANCE: f64 = 14.0;

/// The player and the ghosts at one tick.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub player: GameState,
    pub ghosts: Vec<GameState>,
    /// What was held in the tick that led here.
    input: PlayerInput,
    /// The player at the start of that tick, if commands had changed it since the tick before.
    start: Option<Box<GameState>>,
}

impl Snapshot {
    /// The run of one controller, be it the player's or a ghost's.
    pub fn of(&self, kind: Kind) -> Option<&GameState> {
        self.ghosts
            .iter()
            .chain([&self.player])
            .find(|game| game.kind() == kind)
    }
}

pub struct Timeline {
    now: Snapshot,
    /// The moment at the end of each recent tick, before any commands that followed it. The last is the present's.
    past: VecDeque<Snapshot>,
    pub has_ghosts: bool,
    /// Set from an edit of the level until the player moves again.
    anchor: Option<Anchor>,
    /// Whether a command has been applied since the last tick.
    has_commands: bool,
}

impl Timeline {
    pub fn new(game: GameState) -> Self {
        let now = Snapshot {
            player: game,
            ghosts: Vec::new(),
            input: PlayerInput::default(),
            start: None,
        };
        Self {
            past: [now.clone()].into(),
            now,
            has_ghosts: false,
            anchor: None,
            has_commands: false,
        }
    }

    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    /// The end of the tick before the present one.
    pub fn before(&self) -> &Snapshot {
        &self.past[self.past.len().saturating_sub(2)]
    }

    /// The recent ticks, from the present backward.
    pub fn recent(&self) -> impl Iterator<Item = &Snapshot> {
        self.past.iter().rev()
    }

    pub fn set_ghosts(&mut self, level: &Level, on: bool) {
        self.has_ghosts = on;
        self.now.ghosts.clear();
        for kind in Kind::COMPARED {
            if on && kind != self.now.player.kind() {
                self.now.ghosts.push(ghost(&self.now.player, level, kind));
            }
        }
    }

    /// Advances the player and the ghosts by the same input. Only the player's events and probes are kept.
    pub fn step(
        &mut self,
        level: &Level,
        input: PlayerInput,
        probes: Option<&mut Vec<Probe>>,
    ) -> Events {
        self.now.input = input;
        self.now.start = self.has_commands.then(|| Box::new(self.now.player.clone()));
        self.has_commands = false;
        let Snapshot { player, ghosts, .. } = &mut self.now;
        let events = player.step(level, input, probes);
        if input != PlayerInput::default() || player.carried != Vector::zeros() {
            self.anchor = None;
        }
        for other in ghosts {
            other.step(level, input, None);
            if (other.body.feet() - player.body.feet()).norm() > REGROUP_DISTANCE {
                let placements = other.placements + 1;
                *other = ghost(player, level, other.kind());
                other.placements = placements;
            }
        }
        if self.past.len() > (REWIND_SECONDS * player.rate) as usize {
            self.past.pop_front();
        }
        self.past.push_back(self.now.clone());
        events
    }

    /// Adds to `probes` what the player's controller asked in the last tick. If the body or the
    /// controller has been changed since, it adds what would be asked in the next.
    pub fn probe(&self, level: &Level, probes: &mut Vec<Probe>) {
        let now = &self.now.player;
        let start = self.now.start.as_deref().unwrap_or(&self.before().player);
        let (mut player, input) = if start.placements != now.placements {
            // The keys that were held mean nothing for a body that has just been put somewhere.
            (now.clone(), PlayerInput::default())
        } else if start.choices().eq(now.choices()) {
            (start.clone(), self.now.input)
        } else {
            (now.clone(), self.now.input)
        };
        player.step(level, input, Some(probes));
    }

    /// Gives a command to the player. A change of feel or of a correction goes to the ghosts too, and any other
    /// one brings them back to the player.
    pub fn apply(&mut self, level: &Level, command: Command) {
        self.now.player.apply(level, command);
        self.has_commands = true;
        if matches!(
            command,
            Command::Respawn | Command::Restart | Command::Place(_)
        ) {
            self.anchor = None;
        }
        match command {
            Command::Set(..) | Command::Fix(..) | Command::WaitForKey => {
                for ghost in &mut self.now.ghosts {
                    ghost.apply(level, command);
                }
            }
            _ => self.set_ghosts(level, self.has_ghosts),
        }
    }

    /// Goes back by `ticks`, or as far as is remembered.
    pub fn rewind(&mut self, level: &Level, ticks: usize) {
        self.past
            .truncate(self.past.len().saturating_sub(ticks).max(1));
        self.now = self.past[self.past.len() - 1].clone();
        if self.now.ghosts.is_empty() == self.has_ghosts {
            self.set_ghosts(level, self.has_ghosts);
        }
    }

    /// Goes on in an edited level. The past belongs to the old one, so it is dropped.
    pub fn reload(&mut self, old: &Level, new: &Level) {
        let anchor = self.anchor.unwrap_or(self.now.player.anchor());
        self.anchor = anchor.was_grounded.then_some(anchor);
        self.now.player.reload(old, new, anchor);
        self.now.start = None;
        self.set_ghosts(new, self.has_ghosts);
        self.past = [self.now.clone()].into();
    }
}

fn ghost(player: &GameState, level: &Level, kind: Kind) -> GameState {
    let mut ghost = player.clone();
    ghost.apply(level, Command::Switch(kind));
    ghost
}
