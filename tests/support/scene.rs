//! A builder for test scenes, and assertions about a run through one.

use std::convert::Infallible;
use std::path::Path;

use surefoot::collision::{Point, Vector, flat, heading};
use surefoot::controller::Kind;
use surefoot::game::{GameState, Script};
use surefoot::level::Level;
use surefoot::text::{Diagnostics, Source};
use surefoot::{Solid, World};

pub const RATES: [u32; 4] = [30, 60, 120, 240];
pub const SPEEDS: [f64; 3] = [0.5, 3.0, 10.0];

pub fn try_level(text: &str) -> Result<Level, Diagnostics> {
    Level::from_toml(
        Source::decode("test.toml", text.as_bytes())?,
        Path::new("."),
        &mut Vec::new(),
    )
}

pub fn level(text: &str) -> Level {
    try_level(text).unwrap_or_else(|errors| panic!("{errors}"))
}

pub fn script(text: &str) -> Script {
    Script::parse(&Source::decode("test.script", text.as_bytes()).unwrap())
        .unwrap_or_else(|errors| panic!("{errors}"))
}

/// A level and the keys to press in it. The body starts at the origin, and forward is -Z.
#[derive(Clone, Debug)]
pub struct Scene {
    tables: String,
    player: String,
    spawn: Point,
    /// Seconds and the rest of a script's line; or, with no seconds, a whole line.
    moves: Vec<(f64, String)>,
    pub speed: f64,
    pub rate: u32,
    pub mesh: bool,
}

impl Scene {
    pub fn empty() -> Self {
        let tables = String::new();
        let player = String::new();
        Self {
            tables,
            player,
            spawn: Point::origin(),
            moves: Vec::new(),
            speed: 7.0,
            rate: 60,
            mesh: false,
        }
    }

    pub fn floor() -> Self {
        Self::empty().block([-150.0, -1.0, -150.0], [150.0, 0.0, 150.0])
    }

    /// Calls `check` with a floor at every rate and several speeds, as primitives and as a mesh.
    pub fn every_way(check: impl Fn(Self)) {
        Self::every_rate(|scene| {
            SPEEDS
                .into_iter()
                .for_each(|speed| check(scene.clone().speed(speed)))
        });
    }

    /// Calls `check` with a floor at every rate, as primitives and as a mesh.
    pub fn every_rate(check: impl Fn(Self)) {
        for rate in RATES {
            [false, true].into_iter().for_each(|mesh| {
                check(Self {
                    rate,
                    mesh,
                    ..Self::floor()
                })
            });
        }
    }

    pub fn without_floor(self) -> Self {
        Self {
            tables: String::new(),
            ..self
        }
    }

    /// Adds a table, with its keys separated by semicolons.
    pub fn with(mut self, kind: &str, keys: &str) -> Self {
        self.tables += &format!("[[{kind}]]\n{}\n", keys.replace(';', "\n"));
        self
    }

    /// Adds the goal, with its keys separated by semicolons.
    pub fn goal(mut self, keys: &str) -> Self {
        self.tables += &format!("[goal]\n{}\n", keys.replace(';', "\n"));
        self
    }

    pub fn block(self, from: [f64; 3], to: [f64; 3]) -> Self {
        self.with("box", &format!("from = {from:?}; to = {to:?}"))
    }

    /// A wide block from `near` to `far` metres ahead.
    pub fn kerb(self, near: f64, far: f64, height: f64) -> Self {
        self.block([-60.0, 0.0, -near], [60.0, height, -far])
    }

    /// A wide ramp that starts a metre ahead and ends in a landing.
    pub fn ramp(self, degrees: f64, height: f64) -> Self {
        self.with(
            "ramp",
            &format!(
                "at = [0, 0, -1]; width = 120; angle = {degrees}; height = {height}; landing = 30"
            ),
        )
    }

    /// A wide flight that starts a metre ahead and ends in a landing.
    pub fn stairs(self, steps: u32, rise: f64, run: f64) -> Self {
        self.with(
            "stairs",
            &format!("at = [0, 0, -1]; width = 120; steps = {steps}; rise = {rise}; run = {run}; landing = 30"),
        )
    }

