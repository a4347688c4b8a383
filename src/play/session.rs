//! The state of the level being played: the run, the camera, the debug tools and the record.

use super::action::{Action, ActionSet};
use super::aids::{Aid, Aids};
use super::cinematic::Cinematic;
use super::demonstration::Demonstration;
use super::notices::{AppEvent, Notices, SignReader};
use super::platform::Watch;
use super::preferences::Preferences;
use super::record::Record;
use super::run::Run;
use super::saves::Saves;
use super::tuning::Tuning;
use super::viewpoint::Viewpoint;
use crate::controller::Kind;
use crate::game::{Command, Event, PlayerInput, Pose, Shot};
use crate::level::{Level, LevelOrigin};
use crate::text::Diagnostics;

/// The share of real time that passes in slow motion.
const SLOW_MOTION: f64 = 0.2;
/// Seconds of the game undone by each second of rewinding.
const REWIND_SPEED: f64 = 2.0;
/// Seconds between reaching the goal and seeing the results.
const CELEBRATION: f64 = 1.5;
/// A lesson is offered within this many metres, which is a checkpoint's default radius. So a
/// player who is offered a lesson at a flag has reached that flag, and respawns there to try it.
const LESSON_REACH: f64 = 2.5;
const SPLIT_SHOWN: f64 = 4.0;
/// Aids whose usual keys are beside Space, where a thumb can stray.
const BESIDE_SPACE: [Action; 3] = [Action::Rewind, Action::SlowMotion, Action::OneTick];
const RELOADED: &str = "Reloaded";

#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub old_best: Option<f64>,
    /// Seconds until the results are due, if they have not been shown.
    results_in: Option<f64>,
}

#[derive(Clone, Copy)]
struct Split {
    behind: f64,
    at: f64,
}

pub struct LevelSession {
    pub origin: LevelOrigin,
    pub run: Run,
    pub viewpoint: Viewpoint,
    pub aids: Aids,
    pub tuning: Tuning,
    pub reading: SignReader,
    pub best: Option<Record>,
    /// Set while the run is finished.
    pub finish: Option<Finish>,
    /// What is wrong with the level's last save.
    pub errors: Option<Diagnostics>,
    /// The cause and the place of the first thing that `check` would warn of. A level still in the making has no goal
    /// yet, so that one is left to `check`.
    pub warning: Option<String>,
    /// The seconds of the game that passed in the last call of `advance`.
    pub played: f64,
    /// Whether the game stands still until the next key, as it does after an edit during a pause.
    pub is_waiting: bool,
    /// The opening or the ending, while one is shown.
    pub cinematic: Option<Cinematic>,
    /// The lesson that is being played. The game stands still meanwhile.
    pub demonstration: Option<Demonstration>,
    /// The index of the last lesson that was played.
    pub last_lesson: Option<usize>,
    pub(super) watch: Watch,
    split: Option<Split>,
    /// Keys that went down since the last tick. A tap shorter than a tick still counts for one.
    tapped: ActionSet,
    /// Part of a tick that a rewind has yet to undo.
    rewind_owed: f64,
}

impl LevelSession {
    pub(super) fn new(origin: LevelOrigin, run: Run, watch: Watch, best: Option<Record>) -> Self {
        Self {
            origin,
            viewpoint: Viewpoint::new(&run),
            warning: run.level.play_warnings().summary(),
            cinematic: Cinematic::opening(&run.level).filter(|_| !run.is_scripted()),
            demonstration: None,
            last_lesson: None,
            run,
            aids: Aids::default(),
            tuning: Tuning::default(),
            reading: SignReader::default(),
            best,
            finish: None,
            errors: None,
            played: 0.0,
            is_waiting: false,
            watch,
            split: None,
            tapped: ActionSet::default(),
            rewind_owed: 0.0,
        }
    }

    /// Goes on in the level as it was just saved, or in the last good one.
    pub(super) fn take_save(
        &mut self,
        save: Result<Level, Diagnostics>,
        saves: &Saves,
        notices: &mut Notices,
    ) {
        let level = match save {
            Ok(level) => level,
            Err(errors) => {
                self.errors = Some(errors);
                return notices.withdraw(RELOADED);
            }
        };
        let was_broken = self.errors.take().is_some();
        if level.is_same_as(&self.run.level) {
            if was_broken {
                notices.show("Mended");
            }
            return;
        }
        self.best = saves.record(&level, notices);
        self.warning = level.play_warnings().summary();
        self.run.reload(level);
        self.finish = None;
        self.cinematic = None;
        self.demonstration = None;
        self.last_lesson = None;
        self.reading = SignReader::default();
        notices.events.push(AppEvent::LevelEdited);
        notices.show(RELOADED);
    }

    /// Whether no ticks run, even with no menu open.
    pub(super) fn is_stopped(&self) -> bool {
        self.is_waiting || self.aids.has(Aid::Freeze) || self.demonstration.is_some()
    }

