//! The keys of play, turned into commands, orders and aids.

use super::keys::{Action, Held};
use super::lab::{Aid, Lab};
use super::reload::Watcher;
use super::run::{Run, Unranked};
use super::saves::{Record, Saves, Settings};
use super::sound::{Effect, Speaker};
use super::view::{FreeCamera, View};
use crate::collision::{Vector, up};
use crate::controller::Kind;
use crate::game::{Command, Event, Order, Steering, heading};
use crate::level::{Diagnostics, Level, Origin};

/// The share of full speed with the walk key held.
const WALK: f64 = 0.35;
/// The share of real time that passes in slow motion.
const SLOW_MOTION: f64 = 0.2;
/// Seconds of the game undone by each second of rewinding.
const REWIND_SPEED: f64 = 2.0;
/// Of the camera, in degrees a second.
const ORBIT_SPEED: f64 = 140.0;
const TILT_SPEED: f64 = 70.0;
/// Of the free camera, in metres a second.
const FLY_SPEED: f64 = 14.0;

/// How a run ended.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    /// The best time before this run.
    pub old_best: Option<f64>,
    /// Seconds since the goal was reached.
    pub age: f64,
    /// Whether the results have been shown.
    pub shown: bool,
}

/// A run, its picture and its aids.
pub struct Session {
    pub origin: Origin,
    pub run: Run,
    pub view: View,
    pub lab: Lab,
    pub best: Option<Record>,
    pub finish: Option<Finish>,
    /// What is wrong with the level's last save.
    pub errors: Option<Diagnostics>,
    watcher: Watcher,
    /// Keys that went down since the last tick. A tap shorter than a tick still counts for one.
    tapped: Held,
    /// Part of a tick that a rewind has yet to undo.
    rewind_owed: f64,
}

impl Session {
    pub fn new(origin: Origin, run: Run, watcher: Watcher, saves: &mut Saves) -> Self {
        let view = View::new(&run);
        let best = saves.record(&run.level);
        let lab = Lab::default();
        let tapped = Held::default();
        Self {
            origin,
            run,
            view,
            lab,
            best,
            finish: None,
            errors: None,
            watcher,
            tapped,
            rewind_owed: 0.0,
        }
    }

