//! The report of what was touched, solids that the game switches and moves, and setting the vertical speed.

use surefoot::{
    Body, Controller, Input, Motion, Point, Report, Settings, ShapeError, SolidId, Vector, World,
};

use crate::dice::Dice;
use crate::scenes::{TICK, block, ferry, floor_and, rest, standing, usual};

fn step(world: &World, body: &mut Body, walk: Vector, tick: u32) -> Report {
    let mut input = Input::new(TICK, walk, 25.0);
    input.time = during(tick).start;
    usual().step(world, body, input).unwrap()
}

fn second(world: &World) -> SolidId {
    world.solid(1).unwrap()
}

fn during(tick: u32) -> std::ops::Range<f64> {
    f64::from(tick) * TICK..f64::from(tick + 1) * TICK
}

#[test]
fn a_flush_strip_of_a_millimetre_is_touched_at_any_speed_and_one_beside_the_way_is_not() {
    let mut dice = Dice::new(0);
    for _ in 0..200 {
        let at = dice.between(1.0, 2.0);
        let strip = block([at, -0.5, -1.0], [at + 0.001, 0.0, 1.0]);
        let world = floor_and([strip, block([0.0, 0.0, 0.362], [9.0, 2.0, 1.0])]);
        let mut body = standing(&world);
        let walk = Vector::x() * dice.pick(&[3.0, 7.0, 30.0, 100.0]);
        let mut touched = Vec::new();
        while body.feet().x < 3.0 {
            touched.extend(
                step(&world, &mut body, walk, 0)
                    .touched()
                    .iter()
                    .map(|it| it.index()),
            );
        }
        assert!(touched.contains(&1) && !touched.contains(&2), "{at} {walk}");
    }
}

#[test]
fn a_blade_is_touched_on_every_tick_that_it_shoves() {
    let blade = block([-2.0, 0.5, -3.0], [-1.98, 1.0, 3.0]);
    let world = floor_and([blade
        .moving(Motion::shuttle(Vector::x() * 9.0, 1.0))
        .unwrap()]);
    let mut body = standing(&world);
    for tick in 0..60 {
        let before = body.feet();
        let report = step(&world, &mut body, Vector::zeros(), tick);
        assert_eq!(
            report.touched().contains(&second(&world)),
            body.feet() != before
        );
    }
    assert!(body.feet().x > 7.0);
}

#[test]
fn any_number_of_solids_is_reported_each_once() {
    let tile = |n: u8| {
        block(
            [f64::from(n) * 0.03, -0.1, -1.0],
            [f64::from(n + 1) * 0.03, 0.0, 1.0],
        )
    };
    let world = floor_and((0..50).map(tile));
    let report = step(&world, &mut standing(&world), Vector::x() * 100.0, 0);
    assert_eq!(report.touched().len(), 51);
}

#[test]
fn a_solid_that_is_off_bears_and_stops_nothing_but_still_overlaps() {
    let mut world = floor_and([block([-1.0, 0.0, -1.0], [1.0, 1.0, 1.0])]);
    let plinth = second(&world);
    let mut body = Body::new([0.0, 1.0, 0.0]);
    rest(&usual(), &world, &mut body);
    assert!(usual().overlaps(&world, body.feet(), 0.0).is_empty());
    world.set_enabled(plinth, false);
    for _ in 0..30 {
        assert!(
            !rest(&usual(), &world, &mut body)
                .touched()
                .contains(&plinth)
        );
    }
    assert!(body.feet().y < 0.02 && usual().fits(&world, body.feet(), 0.0));
    assert_eq!(usual().overlaps(&world, body.feet(), 0.0), [plinth]);
    assert!(
        world
            .cast_ray([5.0, 0.5, 0.0], [-9.0, 0.0, 0.0], 0.0)
            .is_none()
    );

    world.set_enabled(plinth, true);
    assert!(!rest(&usual(), &world, &mut body).crushed);
    assert!(usual().fits(&world, body.feet(), 0.0) && world.is_enabled(plinth));
}

