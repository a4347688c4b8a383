//! Coins, checkpoints and the goal.

use arrayvec::ArrayVec;

use crate::collision::{Point, up};
use crate::level::{Level, Marker, Player, Spot};

/// A coin this near the capsule's surface is taken, in metres.
pub const COIN_REACH: f64 = 0.5;

/// Something that happened in a tick, for the view to show and sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The body jumped.
    Jumped,
    /// It landed, at this downward speed.
    Landed(f64),
    /// It took this coin.
    Coin(usize),
    /// It reached this checkpoint.
    Checkpoint(usize),
    /// It reached the goal.
    Finished,
    /// It fell out, touched a hazard or was crushed, and is back at the checkpoint.
    Fell,
}

/// The events of one tick.
#[derive(Clone, Debug, Default)]
pub struct Events(ArrayVec<Event, 8>);

impl Events {
    /// Past the eighth in one tick, an event changes the state but is not announced.
    pub(super) fn add(&mut self, event: Event) {
        self.0.try_push(event).ok();
    }
}

impl std::ops::Deref for Events {
    type Target = [Event];

    fn deref(&self) -> &[Event] {
        &self.0
    }
}

/// How far a run has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// One bit for each coin.
    taken: Vec<u64>,
    /// The last checkpoint reached.
    pub checkpoint: Option<usize>,
    /// The run's clock, in ticks, when it reached the goal.
    pub finished: Option<u64>,
    /// How often a fall, a hazard or a crush sent the player back.
    pub falls: u32,
}

impl Progress {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            taken: vec![0; level.coins.len().div_ceil(64)],
            ..Self::default()
        }
    }

    /// The same progress in an edited level. Coins and checkpoints are known by where they are.
    pub(super) fn carried_over(&self, old: &Level, new: &Level) -> Self {
        let mut progress = Self {
            finished: self.finished,
            falls: self.falls,
            ..Self::new(new)
        };
        let taken: Vec<Point> = (0..old.coins.len())
            .filter(|&i| self.has_coin(i))
            .map(|i| old.coins[i].at)
            .collect();
        for (index, coin) in new.coins.iter().enumerate() {
            if taken.contains(&coin.at) {
                progress.take(index);
            }
        }
        let last = self.checkpoint.map(|index| old.checkpoints[index].spot.at);
        progress.checkpoint = new
            .checkpoints
            .iter()
            .position(|checkpoint| Some(checkpoint.spot.at) == last);
        progress
    }

    /// Whether this coin has been taken.
    pub fn has_coin(&self, index: usize) -> bool {
        self.taken[index / 64] >> (index % 64) & 1 == 1
    }

    /// How many coins have been taken.
    pub fn coins(&self) -> usize {
        self.taken
            .iter()
            .map(|bits| bits.count_ones() as usize)
            .sum()
    }

    /// Where a respawn leads.
    pub fn home<'a>(&self, level: &'a Level) -> &'a Spot {
        self.checkpoint
            .map_or(&level.spawn, |index| &level.checkpoints[index].spot)
    }

    fn take(&mut self, index: usize) {
        self.taken[index / 64] |= 1 << (index % 64);
    }

    /// Takes what a body with these `feet` reaches when the run's clock reads `clock`.
    pub(super) fn visit(
        &mut self,
        level: &Level,
        player: &Player,
        feet: Point,
        clock: u64,
        events: &mut Events,
    ) {
        for (index, coin) in level.coins.iter().enumerate() {
            let core = feet
                + up((coin.at.y - feet.y)
                    .min(player.height - player.radius)
                    .max(player.radius));
            if (coin.at - core).norm() < player.radius + COIN_REACH && !self.has_coin(index) {
                self.take(index);
                events.add(Event::Coin(index));
            }
        }
        let reaches = |marker: &Marker| marker.is_reached_by(feet);
        let is_new = |index: usize| match self.checkpoint {
            Some(held) if level.checkpoints_in_order => index > held,
            held => held != Some(index),
        };
        if let Some(index) = level.checkpoints.iter().position(reaches)
            && is_new(index)
        {
            self.checkpoint = Some(index);
            events.add(Event::Checkpoint(index));
        }
        if self.finished.is_none() && level.goal.as_ref().is_some_and(reaches) {
            self.finished = Some(clock);
            events.add(Event::Finished);
        }
    }
}
