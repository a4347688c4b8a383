//! The camera along the bundled levels' scripts, and the helpers that record its frames.

use std::path::Path;

use surefoot::collision::{Point, Vector, up};
use surefoot::game::{Camera, GameState, Pose, Script, Shot, Steering};
use surefoot::level::{BUILT_IN, Level, LevelOrigin};
use surefoot::play::LaunchOptions;

use surefoot::window::{Cutaway, Drawn, Sightline};

use crate::harness::Harness;
use crate::support::files::{Folder, column, read};
use crate::support::scene::script;

/// A second, in ticks.
const SECOND: usize = 60;

pub struct Frame {
    pub game: GameState,
    pub shot: Shot,
}

impl Frame {
    /// Whether `point` is inside a 16:9 picture that is 54° high.
    pub fn shows(&self, point: Point) -> bool {
        let look = self.shot.look;
        let right = look.cross(&Vector::y()).normalize();
        let way = point - self.shot.eye;
        let half_height = way.dot(&look) * 27.0_f64.to_radians().tan();
        let is_level_with = way.dot(&right.cross(&look)).abs() < half_height;
        is_level_with && way.dot(&right).abs() < half_height * 16.0 / 9.0
    }

    pub fn feet(&self) -> Point {
        self.game.body.feet()
    }
}

/// What the camera shows after each tick of a script, up to the goal.
pub struct Film {
    pub frames: Vec<Frame>,
    pub drawn: Drawn,
}

impl Film {
    pub fn of(level: Level, script: &Script, steering: Steering) -> Self {
        let mut game = script.start(&level, None, None);
        let mut camera = Camera::new(&level, &Pose::of(&game));
        let mut frames = Vec::new();
        let _stopped_at_goal = script.play(&level, &mut game, |game| {
            if game.tick > 0 {
                camera.follow_tick(&level, game, steering);
            }
            frames.push(Frame {
                game: game.clone(),
                shot: camera.shot,
            });
            game.progress.finished.map_or(Ok(()), Err)
        });
        let drawn = Drawn::of(&level);
        Self { frames, drawn }
    }

    /// Calls `each` with the number of every frame, and the cutaway as the window has it then.
    pub fn with_cutaway(&self, mut each: impl FnMut(usize, &Cutaway)) {
        let mut cutaway = Cutaway::default();
        for (tick, frame) in self.frames.iter().enumerate() {
            let sight = Sightline {
                world: &self.drawn.world,
                figure: Pose::of(&frame.game),
                shot: frame.shot,
                is_side_view: false,
            };
            cutaway.update(&self.drawn, &sight, 1.0 / SECOND as f64);
            each(tick, &cutaway);
        }
    }

    /// Whether `point` is on the screen at `tick`, with nothing drawn in front of it.
    pub fn is_visible(&self, tick: usize, cutaway: &Cutaway, point: Point) -> bool {
        let frame = &self.frames[tick];
        let time = frame.game.time();
        let way = frame.shot.eye - point;
        // In steps, since a solid may be cut at one place and drawn at another.
        let steps = (way.norm() / 0.05) as u32;
        let is_blocked = |step: u32| {
            let place = point + way * f64::from(step) / f64::from(steps);
            let pieces = self.drawn.world.pieces_near(place, 0.0);
            pieces.into_iter().any(|(solid, piece)| {
                let local = self.drawn.world.pose(solid, time).inverse() * place;
                piece.holds(local, 0.0) && cutaway.remaining(solid, place) > 0.5
            })
        };
        frame.shows(point) && !(0..steps).any(is_blocked)
    }

    /// Where the ground that the body stands on at `tick` is at an `earlier` one.
    fn ground_at(&self, tick: usize, earlier: usize) -> Point {
        let [now, then] = [tick, earlier].map(|tick| self.frames[tick].game.time());
        let feet = self.frames[tick].feet();
        let world = &self.drawn.world;
        let ground = world.cast_ball(feet + up(0.5), 0.3, up(-1.0), now).unwrap();
        world.pose(ground.solid, then) * world.pose(ground.solid, now).inverse() * feet
    }

    /// The ticks of each jump's take-off and landing.
    fn jumps(&self) -> Vec<(usize, usize)> {
        let is_jumping = |tick: usize| self.frames[tick].game.body.is_jumping();
        let is_grounded = |tick: &usize| self.frames[*tick].game.body.is_grounded();
        let mut jumps = Vec::new();
        for tick in 0..self.frames.len() - 1 {
            if is_jumping(tick + 1) && !is_jumping(tick) {
                let landing = (tick + 1..self.frames.len()).find(is_grounded);
                jumps.extend(landing.map(|landing| (tick, landing)));
            }
        }
        jumps
    }

