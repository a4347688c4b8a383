//! The camera's faults, counted over whole runs.

use std::path::Path;

use surefoot::collision::{Point, Vector, up};
use surefoot::game::{Camera, GameState, Pose, Script, Shot, Steering};
use surefoot::level::{BUILT_IN, Level, LevelOrigin};
use surefoot::play::LaunchOptions;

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
        Self { frames }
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
        let mut shown = Vec::new();
        for (tick, pair) in self.frames.windows(2).enumerate() {
            let mut later = self.frames[tick + 1..].iter();
            if pair[1].game.body.is_jumping()
                && !pair[0].game.body.is_jumping()
                && let Some(landing) = later.find(|frame| frame.game.body.is_grounded())
            {
                shown.push(self.frames[tick.saturating_sub(18)].shows(landing.feet()));
            }
        }
        shown
    }
}

fn six_films() -> Vec<Film> {
    let film = |index: usize| {
        let level = LevelOrigin::BuiltIn(index).load().unwrap();
        assert!(level.hints.is_empty(), "film it without its hints too");
        let text = read(&format!("levels/{}.script", BUILT_IN[index].name));
        Film::of(level, &script(&text), Steering::default())
    };
    (1..BUILT_IN.len()).map(film).collect()
}

#[test]
fn over_the_six_scripts_it_never_cuts_and_shows_the_way() {
    let films = six_films();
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
