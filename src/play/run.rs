//! One run of a level: converts real time to ticks, and decides whether the run can set a record.

use std::collections::VecDeque;

use super::medal::Medal;
use super::outputs::Outputs;
use super::record::{Record, SAMPLE_RATE};
use crate::collision::{SKIN, flat};
use crate::controller::{Kind, Probe};
use crate::game::{Command, Event, GameState, Line, PlayerInput, Timeline};
use crate::level::Level;

/// The seconds after a fall in which the picture comes back, and the keys do not yet move the body.
pub const RECOVERY: f64 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unranked {
    Controller,
    /// An aid was on, or the player was tuned.
    Aid,
    Reload,
    Script,
    NoKey,
}

impl Unranked {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Controller => "another controller",
            Self::Aid => "a debug tool was used",
            Self::Reload => "the level was reloaded",
            Self::Script => "a script played",
            Self::NoKey => "the goal came before any key",
        }
    }
}

pub struct Run {
    pub level: Level,
    pub timeline: Timeline,
    pub unranked: Option<Unranked>,
    /// What the controller asked in the last tick, while the probes are on. If the body or the controller has been
    /// changed since, it is what that would ask in the next.
    pub probes: Vec<Probe>,
    is_probing: bool,
    pub outputs: Outputs,
    pub(super) events: Vec<Event>,
    /// Whether any aid is on, which also spoils a run that starts over.
    is_aided: bool,
    script: VecDeque<Line>,
    /// Time that has passed but is not yet a whole tick, as a share of one.
    owed: f64,
    path: Vec<[i32; 3]>,
    /// See [`Record::switches`].
    switches: Vec<usize>,
    /// Whether the body has been put somewhere by hand since the run began.
    was_placed: bool,
    /// The tick until which the keys do not move the body.
    held_until: u64,
}

impl Run {
    pub(super) fn new(level: Level, game: GameState, script: Vec<Line>) -> Self {
        let mut run = Self {
            level,
            timeline: Timeline::new(game),
            unranked: None,
            probes: Vec::new(),
            is_probing: false,
            outputs: Outputs::default(),
            events: Vec::new(),
            is_aided: false,
            script: script.into(),
            owed: 1.0,
            path: Vec::new(),
            switches: Vec::new(),
            was_placed: false,
            held_until: 0,
        };
        run.begin();
        run
    }

    pub fn game(&self) -> &GameState {
        &self.timeline.now().player
    }

    /// Whether the clock is running, or has run. It waits for the first key.
    pub fn has_started(&self) -> bool {
        self.game().clock > 0
    }

    /// The seconds from the first key until now, or until the goal.
    pub fn run_time(&self) -> f64 {
        self.game().run_time()
    }

    /// Whether a run toward a goal has begun and not ended.
    pub(super) fn is_under_way(&self) -> bool {
        let is_unfinished = self.game().progress.finished.is_none();
        self.level.goal.is_some() && self.has_started() && is_unfinished
    }

    /// Whether a run that can set a record is under way.
    pub fn is_racing(&self) -> bool {
        self.is_under_way() && self.unranked.is_none()
    }

    pub fn is_scripted(&self) -> bool {
        !self.script.is_empty()
    }

    /// How far the picture is from the last tick but one to the last, from 0 to 1.
    pub(super) fn blend(&self) -> f64 {
        self.owed.min(1.0)
    }

    /// Notes that an aid was switched, and whether any is now on.
    pub(super) fn set_aided(&mut self, is_aided: bool) {
        self.is_aided = is_aided;
        self.unrank(Unranked::Aid);
    }

    pub(super) fn set_probing(&mut self, is_probing: bool) {
        self.is_probing = is_probing;
        self.probe_anew();
    }

    fn probe_anew(&mut self) {
        self.probes.clear();
        if self.is_probing {
            self.timeline.probe(&self.level, &mut self.probes);
        }
    }