    /// The best run, if it is to be raced.
    pub fn rival<'a>(best: &'a Option<Record>, settings: &Settings) -> Option<&'a Record> {
        best.as_ref().filter(|_| settings.race_best)
    }

    /// Takes up the level's latest save, if there is one. Returns a notice of it.
    pub fn poll_files(&mut self, saves: &mut Saves) -> Option<String> {
        let level = self
            .watcher
            .poll()?
            .map_err(|errors| self.errors = Some(errors))
            .ok()?;
        let was_broken = self.errors.take().is_some();
        if level.fingerprint == self.run.level.fingerprint
            && level.source.text == self.run.level.source.text
        {
            return was_broken.then(|| "Mended".to_owned());
        }
        self.best = saves.record(&level);
        self.run.reload(level);
        self.view.reload(&self.run);
        Some(
            first_warning(&self.run.level).map_or("Reloaded".to_owned(), |warning| {
                format!("Reloaded\n{warning}")
            }),
        )
    }

    pub fn toggle(&mut self, aid: Aid) {
        self.lab.toggle(aid);
        let on = self.lab.has(aid);
        match aid {
            Aid::Ghosts => self.run.timeline.set_ghosts(&self.run.level, on),
            Aid::Probes => self.run.probing = on,
            Aid::Freeze => self.run.show_present(),
            Aid::FreeCamera => {
                self.view.free_camera =
                    on.then(|| FreeCamera::new(self.view.camera.eye, self.view.camera.target))
            }
            Aid::Side | Aid::Readout | Aid::Panel | Aid::Slow => {}
        }
        self.run.unrank(Unranked::Aid);
    }

    /// Acts on a key that went down.
    pub fn press(&mut self, action: Action, repeat: bool, held: Held, speaker: &Speaker) {
        if repeat && action != Action::OneTick {
            return;
        }
        self.tapped = self.tapped.with(action);
        let toggled = if self.run.game().kind() == Kind::Corrected {
            Kind::Naive
        } else {
            Kind::Corrected
        };
        let mut switch = |kind: Kind| {
            self.run.order(Order::Switch(kind));
            speaker.play(Effect::Blip, 0.75 + 0.25 * f32::from(kind as u8), 1.0);
        };
        match action {
            Action::Toggle => switch(toggled),
            Action::Naive => switch(Kind::Naive),
            Action::Raycast => switch(Kind::Raycast),
            Action::Corrected => switch(Kind::Corrected),
            Action::Respawn => self.run.order(Order::Respawn),
            Action::Restart => self.restart(),
            Action::Regroup => self
                .run
                .timeline
                .set_ghosts(&self.run.level, self.lab.has(Aid::Ghosts)),
            Action::Drop => {
                if let Some(free) = self.view.free_camera {
                    self.run.order(Order::Place(free.eye));
                    self.view.look_along(&self.run, free.yaw);
                    self.toggle(Aid::FreeCamera);
                }
            }
            Action::OneTick => {
                if !self.lab.has(Aid::Freeze) {
                    self.toggle(Aid::Freeze);
                }
                let held = held.and(std::mem::take(&mut self.tapped));
                self.run.single_tick(self.command(held));
            }
            _ => Aid::of(action).into_iter().for_each(|aid| self.toggle(aid)),
        }
    }

    pub fn restart(&mut self) {
        self.run.order(Order::Restart);
        if self.lab.has_any() {
            self.run.unrank(Unranked::Aid);
        }
    }

    /// Lets `seconds` of real time pass with these keys `held`.
    pub fn advance(
        &mut self,
        seconds: f64,
        held: Held,
        settings: &Settings,
        speaker: &Speaker,
        saves: &mut Saves,
    ) {
        let held = held.and(self.tapped);
        let tick = self.run.game().tick;
        let pace = if self.lab.has(Aid::Slow) {
            SLOW_MOTION
        } else {
            1.0
        };
        let played = if held.has(Action::Rewind) {
            self.rewind_owed += seconds * pace * REWIND_SPEED * f64::from(self.run.game().rate);
            let ticks = self.rewind_owed.ceil();
            self.rewind_owed -= ticks;
            self.run.rewind(ticks as usize);
            seconds * pace
        } else if self.lab.has(Aid::Freeze) {
            0.0
        } else {
            self.run.advance(seconds * pace, self.command(held));
            seconds * pace
        };
        // Only a jump waits for a tick. The rest of a tap is spent on this frame.
        let waits = self.tapped.has(Action::Jump) && self.run.game().tick == tick;
        self.tapped = if waits {
            Held::default().with(Action::Jump)
        } else {
            Held::default()
        };

        for event in std::mem::take(&mut self.run.events) {
            self.view.react(event, &self.run, speaker, settings);
            if event == Event::Finished {
                self.reach_goal(saves);
            }
        }
        let is_finished = self.run.game().progress.finished.is_some();
        self.finish = self.finish.filter(|_| is_finished).map(|finish| Finish {
            age: finish.age + seconds,
            ..finish
        });
        self.lab.observe(&self.run);
        let steering = self.steer(held, settings, seconds);
        self.view.advance(
            &self.run,
            Self::rival(&self.best, settings),
            steering,
            speaker,
            [seconds, played],
        );
    }

    fn reach_goal(&mut self, saves: &mut Saves) {
        self.finish = Some(Finish {
            old_best: self.best.as_ref().map(|best| best.seconds),
            age: 0.0,
            shown: false,
        });
        let Some(result) = self.run.result() else {
            return;
        };
        let coins = self
            .best
            .as_ref()
            .map_or(0, |best| best.coins)
            .max(result.coins);
        let best = Record {
            coins,
            ..self
                .best
                .clone()
                .filter(|best| best.seconds <= result.seconds)
                .unwrap_or(result)
        };
        if self.best.as_ref() != Some(&best) {
            saves.save_record(&self.run.level, &best);
        }
        self.best = Some(best);
    }

    fn command(&self, held: Held) -> Command {
        if self.view.free_camera.is_some() {
            return Command::default();
        }
        let wish = way(held, heading(self.view.camera.yaw), self.view.camera.yaw);
        // Adding zero turns -0 into 0, which reads better in a recording.
        Command {
            x: wish.x + 0.0,
            z: wish.z + 0.0,
            jump: held.has(Action::Jump),
        }
    }

    /// Moves the free camera, or else says how the follow camera is steered.
    fn steer(&mut self, held: Held, settings: &Settings, seconds: f64) -> Steering {
        let speed = |inverted: bool| {
            f64::from(settings.camera_speed) / if inverted { -100.0 } else { 100.0 }
        };
        let orbit = held.axis(Action::OrbitLeft, Action::OrbitRight)
            * ORBIT_SPEED
            * speed(settings.invert_orbit);
        let tilt =
            held.axis(Action::TiltDown, Action::TiltUp) * TILT_SPEED * speed(settings.invert_tilt);
        let zoom = held.axis(Action::ZoomOut, Action::ZoomIn) * 1.3;
        let lively = !settings.reduced_motion;
        let side = self.lab.has(Aid::Side);
        let Some(free) = &mut self.view.free_camera else {
            return Steering {
                orbit,
                tilt,
                zoom,
                lively,
                side,
            };
        };
        let care = if held.has(Action::Walk) { WALK } else { 1.0 };
        free.yaw += orbit * seconds * care * 0.7;
        free.pitch = (free.pitch + tilt * seconds * care).clamp(-89.0, 89.0);
        let climb = f64::from(held.has(Action::Jump) || held.has(Action::ZoomOut))
            - f64::from(held.has(Action::ZoomIn));
        free.eye += (way(held, free.forward(), free.yaw) + up(climb * care)) * FLY_SPEED * seconds;
        Steering {
            side,
            ..Steering::default()
        }
    }
}

/// The cause and the place of the first thing that `check` would warn of. A level still in the making has no goal yet,
/// so that one is left to `check`.
pub fn first_warning(level: &Level) -> Option<String> {
    let warnings = level.play_warnings().messages;
    let more = if warnings.len() > 1 {
        format!("\nand {} more", warnings.len() - 1)
    } else {
        String::new()
    };
    Some(
        warnings
            .first()?
            .lines()
            .take(2)
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("\n")
            + &more,
    )
}

/// The direction that the movement keys ask for, given which way is `forward`.
fn way(held: Held, forward: Vector, yaw: f64) -> Vector {
    let way = forward * held.axis(Action::Forward, Action::Back)
        + heading(yaw - 90.0) * held.axis(Action::Right, Action::Left);
    way.try_normalize(1e-6).unwrap_or_default() * if held.has(Action::Walk) { WALK } else { 1.0 }
}
