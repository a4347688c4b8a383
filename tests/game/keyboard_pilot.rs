//! The six levels can be finished under par on a keyboard: eight directions from the screen, at most five changes of
//! the keys in any second, and no camera key.

use surefoot::collision::{Point, Vector, flat};
use surefoot::game::{Command, Game, heading, yaw_of};
use surefoot::level::{BUILT_IN, Origin};
use surefoot::play::Launch;

use crate::seat::Seat;
use crate::support::files::{Folder, read};
use crate::support::route::{self, Instruction};

/// The keys for each eighth of a turn to the left of the screen's forward.
const DIRECTIONS: [&str; 8] = ["W", "W A", "A", "S A", "S", "S D", "D", "W D"];
const CHANGES_A_SECOND: usize = 5;
/// Steering on the ground leaves the rest for a jump.
const STEERING_A_SECOND: usize = 3;
/// A pilot that falls starts the level again, as a player would, and aims this many metres ahead in each try.
const AIMS: [f64; 6] = [3.0, 2.0, 4.0, 2.5, 3.5, 1.5];
/// How far ahead it sees an edge or a hazard coming, in ticks.
const GLANCE: f64 = 15.0;
/// The ticks that one instruction may take.
const PATIENCE: u64 = 600;

#[derive(Clone, Copy, Default, PartialEq)]
struct Hands {
    /// An index into [`DIRECTIONS`].
    direction: Option<usize>,
    jump: bool,
}

struct KeyboardPilot {
    /// How far along its line it aims, in metres.
    aim: f64,
    seat: Seat,
    hands: Hands,
    /// Where the direction keys led when they went down.
    way: Vector,
    /// The tick of each change of the keys.
    changes: Vec<u64>,
}

impl KeyboardPilot {
    fn game(&self) -> &Game {
        self.seat.play.visit.attempt.game()
    }

    fn way_to(&self, place: Point) -> Vector {
        flat(place - self.seat.feet())
    }

    /// Where `direction` would lead if it were held from now on.
    fn way_of(&self, direction: Option<usize>) -> Vector {
        let visit = &self.seat.play.visit;
        let screen = yaw_of(visit.viewpoint.shot(&visit.attempt).look);
        match direction {
            None => Vector::zeros(),
            Some(_) if direction == self.hands.direction => self.way,
            Some(eighths) => heading(screen + 45.0 * eighths as f64),
        }
    }

    fn directions_by_nearness(&self, way: Vector) -> Vec<usize> {
        let error = |eighths: &usize| self.way_of(Some(*eighths)).angle(&way);
        let mut directions: Vec<usize> = (0..DIRECTIONS.len()).collect();
        directions.sort_by(|a, b| error(a).total_cmp(&error(b)));
        directions
    }

    fn nearest_direction(&self, way: Vector) -> Option<usize> {
        self.directions_by_nearness(way).first().copied()
    }

    /// Whether holding `direction` for so many `ticks` keeps it over ground and clear of hazards.
    fn is_safe(&self, direction: Option<usize>, ticks: usize) -> bool {
        let way = self.way_of(direction);
        let command = Command {
            x: way.x,
            z: way.z,
            jump: false,
        };
        let mut game = self.game().clone();
        for _ in 0..ticks {
            game.step(&self.seat.play.visit.attempt.level, command, None);
        }
        let world = &self.seat.play.visit.attempt.level.world;
        let below = world.cast_ray(game.body.feet(), Vector::y() * -3.0, game.time());
        game.progress.falls == 0 && (game.body.is_grounded() || below.is_some())
    }

    /// Plays a tick, with the keys changed to `hands` if that makes at most `limit` changes in a second.
    fn tick(&mut self, hands: Hands, limit: usize) {
        let now = self.game().tick;
        let recent = self.changes.iter().filter(|&&tick| tick + 60 > now).count();
        if hands != self.hands && recent < limit {
            self.way = self.way_of(hands.direction);
            self.hands = hands;
            self.changes.push(now);
            let direction = hands.direction.map_or("", |eighths| DIRECTIONS[eighths]);
            let jump = if hands.jump { "Space" } else { "" };
            self.seat.hold(&format!("{direction} {jump}"));
        }
        self.seat.wait(1);
    }

    /// Steers along the line to `to`, and returns whether it is still to be reached.
    fn run(&mut self, from: Point, to: Point) -> bool {
        let along = flat(to - from).try_normalize(1e-9).unwrap_or(Vector::x());
        let left = self.way_to(to).dot(&along);
        if left < 0.3 && self.way_to(to).norm() < 1.0 {
            return false;
        }
        let way = self.way_to(to - along * (left - self.aim).max(0.0));
        let ticks = (left / self.game().player().speed * 60.0).clamp(0.0, GLANCE) as usize;
        let is_in_danger = !self.is_safe(self.hands.direction, ticks);
        let mut directions = self.directions_by_nearness(way).into_iter().take(3);
        let safe = directions.find(|&eighths| self.is_safe(Some(eighths), ticks));
        let direction = safe.or(self.nearest_direction(way));
        let error = self.way.angle(&way).to_degrees();
        let gain = error - self.way_of(direction).angle(&way).to_degrees();
        let is_urgent = self.hands.direction.is_none() || error > 35.0 || is_in_danger;
        let is_worth_it = is_urgent || (gain > 10.0 && way.norm() > 1.2) || self.hands.jump;
        let hands = Hands {
            direction,
            jump: false,
        };
        let limit = if is_urgent {
            CHANGES_A_SECOND
        } else {
            STEERING_A_SECOND
        };
        self.tick(if is_worth_it { hands } else { self.hands }, limit);
        true
    }

