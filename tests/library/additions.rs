//! Casts, fitting, launching, moving, feeding a velocity back, and a body that grows or whose world changes.

use surefoot::{Body, Controller, Input, Motion, Point, Report, Settings, Solid, Vector, World};

use crate::clutter;
use crate::dice::Dice;

pub const TICK: f64 = 1.0 / 60.0;

pub fn block(from: [f64; 3], to: [f64; 3]) -> Solid {
    Solid::cuboid(from, to).unwrap()
}

/// A floor, which is solid 0, and `others`.
pub fn floor_and(others: impl IntoIterator<Item = Solid>) -> World {
    World::new(
        [block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0])]
            .into_iter()
            .chain(others),
    )
}

/// A slab of 5 cm over the origin, with its underside at `height`.
fn roof(height: f64) -> Solid {
    block([-9.0, height, -9.0], [9.0, height + 0.05, 9.0])
}

/// A deck 1 m high that goes along X at 3 m/s.
pub fn ferry() -> Solid {
    let motion = Motion::shuttle(Vector::x() * 60.0, 20.0);
    block([-9.0, 0.0, -9.0], [9.0, 1.0, 9.0])
        .moving(motion)
        .unwrap()
}

fn sized(radius: f64, height: f64) -> Controller {
    let mut settings = Settings::default();
    settings.radius = radius;
    settings.height = height;
    Controller::new(settings).unwrap()
}

pub fn usual() -> Controller {
    sized(0.35, 1.8)
}

pub fn rest(controller: &Controller, world: &World, body: &mut Body) -> Report {
    controller
        .step(world, body, Input::new(TICK, [0.0; 3], 25.0))
        .unwrap()
}

pub fn standing(world: &World) -> Body {
    let mut body = Body::new([0.0, 0.0, 0.0]);
    assert!(rest(&usual(), world, &mut body).ground.is_some());
    body
}

#[test]
fn a_ray_and_a_ball_stop_at_the_nearest_solid_where_it_is_at_that_time() {
    let world = floor_and([ferry()]);
    let ray = world
        .cast_ray([20.0, 0.5, 0.0], [-30.0, 0.0, 0.0], 2.0)
        .unwrap();
    assert_eq!((ray.solid.index(), ray.normal), (1, Vector::x_axis()));
    assert!((ray.distance - 5.0).abs() < 1e-9 && (ray.point.x - 15.0).abs() < 1e-9);
    assert_eq!(
        world.cast_ray([20.0, 0.5, 0.0], [-4.9, 0.0, 0.0], 2.0),
        None
    );

    // It meets the deck's upper edge with its centre 0.3 m above that and 0.4 m short of it.
    let ball = world
        .cast_ball([20.0, 1.3, 0.0], 0.5, [-30.0, 0.0, 0.0], 0.0)
        .unwrap();
    assert!((ball.distance - 10.6).abs() < 1e-4);
    assert!((ball.point - Point::new(9.0, 1.0, 0.0)).norm() < 1e-6);
    assert!((*ball.normal - Vector::new(0.8, 0.6, 0.0)).norm() < 1e-4);
}

#[test]
fn a_ray_passes_out_of_the_solid_that_it_starts_in_and_bad_numbers_hit_nothing() {
    let world = floor_and([roof(3.0)]);
    let hit = world
        .cast_ray([0.0, -0.5, 0.0], [0.0, 9.0, 0.0], 0.0)
        .unwrap();
    assert_eq!(hit.solid.index(), 1);
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        assert_eq!(world.cast_ray([0.0, 1.0, bad], [0.0, 9.0, 0.0], 0.0), None);
        assert_eq!(world.cast_ray([0.0, 1.0, 0.0], [0.0, bad, 0.0], 0.0), None);
        assert_eq!(
            world.cast_ball([0.0, 1.0, 0.0], bad, [0.0, 9.0, 0.0], 0.0),
            None
        );
        assert_eq!(
            world.cast_ball([0.0, 1.0, 0.0], 0.1, [0.0, 9.0, 0.0], bad),
            None
        );
        assert!(!usual().fits(&world, [bad; 3], 0.0));
    }
}

