//! The moves of the search: walk, jump, wait and switch. Each is simulated on a copy of the game
//! state.

use std::fmt;

use crate::collision::{Point, Vector, flat, rounded};
use crate::controller::Kind;
use crate::game::command::{Command, PlayerInput};
use crate::game::progress::Event;
use crate::game::state::GameState;
use crate::level::Level;

/// A stride that covers less than this share of the way asked for has met a wall. Sliding along one at 45° covers half.
const BLOCKED: f64 = 0.6;
/// A stride is given up after this many ticks, which only a very slow body needs.
const MAX_STRIDE_TICKS: u32 = 600;
const MAX_FLIGHT_TICKS: u32 = 1200;
/// A body that moves less than this many metres in a tick, and is not on the ground, is wedged or at the top of a jump.
const STILL: f64 = 1e-4;
/// After more such ticks than this, it is wedged.
const MAX_STILL_TICKS: u32 = 5;
/// A late jump waits this many ticks past the edge, which coyote time still allows.
const LATE_TICKS: u32 = 5;

#[derive(Clone, Copy)]
pub(super) struct Leap {
    /// Ticks of running on before the jump, or `None` for no jump.
    delay: Option<u32>,
    /// The share of a level jump's time for which the direction is held.
    steered: f64,
}

impl Leap {
    const fn new(delay: Option<u32>, steered: f64) -> Self {
        Self { delay, steered }
    }

    const fn jump(delay: u32, steered: f64) -> Self {
        Self::new(Some(delay), steered)
    }

    pub const FALL: Self = Self::new(None, f64::INFINITY);
    pub const FULL: Self = Self::jump(0, f64::INFINITY);
    /// For a wall or a coin: a whole jump, and one that comes down sooner.
    pub const UP: [Self; 2] = [Self::FULL, Self::jump(0, 0.55)];
    /// For a fine search: the lengths in between.
    pub const SHORT: [Self; 5] = [
        Self::jump(0, 0.15),
        Self::jump(0, 0.3),
        Self::jump(0, 0.45),
        Self::jump(0, 0.75),
        Self::jump(0, 0.9),
    ];
    /// For an edge: a whole jump, a shorter one, a late one that goes further, and a drop straight down.
    pub const OVER: [Self; 4] = [
        Self::FULL,
        Self::jump(0, 0.6),
        Self::jump(LATE_TICKS, f64::INFINITY),
        Self::new(None, 0.08),
    ];
}

/// How a stride ended. The route is left on the last tick that was on the ground.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    Clear,
    Wall,
    /// The next tick leaves the ground.
    Edge,
    /// The next tick sends the body back to the checkpoint.
    Danger,
}

pub(super) struct Runner<'a> {
    pub level: &'a Level,
    pub ticks: u64,
    pub stride: f64,
    /// Whether it may switch between naive and corrected.
    pub may_switch: bool,
}

