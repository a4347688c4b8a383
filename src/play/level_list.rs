//! The list of levels in the menus.
//!
//! No level is built for the list. The bundled levels are summarised at once. The player's levels
//! are summarised in the background, because there may be hundreds.

use std::collections::HashMap;
use std::sync::mpsc::TryRecvError;

use strum::VariantArray;

use super::medal::Medal;
use super::notices::Notices;
use super::platform::{Store, Summaries};
use super::record::{Record, clock, hundredths, short_clock};
use super::saves::Saves;
use crate::level::{BUILT_IN, Level, LevelOrigin, Summary};

/// The most summaries taken in one frame, since each may have a record to read.
const SUMMARIES_PER_FRAME: usize = 16;

/// Levels that follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// The lab and the bundled levels.
    Game,
    /// Those that the game was started with.
    Given,
    /// Those in the player's folders.
    Own,
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub origin: LevelOrigin,
    pub series: Series,
    /// The level's name, followed by its file's where that is needed to tell it from another.
    pub name: String,
    /// Absent until it has been read, and if the file cannot be.
    pub summary: Option<Summary>,
    pub best: Option<Record>,
}

impl Listing {
    fn unread(origin: LevelOrigin, series: Series) -> Self {
        Self {
            name: origin.label(),
            summary: None,
            best: None,
            origin,
            series,
        }
    }

    /// Whether its record has earned `medal`.
    pub fn has(&self, medal: Medal) -> bool {
        let known = self.best.as_ref().zip(self.summary.as_ref());
        known.is_some_and(|(best, summary)| medal.is_earned_by(best, summary))
    }

    /// What there is to earn in the level, as one line of the title.
    pub fn targets(&self) -> String {
        let Some(summary) = &self.summary else {
            return String::new();
        };
        let mut targets = Vec::new();
        if let Some(par) = summary.par {
            targets.push(format!("★ par {}", short_clock(par)));
        }
        if summary.coins > 0 {
            targets.push(format!("● {}/{} coins", self.coins_taken(), summary.coins));
        }
        if let Some(fast) = summary.fast_par {
            targets.push(format!("▶ fast route {}", short_clock(fast)));
        }
        targets.join("   ")
    }

    fn coins_taken(&self) -> usize {
        self.best.as_ref().map_or(0, |best| best.coins)
    }
}

pub struct LevelList {
    /// In the order of [`BUILT_IN`], then those that were given, then the player's own.
    pub listings: Vec<Listing>,
    /// The levels that the game was started with, unless that is just one of those it lists anyway.
    given: Vec<LevelOrigin>,
    /// The summaries that are still to come.
    arriving: Option<Summaries>,
}

impl LevelList {
    pub const LAB: usize = 0;
    pub const FINALE: usize = BUILT_IN.len() - 1;

    /// It is empty until the first [`Self::refresh`].
    pub(super) fn new(origins: &[LevelOrigin], store: &dyn Store) -> Self {
        let mut given = Vec::new();
        for origin in origins {
            if !given.contains(origin) {
                given.push(origin.clone());
            }
        }
        if let [only] = &given[..]
            && (only.place_in_list().is_some() || store.own_levels().contains(only))
        {
            given.clear();
        }
        Self {
            listings: Vec::new(),
            given,
            arriving: None,
        }
    }

    /// Looks for levels again, and reads every summary and record again.
    pub(super) fn refresh(&mut self, saves: &Saves, notices: &mut Notices) {
        self.list(&*saves.store);
        let origins = self.listings.iter().map(|it| it.origin.clone());
        let mut origins: Vec<LevelOrigin> = origins.collect();
        let others = origins.split_off(BUILT_IN.len());
        for (origin, summary) in saves.store.summaries(origins) {
            self.take(&origin, summary, saves, notices);
        }
        self.arriving = Some(saves.store.summaries(others));
        self.name_listings();
    }

    /// Looks for levels again, and reads only those that have no summary yet.
    pub(super) fn find_new(&mut self, store: &dyn Store) {
        self.list(store);
        let unread = self.listings.iter().filter(|it| it.summary.is_none());
        let origins = unread.map(|it| it.origin.clone()).collect();
        self.arriving = Some(store.summaries(origins));
    }

    /// Lists the levels that there are now. Those that were listed before keep what is known.
    fn list(&mut self, store: &dyn Store) {
        let mut known: HashMap<LevelOrigin, Listing> = HashMap::new();
        for listing in self.listings.drain(..) {
            known.insert(listing.origin.clone(), listing);
        }
        let mut add = |origin: LevelOrigin, series| {
            self.listings.push(match known.get(&origin) {
                Some(listing) => Listing {
                    series,
                    ..listing.clone()
                },
                None => Listing::unread(origin, series),
            });
        };
        for index in 0..BUILT_IN.len() {
            add(store.listed(index), Series::Game);
        }
        for origin in &self.given {
            add(origin.clone(), Series::Given);
        }
        for origin in store.own_levels() {
            if !self.given.contains(&origin) {
                add(origin, Series::Own);
            }
        }
    }

