//! One level, from its opening until another's: the attempt at it, the camera, the aids and its best run.

use super::action::{Action, Held};
use super::aids::{Aid, Aids};
use super::attempt::Attempt;
use super::cue::Cue;
use super::notices::Notices;
use super::preferences::Preferences;
use super::record::Record;
use super::saves::Saves;
use super::store::Watch;
use super::tuning::Tuning;
use super::viewpoint::Viewpoint;
use crate::controller::Kind;
use crate::game::{Event, Order};
use crate::level::Origin;
use crate::text::Diagnostics;

/// The share of real time that passes in slow motion.
const SLOW_MOTION: f64 = 0.2;
/// Seconds of the game undone by each second of rewinding.
const REWIND_SPEED: f64 = 2.0;
/// Seconds between reaching the goal and seeing the results.
const CELEBRATION: f64 = 1.2;
const RELOADED: &str = "Reloaded";

/// How the goal was reached.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// The best time before this run.
    pub old_best: Option<f64>,
    /// Seconds until the results are due, if they have not been shown.
    results_in: Option<f64>,
}

/// A level that is open.
pub struct Visit {
    /// Where it came from.
    pub origin: Origin,
    /// The run.
    pub attempt: Attempt,
    /// The cameras.
    pub viewpoint: Viewpoint,
    /// The aids that are on.
    pub aids: Aids,
    /// The panel of corrections and numbers.
    pub tuning: Tuning,
    /// Its record.
    pub best: Option<Record>,
    /// Set while the run is finished.
    pub arrival: Option<Arrival>,
    /// What is wrong with the level's last save.
    pub errors: Option<Diagnostics>,
    /// The seconds of the game that passed in the last [`Visit::advance`].
    pub played: f64,
    watch: Box<dyn Watch>,
    /// Keys that went down since the last tick. A tap shorter than a tick still counts for one.
    tapped: Held,
    /// Part of a tick that a rewind has yet to undo.
    rewind_owed: f64,
}

impl Visit {
    pub(super) fn new(
        origin: Origin,
        attempt: Attempt,
        watch: Box<dyn Watch>,
        best: Option<Record>,
    ) -> Self {
        Self {
            origin,
            viewpoint: Viewpoint::new(&attempt),
            attempt,
            aids: Aids::default(),
            tuning: Tuning::default(),
            best,
            arrival: None,
            errors: None,
            played: 0.0,
            watch,
            tapped: Held::default(),
            rewind_owed: 0.0,
        }
    }

    /// The cause and the place of the first thing that `check` would warn of. A level still in the making has no goal
    /// yet, so that one is left to `check`.
    pub(super) fn first_warning(&self) -> Option<String> {
        self.attempt.level.play_warnings().summary()
    }

    /// Takes up the level's latest save, if there is one.
    pub(super) fn poll_files(&mut self, saves: &Saves, notices: &mut Notices) {
        let level = match self.watch.poll() {
            None => return,
            Some(Ok(level)) => level,
            Some(Err(errors)) => {
                self.errors = Some(errors);
                return notices.withdraw(RELOADED);
            }
        };
        let was_broken = self.errors.take().is_some();
        let old = &self.attempt.level;
        if level.fingerprint == old.fingerprint && level.source.text == old.source.text {
            if was_broken {
                notices.show("Mended");
            }
            return;
        }
        self.best = saves.record(&level, notices);
        self.attempt.reload(level);
        notices.cues.push(Cue::LevelEdited);
        match self.first_warning() {
            Some(warning) => notices.show(format!("{RELOADED}\n{warning}")),
            None => notices.show(RELOADED),
        }
    }

    pub(super) fn set_aid(&mut self, aid: Aid, on: bool) {
        self.aids.set(aid, on);
        match aid {
            Aid::Ghosts => self.attempt.timeline.set_ghosts(&self.attempt.level, on),
            Aid::Probes => self.attempt.is_probing = on,
            Aid::Freeze => self.attempt.show_present(),
            Aid::FreeCamera => self.viewpoint.set_free(on),
            Aid::Side | Aid::Readout | Aid::Panel | Aid::Slow => {}
        }
        self.attempt.set_aided(self.aids.has_any());
    }

