//! Steers the player along a route of waypoints, to generate a level's script.

use surefoot::collision::{Point, Vector, flat};
use surefoot::controller::Kind;
use surefoot::game::{Command, DEFAULT_RATE, GameState, Line, PlayerInput};
use surefoot::level::Level;

use super::route::{self, Instruction};

/// The longest that one instruction may take, in seconds.
const PATIENCE: u32 = 20;

/// A game, and the commands that have brought it this far.
pub struct Pilot<'a> {
    level: &'a Level,
    pub game: GameState,
    lines: Vec<Line>,
    /// What was held in the last tick.
    held: PlayerInput,
}

impl<'a> Pilot<'a> {
    /// Follows `route`, calling `log` after each instruction. The error names the line that failed.
    pub fn fly(
        level: &'a Level,
        route: &str,
        mut log: impl FnMut(&str, &GameState),
    ) -> Result<Self, String> {
        let mut pilot = Self {
            level,
            game: GameState::new(level, Kind::Corrected, DEFAULT_RATE),
            lines: Vec::new(),
            held: PlayerInput::default(),
        };
        for (number, code) in route::lines(route) {
            let flown = Instruction::parse(code).and_then(|instruction| pilot.follow(instruction));
            flown.map_err(|cause| format!("line {number}, \"{code}\": {cause}"))?;
            log(code, &pilot.game);
        }
        Ok(pilot)
    }

    /// The commands so far, as a script.
    pub fn script(&self) -> String {
        let text = |line: &Line| match line {
            Line::Hold(ticks, input) => format!("{ticks} {input}\n"),
            Line::Command(command) => format!("{command}\n"),
        };
        self.lines.iter().map(text).collect()
    }

    fn follow(&mut self, instruction: Instruction) -> Result<(), String> {
        let start = self.game.time();
        let idle = Some(PlayerInput::default());
        let way_to = |game: &GameState, to: Point| flat(to - game.body.feet());
        match instruction {
            Instruction::Switch(kind) => {
                self.game.apply(self.level, Command::Switch(kind));
                self.lines.push(Line::Command(Command::Switch(kind)));
                Ok(())
            }
            Instruction::Go(to) => self.drive(|game, last| {
                let way = way_to(game, to);
                (way.norm() > 0.3).then(|| aim(way.normalize(), last))
            }),
            Instruction::Stop(to) => self.drive(|game, last| {
                let way = way_to(game, to);
                (way.norm() > 0.15 || game.input_velocity().norm() > 2.0)
                    .then(|| aim(braking(way), last))
            }),
            Instruction::Jump(to) | Instruction::Drop(to) => {
                // The key must come up between two jumps.
                if self.held.jump {
                    self.drive(|game, last| {
                        (game.time() == start).then(|| aim(braking(way_to(game, to)), last))
                    })?;
                }
                let mut has_flown = false;
                self.drive(|game, last| {
                    has_flown |= !game.body.is_grounded();
                    let jump = matches!(instruction, Instruction::Jump(_))
                        && (!has_flown || game.body.is_jumping());
                    (!has_flown || !game.body.is_grounded()).then(|| PlayerInput {
                        jump,
                        ..aim(braking(way_to(game, to)), last)
                    })
                })
            }
            _ => self.drive(|game, _| {
                idle.filter(|_| instruction.is_waiting(start, game.time(), game.body.feet().y))
            }),
        }
    }

    /// Ticks for as long as `steer`, given the last command, gives another.
    fn drive(
        &mut self,
        mut steer: impl FnMut(&GameState, PlayerInput) -> Option<PlayerInput>,
    ) -> Result<(), String> {
        let place = |feet: Point| format!("[{:.2}, {:.2}, {:.2}]", feet.x, feet.y, feet.z);
        for _ in 0..PATIENCE * DEFAULT_RATE {
            let Some(command) = steer(&self.game, self.held) else {
                return Ok(());
            };
            match self.lines.last_mut() {
                Some(Line::Hold(ticks, last)) if command == *last => *ticks += 1,
                _ => self.lines.push(Line::Hold(1, command)),
            }
            self.held = command;
            let before = self.game.body.feet();
            self.game.step(self.level, command, None);
            if self.game.progress.falls > 0 {
                return Err(format!(
                    "fell, or met a hazard, at {} after {:.2} s",
                    place(before),
                    self.game.time()
                ));
            }
        }
        Err(format!("stuck at {}", place(self.game.body.feet())))
    }
}

/// Full speed along `way`, easing off over its last stretch.
fn braking(way: Vector) -> Vector {
    (way / 0.7).cap_magnitude(1.0)
}

/// `direction` in round numbers, or the `last` one if that is near enough, which keeps scripts short.
fn aim(desired: Vector, last: PlayerInput) -> PlayerInput {
    let round = |value: f64| (value * 100.0).round() / 100.0 + 0.0;
    if (desired - last.direction()).norm() < 0.06 {
        PlayerInput {
            jump: false,
            ..last
        }
    } else {
        PlayerInput {
            x: round(desired.x),
            z: round(desired.z),
            jump: false,
        }
    }
}