    /// How far from `to` the body would land with `hands` held.
    fn miss(&self, hands: Hands, to: Point) -> f64 {
        let level = &self.seat.play.visit.attempt.level;
        let way = self.way_of(hands.direction);
        let command = Command {
            x: way.x,
            z: way.z,
            jump: hands.jump,
        };
        let mut game = self.game().clone();
        while !game.body.is_grounded() {
            game.step(level, command, None);
            if game.progress.falls > 0 || game.tick > self.game().tick + 180 {
                return f64::INFINITY;
            }
        }
        flat(game.body.feet() - to).norm()
    }

    /// Steers in the air by where it would come down, as a player does by the shadow.
    fn fly(&mut self, to: Point) {
        let jump = self.hands.jump && self.game().body.is_jumping();
        let kept = self.miss(self.hands, to);
        let mut hands = self.hands;
        if kept > 0.6 {
            let nearest = self.nearest_direction(self.way_to(to));
            let options = [None, nearest].map(|direction| Hands { direction, jump });
            let misses = options.map(|hands| self.miss(hands, to));
            let off_course = self.way.angle(&self.way_to(to)).to_degrees() > 25.0;
            if misses[0] < 0.6 || (misses[0] < kept && self.way_to(to).norm() < 0.8) {
                hands = options[0];
            } else if nearest != hands.direction
                && (misses[1] < 0.6 || (off_course && self.way_to(to).norm() > 0.8))
            {
                hands = options[1];
            }
        }
        self.tick(hands, CHANGES_A_SECOND);
    }

    fn follow(&mut self, instruction: Instruction) -> Result<(), &'static str> {
        let start = self.game().clone();
        let from = start.body.feet();
        let mut has_flown = false;
        let mut may_jump = !self.hands.jump;
        while self.game().progress.finished.is_none() {
            let is_grounded = self.game().body.is_grounded();
            may_jump |= !self.hands.jump;
            has_flown |=
                !is_grounded && (self.hands.jump || matches!(instruction, Instruction::Drop(_)));
            match instruction {
                Instruction::Go(to) | Instruction::Stop(to) => {
                    if !self.run(from, to) {
                        break;
                    }
                }
                Instruction::Jump(_) | Instruction::Drop(_) if has_flown && is_grounded => break,
                Instruction::Jump(to) | Instruction::Drop(to) if has_flown => self.fly(to),
                Instruction::Jump(to) | Instruction::Drop(to) => {
                    let hands = Hands {
                        direction: self.nearest_direction(self.way_to(to)),
                        jump: may_jump && matches!(instruction, Instruction::Jump(_)),
                    };
                    self.tick(hands, CHANGES_A_SECOND);
                }
                _ if instruction.is_waiting(
                    start.time(),
                    self.game().time(),
                    self.seat.feet().y,
                ) =>
                {
                    self.tick(Hands::default(), CHANGES_A_SECOND);
                }
                _ => break,
            }
            if self.game().progress.falls > 0 {
                return Err("fell");
            }
            if self.game().tick > start.tick + PATIENCE {
                return Err("is stuck");
            }
        }
        Ok(())
    }
}

fn race(index: usize, aim: f64) -> Result<f64, String> {
    let name = BUILT_IN[index].name;
    let folder = Folder::new();
    let launch = Launch {
        origins: vec![Origin::BuiltIn(index)],
        ..Launch::default()
    };
    let mut pilot = KeyboardPilot {
        aim,
        seat: Seat::launch(&folder, launch),
        hands: Hands::default(),
        way: Vector::zeros(),
        changes: Vec::new(),
    };
    for (number, code) in route::lines(&read(&format!("tests/routes/{name}.route"))) {
        let flown = pilot.follow(Instruction::parse(code)?);
        flown.map_err(|cause| {
            format!("{name}.route, line {number}, \"{code}\": the pilot {cause}")
        })?;
    }
    for changes in pilot.changes.windows(CHANGES_A_SECOND + 1) {
        assert!(changes[CHANGES_A_SECOND] - changes[0] >= 60);
    }
    let best = pilot
        .seat
        .play
        .visit
        .best
        .ok_or(format!("{name} has no record"))?;
    Ok(best.seconds)
}

#[test]
fn a_pilot_with_only_a_keyboard_finishes_all_six_under_par() {
    for (index, level) in BUILT_IN.iter().enumerate().skip(1) {
        let tries = AIMS.iter().map(|&aim| race(index, aim));
        let mut tries = tries.inspect(|result| println!("{}: {result:?}", level.name));
        let time = tries.find_map(Result::ok).expect("one try finishes");
        assert!(time < Origin::BuiltIn(index).load().unwrap().par.unwrap());
    }
}