#[test]
fn rays_through_clutter_stop_where_the_oracle_finds_a_surface_and_pass_none() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let things = clutter::yard(&mut dice, Point::origin(), false);
        let world = clutter::world(&things);
        let clearance = |from: Point, to: Point| {
            let distances = things
                .iter()
                .map(|thing| thing.surface.distance(from, to, 0.01));
            distances.fold(f64::MAX, f64::min)
        };
        for _ in 0..1000 {
            let from = Point::new(0.0, 2.0, 0.0) + dice.within([6.0, 1.9, 6.0]);
            let motion = dice.within([9.0; 3]);
            if clearance(from, from) < 0.001 {
                continue;
            }
            let hit = world.cast_ray(from, motion, 0.0);
            let end = hit.map_or(from + motion, |hit| hit.point);
            assert!(
                clearance(from, end - motion.normalize() * 1e-4) > 0.0,
                "seed {seed}: through a solid"
            );
            assert!(
                hit.is_none() || clearance(end, end) < 1e-5,
                "seed {seed}: stopped in the open"
            );
        }
    }
}

#[test]
fn no_ray_slips_through_a_box_at_its_diagonals_or_between_flush_boxes() {
    let tile = |index: i32| {
        let x = f64::from(index % 4 * 8 - 16);
        let z = f64::from(index / 4 * 8 - 16);
        block([x, -1.0, z], [x + 8.0, 0.0, z + 8.0])
    };
    let world = World::new((0..16).map(tile));
    let mut dice = Dice::new(1);
    for _ in 0..100_000 {
        let x = dice.between(-15.0, 15.0);
        let elsewhere = dice.between(-15.0, 15.0);
        let z = dice.pick(&[x, -x, 0.0, 4.0, elsewhere]);
        let height = dice.between(0.1, 3.0);
        let hit = world.cast_ray([x, height, z], [0.0, -5.0, 0.0], 0.0);
        assert!(
            hit.is_some_and(|hit| hit.point.y.abs() < 1e-6),
            "{x} {height} {z}: {hit:?}"
        );
    }
}

#[test]
fn a_crouching_body_fits_under_a_roof_where_a_standing_one_does_not() {
    let world = floor_and([roof(1.5)]);
    assert!(sized(0.35, 1.2).fits(&world, [0.0, 0.0, 0.0], 0.0));
    assert!(!usual().fits(&world, [0.0, 0.0, 0.0], 0.0));
    assert!(usual().fits(&world, [10.0, 0.0, 0.0], 0.0));
    let harbour = floor_and([ferry()]);
    assert!(usual().fits(&harbour, [12.0, 0.0, 0.0], 0.0));
    assert!(!usual().fits(&harbour, [12.0, 0.0, 0.0], 2.0));
}

#[test]
fn a_launch_flies_its_parabola_in_any_direction_and_ends_with_the_landing() {
    let world = floor_and([]);
    let mut body = standing(&world);
    body.launch([3.0, 10.0, -4.0]).unwrap();
    for _ in 0..24 {
        rest(&usual(), &world, &mut body);
    }
    assert!((body.feet() - Point::new(1.2, 2.01, -1.6)).norm() < 1e-6);
    for _ in 0..30 {
        rest(&usual(), &world, &mut body);
    }
    assert!(body.is_grounded() && body.velocity() == Vector::zeros());
    assert_eq!(body.launch([f64::NAN; 3]).unwrap_err().name, "velocity");
    assert!(body.is_grounded());
}

