//! What one search is looking for.

use crate::collision::Point;
use crate::game::state::Game;
use crate::level::Level;

#[derive(Clone, Copy)]
pub(super) enum Targets<'a> {
    Goal,
    /// Any one of these coins, without touching the goal, which would end the run.
    Coins(&'a [usize]),
}

impl Targets<'_> {
    /// Whether a move that ends in `game` has got there.
    pub fn is_reached(self, game: &Game) -> bool {
        match self {
            Self::Goal => game.progress.finished.is_some(),
            Self::Coins(coins) => coins.iter().any(|&coin| game.progress.has_coin(coin)),
        }
    }

    /// The target that is nearest to `feet`.
    pub fn nearest(self, level: &Level, feet: Point) -> Point {
        let distance = |place: &Point| (place - feet).norm_squared();
        let nearest = match self {
            Self::Goal => level.goal.as_ref().map(|goal| goal.spot.at),
            Self::Coins(coins) => {
                let places = coins.iter().map(|&coin| level.coins[coin].at);
                places.min_by(|a, b| distance(a).total_cmp(&distance(b)))
            }
        };
        nearest.unwrap_or(feet)
    }
}
