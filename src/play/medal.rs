//! The medals that a player can earn in a level.

use strum::VariantArray;

use super::record::{Record, hundredths};
use crate::level::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Medal {
    /// A time within the level's `par`.
    Par,
    /// Every coin in one run.
    Coins,
    /// A time within its `fast_par`.
    FastRoute,
}

impl Medal {
    /// How it is shown in text.
    pub fn sign(self) -> char {
        match self {
            Self::Par => '★',
            Self::Coins => '●',
            Self::FastRoute => '▶',
        }
    }

    pub(super) fn is_earned_by(self, record: &Record, level: &Summary) -> bool {
        let is_within = |limit: f64| hundredths(record.seconds) <= hundredths(limit);
        match self {
            Self::Par => level.par.is_some_and(is_within),
            Self::Coins => level.coins > 0 && record.coins >= level.coins,
            Self::FastRoute => level.fast_par.is_some_and(is_within),
        }
    }
}