    /// Marks the run as one that sets no record. The first reason stands, but a run that has not begun is judged only by
    /// how things are now.
    fn unrank(&mut self, reason: Unranked) {
        if self.is_on_the_line() {
            self.begin();
        } else if self.game().progress.finished.is_none() {
            self.unranked.get_or_insert(reason);
        }
    }

    /// Whether no key has been pressed, and the body is where the level puts it or has fallen straight down from there.
    fn is_on_the_line(&self) -> bool {
        if self.has_started() {
            return false;
        }
        let game = self.game();
        let start = GameState::new(&self.level, game.kind(), game.rate)
            .body
            .feet();
        let away = game.body.feet() - start;
        let has_nothing = game.progress.coins() == 0 && game.progress.finished.is_none();
        has_nothing && flat(away).norm() < SKIN && away.y < SKIN
    }

    /// Lets `seconds` pass, and returns how many ticks are now due.
    pub(super) fn ticks_due(&mut self, seconds: f64) -> u32 {
        self.owed += seconds * f64::from(self.game().rate);
        let ticks = self.owed.floor();
        self.owed -= ticks;
        ticks as u32
    }

    /// Shows the last tick's end, where the probes were taken, instead of a blend.
    pub(super) fn show_present(&mut self) {
        self.owed = 1.0;
    }

    /// Runs a tick with these `keys` held, unless a script is playing.
    pub(super) fn tick(&mut self, keys: PlayerInput) {
        let scripted = self.scripted_input();
        let is_held = self.game().tick < self.held_until;
        let input = scripted.unwrap_or(if is_held {
            PlayerInput::default()
        } else {
            keys
        });
        if scripted.is_none() && !self.game().waits_for_key {
            self.command(Command::WaitForKey);
        }
        self.probes.clear();
        let probes = self.is_probing.then_some(&mut self.probes);
        let events = self.timeline.step(&self.level, input, probes);
        if events.contains(&Event::Fell) {
            self.held_until = self.game().tick + (RECOVERY * f64::from(self.game().rate)) as u64;
            self.probe_anew();
        }
        if events.contains(&Event::Finished) && self.run_time() == 0.0 {
            self.unranked.get_or_insert(Unranked::NoKey);
        }
        self.events.extend(events.iter());
        self.outputs.record(|recording| recording.tick(input));
        self.outputs
            .trace(|trace| trace.add(&self.timeline.now().player));
        self.sample();
    }

    fn scripted_input(&mut self) -> Option<PlayerInput> {
        loop {
            match self.script.pop_front()? {
                Line::Command(command) => self.command(command),
                Line::Hold(0, _) => {}
                Line::Hold(ticks, input) => {
                    self.unranked.get_or_insert(Unranked::Script);
                    if ticks > 1 {
                        self.script.push_front(Line::Hold(ticks - 1, input));
                    }
                    return Some(input);
                }
            }
        }
    }

    pub(super) fn command(&mut self, command: Command) {
        self.timeline.apply(&self.level, command);
        self.outputs.record(|recording| recording.command(command));
        self.was_placed |= matches!(command, Command::Place(_));
        match command {
            Command::Restart => self.begin(),
            Command::Switch(kind) if !self.allows(kind) => self.unrank(Unranked::Controller),
            Command::Switch(_) if self.is_on_the_line() => self.begin(),
            Command::Respawn | Command::WaitForKey | Command::Switch(_) => {}
            Command::Place(_) | Command::Set(..) | Command::Fix(..) => self.unrank(Unranked::Aid),
        }
        self.probe_anew();
    }