    /// Whether something moves on the screen by itself, and should be shown at the full frame rate.
    pub fn is_animating(&self) -> bool {
        let is_demonstrating = self.demonstration.as_ref().is_some_and(|it| !it.is_over());
        is_demonstrating || self.cinematic.is_some_and(|it| it.is_moving())
    }

    /// Whether the camera moves in to the feet: it does for the probes of a frozen tick, from the side.
    pub fn is_close_up(&self) -> bool {
        let needed = [Aid::Freeze, Aid::Side, Aid::Probes];
        needed.iter().all(|&aid| self.aids.has(aid))
    }

    /// What is shown: the follow camera's view, or a cinematic's.
    pub fn shot(&self) -> Shot {
        let follow = self.viewpoint.shot(&self.run);
        let feet = self.run.pose(self.run.game()).feet;
        self.cinematic.map_or(follow, |it| it.shot(follow, feet))
    }

    /// The seconds since the goal, while the character celebrates it.
    pub fn celebration(&self) -> Option<f64> {
        let ending = self.cinematic.filter(|it| !it.is_opening())?;
        Some(ending.elapsed)
    }

    pub(super) fn skip_opening(&mut self) {
        self.cinematic.take_if(|it| it.is_opening());
    }

    /// Moves the cinematic on by `seconds` of real time, and ends it when its time has passed.
    pub(super) fn advance_cinematic(&mut self, seconds: f64, are_results_shown: bool) {
        let are_results_due = self.finish.is_some_and(|it| it.results_in.is_some());
        let is_ending_wanted = are_results_due || are_results_shown;
        if let Some(cinematic) = &mut self.cinematic {
            cinematic.elapsed += seconds;
            if cinematic.is_over() || !(cinematic.is_opening() || is_ending_wanted) {
                self.cinematic = None;
            }
        }
    }

