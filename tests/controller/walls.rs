//! Walls, corners and gaps.

use surefoot::collision::{Vector, heading};

use crate::support::scene::Scene;

const WALL: &str =
    "at = [-0.87, 0, 1]; size = [1, 9, 0.5]; repeat = { count = 20, offset = [0, 0, -0.5] }";

/// Two walls that meet 1.5 m past where the body wedges between them.
fn corner(scene: Scene, opening: f64) -> Scene {
    let apex = -0.36 / (opening / 2.0).to_radians().sin() - 1.0;
    [-1.0, 1.0].into_iter().fold(scene, |scene, side: f64| {
        let points: Vec<[f64; 3]> = (0..8)
            .map(|i| {
                [
                    side * f64::from(i & 1),
                    f64::from(i >> 1 & 1) * 4.0,
                    f64::from(i >> 2) * 40.0 - 1.0,
                ]
            })
            .collect();
        scene.with(
            "hull",
            &format!(
                "at = [0, 0, {apex}]; yaw = {}; points = {points:?}",
                side * opening / 2.0
            ),
        )
    })
}

#[test]
fn a_wall_of_many_pieces_is_slid_along_at_the_inputs_part() {
    Scene::every_way(|scene| {
        for lean in [1.0, 45.0, 85.0] {
            scene
                .clone()
                .with("box", WALL)
                .walk(lean, 4.0)
                .run()
                .stays_grounded()
                .stays_level()
                .keeps_pace_along(Vector::z());
        }
    });
}

#[test]
fn a_pillar_is_slid_around() {
    Scene::every_way(|scene| {
        let run = scene
            .with("cylinder", "at = [0.5, 0, -2]; radius = 0.8; height = 3")
            .walk(0.0, 6.0)
            .run();
        run.stays_grounded()
            .stays_level()
            .never_speeds()
            .expect("past it", |run| run.end().z < -4.0);
    });
}

#[test]
fn a_body_comes_to_rest_in_any_corner_and_can_jump_there() {
    Scene::every_way(|scene| {
        for opening in [2.0, 20.0, 90.0, 150.0] {
            let pushed =
                corner(scene.clone(), opening)
                    .walk(0.5, 2.0)
                    .hold(1.0, heading(0.5), false);
            pushed
                .run()
                .stays_grounded()
                .stays_level()
                .never_speeds()
                .rests_for(0.9);
            pushed
                .jump(1.0, heading(0.5))
                .run()
                .expect("a whole jump", |run| run.highest() > 1.39)
                .rests_for(0.2);
        }
    });
}

#[test]
fn a_body_comes_to_rest_at_a_gap_just_too_narrow_and_passes_one_just_wide_enough() {
    Scene::every_way(|scene| {
        let gap = |half: f64| {
            scene
                .clone()
                .block([-5.0, 0.0, -1.0], [-half, 4.0, -2.0])
                .block([half, 0.0, -1.0], [5.0, 4.0, -2.0])
        };
        let pushed =
            gap(0.345)
                .spawn([0.03, 0.0, 0.0])
                .walk(0.0, 2.0)
                .hold(1.0, heading(0.0), false);
        pushed.run().stays_grounded().stays_level().rests_for(0.9);
        pushed
            .jump(1.0, heading(0.0))
            .run()
            .expect("a whole jump", |run| run.highest() > 1.39);
        gap(0.362).walk(0.0, 3.0).run().keeps_pace_and_heading();
    });
}

#[test]
fn a_ceiling_that_closes_in_stops_the_body_without_shaking_it() {
    Scene::every_way(|scene| {
        let lowering = scene
            .clone()
            .with("box", "at = [0, 1.9, -1]; size = [30, 1, 8]; pitch = -8");
        let rising = scene
            .ramp(15.0, 3.0)
            .block([-15.0, 2.1, 5.0], [15.0, 3.0, -9.0]);
        for wedge in [lowering, rising] {
            wedge
                .clone()
                .walk(0.0, 3.0)
                .hold(0.6, heading(0.0), false)
                .run()
                .stays_grounded()
                .rests_for(0.5);
            wedge
                .walk(40.0, 5.0)
                .run()
                .stays_grounded()
                .never_speeds()
                .expect("slid along", |run| run.end().x < -3.1);
        }
    });
}

#[test]
fn a_wall_is_never_ground_and_never_slows_a_fall() {
    Scene::every_way(|scene| {
        let high = scene.spawn([0.0, 6.0, 0.0]).hold(0.6, heading(60.0), false);
        let stacked = "at = [-0.87, 0, 0]; size = [1, 0.3, 30]; repeat = { count = 30, offset = [0, 0.3, 0] }";
        let free = high.run();
        for wall in [WALL, stacked] {
            let run = high.clone().with("box", wall).run();
            run.each_tick("airborne", |_, game| !game.body.is_grounded())
                .keeps_pace_along(Vector::z());
            run.expect("a free fall", |run| {
                run.feet()
                    .zip(free.feet())
                    .all(|(a, b)| (a.y - b.y).abs() < 1e-9)
            });
        }
    });
}

#[test]
fn a_corner_of_steep_faces_is_no_trap_for_a_body_that_keeps_jumping() {
    Scene::every_way(|scene| {
        let faces = "at = [0, 0, -1]; yaw = -50; width = 20; height = 6; angle = 62; repeat = { count = 2, turn = 100 }";
        let run = scene
            .with("ramp", faces)
            .walk(0.0, 1.0)
            .hop(5, heading(0.0))
            .rest(1.0)
            .walk(180.0, 2.0)
            .run();
        run.expect("no higher than one jump", |run| run.highest() < 1.43)
            .expect("out again", |run| run.end().z > 0.9);
    });
}