impl Runner<'_> {
    /// Plays one tick, and adds it to `route`. Returns false if the body would have to respawn.
    fn tick(&mut self, route: &mut Route, input: PlayerInput) -> bool {
        route.note_tick(input);
        self.step(&mut route.game, input)
    }

    /// The same, without adding the tick to a route.
    fn step(&mut self, game: &mut GameState, input: PlayerInput) -> bool {
        self.ticks += 1;
        let events = game.step_without_respawn(self.level, input, None);
        !events.contains(&Event::Fell)
    }

    pub fn replay(&mut self, mut game: GameState, holds: &[Hold]) -> GameState {
        for &Hold { ticks, input, kind } in holds {
            if kind != game.kind() {
                game.apply(self.level, Command::Switch(kind));
            }
            self.ticks += u64::from(ticks);
            for _ in 0..ticks {
                game.step(self.level, input, None);
            }
        }
        game
    }

    /// `from` with the other controller, if the search may switch.
    pub fn switched(&self, from: &Route) -> Option<Route> {
        let kind = match from.game.kind() {
            _ if !self.may_switch => return None,
            Kind::Corrected => Kind::Naive,
            _ => Kind::Corrected,
        };
        let mut route = from.clone();
        route.game.apply(self.level, Command::Switch(kind));
        route.note(Hold {
            ticks: 0,
            input: PlayerInput::default(),
            kind,
        });
        Some(route)
    }

    /// Walks one stride along `heading`, or as far toward that as the ground allows.
    pub fn stride(&mut self, route: &mut Route, heading: PlayerInput) -> Stride {
        let seconds = 1.0 / f64::from(route.game.rate);
        let mut asked = 0.0;
        let mut walked = Vector::zeros();
        for _ in 0..MAX_STRIDE_TICKS {
            let before = route.game.clone();
            if !self.step(&mut route.game, heading) {
                route.game = before;
                return Stride::Danger;
            }
            if !route.game.body.is_grounded() {
                route.game = before;
                return Stride::Edge;
            }
            route.note_tick(heading);
            walked += flat(route.game.body.feet() - before.body.feet() - route.game.carried);
            asked += route.game.input_velocity().dot(&heading.direction()) * seconds;
            if asked >= self.stride || route.game.progress.finished.is_some() {
                break;
            }
        }
        if walked.dot(&heading.direction()) < BLOCKED * asked {
            Stride::Wall
        } else {
            Stride::Clear
        }
    }

    /// The route on from `from` to a landing or to the goal, if `leap` comes to one.
    pub fn leap(&mut self, from: &Route, heading: PlayerInput, leap: Leap) -> Option<Route> {
        let player = from.game.player();
        let level_jump =
            2.0 * (2.0 * player.jump_height / player.gravity).sqrt() * f64::from(from.game.rate);
        let steered_ticks = leap.steered * level_jump.max(1.0);
        self.fly(from, leap.delay, |tick, _| {
            if f64::from(tick) < steered_ticks {
                heading
            } else {
                PlayerInput::default()
            }
        })
    }

    /// The same for a jump that is steered all the way to come down on `spot`, as a player does onto a post.
    pub fn leap_onto(&mut self, from: &Route, spot: Point) -> Option<Route> {
        self.fly(from, Some(0), |_, game| {
            let player = game.player();
            let braking = player.speed * (player.acceleration_time + 2.0 / f64::from(game.rate));
            let way = (flat(spot - game.body.feet()) / braking).cap_magnitude(1.0);
            PlayerInput::along(rounded(way, 100.0))
        })
    }

    /// Jumps after `delay` ticks, if at all, and holds what `steer` gives for each tick.
    fn fly(
        &mut self,
        from: &Route,
        delay: Option<u32>,
        steer: impl Fn(u32, &GameState) -> PlayerInput,
    ) -> Option<Route> {
        let mut route = from.clone();
        let mut still_ticks = 0;
        for tick in 0..MAX_FLIGHT_TICKS {
            let mut input = steer(tick, &route.game);
            let is_rising = route.game.body.is_jumping() && route.game.body.velocity().y > 0.0;
            input.jump = delay.is_some_and(|delay| tick == delay || (tick > delay && is_rising));
            let before = route.game.body.feet();
            if !self.tick(&mut route, input) {
                return None;
            }
            let has_landed = route.game.body.is_grounded() && tick >= delay.unwrap_or(0);
            if has_landed || route.game.progress.finished.is_some() {
                return Some(route);
            }
            still_ticks += u32::from((route.game.body.feet() - before).norm() < STILL);
            if still_ticks > MAX_STILL_TICKS {
                return None;
            }
        }
        None
    }

    /// The route on from `from` after standing still for `seconds`, and after any fall that this ends in.
    pub fn wait(&mut self, from: &Route, seconds: f64) -> Option<Route> {
        let mut route = from.clone();
        for _ in 1..(seconds * f64::from(route.game.rate)).ceil() as u32 {
            if !self.tick(&mut route, PlayerInput::default()) {
                return None;
            }
        }
        self.leap(&route, PlayerInput::default(), Leap::FALL)
    }
}

/// An input, the ticks for which it is held, and the controller that it goes to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    ticks: u32,
    input: PlayerInput,
    kind: Kind,
}

/// Some input, and the game that it led to.
#[derive(Clone, Debug)]
pub struct Route {
    pub game: GameState,
    pub(super) holds: Vec<Hold>,
}

impl Route {
    pub(super) fn starting_at(game: GameState) -> Self {
        Self {
            game,
            holds: Vec::new(),
        }
    }

    /// Notes a hold that the game has already played.
    pub(super) fn note(&mut self, hold: Hold) {
        match self.holds.last_mut() {
            Some(last) if last.input == hold.input && last.kind == hold.kind => {
                last.ticks += hold.ticks;
            }
            _ => self.holds.push(hold),
        }
    }

    fn note_tick(&mut self, input: PlayerInput) {
        self.note(Hold {
            ticks: 1,
            input,
            kind: self.game.kind(),
        });
    }

    /// Goes on along `more`, which starts where this ends.
    pub(super) fn append(&mut self, more: Self) {
        self.game = more.game;
        for hold in more.holds {
            self.note(hold);
        }
    }
}

/// As a script.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "rate {}", self.game.rate)?;
        let first = self.holds.iter().find(|hold| hold.ticks > 0);
        let mut kind = first.map_or(self.game.kind(), |hold| hold.kind);
        writeln!(f, "start {}", kind.name())?;
        for hold in self.holds.iter().filter(|hold| hold.ticks > 0) {
            if hold.kind != kind {
                kind = hold.kind;
                writeln!(f, "{}", Command::Switch(kind))?;
            }
            writeln!(f, "{} {}", hold.ticks, hold.input)?;
        }
        Ok(())
    }
}