    /// Ticks in which the eye moves 0.35 m more than the body, or turns over 4°.
    pub fn cuts(&self) -> usize {
        let is_cut = |before: &Frame, after: &Frame| {
            let extra =
                (after.shot.eye - before.shot.eye).norm() - (after.feet() - before.feet()).norm();
            let turn = after.shot.look.angle(&before.shot.look).to_degrees();
            (extra > 0.35 || turn > 4.0) && before.game.placements == after.game.placements
        };
        self.frames
            .windows(2)
            .filter(|pair| is_cut(&pair[0], &pair[1]))
            .count()
    }

    /// From the chest to the eye, after each tick.
    pub fn distances(&self) -> Vec<f64> {
        let distance = |frame: &Frame| (frame.shot.eye - frame.feet() - up(1.4)).norm();
        self.frames.iter().map(distance).collect()
    }

    /// Ticks that do not show where the feet will be in a second.
    fn blind_ticks(&self) -> usize {
        let windows = self.frames.windows(SECOND + 1);
        windows
            .filter(|second| !second[0].shows(second[SECOND].feet()))
            .count()
    }

    /// For each jump, whether its landing was in the picture 0.3 s before it.
    fn landings_shown(&self) -> Vec<bool> {
        let is_shown = |(take_off, landing): (usize, usize)| {
            self.frames[take_off.saturating_sub(18)].shows(self.frames[landing].feet())
        };
        self.jumps().into_iter().map(is_shown).collect()
    }
}

fn bundled_films(has_hints: bool) -> Vec<Film> {
    let film = |index: usize| {
        let mut level = LevelOrigin::BuiltIn(index).load().unwrap();
        if !has_hints {
            level.hints.clear();
        }
        let text = read(&format!("levels/{}.script", BUILT_IN[index].name));
        Film::of(level, &script(&text), Steering::default())
    };
    (1..BUILT_IN.len()).map(film).collect()
}

#[test]
fn the_landing_of_every_jump_in_the_bundled_scripts_can_be_seen_from_its_take_off() {
    let mut hidden = Vec::new();
    for (film, level) in bundled_films(true).iter().zip(&BUILT_IN[1..]) {
        let jumps = film.jumps();
        film.with_cutaway(|tick, cutaway| {
            for &(_, landing) in jumps.iter().filter(|(take_off, _)| *take_off == tick) {
                // The ankles, since the top of a ledge that is above the camera cannot be seen.
                let ankles = film.ground_at(landing, tick) + up(0.3);
                if !film.is_visible(tick, cutaway, ankles) {
                    let from = film.frames[tick].feet();
                    hidden.push(format!(
                        "{}, tick {tick}: {from:.1} to {ankles:.1}",
                        level.name
                    ));
                }
            }
        });
    }
    assert!(hidden.is_empty(), "{hidden:#?}");
}

#[test]
fn over_the_bundled_scripts_it_never_cuts_and_shows_the_way_with_or_without_hints() {
    for has_hints in [true, false] {
        never_cuts_and_shows_the_way(&bundled_films(has_hints));
    }
}

#[track_caller]
fn never_cuts_and_shows_the_way(films: &[Film]) {
    let total = |count: fn(&Film) -> usize| films.iter().map(count).sum::<usize>() as f64;
    let ticks = total(|film| film.frames.len());
    let blind = 100.0 * total(Film::blind_ticks) / ticks;
    let landings: Vec<bool> = films.iter().flat_map(Film::landings_shown).collect();
    println!("blind {blind:.2}%, {} jumps", landings.len());
    assert_eq!(total(Film::cuts), 0.0);
    assert!(blind < 3.0);
    assert!(landings.len() > 50 && !landings.contains(&false));
    assert!(films.iter().flat_map(Film::distances).all(|far| far > 3.0));
}

#[test]
fn simulate_prints_the_very_camera_that_play_shows_at_any_frame_rate() {
    let folder = Folder::new();
    folder.write("s", read("levels/terraces.script"));
    let trace = folder
        .run(&["simulate", "terraces", "--script", "s", "--camera"])
        .out;
    let names = ["eye_x", "eye_y", "eye_z", "look_x", "look_y", "look_z"];
    let columns = names.map(|name| column::<f64>(&trace, name));
    for ticks_a_frame in [1.0, 7.0] {
        let launch = LaunchOptions {
            origins: vec![LevelOrigin::find(Path::new("terraces")).unwrap()],
            script: script(&folder.read("s")),
            ..LaunchOptions::default()
        };
        let mut harness = Harness::launch(&folder, launch);
        while harness.app.session.run.game().tick < 1500 {
            harness.app.advance(ticks_a_frame / 60.0);
            let session = &harness.app.session;
            let shot = session.viewpoint.shot(&session.run);
            let row = (session.run.drawn_time() * 60.0).round() as usize;
            for (column, shown) in columns.iter().zip(shot.eye.iter().chain(&shot.look)) {
                assert!((column[row] - shown).abs() < 1e-6, "row {row}");
            }
        }
    }
}