#[test]
fn a_moved_body_keeps_its_velocity_and_is_dug_out_of_a_solid() {
    let world = floor_and([block([20.0, 0.0, -9.0], [40.0, 5.0, 9.0])]);
    let mut body = standing(&world);
    body.launch([2.0, -9.0, 0.0]).unwrap();
    body.move_to([0.0, 50.0, 0.0]);
    rest(&usual(), &world, &mut body);
    assert!((body.velocity() - Vector::new(2.0, -9.0 - 25.0 * TICK, 0.0)).norm() < 1e-9);
    body.move_to([30.0, 3.0, 0.0]);
    assert!(!rest(&usual(), &world, &mut body).crushed);
    assert!((body.feet().y - 5.01).abs() < 1e-6);
}

/// Walks at 5 m/s along X, jumps at the tenth tick if asked, and from the second tick only feeds the velocity back.
fn fed_back(world: &World, feet: [f64; 3], jump: Option<f64>) -> Body {
    let mut body = Body::new(feet);
    for tick in 0..40 {
        let walk = if tick == 0 {
            Vector::x() * 5.0
        } else {
            body.walk_velocity()
        };
        let mut input = Input::new(TICK, walk, 25.0);
        input.time = f64::from(tick) * TICK;
        input.jump = jump.filter(|_| tick == 10);
        usual().step(world, &mut body, input).unwrap();
    }
    body
}

#[test]
fn the_walk_velocity_fed_back_neither_grows_off_a_ferry_nor_fades_on_a_slope() {
    let leaper = fed_back(&floor_and([ferry()]), [0.0, 1.0, 0.0], Some(8.0));
    assert_eq!(leaper.walk_velocity(), Vector::x() * 5.0);
    assert!((leaper.velocity().x - 8.0).abs() < 1e-6);

    let wedge = [
        [1.0, 0.0, -5.0],
        [1.0, 0.0, 5.0],
        [9.0, 0.0, -5.0],
        [9.0, 0.0, 5.0],
        [9.0, 6.0, -5.0],
        [9.0, 6.0, 5.0],
    ];
    let ramp = Solid::hull(&wedge.map(Point::from)).unwrap();
    let climber = fed_back(&floor_and([ramp]), [0.0; 3], None);
    assert_eq!(climber.walk_velocity(), Vector::x() * 5.0);
    assert!((climber.velocity() - Vector::new(4.0, 3.0, 0.0)).norm() < 1e-6);

    let wall = block([1.0, 0.0, -9.0], [2.0, 3.0, 9.0]);
    assert_eq!(
        fed_back(&floor_and([wall]), [0.0; 3], None).walk_velocity(),
        Vector::zeros()
    );
}

#[test]
fn a_body_that_grows_with_no_room_stays_and_is_crushed() {
    let walls = [-0.45, 0.4].map(|x| block([x, 0.0, -9.0], [x + 0.05, 9.0, 9.0]));
    for (world, grown) in [
        (floor_and([roof(2.0)]), sized(0.35, 2.6)),
        (floor_and(walls), sized(0.6, 1.8)),
    ] {
        for forgets in [false, true] {
            let mut body = standing(&world);
            let feet = body.feet();
            if forgets {
                body.forget_world();
            }
            for _ in 0..3 {
                assert!(rest(&grown, &world, &mut body).crushed);
                assert_eq!(body.feet(), feet);
            }
            assert!(!rest(&usual(), &world, &mut body).crushed);
        }
    }
}

#[test]
fn a_changed_world_moves_a_body_aside_but_never_through_a_solid() {
    let mut body = standing(&floor_and([]));
    let feet = body.feet();
    assert!(rest(&usual(), &floor_and([roof(1.5)]), &mut body).crushed);
    assert_eq!(body.feet(), feet);

    let raised = floor_and([block([-9.0, 0.0, -9.0], [9.0, 1.0, 9.0])]);
    assert!(!rest(&usual(), &raised, &mut body).crushed);
    assert!((body.feet().y - 1.01).abs() < 1e-6);
}
