//! One body under random commands in one random world, judged on every tick by geometry that is not the controller's.

use std::f64::consts::TAU;

use surefoot::collision::{SKIN, flat, up};
use surefoot::{
    Body, Controller, FoundBy, Input, Kind, Method, Observer, Point, Probe, Report, Settings,
    SolidId, Vector, World,
};

use crate::dice::Dice;
use crate::random_worlds::{self, Thing, YARD};

pub const RATES: [u32; 4] = [30, 60, 120, 240];
pub const TICKS: u32 = 2000;
const GRAVITY: f64 = 25.0;
const JUMP: f64 = 8.4;

/// What a whole trip came to.
#[derive(Debug, Default, PartialEq)]
pub struct Tally {
    pub end: Point,
    /// The furthest that the body was inside a solid.
    pub deepest: f64,
    /// Sweeps that met nothing, and those that a solid already touched stopped at once.
    pub free: u64,
    pub stopped: u64,
    /// Impacts after some travel that parry3d's cast found, and those that it did not.
    pub cast: u64,
    pub not_cast: u64,
    /// How often a crush, and a dead end, were looked into.
    pub crushes: u64,
    pub dead_ends: u64,
    /// The dead ends that only a jump led out of.
    pub pits: u64,
}

/// Plays the world of `seed`, and panics at the first broken promise.
pub fn play(seed: u64, kind: Kind) -> Tally {
    let mut dice = Dice::new(seed);
    let yard = Yard::new(&mut dice, kind);
    let seconds = 1.0 / f64::from(dice.pick(&RATES));
    let mut life = Life::new(&yard, &mut dice);
    let mut tally = Tally::default();
    let mut walk = Vector::zeros();
    for count in 0..TICKS {
        if dice.chance(2.0 * seconds) || count == 0 {
            walk = dice.heading() * dice.pick(&[0.0, 0.5, 3.0, 7.0, 7.0, 10.0, 10.0, 100.0]);
        }
        let mut input = Input::new(seconds, walk, GRAVITY);
        input.time = f64::from(count) * seconds;
        input.jump = (life.body.is_grounded() && dice.chance(seconds)).then_some(JUMP);

        let tick = yard.tick(&mut life.body, input);
        tally.count_sweeps(&tick.probes);
        if let Err(fault) = life.judge(&yard, &tick, &mut tally) {
            let settings = yard.settings;
            let Tick {
                from, to, probes, ..
            } = &tick;
            let probes = describe(probes);
            panic!(
                "seed {seed}, {kind:?}, tick {count}: {fault}\n{settings:?}\n{input:?}\n{from} to {to}\n{probes}"
            );
        }
        if tick.report.crushed || dice.chance(seconds / 8.0) {
            life = Life::new(&yard, &mut dice);
        }
    }
    tally.end = life.body.feet();
    tally
}

/// Whether a body at `feet` in the world of `seed` can leave by walking, and whether by a jump.
pub fn ways_out(seed: u64, feet: Point) -> [bool; 2] {
    let yard = Yard::new(&mut Dice::new(seed), Kind::Corrected);
    let mut body = Body::new(feet);
    yard.tick(&mut body, Input::new(0.0, Vector::zeros(), GRAVITY));
    assert!(body.is_grounded());
    [None, Some(JUMP)].map(|jump| yard.can_leave(&body, 0.0, Vector::x(), jump))
}

/// A line for each sweep and decision.
pub fn describe(probes: &[Probe]) -> String {
    let mut text = String::new();
    for probe in probes {
        match probe {
            Probe::Sweep {
                purpose,
                from,
                to,
                hit,
                ..
            } => {
                let met = hit.map(|hit| (hit.contact.point, hit.contact.normal));
                text += &format!(
                    "{purpose:?} from {from:.4?} by {:.4?} met {met:.4?}\n",
                    to - from
                );
            }
            Probe::Decision(decision) => text += &format!("{decision}\n"),
            _ => {}
        }
    }
    text
}

impl Tally {
    fn count_sweeps(&mut self, probes: &[Probe]) {
        for probe in probes {
            let Probe::Sweep { hit, .. } = probe else {
                continue;
            };
            match hit {
                None => self.free += 1,
                Some(hit) if hit.fraction <= 0.0 => self.stopped += 1,
                Some(hit) if hit.found_by == FoundBy::ShapeCast => self.cast += 1,
                Some(_) => self.not_cast += 1,
            }
        }
    }
}

/// A world, as the controller has it and as the oracle does.
struct Yard {
    origin: Point,
    things: Vec<Thing>,
    world: World,
    has_motion: bool,
    settings: Settings,
    kind: Kind,
    controller: Controller,
}