#[test]
fn a_body_part_of_the_way_up_a_step_falls_when_the_floor_is_switched_off() {
    let mut world = floor_and([block([0.36, 0.0, -1.0], [3.0, 0.39, 1.0])]);
    let mut body = standing(&world);
    step(&world, &mut body, Vector::x() * 2.0, 0);
    assert!(body.is_grounded() && body.feet().y > 0.1);
    world.set_enabled(world.solid(0).unwrap(), false);
    for _ in 0..60 {
        rest(&usual(), &world, &mut body);
    }
    assert!(body.feet().y < -3.0);
}

#[test]
fn a_moved_solid_carries_and_turns_its_rider_without_drift_and_then_rests() {
    let mut world = World::new([block([-3.0, -1.0, -3.0], [3.0, 0.0, 3.0])]);
    let deck = world.solid(0).unwrap();
    let seat = Point::new(2.0, 0.01, 0.0);
    let mut body = Body::new(seat);
    let mut turned = 0.0;
    for tick in 0..700 {
        let time = during(tick).end;
        if tick < 600 {
            let place = [9.0 * time, 3.0 * time.sin(), 4.0 * (2.0 * time).sin()];
            world
                .move_solid(deck, place, (100.0 * time) % 360.0, during(tick))
                .unwrap();
        }
        let report = step(&world, &mut body, Vector::zeros(), tick);
        turned += report.turned;
        assert!(report.ground.is_some(), "tick {tick}");
        assert!(
            (body.feet() - world.pose(deck, time) * seat).norm() < 1e-6,
            "tick {tick}"
        );
    }
    assert!((turned - 1000.0).abs() < 1e-6 && (body.feet().x - 90.0).abs() < 2.1);
}

#[test]
fn a_thin_moved_wall_pushes_at_any_speed_and_crushes_against_another() {
    for speed in [2.0, 60.0] {
        let pusher = block([-0.01, 0.0, -3.0], [0.01, 3.0, 3.0]);
        let mut world = floor_and([pusher, block([9.0, 0.0, -3.0], [9.1, 3.0, 3.0])]);
        let pusher = second(&world);
        world
            .move_solid(pusher, [-5.0, 0.0, 0.0], 0.0, 0.0..0.0)
            .unwrap();
        let mut body = standing(&world);
        for tick in 0.. {
            let x = speed * during(tick).end - 5.0;
            world
                .move_solid(pusher, [x, 0.0, 0.0], 0.0, during(tick))
                .unwrap();
            if step(&world, &mut body, Vector::zeros(), tick).crushed {
                assert!(x > 8.28, "crushed at {x}");
                break;
            }
            assert!(body.feet().x > x + 0.35 && x < 8.4, "{x}");
        }
    }
}

#[test]
fn a_solid_that_cannot_be_moved_is_an_error() {
    let mut world = floor_and([ferry()]);
    let floor = world.solid(0).unwrap();
    let refused = world.move_solid(second(&world), [0.0; 3], 0.0, during(0));
    assert_eq!(refused, Err(ShapeError::NotMovable));
    let refused = world.move_solid(floor, [0.0; 3], f64::NAN, during(0));
    assert_eq!(refused, Err(ShapeError::OutOfRange));
    assert!(world.solid(2).is_none() && world.pose(floor, 0.0).translation.vector.norm() == 0.0);
}

#[test]
fn the_vertical_speed_is_set_alone_and_a_body_is_saved_by_it() {
    let world = floor_and([]);
    let run = Vector::x() * 6.0;
    let mut body = standing(&world);
    body.set_vertical_speed(-3.0).unwrap();
    assert!(body.is_grounded() && body.set_vertical_speed(f64::NAN).is_err());
    body.set_vertical_speed(8.0).unwrap();
    for _ in 0..6 {
        step(&world, &mut body, run, 0);
    }
    body.set_vertical_speed(0.0).unwrap();
    let peak = body.feet().y;
    step(&world, &mut body, run, 0);
    assert!((body.velocity().x - 6.0).abs() < 1e-9 && peak > 0.6 && body.feet().y < peak);

    let mut loaded = Body::new(body.feet());
    loaded.set_vertical_speed(body.velocity().y).unwrap();
    for _ in 0..60 {
        step(&world, &mut body, run, 0);
        step(&world, &mut loaded, run, 0);
        assert_eq!(body.feet(), loaded.feet());
    }
}

