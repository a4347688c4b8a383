//! Random commands in random clutter, judged on every tick by geometry that is not the controller's.

use surefoot::collision::{flat, up};
use surefoot::controller::{Kind, Method, Probe, Purpose};
use surefoot::nalgebra::Vector3;
use surefoot::{Body, Controller, Input, Settings};

use crate::clutter::{self, Thing, YARD};
use crate::dice::Dice;
use crate::oracle::{Point, is_connected};

const RATES: [u32; 4] = [30, 60, 120, 240];
const TICKS: u32 = 2000;

/// How far a capsule is inside the solid that it is furthest inside; negative if it is clear of all.
fn depth(things: &[Thing], settings: &Settings, feet: Point, time: f64) -> f64 {
    let Settings { radius, height, .. } = *settings;
    let distance = |thing: &Thing| {
        let feet = thing.local(feet, time);
        thing
            .surface
            .distance(feet + up(radius), feet + up(height - radius), radius + 0.03)
    };
    radius - things.iter().map(distance).fold(f64::MAX, f64::min)
}

fn settings(dice: &mut Dice) -> Settings {
    let mut settings = Settings::default();
    if dice.chance(0.4) {
        settings.radius = dice.pick(&[0.2, 0.35, 0.6]);
        settings.height = 2.0 * settings.radius + dice.pick(&[0.0, 0.5, 1.1]);
        (settings.max_slope, settings.max_step) = (
            dice.pick(&[20.0, 35.0, 60.0]),
            dice.pick(&[0.0, 0.15, 0.4, 0.7]),
        );
    }
    settings
}

/// Plays one random world. Returns the last feet and the worst depth.
fn play(seed: u64, kind: Kind) -> (Point, f64) {
    let mut dice = Dice::new(seed);
    let (origin, moving) = (
        Point::from(dice.within([5000.0, 100.0, 5000.0]) * dice.pick(&[0.0, 1.0])),
        dice.chance(0.4),
    );
    let (things, settings) = (
        clutter::yard(&mut dice, origin, moving),
        settings(&mut dice),
    );
    let (world, seconds) = (clutter::world(&things), 1.0 / f64::from(dice.pick(&RATES)));
    let controller = Controller::with_method(
        settings,
        Method {
            kind,
            ..Method::default()
        },
    )
    .unwrap();
    let drop_in =
        |dice: &mut Dice| Body::new(origin + dice.within([YARD - 1.0, 1.5, YARD - 1.0]) + up(1.5));

    let (mut body, mut walk, mut probes) = (drop_in(&mut dice), Vector3::zeros(), Vec::new());
    let (mut is_new, mut worst, mut hanging) = (true, f64::MIN, 0.0);
    for tick in 0..TICKS {
        if dice.chance(2.0 * seconds) || tick == 0 {
            walk = dice.heading() * dice.pick(&[0.0, 0.5, 3.0, 7.0, 7.0, 10.0, 10.0, 100.0]);
        }
        let mut input = Input::new(seconds, walk, 25.0);
        input.time = f64::from(tick) * seconds;
        input.jump = (body.is_grounded() && dice.chance(seconds)).then_some(8.4);
        let (before, now) = (body.clone(), input.time + seconds);
        probes.clear();
        let report = controller.step_probed(&world, &mut body, input, Some(&mut probes), &mut |_, _| ());
        let (from, to) = (before.feet(), body.feet());
        let fail = |what: &str| {
            panic!(
                "seed {seed}, {kind:?}, tick {tick}: {what}\n{from} to {to}\n{settings:?}\n{input:?}\n{probes:#?}"
            )
        };
        if report.crushed && !moving {
            fail("crushed with nothing moving");
        }
        if report.crushed || dice.chance(seconds / 8.0) {
            (body, is_new) = (drop_in(&mut dice), true);
            continue;
        }

        let inside = depth(&things, &settings, to, now);
        worst = worst.max(inside);
        if !(to.coords + body.velocity())
            .iter()
            .all(|value| value.is_finite())
            || inside > 0.001
        {
            fail(&format!("{inside} m inside a solid"));
        }
        if body.is_grounded() && inside < -0.02 {
            fail("grounded with nothing within the skin");
        }
        if std::mem::take(&mut is_new) {
            continue;
        }
        let visited = probes.iter().filter_map(|probe| {
            if let Probe::Sweep { to, .. } = probe {
                Some(*to)
            } else {
                None
            }
        });
        let places: Vec<Point> = [from]
            .into_iter()
            .chain(visited)
            .chain([to])
            .map(|feet| feet + up(settings.height / 2.0))
            .collect();
        let free = |a: Point, b: Point| {
            things.iter().all(|it| {
                it.surface
                    .distance(it.local(a, now), it.local(b, now), 0.001)
                    > 0.0
            })
        };
        if !free(places[0], places[places.len() - 1]) && !is_connected(&places, free) {
            fail("passed through a solid");
        }
        if kind != Kind::Corrected || moving {
            continue;
        }
        let walked = before.is_grounded() && body.is_grounded() && report.landed.is_none();
        if walked && flat(to - from).norm() > walk.norm() * seconds * 1.01 + 5e-4 {
            fail("walked faster than asked");
        }
        if walked && (to - from).dot(&walk) < -5e-4 * walk.norm() {
            fail("walked backward, as a body that shakes does");
        }
        hanging = if !body.is_grounded() && (to.y - from.y).abs() < 1e-5 {
            hanging + seconds
        } else {
            0.0
        };
        if hanging > 0.25 {
            fail("hangs, neither grounded nor falling");
        }
    }
    (body.feet(), worst)
}