/// All that an observer is told in one tick.
struct Log {
    path: Vec<Point>,
    probes: Vec<Probe>,
}

impl Observer for Log {
    fn moved_to(&mut self, feet: Point, _: &[SolidId]) {
        self.path.push(feet);
    }

    fn probed(&mut self, probe: Probe) {
        self.probes.push(probe);
    }
}

struct Tick {
    input: Input,
    from: Point,
    to: Point,
    /// Where the body really went, without what it only tried.
    path: Vec<Point>,
    was_grounded: bool,
    report: Report,
    probes: Vec<Probe>,
}

impl Tick {
    fn end_time(&self) -> f64 {
        self.input.time + self.input.seconds
    }

    fn is_walked(&self) -> bool {
        self.was_grounded && self.report.ground.is_some() && self.report.landed.is_none()
    }
}

impl Yard {
    fn new(dice: &mut Dice, kind: Kind) -> Self {
        let origin = Point::from(dice.within([5000.0, 100.0, 5000.0]) * dice.pick(&[0.0, 1.0]));
        let has_motion = dice.chance(0.4);
        let things = random_worlds::yard(dice, origin, has_motion);
        let mut settings = Settings::default();
        if dice.chance(0.4) {
            settings.radius = dice.pick(&[0.2, 0.35, 0.6]);
            settings.height = 2.0 * settings.radius + dice.pick(&[0.0, 0.5, 1.1]);
            settings.max_slope = dice.pick(&[20.0, 35.0, 60.0]);
            settings.max_step = dice.pick(&[0.0, 0.15, 0.4, 0.7]);
        }
        Self {
            origin,
            world: random_worlds::world(&things),
            things,
            has_motion,
            settings,
            kind,
            controller: Controller::with_method(settings, Method::new(kind)).unwrap(),
        }
    }

    fn tick(&self, body: &mut Body, input: Input) -> Tick {
        let from = body.feet();
        let was_grounded = body.is_grounded();
        let mut log = Log {
            path: vec![from],
            probes: Vec::new(),
        };
        let outcome = self
            .controller
            .step_observed(&self.world, body, input, &mut log);
        Tick {
            input,
            from,
            to: body.feet(),
            path: log.path,
            was_grounded,
            report: outcome.unwrap(),
            probes: log.probes,
        }
    }

    fn depth(&self, feet: Point, time: f64) -> f64 {
        random_worlds::depth(&self.things, &self.settings, feet, time)
    }

    /// Whether the body's centre meets nothing on the straight way between two places of the feet.
    fn is_open(&self, from: Point, to: Point, time: f64) -> bool {
        let centre = up(self.settings.height / 2.0);
        self.things.iter().all(|thing| {
            let [from, to] = [from, to].map(|feet| thing.local(feet + centre, time));
            thing.surface.distance(from, to, 0.001) > 0.0
        })
    }

    fn passed_through(&self, tick: &Tick) -> bool {
        let is_blocked = |leg: &[Point]| !self.is_open(leg[0], leg[1], tick.end_time());
        tick.path.last() != Some(&tick.to) || tick.path.windows(2).any(is_blocked)
    }

    /// Whether something that moves may have carried or pushed the body.
    fn was_moved(&self, tick: &Tick) -> bool {
        let is_moving = |&solid| self.world.motion(solid).is_some();
        tick.report.touched().iter().any(is_moving)
    }

    /// A crush needs a solid that overlaps the body, and no free place within a substep to any side.
    fn judge_crush(&self, tick: &Tick) -> Result<(), String> {
        if !self.has_motion {
            return Err("crushed with nothing moving".into());
        }
        // The tick ended at the stride that found no room, at some moment within it.
        let is_trapped_at = |time: f64| {
            let is_way_out =
                |feet: Point| self.depth(feet, time) < -SKIN && self.is_open(tick.to, feet, time);
            let stride = self.settings.radius / 3.0;
            let mut places = headings()
                .flat_map(|way| [0.25, 0.5, 1.0].map(|share| tick.to + way * stride * share));
            self.depth(tick.to, time) > 0.0 && !places.any(is_way_out)
        };
        let mut moments = (1..=16)
            .rev()
            .map(|part| tick.input.time + tick.input.seconds * f64::from(part) / 16.0);
        if moments.any(is_trapped_at) {
            Ok(())
        } else {
            Err("crushed with a way out".into())
        }
    }

