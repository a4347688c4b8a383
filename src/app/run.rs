//! One level being played: real time turned into ticks, and all that has to follow the ticks.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::path::Path;

use super::saves::{Record, SAMPLE_RATE};
use crate::controller::{Kind, Probe};
use crate::game::{Command, Event, Fix, Game, Line, Order, Recording, Timeline, Trace};
use crate::level::{Diagnostics, Level};

/// Why a run sets no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unranked {
    Controller,
    Aid,
    Reload,
    Script,
}

impl Unranked {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Controller => "another controller",
            Self::Aid => "a lab aid was used",
            Self::Reload => "the level was reloaded",
            Self::Script => "a script played",
        }
    }
}

/// The files that a run is written to.
#[derive(Default)]
pub struct Outputs {
    recording: Option<Recording<File>>,
    trace: Option<Trace<File>>,
    /// For the player to read.
    pub notices: Vec<String>,
}

impl Outputs {
    /// Creates the files asked for, starting from `game`.
    pub fn create(
        recording: Option<&Path>,
        trace: Option<&Path>,
        game: &Game,
    ) -> Result<Self, Diagnostics> {
        fn open<T>(
            path: Option<&Path>,
            start: impl Fn(File) -> io::Result<T>,
        ) -> Result<Option<T>, Diagnostics> {
            path.map(|path| {
                File::create(path)
                    .and_then(&start)
                    .map_err(|error| Diagnostics::unwritable(path, &error))
            })
            .transpose()
        }
        let recording = open(recording, |file| Recording::new(file, game))?;
        Ok(Self {
            recording,
            trace: open(trace, |file| Trace::new(file, game))?,
            notices: Vec::new(),
        })
    }

    /// Writes to the recording. A failure ends it with a notice, and play goes on.
    fn record(&mut self, write: impl FnOnce(&mut Recording<File>) -> io::Result<()>) {
        if let Some(Err(error)) = self.recording.as_mut().map(write) {
            self.recording = None;
            self.notices
                .push(format!("The recording has stopped: {error}"));
        }
    }

    fn trace(&mut self, write: impl FnOnce(&mut Trace<File>) -> io::Result<()>) {
        if let Some(Err(error)) = self.trace.as_mut().map(write) {
            self.trace = None;
            self.notices.push(format!("The trace has stopped: {error}"));
        }
    }

    /// Writes out what the recording still holds.
    pub fn flush(&mut self) {
        self.record(Recording::flush);
    }

    /// Ends the recording, which is only true of the level that it was made in. The trace goes on.
    pub fn end_recording(&mut self) {
        self.flush();
        if self.recording.take().is_some() {
            self.notices
                .push("The recording ends here, since the level has changed.".to_owned());
        }
    }
}

/// A level in play.
pub struct Run {
    pub level: Level,
    pub timeline: Timeline,
    pub outputs: Outputs,
    pub unranked: Option<Unranked>,
    /// What the controller asked in the last tick, if `probing`.
    pub probes: Vec<Probe>,
    pub probing: bool,
    /// What has happened since these were last taken.
    pub events: Vec<Event>,
    script: VecDeque<Line>,
    /// Time that has passed but is not yet a whole tick, as a share of one.
    owed: f64,
    path: Vec<[i32; 3]>,
}

impl Run {
    pub fn new(level: Level, game: Game, script: Vec<Line>, outputs: Outputs) -> Self {
        let timeline = Timeline::new(game);
        let script = script.into();
        let probes = Vec::new();
        let events = Vec::new();
        let path = Vec::new();
        let mut run = Self {
            level,
            timeline,
            outputs,
            unranked: None,
            probes,
            probing: false,
            events,
            script,
            owed: 1.0,
            path,
        };
        run.begin();
        run
    }

    pub fn game(&self) -> &Game {
        &self.timeline.now().player
    }