    /// Takes the body back by `ticks`, and keeps the controller and the tuning. The keyboard takes over from any script.
    pub(super) fn rewind(&mut self, ticks: usize) {
        let chosen: Vec<Command> = self.game().choices().collect();
        self.timeline.rewind(&self.level, ticks);
        let tick = self.game().tick;
        self.outputs.record(|recording| recording.truncate(tick));
        self.outputs.trace(|trace| trace.truncate(tick));
        for command in chosen {
            if !self.game().choices().any(|choice| choice == command) {
                self.command(command);
            }
        }
        self.held_until = 0;
        self.script.clear();
        self.probe_anew();
        self.show_present();
        // Unlike `unrank`, this also marks a run that has already finished.
        if self.is_on_the_line() {
            self.begin();
        } else {
            self.unranked.get_or_insert(Unranked::Aid);
        }
    }

    pub(super) fn reload(&mut self, level: Level) {
        let [old, new] = [&self.level.spawn, &level.spawn];
        let is_same_spawn = old.at == new.at && old.yaw == new.yaw;
        self.timeline.reload(&self.level, &level);
        self.level = level;
        self.events.clear();
        self.outputs.end_recording();
        if self.has_started() || self.was_placed {
            self.unranked.get_or_insert(Unranked::Reload);
        } else if is_same_spawn && self.stands_at_spawn() {
            // A restart would change nothing but the camera, which the author may have turned.
            self.begin();
        } else {
            self.command(Command::Restart);
        }
        self.probe_anew();
    }

    /// Whether the body stands straight over or under the spawn, and has not fallen or finished.
    fn stands_at_spawn(&self) -> bool {
        let game = self.game();
        let away = flat(game.body.feet() - self.level.spawn.at);
        let is_untouched = game.progress.falls == 0 && game.progress.finished.is_none();
        is_untouched && game.body.is_grounded() && away.norm() < SKIN
    }

    pub(super) fn result(&self) -> Option<Record> {
        let game = self.game();
        if game.progress.finished.is_none() || self.unranked.is_some() {
            return None;
        }
        Some(Record {
            level: self.level.name.clone(),
            seconds: self.run_time(),
            coins: game.progress.coins(),
            path: self.path.clone(),
            switches: self.switches.clone(),
        })
    }

    /// Whether this run, as it has ended, earns `medal`.
    pub fn has_earned(&self, medal: Medal) -> bool {
        let result = self.result();
        result.is_some_and(|result| medal.is_earned_by(&result, &(&self.level).into()))
    }

    /// Whether a run with the controller `kind` can set a record in this level.
    fn allows(&self, kind: Kind) -> bool {
        kind == Kind::Corrected || (kind == Kind::Naive && self.level.switching)
    }

    fn unranked_from_start(&self) -> Option<Unranked> {
        if !self.allows(self.game().kind()) {
            Some(Unranked::Controller)
        } else if self.has_help() {
            Some(Unranked::Aid)
        } else {
            None
        }
    }

    fn has_help(&self) -> bool {
        self.is_aided || self.game().is_tuned(&self.level)
    }

    /// Whether this run sets no record, and a new one with the corrected controller would.
    pub(super) fn is_mended_by_restart(&self) -> bool {
        let is_spoilt = self.unranked.is_some_and(|why| why != Unranked::NoKey);
        is_spoilt && !self.has_help()
    }

    fn begin(&mut self) {
        self.unranked = self.unranked_from_start();
        self.was_placed = false;
        self.held_until = 0;
        self.path.clear();
        self.switches.clear();
        self.sample();
    }

    /// Keeps the feet for the record's ghost, if a sample is due.
    fn sample(&mut self) {
        let game = &self.timeline.now().player;
        let due = (game.clock * u64::from(SAMPLE_RATE) / u64::from(game.rate)) as usize + 1;
        let can_set_record = self.unranked.is_none() && self.level.goal.is_some();
        if can_set_record && self.path.len() < due.min(Record::MAX_SAMPLES) {
            let was_naive = self.switches.len() % 2 == 1;
            if was_naive != (game.kind() == Kind::Naive) {
                self.switches.push(self.path.len());
            }
            self.path.push(Record::sample(game.drawn_feet()));
        }
    }
}