    pub fn spawn(self, at: [f64; 3]) -> Self {
        Self {
            spawn: at.into(),
            ..self
        }
    }

    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Sets `[player]` keys, separated by semicolons.
    pub fn player(self, keys: &str) -> Self {
        Self {
            player: keys.replace(';', "\n"),
            ..self
        }
    }

    pub fn hold(mut self, seconds: f64, way: Vector, jump: bool) -> Self {
        self.moves.push((
            seconds,
            format!("{} {} {}", way.x, way.z, if jump { "jump" } else { "" }),
        ));
        self
    }

    /// Walks toward `yaw` for as long as `metres` take at full speed.
    pub fn walk(self, yaw: f64, metres: f64) -> Self {
        let seconds = metres / self.speed;
        self.hold(seconds, heading(yaw), false)
    }

    pub fn rest(self, seconds: f64) -> Self {
        self.hold(seconds, Vector::zeros(), false)
    }

    /// Holds a jump for `seconds`, steering along `way`.
    pub fn jump(self, seconds: f64, way: Vector) -> Self {
        self.hold(seconds, way, true)
    }

    /// Jumps again and again while pushing along `way`.
    pub fn hop(self, times: usize, way: Vector) -> Self {
        (0..times).fold(self, |scene, _| scene.jump(0.4, way).hold(0.07, way, false))
    }

    pub fn command(mut self, line: &str) -> Self {
        self.moves.push((0.0, line.to_owned()));
        self
    }

    /// The level's TOML.
    pub fn text(&self) -> String {
        let easing = if self.player.contains("acceleration_time") {
            ""
        } else {
            "acceleration_time = 0"
        };
        let spawn: [f64; 3] = self.spawn.into();
        format!(
            "fall_limit = -500\n[spawn]\nat = {spawn:?}\n[player]\nspeed = {}\n{easing}\n{}\n{}",
            self.speed, self.player, self.tables
        )
    }

    pub fn level(&self) -> Level {
        let mut level = level(&self.text());
        if self.mesh {
            level.world = as_meshes(&level.world);
        }
        level
    }

    pub fn script(&self) -> Script {
        script(&self.script_text())
    }

    pub fn script_text(&self) -> String {
        let line = |(seconds, rest): &(f64, String)| match (seconds * f64::from(self.rate) - 1e-9)
            .ceil()
        {
            ticks if ticks > 0.0 => format!("{ticks} {rest}\n"),
            _ => format!("{rest}\n"),
        };
        self.moves.iter().map(line).collect()
    }

    pub fn run_with(&self, kind: Kind) -> Run {
        Run {
            scene: format!("{self:?}"),
            ..Run::of(&self.level(), &self.script(), kind, self.rate)
        }
    }

    pub fn run(&self) -> Run {
        self.run_with(Kind::Corrected)
    }
}

/// The same solids as triangles, with each face cut into a fan around an off-centre point.
pub fn as_meshes(world: &World) -> World {
    World::new(world.solids().map(|solid| {
        let mut vertices = Vec::new();
        for piece in world.pieces(solid) {
            for outline in piece
                .faces()
                .iter()
                .map(|face| face.outline(piece.points()))
            {
                let centre = Point::from(
                    outline.iter().map(|point| point.coords).sum::<Vector>() / outline.len() as f64,
                );
                let hub = centre.lerp(&outline[0], 0.004);
                vertices.extend(
                    (0..outline.len())
                        .flat_map(|i| [hub, outline[i], outline[(i + 1) % outline.len()]]),
                );
            }
        }
        let triangles: Vec<[u32; 3]> = (0..vertices.len() as u32)
            .step_by(3)
            .map(|i| [i, i + 1, i + 2])
            .collect();
        let mesh = Solid::mesh(&vertices, &triangles).unwrap();
        world
            .motion(solid)
            .into_iter()
            .fold(mesh, |mesh, &motion| mesh.moving(motion).unwrap())
    }))
}

/// The game at the start and after every tick.
pub struct Run {
    pub ticks: Vec<GameState>,
    /// What to say about the scene when a check fails.
    scene: String,
}

impl Run {
    pub fn of(level: &Level, script: &Script, kind: Kind, rate: u32) -> Self {
        let mut ticks = Vec::new();
        let Ok(()) = script.play(
            level,
            &mut script.start(level, Some(kind), Some(rate)),
            |game| {
                ticks.push(game.clone());
                Ok::<_, Infallible>(())
            },
        );
        Self {
            ticks,
            scene: level.name.clone(),
        }
    }

