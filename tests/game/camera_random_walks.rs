//! Limits on what the camera does, checked on random walks in generated buildings.

use surefoot::collision::{Vector, heading, pitch_of, turn_between, up, yaw_of};
use surefoot::game::Steering;
use surefoot::level::{BUILT_IN, Level, LevelOrigin};

use crate::camera_routes::{Film, Frame};
use crate::support::buildings::{climb, rooms, stair_tower};
use crate::support::dice::Dice;
use crate::support::scene::Scene;

/// Counts of ticks, and of swings to and fro.
#[derive(Debug, Default)]
struct Faults {
    ticks: usize,
    /// Within 3 m of the chest.
    close: usize,
    /// The feet or the head out of the picture.
    lost: usize,
    /// Over 5 m/s nearer or further, 45° a second up or down, or 100° a second round.
    lurching: usize,
    /// Where a straight run will be in half a second is out of the picture.
    blind: usize,
    /// Of over 1.5 m in distance, or 10° in pitch.
    swings: usize,
}

impl Faults {
    /// Adds those of one walk, up to its first fall.
    fn add(&mut self, level: Level, walk: &Scene) {
        let mut film = Film::of(level, &walk.script(), Steering::default());
        film.frames.retain(|frame| frame.game.progress.falls == 0);
        let frames = &film.frames;
        let distances = film.distances();
        let pitches: Vec<f64> = frames.iter().map(|it| pitch_of(it.shot.look)).collect();
        self.ticks += frames.len();
        self.close += distances.iter().filter(|&&far| far < 3.0).count();
        self.swings += swings(&distances, 1.5) + swings(&pitches, 10.0);
        for (tick, frame) in frames.iter().enumerate() {
            let is_shown = frame.shows(frame.feet()) && frame.shows(frame.feet() + up(1.8));
            self.lost += usize::from(!is_shown);
            if let Some(later) = frames.get(tick + 6) {
                let turn = turn_between(yaw_of(frame.shot.look), yaw_of(later.shot.look));
                let zoom = distances[tick + 6] - distances[tick];
                let nod = pitches[tick + 6] - pitches[tick];
                let is_lurch = zoom.abs() > 0.5 || nod.abs() > 4.5 || turn.abs() > 10.0;
                self.lurching += usize::from(is_lurch);
            }
            if let Some(soon) = frames.get(tick + 30) {
                self.blind += usize::from(is_blind(frame, soon));
            }
        }
    }

    #[track_caller]
    fn are_few(&self, place: &str) {
        let ticks = self.ticks;
        let is_framed = self.close == 0 && self.lost * 1000 <= ticks;
        let is_steady = self.lurching * 100 <= ticks && self.swings * 300 <= ticks;
        let shows_the_way = self.blind * 100 <= 7 * ticks;
        assert!(
            ticks > 100 && is_framed && is_steady && shows_the_way,
            "{place}: {self:?}"
        );
    }
}

fn is_blind(now: &Frame, soon: &Frame) -> bool {
    let goes_on = now.game.body.velocity().dot(&(soon.feet() - now.feet())) > 0.0;
    let is_walk = now.game.body.is_grounded() && soon.game.body.is_grounded();
    goes_on && is_walk && !now.shows(soon.feet())
}

/// How often `values` turn back by more than `least`.
fn swings(values: &[f64], least: f64) -> usize {
    let mut legs = 0_usize;
    let mut way = 0.0;
    let mut furthest = values[0];
    for &value in values {
        let change = value - furthest;
        if change * way > 0.0 {
            furthest = value;
        } else if change.abs() > least {
            legs += 1;
            way = change.signum();
            furthest = value;
        }
    }
    legs.saturating_sub(1)
}

/// Half a minute of a keyboard's eight directions, and some jumps.
fn wander(mut scene: Scene, dice: &mut Dice) -> Scene {
    let mut yaw = 0.0;
    for _ in 0..30 {
        yaw += dice.pick(&[0.0, 0.0, 45.0, -45.0, 90.0, -90.0, 180.0]);
        scene = scene.hold(0.3, heading(yaw), dice.chance(0.15));
        scene = scene.hold(0.7, heading(yaw), false);
    }
    scene
}

fn eased(scene: Scene) -> Scene {
    scene.player("acceleration_time = 0.1")
}

#[track_caller]
fn is_filmed_well(scene: Scene) -> Film {
    let scene = eased(scene);
    let mut faults = Faults::default();
    faults.add(scene.level(), &scene);
    faults.are_few(&format!("{scene:?}"));
    let film = Film::of(scene.level(), &scene.script(), Steering::default());
    assert_eq!((film.cuts(), faults.lost, faults.swings), (0, 0, 0));
    assert!(film.distances().iter().all(|&far| far > 7.0));
    film
}

#[test]
fn the_laws_hold_on_random_walks_in_generated_rooms() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let walk = wander(eased(rooms(&mut dice)), &mut dice);
        let mut faults = Faults::default();
        faults.add(walk.level(), &walk);
        faults.are_few(&format!("seed {seed}"));
    }
}

