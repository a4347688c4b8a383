//! Runs a script with one controller, and measures the run for the `compare` command.

use super::command::Command;
use super::script::{Line, Script};
use super::state::GameState;
use crate::collision::{Point, Vector, flat};
use crate::controller::Kind;
use crate::level::Level;

/// A tick that covers less than this share of the walk asked is blocked.
const BLOCKED: f64 = 0.1;
/// The most footprints kept. Past it, a long script's path is cut short.
const MAX_FOOTPRINTS: u64 = 200_000;

#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub feet: Point,
    pub grounded: bool,
}

impl Footprint {
    fn of(game: &GameState) -> Self {
        Self {
            feet: game.body.feet(),
            grounded: game.body.is_grounded(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Metrics {
    pub kind: Kind,
    /// Metres covered, seen from above.
    pub distance: f64,
    /// Seconds off the ground.
    pub airborne: f64,
    /// The most that the body rose, in metres, after the input fell to zero. Jumps and lifts do not count.
    pub rise_after_stopping: f64,
    /// Seconds for which it was asked to walk and hardly moved.
    pub blocked: f64,
    /// Seconds to the goal.
    pub finish: Option<f64>,
    /// The way that it took, in stretches that end at each respawn.
    pub paths: Vec<Vec<Footprint>>,
    /// How far it has risen since the input fell to zero.
    risen: f64,
    /// The count of placements during the last stretch.
    stretch: u32,
}

impl Metrics {
    /// Runs `script` with `kind` throughout, whatever switches it holds.
    pub fn measure(level: &Level, script: &Script, kind: Kind, rate: Option<u32>) -> Self {
        let mut metrics = Self {
            kind,
            ..Self::default()
        };
        let mut game = script.start(level, Some(kind), rate);
        for &line in &script.lines {
            match line {
                Line::Command(Command::Switch(_)) => {}
                Line::Command(command) => game.apply(level, command),
                Line::Hold(ticks, input) => {
                    for _ in 0..ticks {
                        let before = Footprint::of(&game);
                        let placements = game.placements;
                        game.step(level, input, None);
                        if game.placements == placements {
                            metrics
                                .add_figures(&game, game.body.feet() - before.feet - game.carried);
                            metrics.add_footprint(&game, before);
                        }
                    }
                }
            }
        }
        metrics.finish = game.progress.finished.map(|_| game.run_time());
        metrics
    }

    fn add_figures(&mut self, game: &GameState, moved: Vector) {
        let seconds = 1.0 / f64::from(game.rate);
        let asked = game.input_velocity().norm() * seconds;
        self.distance += flat(moved).norm();
        if !game.body.is_grounded() {
            self.airborne += seconds;
        }
        if flat(moved).norm() < BLOCKED * asked {
            self.blocked += seconds;
        }
        let has_stopped = asked == 0.0 && !game.body.is_jumping();
        self.risen = if has_stopped {
            self.risen + moved.y
        } else {
            0.0
        };
        self.rise_after_stopping = self.rise_after_stopping.max(self.risen);
    }

    fn add_footprint(&mut self, game: &GameState, before: Footprint) {
        if game.tick >= MAX_FOOTPRINTS {
            return;
        }
        match self.paths.last_mut() {
            Some(path) if self.stretch == game.placements => path.push(Footprint::of(game)),
            _ => self.paths.push(vec![before, Footprint::of(game)]),
        }
        self.stretch = game.placements;
    }
}
