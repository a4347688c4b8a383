//! The state of one run, and the tick that advances it.

use enumset::EnumSet;
use strum::VariantArray;

use super::anchor::Anchor;
use super::feel::Feel;
use super::fix::Fix;
use super::progress::{Collector, Event, Events, Progress};
use super::respawn::Respawn;
use super::{Command, PlayerInput};
use crate::collision::{Point, Query, SolidId, Vector, ease, turn_between, up, yaw_of};
use crate::controller::{Body, Controller, Input, Kind, Method, Observer, Probe, Report, Settings};
use crate::level::{Level, Player, TUNABLES};

pub const DEFAULT_RATE: u32 = 60;
/// How quickly the drawn figure catches up with a step, in seconds.
const STEP_LAG: f64 = 0.05;
/// How quickly it turns to face the input direction, in seconds.
const TURN_LAG: f64 = 0.05;
/// How far ahead a respawn looks for the end of the fall that it interrupts, in seconds.
const FALL_LOOK_AHEAD: u32 = 5;

/// One run. It holds neither the level nor the camera, so a ghost or a rewind is a clone.
#[derive(Clone, Debug)]
pub struct GameState {
    /// Ticks since the game began: the row of the trace.
    pub tick: u64,
    /// Ticks since the run last started over, which is what moving solids and records go by.
    pub clock: u64,
    pub rate: u32,
    pub body: Body,
    pub progress: Progress,
    /// Where the figure faces, in degrees counter-clockwise from -Z.
    pub facing: f64,
    /// How far the solid underfoot carried the body in the last tick.
    pub carried: Vector,
    /// Counts the times that the body was put somewhere, so that the view knows not to glide there.
    pub placements: u32,
    /// Whether the clock stays at zero until a key is held. See [`Command::WaitForKey`].
    pub waits_for_key: bool,
    player: Player,
    kind: Kind,
    fixes: EnumSet<Fix>,
    controller: Controller,
    feel: Feel,
    /// How far the drawn figure is still above the body.
    step_offset: f64,
}