    /// How far the picture is from the last tick but one to the last, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.owed.min(1.0)
    }

    pub fn is_scripted(&self) -> bool {
        !self.script.is_empty()
    }

    /// Marks the run as one that sets no record. The first reason stands.
    pub fn unrank(&mut self, reason: Unranked) {
        if self.game().progress.finished.is_none() {
            self.unranked.get_or_insert(reason);
        }
    }

    /// Lets `seconds` pass with `command` held, unless a script is playing.
    pub fn advance(&mut self, seconds: f64, command: Command) {
        self.owed += seconds * f64::from(self.game().rate);
        let ticks = self.owed.floor();
        self.owed -= ticks;
        (0..ticks as u32).for_each(|_| self.tick(command));
    }

    /// Runs exactly one tick, and shows its end.
    pub fn single_tick(&mut self, command: Command) {
        self.tick(command);
        self.show_present();
    }

    /// Shows the last tick's end, where the probes were taken, instead of a blend.
    pub fn show_present(&mut self) {
        self.owed = 1.0;
    }

    fn tick(&mut self, keys: Command) {
        let command = self.scripted_command().unwrap_or(keys);
        self.probes.clear();
        let events = self.timeline.step(
            &self.level,
            command,
            self.probing.then_some(&mut self.probes),
        );
        self.events.extend(events.iter());
        self.outputs.record(|recording| recording.tick(command));
        self.outputs
            .trace(|trace| trace.add(&self.timeline.now().player));
        self.sample();
    }

    fn scripted_command(&mut self) -> Option<Command> {
        loop {
            match self.script.pop_front()? {
                Line::Order(order) => self.order(order),
                Line::Hold(0, _) => {}
                Line::Hold(ticks, command) => {
                    self.unrank(Unranked::Script);
                    if ticks > 1 {
                        self.script.push_front(Line::Hold(ticks - 1, command));
                    }
                    return Some(command);
                }
            }
        }
    }

    pub fn order(&mut self, order: Order) {
        self.timeline.apply(&self.level, order);
        self.outputs.record(|recording| recording.order(order));
        match order {
            Order::Restart => self.begin(),
            Order::Respawn | Order::Switch(Kind::Corrected) => {}
            Order::Switch(_) => self.unrank(Unranked::Controller),
            Order::Place(_) | Order::Set(..) | Order::Fix(..) => self.unrank(Unranked::Aid),
        }
    }

    /// Goes back by `ticks`. The keyboard takes over from any script.
    pub fn rewind(&mut self, ticks: usize) {
        self.timeline.rewind(&self.level, ticks);
        let tick = self.game().tick;
        self.outputs.record(|recording| recording.cut_back(tick));
        self.outputs.trace(|trace| trace.cut_back(tick));
        self.script.clear();
        self.probes.clear();
        self.show_present();
        self.unranked.get_or_insert(Unranked::Aid);
    }

    /// Goes on in an edited level.
    pub fn reload(&mut self, level: Level) {
        self.timeline.reload(&self.level, &level);
        self.level = level;
        self.events.clear();
        self.outputs.end_recording();
        self.unrank(Unranked::Reload);
    }

    /// The finished run, if it counts.
    pub fn result(&self) -> Option<Record> {
        let game = self.game();
        game.progress.finished.filter(|_| self.unranked.is_none())?;
        Some(Record {
            level: self.level.name.clone(),
            seconds: game.run_time(),
            coins: game.progress.coins(),
            path: self.path.clone(),
        })
    }

    fn begin(&mut self) {
        let game = self.game();
        let is_tuned =
            *game.player() != self.level.player || Fix::ALL.iter().any(|&fix| !game.has_fix(fix));
        self.unranked = if game.kind() == Kind::Corrected {
            is_tuned.then_some(Unranked::Aid)
        } else {
            Some(Unranked::Controller)
        };
        self.path.clear();
        self.sample();
    }

    fn sample(&mut self) {
        let game = &self.timeline.now().player;
        let due = (game.clock * u64::from(SAMPLE_RATE) / u64::from(game.rate)) as usize + 1;
        if self.unranked.is_none()
            && self.level.goal.is_some()
            && self.path.len() < due.min(Record::MAX_SAMPLES)
        {
            self.path.push(Record::sample(game.drawn_feet()));
        }
    }
}