    /// Whether some straight walk, perhaps with a `jump` at its start, takes `body` half a radius to one side.
    fn can_leave(&self, body: &Body, time: f64, back: Vector, jump: Option<f64>) -> bool {
        [back].into_iter().chain(headings()).any(|way| {
            let mut walker = body.clone();
            (0..30).any(|count| {
                let mut input = Input::new(1.0 / 60.0, way * 3.0, GRAVITY);
                input.time = time + f64::from(count) / 60.0;
                input.jump = jump.filter(|_| count == 0);
                self.controller
                    .step(&self.world, &mut walker, input)
                    .unwrap();
                flat(walker.feet() - body.feet()).norm() > self.settings.radius / 2.0
            })
        })
    }
}

fn headings() -> impl Iterator<Item = Vector> {
    (0..16).map(|index| {
        let (sin, cos) = (f64::from(index) * TAU / 16.0).sin_cos();
        Vector::new(cos, 0.0, sin)
    })
}

/// A body from its drop into the yard until the next one.
struct Life {
    body: Body,
    is_new: bool,
    /// Seconds for which it has neither stood nor fallen.
    hanging: f64,
    /// Whether a moving solid has just pressed it into its skin. Getting that back is a push, and no walk.
    was_squeezed: bool,
    /// Where it landed, or last got out of a dead end.
    walk_start: Point,
}

impl Life {
    fn new(yard: &Yard, dice: &mut Dice) -> Self {
        let feet = yard.origin + dice.within([YARD - 1.0, 1.5, YARD - 1.0]) + up(1.5);
        Self {
            body: Body::new(feet),
            is_new: true,
            hanging: 0.0,
            was_squeezed: false,
            walk_start: feet,
        }
    }

    fn judge(&mut self, yard: &Yard, tick: &Tick, tally: &mut Tally) -> Result<(), String> {
        if tick.report.crushed {
            tally.crushes += 1;
            return yard.judge_crush(tick);
        }
        let inside = yard.depth(tick.to, tick.end_time());
        tally.deepest = tally.deepest.max(inside);
        let is_finite = (tick.to + self.body.velocity())
            .iter()
            .all(|value| value.is_finite());
        if !is_finite || inside > 0.0002 {
            return Err(format!("{inside} m inside a solid"));
        }
        if self.body.is_grounded() && inside < -0.02 {
            return Err("grounded with nothing within the skin".into());
        }
        if self.is_new {
            self.is_new = false;
            self.walk_start = tick.to;
            return Ok(());
        }
        if yard.passed_through(tick) {
            return Err("passed through a solid".into());
        }
        let was_pushed = self.was_squeezed || yard.was_moved(tick);
        self.was_squeezed = was_pushed && yard.has_motion && inside > -0.75 * SKIN;
        if yard.kind != Kind::Corrected || was_pushed {
            self.hanging = 0.0;
            self.walk_start = tick.to;
            return Ok(());
        }
        if tick.is_walked() {
            self.hanging = 0.0;
            self.judge_walk(yard, tick, tally)
        } else {
            self.walk_start = tick.to;
            self.judge_flight(tick)
        }
    }

    fn judge_walk(&mut self, yard: &Yard, tick: &Tick, tally: &mut Tally) -> Result<(), String> {
        let walk = tick.input.walk;
        let asked = walk.norm() * tick.input.seconds;
        let moved = tick.to - tick.from;
        if flat(moved).norm() > asked * 1.01 {
            return Err("walked faster than asked".into());
        }
        if moved.dot(&walk) < -1e-6 * walk.norm() {
            return Err("walked backward, as a body that shakes does".into());
        }
        let is_dead_end = moved.norm() < 0.05 * asked;
        if is_dead_end && (tick.to - self.walk_start).norm() > yard.settings.radius {
            tally.dead_ends += 1;
            self.walk_start = tick.to;
            if yard.can_leave(&self.body, tick.end_time(), -walk.normalize(), None) {
                return Ok(());
            }
            tally.pits += 1;
            if !yard.can_leave(&self.body, tick.end_time(), -walk.normalize(), Some(JUMP)) {
                let back = Input::new(tick.input.seconds, -walk, GRAVITY);
                let probes = describe(&yard.tick(&mut self.body, back).probes);
                return Err(format!(
                    "cannot get out of what it walked into. The way back:\n{probes}"
                ));
            }
        }
        Ok(())
    }

    fn judge_flight(&mut self, tick: &Tick) -> Result<(), String> {
        let is_held = !self.body.is_grounded() && (tick.to.y - tick.from.y).abs() < 1e-5;
        self.hanging = if is_held {
            self.hanging + tick.input.seconds
        } else {
            0.0
        };
        if self.hanging > 0.25 {
            return Err("hangs, neither grounded nor falling".into());
        }
        Ok(())
    }
}
