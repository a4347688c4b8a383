//! The follow camera.

use surefoot::collision::{Point, Vector, up};
use surefoot::game::{Camera, Game, Steering, Subject, heading};

use crate::support::oracle::Surface;
use crate::support::scene::Scene;

/// The camera after each tick of `scene`.
fn film(scene: &Scene, steering: Steering) -> Vec<(Camera, Game)> {
    let level = scene.level();
    let run = scene.run();
    let mut camera = Camera::new(run.ticks[0].body.feet(), 0.0);
    let follow = |game: Game| {
        let body = &game.body;
        let capsule = game.capsule();
        let subject = Subject {
            feet: body.feet(),
            drawn: game.drawn_feet(),
            capsule,
            velocity: body.velocity(),
            grounded: body.is_grounded(),
        };
        camera.update(
            &level.world,
            game.time(),
            &subject,
            steering,
            1.0 / f64::from(game.rate),
        );
        (camera.clone(), game)
    };
    run.ticks.into_iter().map(follow).collect()
}

#[test]
fn in_corridors_under_stairs_and_in_corners_it_is_never_in_a_solid_nor_behind_one() {
    let mut blocks = vec![
        ([-9.0, -1.0, -30.0], [9.0, 0.0, 9.0]),
        ([-3.0, 0.0, -9.0], [-0.6, 3.0, 2.0]),
        ([0.6, 0.0, -9.0], [3.0, 3.0, 2.0]),
    ];
    blocks.extend([
        ([-3.0, 2.0, -9.0], [3.0, 3.0, 2.0]),
        ([-9.0, 0.0, -20.1], [9.0, 9.0, -20.0]),
        ([-4.1, 0.0, -20.0], [-4.0, 9.0, -9.0]),
    ]);
    blocks.extend(
        (0..14)
            .map(|step| f64::from(step) * 0.3)
            .map(|at| ([-4.0, 1.9 + at, -11.3 - at], [4.0, 2.0 + at, -11.0 - at])),
    );
    let corners = |(low, high): ([f64; 3], [f64; 3])| {
        (0..8).map(move |i| {
            Point::from([0, 1, 2].map(|axis| {
                if i >> axis & 1 == 0 {
                    low[axis]
                } else {
                    high[axis]
                }
            }))
        })
    };
    let surfaces: Vec<Surface> = blocks
        .iter()
        .map(|&block| Surface::around(&corners(block).collect::<Vec<_>>()))
        .collect();
    let distance = |a: Point, b: Point| {
        surfaces
            .iter()
            .map(|surface| surface.distance(a, b, 1.0))
            .fold(1.0, f64::min)
    };

    let house = blocks
        .iter()
        .fold(Scene::empty(), |scene, &(low, high)| scene.block(low, high))
        .speed(4.0);
    let tour = house
        .walk(0.0, 14.0)
        .hop(2, heading(0.0))
        .walk(45.0, 9.0)
        .hop(3, heading(45.0))
        .walk(200.0, 14.0);
    for (orbit, tilt, zoom, side) in [
        (0.0, 0.0, 0.0, false),
        (140.0, 0.0, 1.0, false),
        (-300.0, -9.0, 0.0, false),
        (50.0, 9.0, -0.2, true),
    ] {
        let frames = film(
            &tour,
            Steering {
                orbit,
                tilt,
                zoom,
                lively: true,
                side,
            },
        );
        for (camera, game) in &frames {
            assert!(
                distance(camera.eye, camera.eye) > 0.199,
                "tick {}: the eye is at {}",
                game.tick,
                camera.eye
            );
            assert!(
                distance(camera.eye, game.body.feet() + up(1.4)) > 0.0,
                "tick {}: the figure is hidden",
                game.tick
            );
        }
        assert!(
            frames
                .iter()
                .any(|(camera, _)| distance(camera.eye, camera.eye) < 0.22),
            "the camera never met a wall"
        );
    }
}

#[test]
fn it_pulls_in_at_once_and_eases_out() {
    let scene = Scene::floor()
        .block([-3.0, 0.0, 2.0], [-1.0, 9.0, 3.0])
        .speed(2.0)
        .walk(90.0, 5.0)
        .rest(3.0);
    let distances: Vec<f64> = film(&scene, Steering::default())
        .iter()
        .map(|(camera, game)| (camera.eye - game.body.feet()).norm())
        .collect();
    let changes = || distances.windows(2).map(|pair| pair[1] - pair[0]);
    assert!(changes().fold(0.0, f64::min) < -3.0 && changes().fold(0.0, f64::max) < 0.3);
    assert!((distances[distances.len() - 1] - distances[0]).abs() < 0.05);
}

#[test]
fn stairs_and_small_jumps_do_not_shake_it() {
    let heights = |scene: &Scene| {
        film(scene, Steering::default())
            .iter()
            .map(|(camera, _)| camera.eye.y)
            .collect::<Vec<_>>()
    };
    let hops = heights(
        &Scene::floor()
            .jump(0.8, Vector::zeros())
            .rest(0.1)
            .jump(0.8, heading(0.0)),
    );
    assert!(hops.iter().all(|height| (height - hops[0]).abs() < 1e-9));
    let climb = heights(
        &Scene::floor()
            .stairs(60, 0.25, 0.4)
            .speed(4.0)
            .walk(0.0, 20.0),
    );
    assert!(
        climb[120..]
            .windows(2)
            .all(|pair| ((pair[1] - pair[0]) * 60.0 - 2.5).abs() < 0.1),
        "a steady 2.5 m/s"
    );
}

#[test]
fn it_drifts_behind_a_run_unless_the_player_steers_or_wants_it_still() {
    let sideways = Scene::floor().walk(90.0, 28.0);
    let yaw = |steering| film(&sideways, steering).pop().unwrap().0.yaw;
    assert!((20.0..70.0).contains(&yaw(Steering {
        lively: true,
        ..Steering::default()
    })));
    assert_eq!(yaw(Steering::default()), 0.0);
    assert!(
        (yaw(Steering {
            lively: true,
            orbit: -10.0,
            ..Steering::default()
        }) + 40.0)
            .abs()
            < 0.2
    );
}
