//! The progress of a run: coins taken, checkpoints reached and the finish.

use smallvec::{SmallVec, smallvec};

use super::reach::Reach;
use crate::collision::{Point, SolidId};
use crate::level::{Level, Marker, Player, Spot};

/// The most places looked at in one move, which bounds the cost of an absurd speed.
const MAX_PLACES: f64 = 1000.0;

/// Something that happened in a tick, for the view to show and sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Jumped,
    /// It landed, at this downward speed.
    Landed(f64),
    Coin(usize),
    Checkpoint(usize),
    Finished,
    /// It fell out, touched a hazard or was crushed, and is back at the checkpoint.
    Fell,
}

pub type Events = SmallVec<[Event; 4]>;

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// One bit for each coin.
    taken: SmallVec<[u64; 2]>,
    /// The checkpoint reached last.
    pub checkpoint: Option<usize>,
    /// Those reached before it, each once and the latest last.
    earlier_checkpoints: SmallVec<[usize; 6]>,
    /// The run's clock, in ticks, when it reached the goal.
    pub finished: Option<u64>,
    /// Set by an edit after the finish. The goal can be reached again once the body is outside it,
    /// so that an author who stands in it does not finish anew at every save.
    reopens_goal: bool,
    /// How often a fall, a hazard or a crush sent the player back.
    pub falls: u32,
}

impl Progress {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            taken: smallvec![0; level.coins.len().div_ceil(64)],
            ..Self::default()
        }
    }

    /// The same progress in an edited level. Coins and checkpoints are known by where they are.
    pub(super) fn carried_over(&self, old: &Level, new: &Level) -> Self {
        let mut progress = Self {
            finished: self.finished,
            reopens_goal: self.finished.is_some(),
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
        for index in self.checkpoints_reached() {
            let is_same = |flag: &Marker| flag.spot.at == old.checkpoints[index].spot.at;
            if let Some(index) = new.checkpoints.iter().position(is_same) {
                progress.reach_checkpoint(index);
            }
        }
        progress
    }

    pub fn has_coin(&self, index: usize) -> bool {
        self.taken[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn coins(&self) -> usize {
        self.taken
            .iter()
            .map(|bits| bits.count_ones() as usize)
            .sum()
    }

    /// In the order in which they were last reached.
    pub(super) fn checkpoints_reached(&self) -> impl DoubleEndedIterator<Item = usize> {
        let earlier = self.earlier_checkpoints.iter().copied();
        earlier.chain(self.checkpoint)
    }

    fn reach_checkpoint(&mut self, index: usize) {
        self.earlier_checkpoints.extend(self.checkpoint);
        self.earlier_checkpoints.retain(|earlier| *earlier != index);
        self.checkpoint = Some(index);
    }

    /// The last checkpoint, or the spawn.
    pub fn home<'a>(&self, level: &'a Level) -> &'a Spot {
        self.checkpoint
            .map_or(&level.spawn, |index| &level.checkpoints[index].spot)
    }

    fn take(&mut self, index: usize) {
        self.taken[index / 64] |= 1 << (index % 64);
    }
}

/// Takes what the body passes in one tick. Looking only at the end would let a fast body run past a coin.
pub(super) struct Collector<'a> {
    pub level: &'a Level,
    pub player: &'a Player,
    pub progress: &'a mut Progress,
    pub events: &'a mut Events,
    /// The run's clock at the end of the tick, in ticks and in seconds.
    pub clock: u64,
    pub time: f64,
    /// How far the body has come.
    pub feet: Point,
}

impl Collector<'_> {
    /// Goes on to `feet`, and takes what is on the way, unless the body has `touched` a hazard by then.
    pub fn go_to(&mut self, feet: Point, touched: &[SolidId]) {
        if self.level.has_hazard(touched) {
            return;
        }
        let places = ((feet - self.feet).norm() / self.player.radius).ceil();
        let places = places.clamp(1.0, MAX_PLACES);
        for place in 1..=places as u32 {
            let here = self.feet.lerp(&feet, f64::from(place) / places);
            let reach = Reach {
                world: &self.level.world,
                capsule: self.player.capsule(),
                feet: here,
                time: self.time,
            };
            // The counts are fixed at the end of the goal's tick.
            if self.progress.finished.is_none_or(|at| at >= self.clock) {
                self.take_coins(reach);
            }
            self.reach_markers(reach);
        }
        self.feet = feet;
    }

    fn take_coins(&mut self, reach: Reach) {
        for (index, coin) in self.level.coins.iter().enumerate() {
            if !self.progress.has_coin(index) && reach.reaches_coin(coin.at) {
                self.progress.take(index);
                self.events.push(Event::Coin(index));
            }
        }
    }

    fn reach_markers(&mut self, reach: Reach) {
        let level = self.level;
        let reaches = |marker: &Marker| reach.reaches_marker(marker);
        let flags = &level.checkpoints;
        let distance = |index: &usize| (flags[*index].spot.at - reach.feet).norm();
        let in_reach = (0..flags.len()).filter(|&index| reaches(&flags[index]));
        let nearest = in_reach.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let is_new = |index: &usize| match self.progress.checkpoint {
            Some(held) if level.checkpoints_in_order => *index > held,
            held => held != Some(*index),
        };
        if let Some(index) = nearest.filter(is_new) {
            self.progress.reach_checkpoint(index);
            self.events.push(Event::Checkpoint(index));
        }
        if self.progress.reopens_goal && !level.goal.as_ref().is_some_and(reaches) {
            self.progress.reopens_goal = false;
            self.progress.finished = None;
        }
        if self.progress.finished.is_none() && level.goal.as_ref().is_some_and(reaches) {
            self.progress.finished = Some(self.clock);
            self.events.push(Event::Finished);
        }
    }
}
