//! A best-first search from a game state to a target. Its nodes are states in which the body is on
//! the ground.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::rc::Rc;

use super::cells::{Cell, WIDTHS, phase_length};
use super::moves::{Hold, Leap, Route, Runner, Stride};
use crate::collision::{Point, Vector, flat, rounded};
use crate::game::command::PlayerInput;
use crate::game::state::GameState;
use crate::level::Level;

/// The eight ways that a keyboard can ask for.
const HEADINGS: [[f64; 2]; 8] = [
    [0.0, -1.0],
    [1.0, -1.0],
    [1.0, 0.0],
    [1.0, 1.0],
    [0.0, 1.0],
    [-1.0, 1.0],
    [-1.0, 0.0],
    [-1.0, -1.0],
];
/// How much more the time still to go counts than the time so far. More finds a route sooner, and a longer one.
const GREED: f64 = 3.0;
/// From this many metres a target is also walked and jumped straight at.
const AIMING_RANGE: f64 = 6.0;
/// Seconds for which the body must be able to stand where it has taken a coin.
const BREATHER: f64 = 0.5;

/// The length of a stride, in metres, and so of the finest cell. A search that runs out of places is made again with the next.
pub(super) const STRIDES: [f64; 3] = [1.0, 1.0 / 3.0, 1.0 / 8.0];
/// A fine search jumps onto so many solids, of those within this cosine (25°) of its heading.
const MAX_TOPS: usize = 3;
const AHEAD: f64 = 0.9;

#[derive(Clone, Copy)]
pub(super) enum Targets<'a> {
    Goal,
    /// Any one of these coins, without touching the goal, which would end the run.
    Coins(&'a [usize]),
}

impl Targets<'_> {
    /// Whether a move that ends in `game` has got there.
    pub fn is_reached(self, game: &GameState) -> bool {
        match self {
            Self::Goal => game.progress.finished.is_some(),
            Self::Coins(coins) => coins.iter().any(|&coin| game.progress.has_coin(coin)),
        }
    }

    pub fn nearest(self, level: &Level, feet: Point) -> Point {
        let distance = |place: &Point| (place - feet).norm_squared();
        let nearest = match self {
            Self::Goal => level.goal.as_ref().map(|goal| goal.spot.at),
            Self::Coins(coins) => {
                let places = coins.iter().map(|&coin| level.coins[coin].at);
                places.min_by(|a, b| distance(a).total_cmp(&distance(b)))
            }
        };
        nearest.unwrap_or(feet)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub ticks: u64,
    /// The least distance from the feet to a target, in metres.
    pub nearest: f64,
    pub nearest_at: Point,
    /// Whether there are places left to try. If it has ended, it has then run out of ticks.
    pub is_unfinished: bool,
}

/// A state, as the keys that lead to it from an earlier one. Most are never gone on from, and a game is large, so it is
/// played again when its turn comes.
struct Node {
    from: Rc<Parent>,
    holds: Vec<Hold>,
}

/// A state that has been gone on from.
struct Parent {
    game: GameState,
    /// Its place among the nodes, unless it is where the search starts.
    node: Option<usize>,
}

/// A node's place in the queue: the least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry {
    /// The coarsest grid to which it was new.
    grid: usize,
    /// The likely length of a route through it, in ticks.
    estimate: u64,
    node: usize,
}

pub(super) struct RouteSearch<'a> {
    runner: Runner<'a>,
    targets: Targets<'a>,
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<QueueEntry>>,
    visited: HashSet<Cell>,
    /// Where each obstacle was jumped at, and along which of [`HEADINGS`].
    jumped: HashSet<(Cell, usize)>,
    /// The first node that reached a target.
    found: Option<usize>,
    nearest: f64,
    nearest_at: Point,
}

impl<'a> RouteSearch<'a> {
    pub fn new(runner: Runner<'a>, from: &GameState, targets: Targets<'a>) -> Self {
        let mut search = Self {
            runner,
            targets,
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            visited: HashSet::new(),
            jumped: HashSet::new(),
            found: None,
            nearest: f64::INFINITY,
            nearest_at: from.body.feet(),
        };
        let start = Rc::new(Parent {
            game: from.clone(),
            node: None,
        });
        search.offer(&start, &Route::starting_at(from.clone()));
        search
    }

    pub fn status(&self) -> Status {
        Status {
            ticks: self.runner.ticks,
            nearest: self.nearest,
            nearest_at: self.nearest_at,
            is_unfinished: !self.queue.is_empty(),
        }
    }

    /// Searches for about `budget` ticks at most, and tells `watch` how it goes.
    pub fn run(&mut self, budget: u64, watch: &mut dyn FnMut(Status)) -> Result<Route, Status> {
        while self.found.is_none() && self.runner.ticks < budget {
            let Some(Reverse(entry)) = self.queue.pop() else {
                break;
            };
            self.expand(&entry);
            watch(self.status());
        }
        let route = self.found.map(|node| self.route_to(node));
        route.ok_or(self.status())
    }

    fn expand(&mut self, entry: &QueueEntry) {
        let from = Route::starting_at(self.game_at(entry.node));
        let parent = Rc::new(Parent {
            game: from.game.clone(),
            node: Some(entry.node),
        });
        let level = self.runner.level;
        let feet = from.game.body.feet();
        let aim = flat(self.targets.nearest(level, feet) - feet);
        if aim.norm() < AIMING_RANGE {
            self.go_straight_at(&parent, &from, heading_along(aim));
        }
        for heading in 0..HEADINGS.len() {
            self.walk(&parent, entry.grid, heading);
        }
        if let Some(switched) = self.runner.switched(&from) {
            self.offer(&parent, &switched);
        }
        let fall = (!from.game.body.is_grounded()).then_some(0.0);
        if let Some(seconds) = phase_length(level, &from.game).or(fall)
            && let Some(later) = self.runner.wait(&from, seconds)
        {
            self.offer(&parent, &later);
        }
    }

