//! Plays a lesson: runs one script with three controllers, each in its own lane.

use crate::collision::{Point, bounds, yaw_of};
use crate::controller::{Decision, Kind, Probe};
use crate::game::{Command, DEFAULT_RATE, GameState, Line, Metrics, Pose, Script};
use crate::level::{Lesson, Level};
use crate::text::Diagnostics;

/// The most of a lesson's script that is played, in ticks.
const MAX_TICKS: u64 = 20 * DEFAULT_RATE as u64;
/// The seconds for which the start is shown before anything moves.
const LEAD_IN: f64 = 1.0;
/// Seconds of the script in each real one: usually, and around the lesson's moment.
const SPEED: f64 = 0.5;
const SLOW_SPEED: f64 = 0.12;
/// It is slow for this many seconds of the script on each side of that moment.
const SLOW_SPAN: f64 = 0.15;

/// One controller's run of the script.
pub struct Lane {
    pub kind: Kind,
    /// The game after each tick.
    states: Vec<GameState>,
    /// For each tick, the latest decision that was worth a caption.
    remarks: Vec<Option<Decision>>,
    pub metrics: Metrics,
}

impl Lane {
    fn run(level: &Level, script: &Script, kind: Kind) -> Self {
        let mut game = script.start(level, Some(kind), Some(DEFAULT_RATE));
        let mut lane = Self {
            kind,
            states: Vec::new(),
            remarks: Vec::new(),
            metrics: Metrics::measure(level, script, kind, Some(DEFAULT_RATE)),
        };
        for &line in &script.lines {
            match line {
                Line::Command(command) => game.apply(level, command),
                Line::Hold(ticks, input) => {
                    for _ in 0..ticks {
                        let mut probes = Vec::new();
                        game.step(level, input, Some(&mut probes));
                        lane.add(&game, &probes);
                    }
                }
            }
        }
        if lane.states.is_empty() {
            lane.add(&game, &[]);
        }
        lane
    }

    fn add(&mut self, game: &GameState, probes: &[Probe]) {
        let latest = probes.iter().rev().find_map(|probe| match *probe {
            Probe::Decision(Decision::Ignored { .. }) => None,
            Probe::Decision(Decision::Followed { degrees }) if degrees < 1.0 => None,
            Probe::Decision(decision) => Some(decision),
            _ => None,
        });
        let earlier = self.remarks.last().copied().flatten();
        self.remarks.push(latest.or(earlier));
        self.states.push(game.clone());
    }
}

pub struct Demonstration {
    /// Its index among the level's lessons.
    pub lesson: usize,
    pub lanes: [Lane; Kind::COMPARED.len()],
    /// The seconds of the script that passed in the last frame.
    pub played: f64,
    /// Seconds into the script; negative before it starts.
    time: f64,
    moment: f64,
}

impl Demonstration {
    pub(super) fn new(level: &Level, index: usize) -> Result<Self, Diagnostics> {
        let lesson: &Lesson = &level.lessons[index];
        let mut script = Script::of_lesson(level, lesson)?;
        script
            .lines
            .retain(|line| !matches!(line, Line::Command(Command::Switch(_))));
        let mut ticks_left = MAX_TICKS;
        for line in &mut script.lines {
            if let Line::Hold(ticks, _) = line {
                *ticks = ticks_left.min(*ticks);
                ticks_left -= *ticks;
            }
        }
        Ok(Self {
            lesson: index,
            lanes: Kind::COMPARED.map(|kind| Lane::run(level, &script, kind)),
            played: 0.0,
            time: -LEAD_IN * SPEED,
            moment: lesson.moment,
        })
    }

    /// Lets `seconds` of real time pass.
    pub(super) fn advance(&mut self, seconds: f64) {
        let speed = if self.is_slow() { SLOW_SPEED } else { SPEED };
        let before = self.time.max(0.0);
        self.time = (self.time + seconds * speed).min(self.duration());
        self.played = self.time.max(0.0) - before;
    }

    pub fn is_slow(&self) -> bool {
        (self.time - self.moment).abs() < SLOW_SPAN && self.time >= 0.0 && !self.is_over()
    }

    /// It then stays on its last tick until a key is pressed.
    pub fn is_over(&self) -> bool {
        self.time >= self.duration()
    }

    fn duration(&self) -> f64 {
        (self.lanes[0].states.len() - 1) as f64 / f64::from(DEFAULT_RATE)
    }

    /// The index of the last tick that has been played by `time`.
    fn tick_at(&self, time: f64) -> usize {
        let tick = (time.max(0.0) * f64::from(DEFAULT_RATE)) as usize;
        tick.min(self.lanes[0].states.len() - 1)
    }

    /// The ticks of a `lane` that have been played so far.
    pub fn history<'a>(&self, lane: &'a Lane) -> &'a [GameState] {
        &lane.states[..=self.tick_at(self.time)]
    }

    pub fn pose(&self, lane: &Lane) -> Pose {
        let tick = self.tick_at(self.time);
        let next = lane.states.get(tick + 1).unwrap_or(&lane.states[tick]);
        let share = self.time.max(0.0) * f64::from(DEFAULT_RATE) - tick as f64;
        Pose::of(&lane.states[tick]).toward(Pose::of(next), share)
    }

    /// What the controller of a `lane` has last decided. Once the lesson's moment has passed, this
    /// stays as it was then.
    pub fn remark(&self, lane: &Lane) -> Option<Decision> {
        lane.remarks[self.tick_at(self.time.min(self.moment + SLOW_SPAN))]
    }

    /// Two corners of a box that holds the feet in every lane, from start to end.
    pub fn extent(&self) -> [Point; 2] {
        let states = self.lanes.iter().flat_map(|lane| &lane.states);
        bounds(states.map(|game| game.body.feet()))
    }

    /// The direction of the run, in degrees counter-clockwise from -Z.
    pub fn yaw(&self) -> f64 {
        let states = self.lanes.iter().flat_map(|lane| &lane.states);
        yaw_of(states.map(GameState::input_velocity).sum())
    }
}
