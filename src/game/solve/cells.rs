//! The visited set of the search: grids that tell a new position from one already tried.
//!
//! With a single fine grid, the search would cover all of one floor before it tried the next. So
//! there are three grids, and a position that is new to a coarser grid is tried first.

use super::moves::Runner;
use crate::collision::Motion;
use crate::controller::Kind;
use crate::game::state::GameState;
use crate::level::Level;

/// The width of the cells of each grid, in strides, the coarsest first.
pub(super) const WIDTHS: [f64; 3] = [4.0, 2.0, 1.0];
const HEIGHT: f64 = 0.5;
/// This near to anywhere that a solid moves through, in metres, the time matters as well as the place.
const MOTION_REACH: f64 = 2.5;
/// How many moments of that solid's round are told apart.
const PHASES: f64 = 8.0;
/// A longer round than this many seconds is treated as if it were no longer.
const LONGEST_ROUND: f64 = 960.0;

/// A cell of one grid, at one phase and with one controller.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    grid: u8,
    phase: u8,
    kind: Kind,
    place: [i32; 3],
}

impl Cell {
    /// The cells that the body is in, the coarsest first.
    pub fn of(runner: &Runner, game: &GameState) -> [Self; WIDTHS.len()] {
        let Runner { level, stride, .. } = *runner;
        let feet = game.body.feet();
        let width = |grid: usize| WIDTHS[grid] * stride;
        let phase = phase_length(level, game).map_or(0.0, |length| game.time() / length % PHASES);
        std::array::from_fn(|grid| Self {
            grid: grid as u8,
            phase: phase as u8,
            kind: game.kind(),
            place: [feet.x / width(grid), feet.y / HEIGHT, feet.z / width(grid)]
                .map(|it| it.round() as i32),
        })
    }
}

/// The seconds in one phase of the slowest solid that moves near the body, if any does.
pub(super) fn phase_length(level: &Level, game: &GameState) -> Option<f64> {
    let near = level.world.pieces_near(game.body.feet(), MOTION_REACH);
    let motions = near
        .iter()
        .filter_map(|&(solid, _)| level.world.motion(solid));
    let longest = motions.map(round_length).reduce(f64::max)?;
    Some(longest.min(LONGEST_ROUND) / PHASES)
}

fn round_length(motion: &Motion) -> f64 {
    if motion.by.norm() > 0.0 {
        2.0 * (motion.seconds + motion.pause)
    } else {
        360.0 / motion.spin.abs()
    }
}