    /// The index of the nearest lesson, if the body is close enough for it to be offered.
    pub fn lesson_nearby(&self) -> Option<usize> {
        let lessons = &self.run.level.lessons;
        let distance = |index: &usize| (lessons[*index].at - self.run.game().body.feet()).norm();
        let near = (0..lessons.len()).filter(|index| distance(index) < LESSON_REACH);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn play_lesson(&mut self, notices: &mut Notices) {
        let Some(index) = self.lesson_nearby() else {
            return;
        };
        match Demonstration::new(&self.run.level, index) {
            Ok(demonstration) => {
                self.demonstration = Some(demonstration);
                self.last_lesson = Some(index);
            }
            Err(errors) => notices.warn(errors.summary().unwrap_or_default()),
        }
    }

    pub(super) fn set_aid(&mut self, aid: Aid, on: bool) {
        self.aids.set(aid, on);
        match aid {
            Aid::Ghosts => self.run.timeline.set_ghosts(&self.run.level, on),
            Aid::Probes => self.run.set_probing(on),
            Aid::Freeze => self.run.show_present(),
            Aid::FreeCamera => self.viewpoint.set_free(on),
            // It is only a camera, so it costs no record.
            Aid::Side => return,
            Aid::Readout | Aid::Panel | Aid::Slow => {}
        }
        self.run.set_aided(self.aids.has_any_help());
    }

    pub(super) fn press(&mut self, action: Action, held: ActionSet, notices: &mut Notices) {
        if BESIDE_SPACE.contains(&action) && self.run.is_racing() {
            return notices
                .show("Not in a timed run. Freeze the game first, which gives up the record.");
        }
        self.tapped.insert(action);
        if let Some(aid) = Aid::of(action) {
            return self.set_aid(aid, !self.aids.has(aid));
        }
        match action {
            Action::Corrected => self.switch_to(Kind::Corrected, notices),
            Action::Naive => self.switch_to(Kind::Naive, notices),
            Action::Raycast => self.switch_to(Kind::Raycast, notices),
            Action::Respawn => self.run.command(Command::Respawn),
            Action::Lesson => self.play_lesson(notices),
            Action::Drop => self.drop_at_free_camera(),
            Action::OneTick => {
                self.set_aid(Aid::Freeze, true);
                let input = self.viewpoint.input(&self.run, held | self.tapped);
                self.run.tick(input);
                self.run.show_present();
                self.tapped = ActionSet::default();
            }
            _ => {}
        }
    }

    pub(super) fn switch_to(&mut self, kind: Kind, notices: &mut Notices) {
        self.run.command(Command::Switch(kind));
        notices.events.push(AppEvent::Switched(kind));
    }

    fn drop_at_free_camera(&mut self) {
        if let Some(free) = self.viewpoint.free {
            let feet = free.landing_place(&self.run);
            self.run.command(Command::Place(feet));
            self.viewpoint.look_along(&self.run, free.yaw);
            self.set_aid(Aid::FreeCamera, false);
        }
    }

    pub(super) fn advance(
        &mut self,
        seconds: f64,
        held: ActionSet,
        preferences: &Preferences,
        saves: &mut Saves,
        notices: &mut Notices,
    ) {
        if let Some(demonstration) = &mut self.demonstration {
            return demonstration.advance(seconds);
        }
        let held = held | self.tapped;
        if self.run.has_started() {
            self.skip_opening();
        }
        let tick = self.run.game().tick;
        self.viewpoint
            .steer(held, preferences, self.aids.has(Aid::Side), seconds);
        self.viewpoint.zoom_to_feet(self.is_close_up(), seconds);
        self.pass_time(seconds, held);

        // A jump waits for a tick if one is on its way. The rest of a tap is spent on this frame.
        let is_tick_coming = self.run.game().tick == tick && !self.is_stopped();
        let jump_waits = self.tapped.contains(Action::Jump) && is_tick_coming;
        self.tapped = ActionSet::default();
        if jump_waits {
            self.tapped.insert(Action::Jump);
        }

        for event in std::mem::take(&mut self.run.events) {
            notices.events.push(AppEvent::Game(event));
            match event {
                Event::Finished => self.reach_goal(saves, notices),
                Event::Checkpoint(index) => self.take_split(index),
                _ => {}
            }
        }
        if !self.run.is_racing() {
            self.split = None;
        }
        if self.run.game().progress.finished.is_none() {
            self.finish = None;
        }
        self.celebrate(seconds, preferences);
        self.aids.observe(&self.run);
        let feet = self.run.game().body.feet();
        self.reading.update(&self.run.level.signs, feet, seconds);
    }

    fn pass_time(&mut self, seconds: f64, held: ActionSet) {
        let pace = if self.aids.has(Aid::Slow) {
            SLOW_MOTION
        } else {
            1.0
        };
        self.played = seconds * pace;
        if held.contains(Action::Rewind) && !self.run.is_racing() {
            self.rewind_owed += self.played * REWIND_SPEED * f64::from(self.run.game().rate);
            let ticks = self.rewind_owed.ceil();
            self.rewind_owed -= ticks;
            self.run.rewind(ticks as usize);
        } else if self.is_stopped() {
            self.played = 0.0;
        } else {
            let follows_ticks = !self.aids.has(Aid::Slow);
            for _ in 0..self.run.ticks_due(self.played) {
                // The character stops to celebrate, whatever is held.
                let input = match self.celebration() {
                    Some(_) => PlayerInput::default(),
                    None => self.viewpoint.input(&self.run, held),
                };
                self.run.tick(input);
                if follows_ticks {
                    self.viewpoint.follow_tick(&self.run);
                }
            }
            if follows_ticks {
                return;
            }
        }
        self.viewpoint.follow_picture(&self.run, seconds);
    }

    /// Compares this run with the best, at a checkpoint that it has just reached.
    fn take_split(&mut self, checkpoint: usize) {
        let marker = &self.run.level.checkpoints[checkpoint];
        let best = self.best.as_ref().filter(|_| self.run.is_racing());
        let then = best.and_then(|best| best.time_at(&self.run.level, marker));
        self.split = then.map(|then| Split {
            behind: self.run.run_time() - then,
            at: self.run.run_time(),
        });
    }

    /// The seconds by which the run was behind the best at the checkpoint that it has just passed; negative if ahead.
    pub fn split(&self) -> Option<f64> {
        let split = self.split?;
        let age = self.run.run_time() - split.at;
        (0.0..SPLIT_SHOWN).contains(&age).then_some(split.behind)
    }

    /// Celebrates a finish until its results are due. It waits for a script that runs on past the goal.
    fn celebrate(&mut self, seconds: f64, preferences: &Preferences) {
        let results_in = self.finish.as_mut().and_then(|it| it.results_in.as_mut());
        let Some(results_in) = results_in.filter(|_| !self.run.is_scripted()) else {
            return;
        };
        *results_in -= seconds;
        if self.celebration().is_none() {
            let figure = Pose::of(self.run.game());
            let shot = self.viewpoint.shot(&self.run);
            let may_move = !preferences.reduced_motion;
            self.cinematic = Some(Cinematic::ending(&self.run.level, &figure, shot, may_move));
        }
    }

    fn reach_goal(&mut self, saves: &mut Saves, notices: &mut Notices) {
        let result = self.run.result();
        if let Some(run) = &result
            && let Some(saved) = saves.offer_record(&self.run.level, run, notices)
        {
            // Another running game may have set a record since this level was opened.
            self.best = Some(saved.best_with(self.best.as_ref()));
        }
        self.finish = Some(Finish {
            old_best: self.best.as_ref().map(|best| best.seconds),
            results_in: Some(CELEBRATION),
        });
        if let Some(run) = result {
            self.best = Some(run.best_with(self.best.as_ref()));
        }
    }

    /// Whether the results have just become due. It is true once for each finish.
    pub(super) fn take_results(&mut self) -> bool {
        let results_in = self.finish.as_mut().map(|finish| &mut finish.results_in);
        results_in.is_some_and(|wait| wait.take_if(|wait| *wait < 0.0).is_some())
    }
}
