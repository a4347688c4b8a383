//! Finds a route through a level by searching over the game's own simulation.
//!
//! `moves` defines walking, jumping, waiting and switching. `search` chains those moves until one
//! reaches a target. [`solve`] runs one search to the goal, and one from each coin to the next. The
//! result is a script, which proves that the route exists. A failed search proves nothing.

mod cells;
mod moves;
mod search;

pub use moves::Route;
pub use search::Status;

use crate::controller::Kind;
use crate::game::state::{DEFAULT_RATE, GameState};
use crate::level::Level;
use moves::Runner;
use search::{RouteSearch, STRIDES, Targets};

/// The most ticks that all the searches of one level may play together, but for the move in hand.
pub const TICK_BUDGET: u64 = 14_000_000;
/// One search may spend this share of what is left, so that a hopeless one leaves some for the next.
const SHARE: f64 = 0.7;

#[derive(Debug)]
pub struct Solution {
    /// The way to the goal, with as many coins as one run could take if they were asked for. Without a goal, it is that run.
    pub route: Result<Route, Status>,
    /// The coins that were asked for, and that no run reached.
    pub missed: Vec<usize>,
    /// Whether the search for those ran out of ticks.
    pub gave_up_on_coins: bool,
    pub ticks: u64,
}

/// Plays `level`, and tells `watch` how that goes. It keeps to the controller `kind` if one is given.
/// Otherwise it plays as corrected, and switches where the level allows it.
pub fn solve(
    level: &Level,
    kind: Option<Kind>,
    wants_coins: bool,
    watch: &mut dyn FnMut(Status),
) -> Solution {
    let mut solver = Solver {
        level,
        start: Route::starting_at(GameState::new(
            level,
            kind.unwrap_or_default(),
            DEFAULT_RATE,
        )),
        may_switch: level.switching && kind.is_none(),
        watch,
        ticks: 0,
        gave_up: false,
    };
    let mut route = solver.finish(solver.start.clone());
    let mut missed = Vec::new();
    if wants_coins {
        missed.extend(0..level.coins.len());
        let tour = solver.tour(&mut missed);
        if route.is_ok() {
            route = solver.finish(tour).or(route);
        }
        if let Ok(route) = &route {
            missed.retain(|&coin| !route.game.progress.has_coin(coin));
        }
        // A run can pass a point of no return, so what it left behind gets runs of its own.
        while !missed.is_empty() {
            let left_before = missed.len();
            solver.tour(&mut missed);
            if missed.len() == left_before {
                break;
            }
        }
    }
    Solution {
        route,
        missed,
        gave_up_on_coins: solver.gave_up,
        ticks: solver.ticks,
    }
}

struct Solver<'a> {
    level: &'a Level,
    start: Route,
    may_switch: bool,
    watch: &'a mut dyn FnMut(Status),
    ticks: u64,
    /// Whether the last search ran out of ticks.
    gave_up: bool,
}

impl Solver<'_> {
    /// `route`, taken on to the goal if there is one.
    fn finish(&mut self, mut route: Route) -> Result<Route, Status> {
        if self.level.goal.is_some() {
            route.append(self.search(&route.game, Targets::Goal)?);
        }
        Ok(route)
    }

    /// One run from the spawn, from each coin to the next that it finds. It takes those out of `wanted`.
    fn tour(&mut self, wanted: &mut Vec<usize>) -> Route {
        let mut route = self.start.clone();
        while !wanted.is_empty()
            && let Ok(more) = self.search(&route.game, Targets::Coins(wanted))
        {
            route.append(more);
            wanted.retain(|&coin| !route.game.progress.has_coin(coin));
        }
        route
    }

    /// Searches more and more finely, while that runs out of places before it runs out of ticks.
    fn search(&mut self, from: &GameState, targets: Targets) -> Result<Route, Status> {
        let left = TICK_BUDGET.saturating_sub(self.ticks);
        let deadline = self.ticks + (left as f64 * SHARE) as u64;
        let [coarsest, finer @ ..] = STRIDES;
        let mut result = self.search_with(from, targets, coarsest, deadline);
        for stride in finer {
            let Some(&miss) = result.as_ref().err().filter(|miss| !miss.is_unfinished) else {
                break;
            };
            result = self.search_with(from, targets, stride, deadline);
            if let Err(last) = &mut result
                && miss.nearest <= last.nearest
            {
                last.nearest = miss.nearest;
                last.nearest_at = miss.nearest_at;
            }
        }
        result
    }

    fn search_with(
        &mut self,
        from: &GameState,
        targets: Targets,
        stride: f64,
        deadline: u64,
    ) -> Result<Route, Status> {
        let spent = self.ticks;
        let budget = deadline.saturating_sub(spent);
        let runner = Runner {
            level: self.level,
            ticks: 0,
            stride,
            may_switch: self.may_switch,
        };
        let mut search = RouteSearch::new(runner, from, targets);
        let result = search.run(budget, &mut |status| {
            (self.watch)(Status {
                ticks: spent + status.ticks,
                ..status
            });
        });
        self.ticks += search.status().ticks;
        self.gave_up = result.as_ref().is_err_and(|miss| miss.is_unfinished);
        result
    }
}