    /// Acts on a key that went down while the keys `held` are down.
    pub(super) fn press(&mut self, action: Action, held: Held, notices: &mut Notices) {
        self.tapped.add(action);
        if let Some(aid) = Aid::of(action) {
            return self.set_aid(aid, !self.aids.has(aid));
        }
        let is_corrected = self.attempt.game().kind() == Kind::Corrected;
        match action {
            Action::Toggle if is_corrected => self.switch_to(Kind::Naive, notices),
            Action::Toggle | Action::Corrected => self.switch_to(Kind::Corrected, notices),
            Action::Naive => self.switch_to(Kind::Naive, notices),
            Action::Raycast => self.switch_to(Kind::Raycast, notices),
            Action::Respawn => self.attempt.order(Order::Respawn),
            Action::Restart => self.attempt.order(Order::Restart),
            Action::Regroup => self
                .attempt
                .timeline
                .set_ghosts(&self.attempt.level, self.aids.has(Aid::Ghosts)),
            Action::Drop => self.drop_at_free_camera(),
            Action::OneTick => {
                self.set_aid(Aid::Freeze, true);
                self.attempt
                    .single_tick(self.viewpoint.command(held.and(self.tapped)));
                self.tapped = Held::default();
            }
            _ => {}
        }
    }

    fn switch_to(&mut self, kind: Kind, notices: &mut Notices) {
        self.attempt.order(Order::Switch(kind));
        notices.cues.push(Cue::Switched(kind));
    }

    fn drop_at_free_camera(&mut self) {
        if let Some(free) = self.viewpoint.free {
            self.attempt.order(Order::Place(free.eye));
            self.viewpoint.look_along(&self.attempt, free.yaw);
            self.set_aid(Aid::FreeCamera, false);
        }
    }

    /// Lets `seconds` of real time pass with these keys `held`.
    pub(super) fn advance(
        &mut self,
        seconds: f64,
        held: Held,
        preferences: &Preferences,
        saves: &Saves,
        notices: &mut Notices,
    ) {
        let held = held.and(self.tapped);
        let tick = self.attempt.game().tick;
        self.pass_time(seconds, held);

        // Only a jump waits for a tick. The rest of a tap is spent on this frame.
        let jump_waits = self.tapped.has(Action::Jump) && self.attempt.game().tick == tick;
        self.tapped = Held::default();
        if jump_waits {
            self.tapped.add(Action::Jump);
        }

        for event in std::mem::take(&mut self.attempt.events) {
            notices.cues.push(Cue::Game(event));
            if event == Event::Finished {
                self.reach_goal(saves, notices);
            }
        }
        if self.attempt.game().progress.finished.is_none() {
            self.arrival = None;
        }
        if let Some(Arrival {
            results_in: Some(wait),
            ..
        }) = &mut self.arrival
        {
            *wait -= seconds;
        }
        self.aids.observe(&self.attempt);
        self.viewpoint.advance(
            &self.attempt,
            held,
            preferences,
            self.aids.has(Aid::Side),
            seconds,
        );
    }

    fn pass_time(&mut self, seconds: f64, held: Held) {
        let pace = if self.aids.has(Aid::Slow) {
            SLOW_MOTION
        } else {
            1.0
        };
        self.played = seconds * pace;
        if held.has(Action::Rewind) {
            self.rewind_owed += self.played * REWIND_SPEED * f64::from(self.attempt.game().rate);
            let ticks = self.rewind_owed.ceil();
            self.rewind_owed -= ticks;
            self.attempt.rewind(ticks as usize);
        } else if self.aids.has(Aid::Freeze) {
            self.played = 0.0;
        } else {
            self.attempt
                .advance(self.played, self.viewpoint.command(held));
        }
    }

    fn reach_goal(&mut self, saves: &Saves, notices: &mut Notices) {
        let result = self.attempt.result();
        if let Some(run) = &result
            && let Some(saved) = saves.offer_record(&self.attempt.level, run, notices)
        {
            // Another running game may have set a record since this level was opened.
            self.best = Some(saved.best_with(self.best.as_ref()));
        }
        self.arrival = Some(Arrival {
            old_best: self.best.as_ref().map(|best| best.seconds),
            results_in: Some(CELEBRATION),
        });
        if let Some(run) = result {
            self.best = Some(run.best_with(self.best.as_ref()));
        }
    }

    /// Whether the results have just become due. It is true once for each finish.
    pub(super) fn take_results(&mut self) -> bool {
        let Some(arrival) = self
            .arrival
            .as_mut()
            .filter(|_| !self.attempt.is_scripted())
        else {
            return false;
        };
        arrival.results_in.take_if(|wait| *wait < 0.0).is_some()
    }
}