#[test]
fn corrected_is_never_inside_a_solid_through_one_too_fast_or_left_hanging() {
    // The longer soak found faults at the last few.
    (0..150)
        .chain([1753, 2019, 2211, 2718])
        .for_each(|seed| _ = play(seed, Kind::Corrected));
}

#[test]
fn naive_and_raycast_are_never_inside_a_solid_or_through_one() {
    (0..30).for_each(|seed| _ = [Kind::Naive, Kind::Raycast].map(|kind| play(seed, kind)));
}

#[test]
#[ignore = "takes minutes; see docs/testing.md"]
fn soak() {
    let first: u64 = std::env::var("SOAK_SEED").map_or(1000, |seed| seed.parse().unwrap());
    let (mut worst, mut failed) = (0.0_f64, Vec::new());
    for seed in first..first + 5000 {
        match std::panic::catch_unwind(|| play(seed, Kind::Corrected)) {
            Ok((_, depth)) => worst = worst.max(depth),
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    println!(
        "{} ticks from seed {first}; the deepest was {:.3} mm inside a solid",
        5000 * TICKS,
        worst * 1e3
    );
}

#[test]
fn the_same_commands_give_the_same_bits() {
    (0..5).for_each(|seed| assert_eq!(play(seed, Kind::Corrected), play(seed, Kind::Corrected)));
}

#[test]
fn rubble_under_the_step_limit_is_crossed_grounded_and_in_a_straight_line() {
    for seed in 0..1000 {
        let mut dice = Dice::new(seed);
        let (world, way) = (
            clutter::world(&clutter::rubble(&mut dice, 0.39)),
            dice.heading(),
        );
        let (seconds, speed) = (
            1.0 / f64::from(dice.pick(&RATES)),
            dice.pick(&[1.0, 4.0, 10.0]),
        );
        let (controller, mut body) = (
            Controller::new(Settings::default()).unwrap(),
            Body::new(way * -7.0),
        );
        for tick in 0..(14.0 / speed / seconds) as u32 {
            let mut probes = Vec::new();
            let report = controller.step_probed(
                &world,
                &mut body,
                Input::new(seconds, way * speed, 25.0),
                Some(&mut probes), &mut |_, _| (),
            );
            let is_on_line = body.feet().coords.cross(&way).y.abs() < 0.001;
            assert!(
                report.ground.is_some() && report.landed.is_none() && is_on_line,
                "seed {seed}, tick {tick}: {probes:#?}"
            );
        }
        assert!(
            body.feet().coords.dot(&way) > 6.0,
            "seed {seed}: stopped at {}",
            body.feet()
        );
    }
}

#[test]
fn no_inner_edge_of_walkable_terrain_is_felt() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let world = clutter::world(&[clutter::still(clutter::terrain(
            &mut dice,
            Point::origin(),
            0.65,
        ))]);
        let (way, seconds, speed) = (
            dice.heading(),
            1.0 / f64::from(dice.pick(&RATES)),
            dice.pick(&[0.5, 4.0, 10.0]),
        );
        let (controller, mut body) = (
            Controller::new(Settings::default()).unwrap(),
            Body::new(way * -6.0 + up(1.0)),
        );
        while controller
            .step(
                &world,
                &mut body,
                Input::new(seconds, Vector3::zeros(), 25.0),
            )
            .unwrap()
            .ground
            .is_none()
        {}
        for tick in 0..(12.0 / speed / seconds) as u32 {
            let (from, mut probes) = (body.feet(), Vec::new());
            let report = controller.step_probed(
                &world,
                &mut body,
                Input::new(seconds, way * speed, 25.0),
                Some(&mut probes), &mut |_, _| (),
            );
            let (moved, context) = (body.feet() - from, format!("seed {seed}, tick {tick}"));
            assert!(
                report.ground.is_some() && report.landed.is_none() && report.hits().is_empty(),
                "{context}: {report:?}"
            );
            assert!(flat(moved).cross(&way).norm() < 1e-9, "{context}: veered");
            // A tick that crosses a valley bends, so its two ends are nearer than it is long.
            let is_straight = probes.iter().all(|probe| {
                !matches!(
                    probe,
                    Probe::Sweep {
                        purpose: Purpose::Move,
                        hit: Some(_),
                        ..
                    }
                )
            });
            let (pace, least) = (
                moved.norm() / (speed * seconds),
                if is_straight && speed * seconds < 0.1 {
                    0.98
                } else {
                    0.7
                },
            );
            assert!(
                (least..1.02).contains(&pace),
                "{context}: a pace of {pace}: {probes:#?}"
            );
        }
    }
}

