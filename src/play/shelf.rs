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
    /// How many coins it has.
    pub coins: usize,
    /// Its record.
    pub best: Option<Record>,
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

    /// Reads the levels and their records again.
    pub(super) fn refresh(&mut self, saves: &Saves, notices: &mut Notices) {
        let listing = |index: usize| match saves.store().open(&saves.store().listed(index)).level {
            Ok(level) => Listing {
                best: saves.record(&level, notices),
                name: level.name,
                about: level.about,
                par: level.par,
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
