//! The list of levels.

use super::notices::Notices;
use super::record::Record;
use super::saves::Saves;
use crate::level::{BUILT_IN, Origin};

/// What the list says about one level.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// Its title.
    pub name: String,
    /// One line about it.
    pub about: String,
    /// The time to beat.
    pub par: Option<f64>,
    /// The time that only the fast route beats.
    pub fast_par: Option<f64>,
    /// How many coins it has.
    pub coins: usize,
    /// Its record.
    pub best: Option<Record>,
}

impl Listing {
    /// Whether the record is within par.
    pub fn is_under_par(&self) -> bool {
        self.is_within(self.par)
    }

    /// Whether it is within the fast route's time.
    pub fn is_fast(&self) -> bool {
        self.is_within(self.fast_par)
    }

    /// Whether one finished run took every coin.
    pub fn has_all_coins(&self) -> bool {
        self.coins > 0
            && self
                .best
                .as_ref()
                .is_some_and(|best| best.coins >= self.coins)
    }

    fn is_within(&self, limit: Option<f64>) -> bool {
        let seconds = self.best.as_ref().map(|best| best.seconds);
        seconds
            .zip(limit)
            .is_some_and(|(seconds, limit)| seconds <= limit)
    }
}

/// The records of the six levels, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    /// How many levels there are.
    pub levels: usize,
    /// How many have a record.
    pub finished: usize,
    /// The sum of the best times.
    pub seconds: f64,
    /// How many are within par.
    pub under_par: usize,
    /// How many have had all their coins taken.
    pub all_coins: usize,
    /// How many are within the fast route's time.
    pub fast: usize,
}

/// The game's own levels, and a guest after them.
pub struct Shelf {
    /// In the order of [`BUILT_IN`], as they were when the title or the results were last opened.
    pub listings: Vec<Listing>,
    /// The level that the game was started on, if that is not one of its own.
    guest: Option<Origin>,
}

impl Shelf {
    /// The lab's place in the list.
    pub const LAB: usize = 0;

    pub(super) fn new(first: &Origin) -> Self {
        Self {
            listings: Vec::new(),
            guest: first.place_in_list().is_none().then(|| first.clone()),
        }
    }

    /// The records of all but the lab, added up.
    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for listing in self.listings.iter().skip(1) {
            totals.levels += 1;
            totals.finished += usize::from(listing.best.is_some());
            totals.seconds += listing.best.as_ref().map_or(0.0, |best| best.seconds);
            totals.under_par += usize::from(listing.is_under_par());
            totals.all_coins += usize::from(listing.has_all_coins());
            totals.fast += usize::from(listing.is_fast());
        }
        totals
    }

    /// Reads the levels and their records again.
    pub(super) fn refresh(&mut self, saves: &Saves, notices: &mut Notices) {
        let listing = |index: usize| match saves.store().open(&saves.store().listed(index)).level {
            Ok(level) => Listing {
                best: saves.record(&level, notices),
                name: level.name,
                about: level.about,
                par: level.par,
                fast_par: level.fast_par,
                coins: level.coins.len(),
            },
            Err(_) => Listing {
                name: BUILT_IN[index].name.to_owned(),
                ..Listing::default()
            },
        };
        self.listings = (0..BUILT_IN.len()).map(listing).collect();
    }

    /// The first of the six levels that has no record, or else the first.
    pub(super) fn first_unplayed(&self) -> usize {
        let unplayed = (1..self.listings.len()).find(|&index| self.listings[index].best.is_none());
        unplayed.unwrap_or(1)
    }

    /// The levels in the order in which stepping `forward`, or back, from `current` comes to them.
    pub(super) fn round_from(&self, current: &Origin, forward: bool, saves: &Saves) -> Vec<Origin> {
        let own = (0..BUILT_IN.len()).map(|index| saves.store().listed(index));
        let mut round: Vec<Origin> = own.chain(self.guest.clone()).collect();
        round.rotate_left(current.place_in_list().unwrap_or(BUILT_IN.len()));
        round.remove(0);
        if !forward {
            round.reverse();
        }
        round
    }
}