#[test]
fn the_laws_hold_on_random_walks_in_the_bundled_levels() {
    for (index, built_in) in BUILT_IN.iter().enumerate() {
        let mut faults = Faults::default();
        for seed in 0..12 {
            let level = LevelOrigin::BuiltIn(index).load().unwrap();
            faults.add(level, &wander(Scene::empty(), &mut Dice::new(seed)));
        }
        faults.are_few(built_in.name);
    }
}

#[test]
fn it_keeps_its_distance_up_round_and_square_stair_towers() {
    for radius in [3.0, 3.8, 4.6] {
        let film = is_filmed_well(climb(stair_tower(radius), radius, 1000));
        assert!(film.frames.last().unwrap().feet().y > 8.0);
    }
    let quarters = "repeat = { count = 12, turn = 90, about = [0, 0, 0], offset = [0, 1, 0] }";
    let walls = "repeat = { count = 4, turn = 90, about = [0, 0, 0] }";
    let mut well = Scene::floor()
        .block([-1.5, 0.0, -1.5], [1.5, 16.0, 1.5])
        .with(
            "box",
            &format!("from = [3.5, 0, -4]; to = [4, 16, 4]; {walls}"),
        )
        .with(
            "plank",
            &format!("from = [2.5, 0, 1.5]; to = [2.5, 1, -1.5]; width = 2; {quarters}"),
        )
        .with(
            "box",
            &format!("from = [1.5, 0.8, -3.5]; to = [3.5, 1, -1.5]; {quarters}"),
        )
        .spawn([2.5, 0.0, 2.5]);
    for flight in 0..12 {
        well = well.walk(f64::from(flight) * 90.0, 5.25);
    }
    assert!(is_filmed_well(well).frames.last().unwrap().feet().y > 11.0);
}

#[test]
fn it_keeps_its_distance_on_a_run_at_it_and_up_to_a_wall() {
    let garden = Scene::floor().block([-30.0, 0.0, 14.0], [30.0, 4.0, 14.5]);
    is_filmed_well(garden.walk(188.0, 16.0).rest(2.0));
}

#[test]
fn it_keeps_the_figure_in_view_through_a_hatch_and_back_under_the_floor() {
    let cellar = Scene::floor()
        .block([-15.0, 3.6, -2.0], [15.0, 4.0, 25.0])
        .block([-15.0, 3.6, -15.0], [15.0, 4.0, -4.5])
        .spawn([0.0, 4.0, 0.0]);
    let film = is_filmed_well(cellar.walk(0.0, 3.0).rest(0.8).walk(180.0, 14.0));
    assert!(film.frames.last().unwrap().feet().y < 0.1);
}

#[test]
fn columns_and_balconies_pass_without_moving_it() {
    let columns =
        "at = [2, 0, 4]; radius = 0.25; height = 7; repeat = { count = 14, offset = [2.5, 0, 0] }";
    let colonnade = Scene::floor()
        .with("cylinder", columns)
        .with("camera", "from = [-9, -1, -9]; to = [60, 9, 9]; yaw = 0")
        .hold(8.0, Vector::x() / 2.0, false);
    let lift = "at = [0, -0.4, 0]; size = [3, 0.4, 3]; motion = { by = [0, 24, 0], seconds = 6, pause = 1 }";
    let balconies =
        "from = [-6, -0.25, 1.7]; to = [6, 0, 9]; repeat = { count = 8, offset = [0, 3.5, 0] }";
    let ride = Scene::empty().with("box", lift).with("box", balconies);
    for scene in [colonnade, ride.rest(7.0)] {
        let distances = is_filmed_well(scene).distances();
        assert!(distances.iter().all(|far| (far - 9.2).abs() < 0.5));
    }
}

/// A field of ruins: walls of 1 m cubes, up to four high, with doorways and overhangs.
fn cube_walls(dice: &mut Dice) -> Scene {
    let mut scene = Scene::floor();
    for _ in 0..40 {
        let start = [0; 2].map(|_| dice.between(-20.0, 20.0).round());
        let along = dice.pick(&[[1.0, 0.0], [0.0, 1.0]]);
        let height = dice.pick(&[1, 1, 2, 3, 4]);
        for step in (0..dice.pick(&[3, 6, 9])).map(f64::from) {
            let x = start[0] + along[0] * step;
            let z = start[1] + along[1] * step;
            let is_doorway = dice.chance(0.2) || x.hypot(z) < 2.0;
            for y in (if is_doorway { 2 } else { 0 }..height).map(f64::from) {
                scene = scene.block([x, y, z], [x + 1.0, y + 1.0, z + 1.0]);
            }
        }
    }
    scene
}

#[test]
fn it_hardly_nods_among_walls_built_of_cubes() {
    let mut faults = Faults::default();
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let walk = wander(eased(cube_walls(&mut dice)), &mut dice);
        faults.add(walk.level(), &walk);
    }
    faults.are_few("cubes");
    println!("{faults:?}");
    assert!(faults.swings * 3600 <= faults.ticks, "{faults:?}");
}