    pub fn feet(&self) -> impl DoubleEndedIterator<Item = Point> + Clone {
        self.ticks.iter().map(|game| game.body.feet())
    }

    pub fn last(&self) -> &GameState {
        &self.ticks[self.ticks.len() - 1]
    }

    pub fn end(&self) -> Point {
        self.last().body.feet()
    }

    pub fn highest(&self) -> f64 {
        self.feet().map(|feet| feet.y).fold(f64::MIN, f64::max)
    }

    pub fn seconds_airborne(&self) -> f64 {
        self.ticks
            .iter()
            .filter(|game| !game.body.is_grounded())
            .count() as f64
            / f64::from(self.last().rate)
    }

    /// How far the feet rose above where they were when the keys were let go for good.
    pub fn rise_after_stopping(&self) -> f64 {
        let moving = self
            .ticks
            .iter()
            .rposition(|game| game.input_velocity() != Vector::zeros())
            .unwrap();
        self.feet()
            .skip(moving)
            .map(|feet| feet.y - self.ticks[moving].body.feet().y)
            .fold(0.0, f64::max)
    }

    #[track_caller]
    pub fn expect(&self, what: &str, holds: impl Fn(&Self) -> bool) -> &Self {
        assert!(
            holds(self),
            "expected: {what}\nhighest {}, ends at {}\n{}",
            self.highest(),
            self.end(),
            self.scene
        );
        self
    }

    /// Checks each tick against the one before it.
    #[track_caller]
    pub fn each_tick(&self, what: &str, holds: impl Fn(&GameState, &GameState) -> bool) -> &Self {
        if let Some([before, after]) = self
            .ticks
            .windows(2)
            .find(|pair| !holds(&pair[0], &pair[1]))
        {
            let from = before.body.feet();
            let to = after.body.feet();
            let footing = after.body.footing();
            panic!(
                "expected on each tick: {what}\ntick {}: {from} to {to}, {footing:?}\n{}",
                after.tick, self.scene
            );
        }
        self
    }

    #[track_caller]
    pub fn stays_grounded(&self) -> &Self {
        self.each_tick("grounded", |_, game| game.body.is_grounded())
    }

    #[track_caller]
    pub fn stays_level(&self) -> &Self {
        let height = self.ticks[0].body.feet().y;
        self.each_tick("the height within 1 mm", |_, game| {
            (game.body.feet().y - height).abs() < 0.001
        })
    }

    /// Seen from above, each tick is the walk asked, to within 1%.
    #[track_caller]
    pub fn keeps_pace_and_heading(&self) -> &Self {
        self.each_tick("the walk asked", |before, game| {
            (flat(moved(before, game)) - asked(game)).norm() <= 0.01 * asked(game).norm() + 1e-9
        })
    }

    /// Along `axis`, each tick covers the input's part, to within 1%.
    #[track_caller]
    pub fn keeps_pace_along(&self, axis: Vector) -> &Self {
        self.each_tick("the input's part along the wall", |before, game| {
            (moved(before, game) - asked(game)).dot(&axis).abs() <= 0.01 * asked(game).norm()
        })
    }

    #[track_caller]
    pub fn keeps_heading(&self) -> &Self {
        self.each_tick("the heading asked", |before, game| {
            flat(moved(before, game)).cross(&asked(game)).norm() < 1e-9
        })
    }

    #[track_caller]
    pub fn never_speeds(&self) -> &Self {
        self.each_tick("no faster than asked", |before, game| {
            flat(moved(before, game)).norm() <= asked(game).norm() * 1.01 + 1e-9
        })
    }

    #[track_caller]
    pub fn rests_for(&self, seconds: f64) -> &Self {
        let from = self.last().tick - (seconds * f64::from(self.last().rate)) as u64;
        self.each_tick("at rest", |_, game| {
            game.tick < from
                || (game.body.feet() - self.end()).norm() < 1e-5 && game.body.is_grounded()
        })
    }
}

pub fn moved(before: &GameState, after: &GameState) -> Vector {
    after.body.feet() - before.body.feet()
}

/// The walk asked of one tick.
pub fn asked(game: &GameState) -> Vector {
    game.input_velocity() / f64::from(game.rate)
}
