//! The game plays a level itself, by a search over its own tick.
//!
//! `moves` knows how to walk, jump and wait, and `search` strings those together until one reaches a target. `solution`
//! asks for one search to the goal and one from each coin to the next. What is found is a script, so it is a proof; what
//! is not found may still be possible.

mod cells;
mod moves;
mod route;
mod search;
mod solution;
mod targets;

pub use route::Route;
pub use search::{Miss, Status};
pub use solution::{Solution, TICK_BUDGET, solve};
