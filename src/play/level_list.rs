//! The list of levels.

use super::notices::Notices;
use super::platform::Store;
use super::record::{Record, clock};
use super::saves::Saves;
use crate::level::{BUILT_IN, LevelOrigin};

/// Levels that follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// The lab and the six.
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
    pub name: String,
    pub about: String,
    pub par: Option<f64>,
    pub fast_par: Option<f64>,
    pub coins: usize,
    pub best: Option<Record>,
}

impl Listing {
    fn unread(origin: LevelOrigin, series: Series) -> Self {
        Self {
            name: origin.label(),
            about: String::new(),
            par: None,
            fast_par: None,
            coins: 0,
            best: None,
            origin,
            series,
        }
    }

    fn read(&mut self, saves: &Saves, notices: &mut Notices) {
        self.name = self.origin.label();
        if let (Ok(level), _) = saves.store.open(&self.origin) {
            self.best = saves.record(&level, notices);
            self.name = level.name;
            self.about = level.about;
            self.par = level.par;
            self.fast_par = level.fast_par;
            self.coins = level.coins.len();
        }
    }

    pub fn is_under_par(&self) -> bool {
        self.is_within(self.par)
    }

    pub fn is_fast(&self) -> bool {
        self.is_within(self.fast_par)
    }

    pub fn has_all_coins(&self) -> bool {
        let taken = self.best.as_ref().map_or(0, |best| best.coins);
        self.coins > 0 && taken >= self.coins
    }

    fn is_within(&self, limit: Option<f64>) -> bool {
        let best = self.best.as_ref().zip(limit);
        best.is_some_and(|(best, limit)| best.seconds <= limit)
    }
}

pub struct LevelList {
    /// In the order of [`BUILT_IN`], then those that were given, then the player's own. Only their names are known until the
    /// title or the results are opened.
    pub listings: Vec<Listing>,
    /// The levels that the game was started with, unless that is just one of those it lists anyway.
    given: Vec<LevelOrigin>,
}

impl LevelList {
    pub const LAB: usize = 0;
    pub const FINALE: usize = BUILT_IN.len() - 1;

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
        let mut levels = Self {
            listings: Vec::new(),
            given,
        };
        levels.list(store);
        levels
    }

    /// Looks for levels again, without reading them.
    pub(super) fn list(&mut self, store: &dyn Store) {
        self.listings.clear();
        let mut add = |origin, series| self.listings.push(Listing::unread(origin, series));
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

    /// The place of a level in the list. One of the six that was also given has two, and the later counts.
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

    /// The sum of their best times, and how many have earned each mark, as the last results show them.
    pub fn totals(&self) -> [String; 2] {
        let levels = self.campaign();
        let all = levels.len();
        let count = |has: fn(&Listing) -> bool| levels.iter().filter(|it| has(it)).count();
        let bests = levels.iter().filter_map(|it| it.best.as_ref());
        let time = clock(bests.map(|best| best.seconds).sum());
        let finished = count(|it| it.best.is_some());
        let [par, coins, fast] = [
            Listing::is_under_par,
            Listing::has_all_coins,
            Listing::is_fast,
        ]
        .map(count);
        let marks = format!("★ {par}/{all}    ● {coins}/{all}    ▶ {fast}/{all}");
        [format!("{time} for {finished} of {all} levels"), marks]
    }

    /// Looks for levels again, and reads them and their records.
    pub(super) fn refresh(&mut self, saves: &Saves, notices: &mut Notices) {
        self.list(&*saves.store);
        self.reread(saves, notices);
    }

    /// The same for the levels that are listed now, so that an open menu keeps its rows.
    pub(super) fn reread(&mut self, saves: &Saves, notices: &mut Notices) {
        for listing in &mut self.listings {
            listing.read(saves, notices);
        }
        let names: Vec<String> = self.listings.iter().map(|it| it.name.clone()).collect();
        for listing in &mut self.listings {
            let is_shared = names.iter().filter(|&name| *name == listing.name).count() > 1;
            // The fonts may have none of its letters.
            let may_be_blank = !listing.name.contains(|it: char| it.is_ascii_alphanumeric());
            let label = listing.origin.label();
            if listing.series == Series::Own && label != listing.name && (is_shared || may_be_blank)
            {
                listing.name += &format!(" ({label})");
            }
        }
    }

    /// The first of the six levels that has no record, or else the first.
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
