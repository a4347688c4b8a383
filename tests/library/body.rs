//! Launching and moving a body, feeding its velocity back, and a body that grows, is buried, or
//! changes worlds.

use surefoot::collision::{heading, turn};
use surefoot::{Body, Input, Point, Solid, Vector, World};

use crate::scenes::{TICK, block, ferry, floor_and, rest, roof, sized, standing, usual};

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

/// A wedge in the box from (-2, 0, -2) to (2, 1, 2), which is high at the X coordinate `high_side`.
fn wedge(high_side: f64) -> Solid {
    let side = [[-2.0, 0.0], [2.0, 0.0], [high_side, 1.0]];
    let corners = [-2.0, 2.0].map(|z| side.map(|[x, y]| Point::new(x, y, z)));
    Solid::hull(corners.as_flattened()).unwrap()
}

#[test]
fn a_world_with_the_same_bounds_is_still_another_world() {
    let mut body = Body::new([1.5, 0.875, 0.0]);
    assert!(
        rest(&usual(), &floor_and([wedge(2.0)]), &mut body)
            .ground
            .is_some()
    );
    let feet = body.feet();

    let no_time = Input::new(0.0, [0.0; 3], 25.0);
    let mirrored = floor_and([wedge(-2.0)]);
    let report = usual().step(&mirrored, &mut body, no_time).unwrap();
    assert!(report.ground.is_none() && body.feet() == feet);
}

fn staircase() -> World {
    let step = |n: u8| {
        block(
            [0.3 * f64::from(n), 0.0, -1.0],
            [9.0, 0.25 * f64::from(n), 1.0],
        )
    };
    floor_and((1..=8).map(step))
}

#[test]
fn stairs_are_climbed_alike_in_a_world_that_is_cloned_or_rebuilt_for_every_tick() {
    let original = staircase();
    let input = Input::new(TICK, [3.0, 0.0, 0.0], 25.0);
    let [mut body, mut in_clones, mut in_rebuilt] = [(); 3].map(|()| Body::new([-1.0, 0.0, 0.0]));
    for _ in 0..90 {
        usual().step(&original, &mut body, input).unwrap();
        usual()
            .step(&original.clone(), &mut in_clones, input)
            .unwrap();
        usual().step(&staircase(), &mut in_rebuilt, input).unwrap();
        assert_eq!(in_clones.feet(), body.feet());
        assert_eq!(in_clones.footing(), body.footing());
        assert!(in_rebuilt.is_grounded() && (in_rebuilt.feet() - body.feet()).norm() < 1e-3);
    }
    assert!(body.feet().y > 2.0);
}

#[test]
fn a_body_buried_in_a_wall_of_cubes_leaves_square_to_it_at_any_yaw() {
    for yaw in [0.0, 20.0, 65.0, 200.0] {
        let rotation = turn(Vector::y_axis(), yaw);
        let cube = |n: i8| {
            let corner = |bits: u8| {
                let [x, y, z] = [1, 2, 4].map(|bit| f64::from(bits & bit != 0));
                rotation * Point::new(f64::from(n) + x, 9.0 * y, 3.0 * z - 1.0)
            };
            Solid::hull(&(0..8).map(corner).collect::<Vec<_>>()).unwrap()
        };
        // The nearest face of each cube is one that it shares with the next.
        let start = rotation * Point::new(0.1, 3.0, 0.0);
        let mut body = Body::new(start);
        let no_time = Input::new(0.0, [0.0; 3], 25.0);
        usual()
            .step(&floor_and((-9..9).map(cube)), &mut body, no_time)
            .unwrap();
        let expected = start + heading(yaw) * 1.36;
        assert!(
            (body.feet() - expected).norm() < 1e-3,
            "{yaw}: {}",
            body.feet()
        );
    }
}

#[test]
fn a_body_buried_in_the_corner_of_two_walls_leaves_both_at_once() {
    let walls = [
        block([-9.0, 0.0, -9.0], [0.0, 9.0, 9.0]),
        block([-9.0, 0.0, -9.0], [9.0, 9.0, 0.0]),
    ];
    let mut body = Body::new([-0.2, 0.01, -0.7]);
    rest(&usual(), &floor_and(walls), &mut body);
    assert!((body.feet() - Point::new(0.36, 0.01, 0.36)).norm() < 1e-3);
}