impl GameState {
    /// A run at its start, standing on the ground if the spawn is on it.
    pub fn new(level: &Level, kind: Kind, rate: u32) -> Self {
        let player = level.player;
        let fixes = EnumSet::all();
        let mut game = Self {
            tick: 0,
            clock: 0,
            rate,
            body: Body::new(level.spawn.at),
            progress: Progress::new(level),
            facing: 0.0,
            carried: Vector::zeros(),
            placements: 0,
            waits_for_key: false,
            controller: controller(&player, kind, fixes),
            feel: Feel::default(),
            step_offset: 0.0,
            player,
            kind,
            fixes,
        };
        game.put(level, level.spawn.at, level.spawn.yaw);
        game
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn has_fix(&self, fix: Fix) -> bool {
        self.fixes.contains(fix)
    }

    /// The run's clock in seconds.
    pub fn time(&self) -> f64 {
        self.clock as f64 / f64::from(self.rate)
    }

    /// The run's time in seconds, which stops at the goal.
    pub fn run_time(&self) -> f64 {
        self.progress.finished.unwrap_or(self.clock) as f64 / f64::from(self.rate)
    }

    /// The velocity asked of the controller in the last tick.
    pub fn input_velocity(&self) -> Vector {
        self.feel.direction * self.player.speed
    }

    /// Where to draw the feet: behind the body on stairs, so that they look smooth.
    pub fn drawn_feet(&self) -> Point {
        self.body.feet() + up(self.step_offset)
    }

    /// Runs one tick with these `keys` held, and adds what the controller asked to `probes`.
    pub fn step(
        &mut self,
        level: &Level,
        keys: PlayerInput,
        probes: Option<&mut Vec<Probe>>,
    ) -> Events {
        let events = self.step_without_respawn(level, keys, probes);
        if events.contains(&Event::Fell) {
            self.respawn(level, true);
        }
        events
    }

    /// The same, but a body that falls is left where it is. For looking ahead.
    pub(super) fn step_without_respawn(
        &mut self,
        level: &Level,
        keys: PlayerInput,
        probes: Option<&mut Vec<Probe>>,
    ) -> Events {
        let is_waiting = self.waits_for_key && self.clock == 0 && keys == PlayerInput::default();
        // While the world waits, a body in the air still drops, but the ground carries none.
        let resting_body = (is_waiting && self.body.is_grounded()).then(|| self.body.clone());
        if is_waiting && resting_body.is_none() {
            // The clock stands still on purpose, which the controller would otherwise refuse.
            self.body.forget_world();
        }
        let seconds = 1.0 / f64::from(self.rate);
        let mut input = self.feel.input(&self.player, &self.body, keys, seconds);
        input.time = self.time();
        self.tick += 1;
        self.clock += u64::from(!is_waiting);

        let mut events = Events::default();
        if input.jump.is_some() {
            events.push(Event::Jumped);
        }
        let collector = Collector {
            level,
            player: &self.player,
            progress: &mut self.progress,
            events: &mut events,
            clock: self.clock,
            time: input.time + input.seconds,
            feet: self.body.feet(),
        };
        let mut observer = TickObserver { collector, probes };
        let outcome =
            self.controller
                .step_observed(&level.world, &mut self.body, input, &mut observer);
        // The ranges of `[player]` lie within the controller's. Only a body that an absurdly fast
        // lift has thrown can be refused, and that counts as falling out of the level.
        let is_out_of_range = outcome.is_err();
        let report = outcome.unwrap_or_default();
        let has_fallen = is_out_of_range || level.is_fatal(&report, self.body.feet());
        match resting_body {
            Some(body) => self.body = body,
            None => self.pose_figure(&report, input.seconds),
        }

        if let Some(speed) = report.landed {
            events.push(Event::Landed(speed));
            self.feel.touch_down(&self.body, seconds);
        }
        if has_fallen {
            events.push(Event::Fell);
        }
        events
    }

    fn respawn(&mut self, level: &Level, has_fallen: bool) {
        self.progress.falls += u32::from(has_fallen && self.progress.finished.is_none());
        let respawn = Respawn {
            level,
            controller: &self.controller,
            player: &self.player,
            time: self.time(),
        };
        let (feet, facing) = respawn.choose(&self.progress);
        self.put(level, feet, facing);
    }

    /// Whether the body, with no key held, would fall out or hit a hazard before it next stands.
    fn is_falling_out(&self, level: &Level) -> bool {
        let mut future = self.clone();
        for _ in 0..FALL_LOOK_AHEAD * self.rate {
            if future.body.is_grounded() {
                break;
            }
            let events = future.step_without_respawn(level, PlayerInput::default(), None);
            if events.contains(&Event::Fell) {
                return true;
            }
        }
        false
    }

    /// The commands that give another game this one's controller, corrections and tuning.
    pub fn choices(&self) -> impl Iterator<Item = Command> {
        let fixes = Fix::VARIANTS
            .iter()
            .map(|&fix| Command::Fix(fix, self.has_fix(fix)));
        let tuning = TUNABLES
            .iter()
            .map(|it| Command::Set(it, it.get(self.player)));
        tuning.chain(fixes).chain([Command::Switch(self.kind)])
    }

    /// Whether a correction is off, or a number differs from the level's.
    pub fn is_tuned(&self, level: &Level) -> bool {
        self.player != level.player || self.fixes != EnumSet::all()
    }

    pub fn apply(&mut self, level: &Level, command: Command) {
        match command {
            Command::Switch(kind) => self.kind = kind,
            Command::Fix(fix, true) => self.fixes |= fix,
            Command::Fix(fix, false) => self.fixes -= fix,
            Command::Set(tunable, value) => {
                let before = self.player.capsule();
                tunable.set(&mut self.player, value);
                self.player.height = self.player.height.max(2.0 * self.player.radius);
                if self.player.capsule() != before {
                    self.body.forget_world();
                }
            }
            Command::WaitForKey => self.waits_for_key = true,
            // Cutting a fall short does not take it off the count.
            Command::Respawn => self.respawn(level, self.is_falling_out(level)),
            Command::Place(at) => self.put(level, at, self.facing),
            Command::Restart => {
                self.clock = 0;
                self.progress = Progress::new(level);
                self.put(level, level.spawn.at, level.spawn.yaw);
            }
        }
        self.controller = controller(&self.player, self.kind, self.fixes);
    }

    pub(super) fn anchor(&self) -> Anchor {
        Anchor {
            feet: self.body.feet(),
            facing: self.facing,
            falls: self.progress.falls,
            was_grounded: self.body.is_grounded(),
        }
    }

    /// Goes on in an edited level from `anchor`. Tuning is kept unless the edit changed `[player]`.
    pub(super) fn reload(&mut self, old: &Level, new: &Level, anchor: Anchor) {
        self.progress = self.progress.carried_over(old, new);
        if old.player != new.player {
            self.player = new.player;
            self.controller = controller(&self.player, self.kind, self.fixes);
        }
        let feet = anchor.place(
            &mut Query::new(&new.world, self.time()),
            self.player.capsule(),
        );
        if self.progress.falls != anchor.falls || anchor.was_grounded && !self.body.is_grounded() {
            // An earlier edit has dropped the body, which is taken back.
            self.progress.falls = anchor.falls;
            self.placements += 1;
            self.facing = anchor.facing;
            self.body = Body::new(feet);
        } else if feet != self.body.feet() {
            self.body.move_to(feet);
        }
        self.body.forget_world();
        self.settle(new);
    }

    fn put(&mut self, level: &Level, feet: Point, facing: f64) {
        self.body = Body::new(feet);
        self.facing = facing;
        self.step_offset = 0.0;
        self.carried = Vector::zeros();
        self.placements += 1;
        self.feel.stop();
        self.settle(level);
    }

    /// A tick of no length, which pushes the body out of solids and finds its footing.
    fn settle(&mut self, level: &Level) {
        let mut input = Input::new(0.0, Vector::zeros(), self.player.gravity);
        input.time = self.time();
        // A body that is out of range stays as it is, and the next tick respawns it.
        let _ = self.controller.step(&level.world, &mut self.body, input);
    }

    fn pose_figure(&mut self, report: &Report, seconds: f64) {
        let most = if self.has_fix(Fix::ViewSmoothing) {
            self.player.max_step
        } else {
            0.0
        };
        self.step_offset = ((self.step_offset - report.stepped) * (1.0 - ease(seconds, STEP_LAG)))
            .clamp(-most, most);
        self.carried = report.carried;
        self.facing += report.turned;
        if self.feel.direction != Vector::zeros() {
            self.facing +=
                turn_between(self.facing, yaw_of(self.feel.direction)) * ease(seconds, TURN_LAG);
        }
    }
}

/// Collects coins and flags along the body's path, and the probes if a debug view wants them.
struct TickObserver<'a> {
    collector: Collector<'a>,
    probes: Option<&'a mut Vec<Probe>>,
}

impl Observer for TickObserver<'_> {
    fn moved_to(&mut self, feet: Point, touched: &[SolidId]) {
        self.collector.go_to(feet, touched);
    }

    fn probed(&mut self, probe: Probe) {
        if let Some(probes) = &mut self.probes {
            probes.push(probe);
        }
    }
}

fn controller(player: &Player, kind: Kind, fixes: EnumSet<Fix>) -> Controller {
    let settings = Settings {
        radius: player.radius,
        height: player.height,
        max_slope: player.max_slope,
        max_step: player.max_step,
        min_move: player.min_move,
    };
    let mut method = Method::new(kind);
    method.corrections.slope_projection = fixes.contains(Fix::SlopeProjection);
    method.corrections.step_up = fixes.contains(Fix::StepUp);
    method.corrections.snap_down = fixes.contains(Fix::SnapDown);
    method.corrections.slope_limit = fixes.contains(Fix::SlopeLimit);
    method.step_check_range = player.step_check_range;
    method.step_check_height = player.step_check_height;
    Controller::with_method(settings, method)
        .expect("every range of a level's [player] lies within the controller's")
}
