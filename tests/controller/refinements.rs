//! Cases that only one small part of the corrected controller gets right.

use surefoot::collision::heading;

use crate::support::scene::Scene;

/// A flight whose noses are cut off at 45° by `bevel` metres.
fn bevelled_stairs(scene: Scene, bevel: f64) -> Scene {
    let side = [
        [0.0, 0.0],
        [0.25 - bevel, 0.0],
        [0.25, -bevel],
        [0.25, -20.0],
        [0.0, -20.0],
    ];
    let points = [-9.0, 9.0].map(|x| side.map(|[y, z]| [x, y, z])).concat();
    let keys = format!(
        "at = [0, 0, -1]; points = {points:?}; repeat = {{ count = 30, offset = [0, 0.25, -0.35] }}"
    );
    scene.player("max_slope = 50").with("hull", &keys)
}

#[test]
fn a_bevel_on_a_nose_takes_no_pace() {
    Scene::every_rate(|scene| {
        let run = bevelled_stairs(scene, 0.01).speed(0.5).walk(0.0, 3.0).run();
        run.stays_grounded()
            .expect("hardly slowed", |run| run.end().z < -2.96);
    });
}

#[test]
fn a_post_beside_a_step_is_not_taken_for_its_top() {
    Scene::every_way(|scene| {
        for x in [0.03, 0.07] {
            let post = scene
                .clone()
                .kerb(1.0, 30.0, 0.18)
                .block([x, 0.0, -1.04], [5.0, 4.0, -1.3]);
            let run = post
                .player("radius = 0.3; max_step = 0.25")
                .walk(0.0, 5.0)
                .run();
            run.expect("up and past", |run| run.end().z < -2.0);
        }
    });
}

#[test]
fn the_side_of_a_ramp_is_stepped_onto_as_soon_as_it_is_low_enough() {
    let ramp = Scene::floor().with(
        "ramp",
        "at = [-5.37, 0, -4]; yaw = 180; width = 10; length = 4; angle = 30",
    );
    for speed in [0.5, 3.0] {
        let run = ramp
            .clone()
            .speed(speed)
            .spawn([0.0, 0.0, -2.0])
            .walk(60.0, 3.0)
            .run();
        run.stays_grounded()
            .expect("on its way up", |run| run.end().y > 0.3);
    }
}

#[test]
fn a_jump_from_the_lip_of_a_steep_ramp_is_not_slowed() {
    let kicker = Scene::floor()
        .speed(10.0)
        .with("ramp", "at = [0, 0, -1]; width = 9; length = 1; angle = 44");
    let run = kicker.walk(0.0, 2.0).jump(0.5, heading(0.0)).run();
    let flight = run.ticks.iter().filter(|game| game.body.is_jumping());
    let speeds: Vec<f64> = flight.map(|game| -game.body.velocity().z).collect();
    assert!(
        !speeds.is_empty() && speeds.iter().all(|&speed| speed > 9.99),
        "{speeds:?}"
    );
}

#[test]
fn the_height_that_stairs_give_a_jump_comes_out_of_the_rest_of_it() {
    let stairs = Scene::floor().speed(10.0).stairs(4, 0.3, 0.15);
    let run = stairs.walk(0.0, 0.5).jump(0.8, heading(0.0)).run();
    run.expect("a peak of 1.4 m", |run| (run.highest() - 1.41).abs() < 0.03);
}
