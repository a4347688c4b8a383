//! Measuring what one controller makes of a script.

use super::{Game, Line, Order, Script};
use crate::collision::{Point, Vector, flat};
use crate::controller::Kind;
use crate::level::Level;

/// A tick that covers less than this share of the walk asked is blocked.
const BLOCKED: f64 = 0.1;

/// The figures of one run.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The controller.
    pub kind: Kind,
    /// Metres covered, seen from above.
    pub distance: f64,
    /// Seconds off the ground.
    pub airborne: f64,
    /// The most that the body rose, in metres, after the wish fell to zero. Jumps and lifts do not count.
    pub rise_after_stopping: f64,
    /// Seconds for which it was asked to walk and hardly moved.
    pub blocked: f64,
    /// Seconds to the goal.
    pub finish: Option<f64>,
    /// The feet at each tick and whether they were grounded, in stretches that end at each respawn.
    pub paths: Vec<Vec<(Point, bool)>>,
}

impl Outcome {
    /// The most points kept of a path. Past it, a long script's path is cut short.
    const MAX_POINTS: u64 = 200_000;

    /// Runs `script` with `kind` throughout, whatever switches it holds.
    pub fn measure(level: &Level, script: &Script, kind: Kind, rate: Option<u32>) -> Self {
        let mut outcome = Self {
            kind,
            ..Self::default()
        };
        let mut game = script.start(level, Some(kind), rate);
        let mut risen = 0.0;
        let mut drawn_placement = None;
        for &line in &script.lines {
            match line {
                Line::Order(Order::Switch(_)) => {}
                Line::Order(order) => game.apply(level, order),
                Line::Hold(ticks, command) => (0..ticks).for_each(|_| {
                    let before = (game.body.feet(), game.body.is_grounded());
                    let placements = game.placements;
                    game.step(level, command, None);
                    if game.placements != placements {
                        return;
                    }
                    outcome.add(
                        &game,
                        game.body.feet() - before.0 - game.carried,
                        &mut risen,
                    );
                    if game.tick < Self::MAX_POINTS {
                        outcome.paths.extend(
                            (drawn_placement.replace(placements) != Some(placements))
                                .then(|| vec![before]),
                        );
                        outcome.paths.last_mut().into_iter().for_each(|path| {
                            path.push((game.body.feet(), game.body.is_grounded()))
                        });
                    }
                }),
            }
        }
        outcome.finish = game.progress.finished.map(|_| game.run_time());
        outcome
    }

    fn add(&mut self, game: &Game, moved: Vector, risen: &mut f64) {
        let seconds = 1.0 / f64::from(game.rate);
        let asked = game.wish().norm();
        self.distance += flat(moved).norm();
        self.airborne += if game.body.is_grounded() {
            0.0
        } else {
            seconds
        };
        self.blocked += if flat(moved).norm() < BLOCKED * asked * seconds {
            seconds
        } else {
            0.0
        };
        *risen = if asked > 0.0 || game.body.is_jumping() {
            0.0
        } else {
            *risen + moved.y
        };
        self.rise_after_stopping = self.rise_after_stopping.max(*risen);
    }
}