    /// Walks across one cell of `grid`, and jumps at whatever is in the way.
    fn walk(&mut self, parent: &Rc<Parent>, grid: usize, heading: usize) {
        let [x, z] = HEADINGS[heading];
        let input = PlayerInput { x, z, jump: false };
        let mut route = Route::starting_at(parent.game.clone());
        for _ in 0..WIDTHS[grid] as usize {
            let before = route.clone();
            let stride = self.runner.stride(&mut route, input);
            self.offer(parent, &route);
            if stride == Stride::Clear {
                continue;
            }
            let [.., finest] = Cell::of(&self.runner, &route.game);
            if !self.jumped.insert((finest, heading)) {
                return;
            }
            self.leap(parent, &before, input, &[Leap::FULL]);
            if self.runner.stride < STRIDES[0] {
                self.leap(parent, &route, input, &Leap::SHORT);
                self.leap_onto_tops(parent, &route, input);
            }
            match stride {
                Stride::Edge => {
                    self.leap(parent, &route, input, &[Leap::FALL]);
                    self.leap(parent, &route, input, &Leap::OVER);
                }
                _ => self.leap(parent, &route, input, &Leap::UP),
            }
            return;
        }
    }

    /// Jumps onto the middle of each of the nearest solids ahead.
    fn leap_onto_tops(&mut self, parent: &Rc<Parent>, from: &Route, heading: PlayerInput) {
        let feet = from.game.body.feet();
        let world = &self.runner.level.world;
        let mut middles = Vec::new();
        for (solid, piece) in world.pieces_near(feet, AIMING_RANGE) {
            let [low, high] = piece.bounds();
            let middle = world.pose(solid, from.game.time()) * nalgebra::center(&low, &high);
            let way = flat(middle - feet);
            if way.norm() < AIMING_RANGE && way.dot(&heading.direction()) > way.norm() * AHEAD {
                middles.push(middle);
            }
        }
        middles.sort_by(|a, b| (a - feet).norm().total_cmp(&(b - feet).norm()));
        for &middle in middles.iter().take(MAX_TOPS) {
            if let Some(landed) = self.runner.leap_onto(from, middle) {
                self.offer(parent, &landed);
            }
        }
    }

    fn go_straight_at(&mut self, parent: &Rc<Parent>, from: &Route, heading: PlayerInput) {
        let mut route = from.clone();
        self.runner.stride(&mut route, heading);
        self.offer(parent, &route);
        self.leap(parent, from, heading, &Leap::UP);
    }

    fn leap(&mut self, parent: &Rc<Parent>, from: &Route, heading: PlayerInput, leaps: &[Leap]) {
        for &leap in leaps {
            if let Some(landed) = self.runner.leap(from, heading, leap) {
                self.offer(parent, &landed);
            }
        }
    }

    /// Keeps the end of `route`, which starts at `parent`, if that is a target or somewhere new.
    fn offer(&mut self, parent: &Rc<Parent>, route: &Route) {
        let game = &route.game;
        let is_cut_short =
            matches!(self.targets, Targets::Coins(_)) && game.progress.finished.is_some();
        if self.found.is_some() || is_cut_short {
            return;
        }
        let feet = game.body.feet();
        let distance = (self.targets.nearest(self.runner.level, feet) - feet).norm();
        if distance < self.nearest {
            self.nearest = distance;
            self.nearest_at = feet;
        }
        let node = self.nodes.len();
        if self.targets.is_reached(game) && self.is_safe(route) {
            self.found = Some(node);
        } else if let Some(grid) = self.visit(game) {
            let ticks_to_go = distance / game.player().speed * f64::from(game.rate);
            let estimate = game.clock.saturating_add((GREED * ticks_to_go) as u64);
            self.queue.push(Reverse(QueueEntry {
                grid,
                estimate,
                node,
            }));
        } else {
            return;
        }
        self.nodes.push(Node {
            from: parent.clone(),
            holds: route.holds.clone(),
        });
    }

    /// Marks where the body is, and returns the coarsest grid to which that was new.
    fn visit(&mut self, game: &GameState) -> Option<usize> {
        let were_new = Cell::of(&self.runner, game).map(|it| self.visited.insert(it));
        were_new.iter().position(|&was_new| was_new)
    }

    /// Whether a run can go on from the end of `route`. A coin is no use if a piston is about to come down on the body.
    fn is_safe(&mut self, route: &Route) -> bool {
        route.game.progress.finished.is_some() || self.runner.wait(route, BREATHER).is_some()
    }

    fn game_at(&mut self, node: usize) -> GameState {
        let Node { from, holds } = &self.nodes[node];
        self.runner.replay(from.game.clone(), holds)
    }

    fn route_to(&mut self, last: usize) -> Route {
        let mut route = Route::starting_at(self.game_at(last));
        let line: Vec<usize> =
            std::iter::successors(Some(last), |&node| self.nodes[node].from.node).collect();
        for node in line.into_iter().rev() {
            for &hold in &self.nodes[node].holds {
                route.note(hold);
            }
        }
        route
    }
}

/// To two decimals, which keeps the script readable.
fn heading_along(way: Vector) -> PlayerInput {
    let unit = way.try_normalize(1e-9).unwrap_or_default();
    PlayerInput::along(rounded(unit, 100.0))
}