    /// Whether summaries are still to come.
    pub fn is_reading(&self) -> bool {
        self.arriving.is_some()
    }

    /// Takes some of the summaries that have arrived. It never waits for one.
    pub(super) fn poll(&mut self, saves: &Saves, notices: &mut Notices) {
        let Some(arriving) = &self.arriving else {
            return;
        };
        let mut arrived = Vec::new();
        while arrived.len() < SUMMARIES_PER_FRAME {
            match arriving.try_recv() {
                Ok(summary) => arrived.push(summary),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.arriving = None;
                    break;
                }
            }
        }
        if arrived.is_empty() {
            return;
        }
        for (origin, summary) in arrived {
            self.take(&origin, summary, saves, notices);
        }
        self.name_listings();
    }

    fn take(
        &mut self,
        origin: &LevelOrigin,
        summary: Option<Summary>,
        saves: &Saves,
        notices: &mut Notices,
    ) {
        let best = summary.as_ref().and_then(|it| saves.record_of(it, notices));
        for listing in self.listings.iter_mut().filter(|it| it.origin == *origin) {
            listing.summary.clone_from(&summary);
            listing.best.clone_from(&best);
        }
    }

    /// Updates the row of a level that is already loaded, without reading anything.
    pub(super) fn update(&mut self, origin: &LevelOrigin, level: &Level, best: Option<&Record>) {
        let mut is_renamed = false;
        for listing in &mut self.listings {
            if listing.origin == *origin {
                let old = listing.summary.replace(level.into());
                is_renamed |= old.is_none_or(|old| old.name != level.name);
            }
            // Levels with one course share a record.
            if listing.summary.as_ref().map(|it| it.course) == Some(level.course) {
                listing.best = best.cloned();
            }
        }
        if is_renamed {
            self.name_listings();
        }
    }

    fn name_listings(&mut self) {
        let mut uses: HashMap<String, usize> = HashMap::new();
        for listing in &mut self.listings {
            listing.name = match &listing.summary {
                Some(summary) => summary.name.clone(),
                None => listing.origin.label(),
            };
            *uses.entry(listing.name.clone()).or_default() += 1;
        }
        for listing in &mut self.listings {
            let is_shared = uses[&listing.name] > 1;
            // The fonts may have none of its letters.
            let may_be_blank = !listing.name.contains(|it: char| it.is_ascii_alphanumeric());
            if listing.series == Series::Own && (is_shared || may_be_blank) {
                let label = listing.origin.label();
                if label != listing.name {
                    listing.name += &format!(" ({label})");
                }
            }
        }
    }

    /// The place of a level in the list. A bundled one that was also given has two, and the later counts.
    pub fn place_of(&self, origin: &LevelOrigin) -> Option<usize> {
        let listed = self.listings.iter().rposition(|it| it.origin == *origin);
        listed.or(origin.place_in_list())
    }

    pub fn next(&self, index: usize) -> Option<&Listing> {
        let series = self.listings.get(index)?.series;
        self.listings
            .get(index + 1)
            .filter(|next| next.series == series)
    }

    pub fn campaign(&self) -> &[Listing] {
        &self.listings[1..=Self::FINALE]
    }

    /// The sum of their best times, and how many have earned each medal, as the ending shows them.
    pub fn totals(&self) -> [String; 2] {
        let levels = self.campaign();
        let all = levels.len();
        let bests = levels.iter().filter_map(|it| it.best.as_ref());
        // The sum of the times as they are shown.
        let total: u64 = bests.map(|best| hundredths(best.seconds)).sum();
        let time = clock(total as f64 / 100.0);
        let finished = levels.iter().filter(|it| it.best.is_some()).count();
        let marks = Medal::VARIANTS.iter().map(|&medal| {
            let earned = levels.iter().filter(|it| it.has(medal)).count();
            format!("{} {earned}/{all}", medal.sign())
        });
        let marks = marks.collect::<Vec<_>>().join("    ");
        [format!("{time} for {finished} of {all} levels"), marks]
    }

    /// The first bundled level that has no record, or else the first.
    pub(super) fn first_unplayed(&self) -> usize {
        let unplayed = (1..=Self::FINALE).find(|&index| self.listings[index].best.is_none());
        unplayed.unwrap_or(1)
    }

    /// The levels in the order in which stepping `forward`, or back, from `current` comes to them. If several were given,
    /// it keeps to those.
    pub(super) fn round_from(&self, current: &LevelOrigin, forward: bool) -> Vec<LevelOrigin> {
        let mut round: Vec<LevelOrigin> =
            self.listings.iter().map(|it| it.origin.clone()).collect();
        let mut place = self.place_of(current);
        if self.given.len() > 1 && self.given.contains(current) {
            round.clone_from(&self.given);
            place = round.iter().position(|origin| origin == current);
        }
        if let Some(place) = place {
            round.rotate_left(place);
            round.remove(0);
        }
        if !forward {
            round.reverse();
        }
        round
    }
}
