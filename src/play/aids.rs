//! The debug tools, which show why a controller fails and help to place things in a level.

use enumset::{EnumSet, EnumSetType};

use super::action::Action;
use super::run::Run;
use crate::controller::{Decision, Kind, Probe};

/// A remarkable decision stays on the screen this long, in seconds of the game, so that it can be read.
const LINGER: f64 = 0.5;

#[derive(Debug, EnumSetType)]
pub enum Aid {
    Ghosts,
    Side,
    Probes,
    Readout,
    Panel,
    FreeCamera,
    Slow,
    /// No ticks but those asked for.
    Freeze,
}

impl Aid {
    pub(super) fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Ghosts => Self::Ghosts,
            Action::SideView => Self::Side,
            Action::Probes => Self::Probes,
            Action::Readout => Self::Readout,
            Action::Panel => Self::Panel,
            Action::FreeCamera => Self::FreeCamera,
            Action::SlowMotion => Self::Slow,
            Action::Freeze => Self::Freeze,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Aids {
    on: EnumSet<Aid>,
    /// The controller's decision that the probes show.
    pub decision: Option<Decision>,
    decided_at: u64,
    /// The controller that made it, and the count of the body's placements at the time.
    decided_by: (Kind, u32),
}

impl Aids {
    pub fn has(&self, aid: Aid) -> bool {
        self.on.contains(aid)
    }

    pub fn has_any(&self) -> bool {
        !self.on.is_empty()
    }

    /// Whether one is on that fills a column of the screen.
    pub fn has_panels(&self) -> bool {
        self.has(Aid::Probes) || self.has(Aid::Panel)
    }

    /// Whether one is on that a run for the record may not have. The side view is only a camera.
    pub fn has_any_help(&self) -> bool {
        !(self.on - Aid::Side).is_empty()
    }

    pub(super) fn set(&mut self, aid: Aid, on: bool) {
        if on {
            self.on.insert(aid);
        } else {
            self.on.remove(aid);
        }
    }

    /// Picks the decision to show from the last tick's. While the game runs, a remarkable one stays
    /// up long enough to be read, unless the controller is switched or the body is put elsewhere.
    pub(super) fn observe(&mut self, run: &Run) {
        let game = run.game();
        let decisions = run.probes.iter().filter_map(|probe| match probe {
            Probe::Decision(decision) => Some(*decision),
            _ => None,
        });
        let latest = decisions.max_by_key(|&decision| is_remarkable(decision));
        let linger = (LINGER * f64::from(game.rate)) as u64;
        let is_recent = (self.decided_at..=self.decided_at + linger).contains(&game.tick);
        let decider = (game.kind(), game.placements);
        let may_linger = is_recent && decider == self.decided_by && !self.has(Aid::Freeze);
        let is_being_read = may_linger && self.decision.is_some_and(is_remarkable);
        if !is_being_read || latest.is_some_and(is_remarkable) {
            self.decision = latest;
            self.decided_at = game.tick;
            self.decided_by = decider;
        }
    }
}

fn is_remarkable(decision: Decision) -> bool {
    !matches!(
        decision,
        Decision::Followed { .. } | Decision::Ignored { .. }
    )
}