#[test]
fn moving_and_switching_solids_allocates_nothing() {
    let mut world = floor_and([block([-1.0, 0.0, -1.0], [1.0, 0.2, 1.0])]);
    let deck = second(&world);
    let mut body = Body::new([0.0, 0.2, 0.0]);
    let counted = allocation_counter::measure(|| {
        for tick in 0..200 {
            world
                .move_solid(deck, [during(tick).end, 0.0, 0.0], 0.0, during(tick))
                .unwrap();
            world.set_enabled(deck, tick < 150);
            step(&world, &mut body, Vector::zeros(), tick);
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_clock_that_stands_still_is_an_error_at_a_moving_solid_and_nowhere_else() {
    let world = floor_and([ferry()]);
    let input = Input::new(TICK, [0.0; 3], 25.0);
    let mut rider = Body::new([0.0, 1.0, 0.0]);
    for _ in 0..2 {
        usual().step(&world, &mut rider, input).unwrap();
    }
    let feet = rider.feet();
    let error = usual().step(&world, &mut rider, input).unwrap_err();
    assert_eq!((error.name, error.value, error.min), ("time", 0.0, TICK));
    assert!(error.to_string().contains("add `seconds` to `Input::time`"));
    assert_eq!(rider.feet(), feet);
    assert!(step(&world, &mut rider, Vector::zeros(), 1).carried.x > 0.0);

    let mut bystander = Body::new([0.0, 0.0, 20.0]);
    for _ in 0..9 {
        usual().step(&world, &mut bystander, input).unwrap();
    }
}

#[test]
fn a_body_that_steps_far_down_onto_a_rising_lift_does_not_end_inside_it() {
    let lift = block([0.0, -1.0, -2.0], [4.0, 0.0, 2.0]).moving(Motion::shuttle(Vector::y(), 1.0));
    let world = World::new([block([-4.0, 0.0, -2.0], [0.0, 2.0, 2.0]), lift.unwrap()]);
    let mut settings = Settings::default();
    settings.max_step = 2.0;
    let controller = Controller::new(settings).unwrap();
    for start in (0..30).map(|n| -0.5 + 0.011 * f64::from(n)) {
        let mut body = Body::new([start, 2.0, 0.0]);
        let mut input = Input::new(1.0 / 30.0, [10.0, 0.0, 0.0], 25.0);
        for _ in 0..6 {
            controller.step(&world, &mut body, input).unwrap();
            input.time += input.seconds;
            assert!(controller.fits(&world, body.feet(), input.time), "{start}");
        }
        assert!(body.is_grounded() && body.feet().y < 1.0);
    }
}

#[test]
fn solids_that_were_moved_about_are_found_where_they_are_and_nowhere_else() {
    let mut dice = Dice::new(4);
    let mut moved = World::new((0..200).map(|_| block([-1.0; 3], [1.0; 3])));
    let mut places = [Vector::zeros(); 200];
    for _ in 0..10 {
        for (index, place) in places.iter_mut().enumerate() {
            *place = dice.within([30.0, 2.0, 30.0]);
            let solid = moved.solid(index).unwrap();
            moved.move_solid(solid, *place, 0.0, 0.0..0.0).unwrap();
        }
    }
    let cube = |place: Vector| block(place.add_scalar(-1.0).into(), place.add_scalar(1.0).into());
    let built = World::new(places.map(cube));
    for _ in 0..500 {
        let from = Point::from(dice.within([30.0, 2.0, 30.0]));
        let motion = dice.heading() * 20.0;
        let hit = |world: &World| world.cast_ray(from, motion, 0.0).map(|hit| hit.solid);
        assert_eq!(hit(&moved), hit(&built));
        let candidates = |world: &World| world.pieces_near(from, 2.0).len();
        assert_eq!(candidates(&moved), candidates(&built));
    }
}
