//! Property tests, with random input among random solids.

use surefoot::collision::{SKIN, flat, up};
use surefoot::controller::Kind;
use surefoot::{Body, Controller, Input, Point, Settings, Vector};

use crate::dice::Dice;
use crate::random_worlds::{self, Thing};
use crate::tick_checks::{RATES, TICKS, Tally, describe, play, ways_out};

fn sum(tallies: &[Tally], part: fn(&Tally) -> u64) -> u64 {
    tallies.iter().map(part).sum()
}

/// parry3d's shape cast must find the impacts. The fallback would hide a cast that always misses.
#[track_caller]
fn assert_moved_by_parry(tallies: &[Tally]) {
    let cast = sum(tallies, |tally| tally.cast);
    let not_cast = sum(tallies, |tally| tally.not_cast);
    assert!(cast > 5000 && cast >= 999 * not_cast, "{cast}, {not_cast}");
}

#[test]
fn corrected_is_never_inside_through_too_fast_hanging_trapped_or_crushed_with_a_way_out() {
    // The soak found faults in the last few.
    let seeds = (0..150).chain([1147, 1168, 1344, 1753, 1956, 2019, 2060, 2211, 2718, 5407]);
    let tallies: Vec<Tally> = seeds.map(|seed| play(seed, Kind::Corrected)).collect();
    assert!(sum(&tallies, |tally| tally.dead_ends) > 100);
    assert_eq!(sum(&tallies, |tally| tally.pits), 0);
    assert!(sum(&tallies, |tally| tally.crushes) > 0);
    assert_moved_by_parry(&tallies);
}

#[test]
fn a_pit_under_an_overhang_is_jumped_out_of() {
    let pit = Point::new(1740.708257189, 0.351255231, 2338.199817562);
    assert_eq!(ways_out(2151, pit), [false, true]);
}

#[test]
fn the_other_three_are_never_inside_a_solid_or_through_one() {
    for kind in [Kind::Naive, Kind::Raycast, Kind::Minimal] {
        let tallies: Vec<Tally> = (0..50).map(|seed| play(seed, kind)).collect();
        assert_moved_by_parry(&tallies);
    }
}

#[test]
#[ignore = "takes minutes; see docs/testing.md"]
fn soak() {
    let first: u64 = std::env::var("SOAK_SEED").map_or(1000, |seed| seed.parse().unwrap());
    let mut tallies = Vec::new();
    let mut failed = Vec::new();
    for seed in first..first + 5000 {
        match std::panic::catch_unwind(|| play(seed, Kind::Corrected)) {
            Ok(tally) => tallies.push(tally),
            Err(_) => failed.push(seed),
        }
    }
    let deepest = tallies
        .iter()
        .map(|tally| tally.deepest)
        .fold(0.0, f64::max);
    println!("{} ticks from seed {first}", tallies.len() as u32 * TICKS);
    println!("the deepest was {:.3} mm inside a solid", deepest * 1e3);
    let free = sum(&tallies, |tally| tally.free);
    let stopped = sum(&tallies, |tally| tally.stopped);
    println!("{free} sweeps met nothing, and {stopped} were stopped at once");
    let cast = sum(&tallies, |tally| tally.cast);
    let not_cast = sum(&tallies, |tally| tally.not_cast);
    println!("of the rest, parry3d's cast decided {cast}, and our own advance {not_cast}");
    println!("{} crushes", sum(&tallies, |tally| tally.crushes));
    let dead_ends = sum(&tallies, |tally| tally.dead_ends);
    let pits = sum(&tallies, |tally| tally.pits);
    println!("{dead_ends} dead ends, of which {pits} needed a jump");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(pits * 500 < dead_ends);
}

#[test]
fn the_same_commands_give_the_same_bits() {
    for seed in 0..5 {
        assert_eq!(play(seed, Kind::Corrected), play(seed, Kind::Corrected));
    }
}

#[test]
fn rubble_under_the_step_limit_is_crossed_grounded_and_in_a_straight_line() {
    let controller = Controller::new(Settings::default()).unwrap();
    for seed in 0..1000 {
        let mut dice = Dice::new(seed);
        let world = random_worlds::world(&random_worlds::rubble(&mut dice, 0.39));
        let way = dice.heading();
        let seconds = 1.0 / f64::from(dice.pick(&RATES));
        let speed = dice.pick(&[1.0, 4.0, 10.0]);
        let mut body = Body::new(way * -7.0);
        for tick in 0..(14.0 / speed / seconds) as u32 {
            let input = Input::new(seconds, way * speed, 25.0);
            let report = controller.step(&world, &mut body, input).unwrap();
            let is_on_line = body.feet().coords.cross(&way).y.abs() < 0.001;
            assert!(
                report.ground.is_some() && report.landed.is_none() && is_on_line,
                "seed {seed}, tick {tick}: {report:?}"
            );
        }
        let mut probes = Vec::new();
        let input = Input::new(seconds, way * speed, 25.0);
        controller
            .step_observed(&world, &mut body.clone(), input, &mut probes)
            .unwrap();
        assert!(
            body.feet().coords.dot(&way) > 6.0,
            "seed {seed} stopped:\n{}",
            describe(&probes)
        );
    }
}

/// The length of the way between two places for a default body that rests on `ground` all along it, by the oracle.
fn length_over(ground: &[Thing], from: Point, to: Point) -> f64 {
    let settings = Settings::default();
    let mut length = 0.0;
    let mut last = from;
    for part in 1..=24 {
        let mut feet = from.lerp(&to, f64::from(part) / 24.0);
        feet.y = last.y;
        for _ in 0..8 {
            feet.y += random_worlds::depth(ground, &settings, feet, 0.0) + SKIN;
        }
        length += (feet - last).norm();
        last = feet;
    }
    length
}

#[test]
fn walkable_terrain_is_walked_within_2_percent_of_the_pace_and_no_inner_edge_is_felt() {
    let controller = Controller::new(Settings::default()).unwrap();
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let ground = [random_worlds::still(random_worlds::terrain(
            &mut dice,
            Point::origin(),
            0.65,
        ))];
        let world = random_worlds::world(&ground);
        let way = dice.heading();
        let seconds = 1.0 / f64::from(dice.pick(&RATES));
        let speed = dice.pick(&[0.5, 4.0, 7.0, 10.0]);
        let mut body = Body::new(way * -6.0 + up(1.0));
        while !body.is_grounded() {
            let input = Input::new(seconds, Vector::zeros(), 25.0);
            controller.step(&world, &mut body, input).unwrap();
        }
        let mut face = None;
        for tick in 0..(12.0 / speed / seconds) as u32 {
            let from = body.feet();
            let input = Input::new(seconds, way * speed, 25.0);
            let report = controller.step(&world, &mut body, input).unwrap();
            let context = format!("seed {seed}, tick {tick}");
            assert!(
                report.ground.is_some() && report.landed.is_none() && report.hits().is_empty(),
                "{context}: {report:?}"
            );
            let moved = body.feet() - from;
            assert!(flat(moved).cross(&way).norm() < 1e-9, "{context}: veered");

            let face_before = face;
            face = report.ground.map(|ground| ground.face);
            let length = if face == face_before {
                moved.norm()
            } else {
                length_over(&ground, from, body.feet())
            };
            let pace = length / (speed * seconds);
            assert!((0.98..1.02).contains(&pace), "{context}: a pace of {pace}");
        }
    }
}
