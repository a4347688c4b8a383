//! Steps, obstacles and stairs.

use surefoot::Kind;
use surefoot::collision::{Vector, heading};

use crate::support::scene::{Run, Scene, moved};

/// `[player]` keys, each with the step limit that they set.
const BODIES: [(&str, f64); 6] = [
    ("", 0.4),
    ("max_step = 0.05", 0.05),
    ("max_step = 0.8", 0.8),
    ("radius = 0.15; height = 1.2", 0.4),
    ("radius = 0.7; height = 2.5; max_step = 0.3", 0.3),
    ("max_slope = 20", 0.4),
];

#[test]
fn a_step_at_the_limit_is_crossed_at_full_pace_however_thin() {
    Scene::every_way(|scene| {
        for (keys, limit) in BODIES {
            for (depth, yaw) in [(0.01, 0.0), (0.3, 70.0), (1.0, 30.0)] {
                let run = scene
                    .clone()
                    .player(keys)
                    .kerb(1.0, 1.0 + depth, limit)
                    .walk(yaw, 3.0 / f64::to_radians(yaw).cos())
                    .run();
                run.stays_grounded()
                    .keeps_pace_and_heading()
                    .expect("over the top", |run| {
                        run.highest() > 0.8 * limit && run.end().y < 0.02
                    });
            }
        }
    });
}

#[test]
fn a_centimetre_more_is_a_wall() {
    Scene::every_way(|scene| {
        for (keys, limit) in BODIES {
            let run = scene
                .clone()
                .player(keys)
                .kerb(1.0, 5.0, limit + 0.01)
                .walk(30.0, 3.0)
                .run();
            run.stays_grounded()
                .stays_level()
                .keeps_pace_along(Vector::x());
        }
    });
}

#[test]
fn a_step_is_taken_from_rest_against_it_and_can_be_stopped_on_halfway() {
    Scene::every_way(|scene| {
        let against = scene.kerb(0.36, 5.0, 0.39).rest(0.1);
        against
            .clone()
            .walk(0.0, 1.0)
            .run()
            .stays_grounded()
            .keeps_pace_and_heading();
        against
            .speed(0.5)
            .walk(0.0, 0.05)
            .rest(1.0)
            .run()
            .stays_grounded()
            .rests_for(1.0)
            .expect("part of the way up", |run| run.end().y > 0.1);
    });
}

#[test]
fn a_step_on_a_slope_is_crossed_up_down_and_across() {
    Scene::every_way(|scene| {
        let slope = scene
            .ramp(20.0, 9.0)
            .with("box", "at = [0, 1.456, -5]; size = [2, 0.2, 2]; pitch = 20");
        for (spawn, yaw) in [
            ([0.0, 0.37, -2.0], 0.0),
            ([0.0, 2.55, -8.0], 180.0),
            ([3.0, 1.46, -5.0], 90.0),
        ] {
            let run = slope.clone().spawn(spawn).walk(yaw, 6.0).run();
            run.stays_grounded()
                .keeps_heading()
                .expect("5.6 m on", |run| {
                    (run.end() - run.ticks[0].body.feet()).xz().norm() > 5.6
                });
        }
    });
}

#[test]
fn a_step_is_taken_under_a_ceiling_and_through_a_doorway_that_only_just_fit() {
    Scene::every_way(|scene| {
        for (height, lintel) in [(0.05, 1.0), (0.39, 1.0), (0.2, -9.0)] {
            let low = scene
                .clone()
                .kerb(1.0, 5.0, height)
                .block([-9.0, height + 1.825, -lintel], [9.0, 4.0, -5.0]);
            low.walk(20.0, 3.0)
                .run()
                .stays_grounded()
                .keeps_pace_and_heading();
        }
    });
}

#[test]
fn a_step_that_leaves_no_headroom_is_not_squeezed_onto() {
    Scene::every_way(|scene| {
        let low = scene
            .kerb(1.0, 5.0, 0.3)
            .block([-9.0, 2.0, 9.0], [9.0, 3.0, -9.0])
            .walk(0.0, 2.0)
            .hold(0.6, heading(0.0), false);
        low.run()
            .stays_grounded()
            .rests_for(0.5)
            .expect("short of the top", |run| {
                run.end().z > -1.0 && run.highest() < 0.2
            });
    });
}

#[test]
fn a_steep_face_that_ends_within_the_limit_is_a_step_and_a_taller_one_is_not() {
    Scene::every_way(|scene| {
        for degrees in [47.0, 60.0, 80.0] {
            scene
                .clone()
                .ramp(degrees, 0.39)
                .walk(25.0, 3.0)
                .walk(205.0, 3.0)
                .run()
                .stays_grounded()
                .keeps_pace_and_heading();
            scene
                .clone()
                .ramp(degrees, 0.42)
                .walk(25.0, 3.0)
                .run()
                .stays_grounded()
                .stays_level();
        }
    });
}

#[test]
fn stairs_are_walked_both_ways_grounded_and_at_full_speed() {
    Scene::every_way(|scene| {
        for (keys, limit) in BODIES {
            for (rise, run, yaw) in [
                (limit, 0.25, 0.0),
                (limit / 2.0, 0.3, 60.0),
                (limit * 0.7, 0.6, 20.0),
            ] {
                let metres = (2.0 + 5.0 * run) / f64::to_radians(yaw).cos();
                let run = scene
                    .clone()
                    .player(keys)
                    .stairs(5, rise, run)
                    .walk(yaw, metres)
                    .walk(yaw + 180.0, metres)
                    .run();
                run.stays_grounded()
                    .keeps_pace_and_heading()
                    .expect("to the top", |run| run.highest() > 5.0 * rise);
            }
        }
    });
}

#[test]
fn the_steepest_stairs_are_climbed_at_full_speed_wherever_the_first_riser_is() {
    for rise in [0.3, 0.35, 0.39] {
        for centimetres in 60..72 {
            let z = -f64::from(centimetres) / 100.0;
            let stairs = format!(
                "at = [0, 0, {z}]; width = 3; steps = 10; rise = {rise}; run = 0.1; landing = 5"
            );
            let scene = Scene::floor().speed(7.0).with("stairs", &stairs);
            let run = scene.walk(0.0, 3.0).run();
            run.stays_grounded().keeps_pace_and_heading();
        }
    }
}

#[test]
fn open_treads_and_the_very_edge_of_a_flight_are_climbed() {
    Scene::every_way(|scene| {
        let open = "at = [0, 0.25, -1]; size = [9, 0.05, 0.25]; repeat = { count = 12, offset = [0, 0.3, -0.35] }";
        scene
            .clone()
            .with("box", open)
            .walk(10.0, 3.5)
            .run()
            .stays_grounded()
            .keeps_pace_and_heading();
        let narrow = "at = [1.1, 0, -1]; width = 2; steps = 12; rise = 0.3; run = 0.3";
        scene
            .with("stairs", narrow)
            .walk(0.0, 3.5)
            .run()
            .stays_grounded()
            .keeps_pace_and_heading();
    });
}

#[test]
fn stairs_are_climbed_while_leaning_on_a_wall_upright_or_not() {
    Scene::every_way(|scene| {
        for roll in [0, 15] {
            let wall = format!("at = [-0.87, -0.5, -5]; size = [1, 8, 20]; roll = {roll}");
            let run = scene
                .clone()
                .stairs(6, 0.3, 0.3)
                .with("box", &wall)
                .walk(30.0, 4.5)
                .run();
            run.stays_grounded()
                .never_speeds()
                .expect("on the landing", |run| {
                    run.end().z < -3.6 && run.end().y > 1.8
                });
        }
    });
}

#[test]
fn stairs_are_descended_along_a_leaning_wall() {
    Scene::every_way(|scene| {
        let wall = "at = [-0.5, -0.5, -5]; size = [1, 8, 20]; roll = 10";
        let run = scene
            .stairs(6, 0.2, 0.35)
            .with("box", wall)
            .spawn([0.1, 1.2, -3.5])
            .walk(170.0, 4.0)
            .run();
        run.stays_grounded()
            .never_speeds()
            .expect("on the floor", |run| run.end().z > 0.0);
    });
}

#[test]
fn risers_with_treads_of_eight_centimetres_are_a_wall() {
    Scene::every_way(|scene| {
        for run in [0.02, 0.08] {
            scene
                .clone()
                .stairs(12, 0.3, run)
                .walk(30.0, 3.0)
                .run()
                .stays_grounded()
                .stays_level()
                .keeps_pace_along(Vector::x());
        }
    });
}

#[test]
fn a_trench_that_the_body_sinks_into_is_walked_out_of() {
    Scene::every_way(|scene| {
        let trench = scene
            .kerb(-5.0, 1.0, 3.0)
            .kerb(1.6, 9.0, 3.0)
            .spawn([0.0, 3.0, -1.3])
            .rest(0.5)
            .walk(0.0, 2.0);
        trench.run().expect("out on the far side", |run| {
            run.end().z < -3.2 && run.end().y > 3.0
        });
    });
}

#[test]
fn a_walk_shorter_than_the_minimum_move_is_dropped() {
    let scene = Scene::floor().player("min_move = 0.05");
    scene.clone().speed(2.0).walk(0.0, 2.0).run().rests_for(0.9);
    scene
        .speed(4.0)
        .walk(0.0, 2.0)
        .run()
        .keeps_pace_and_heading();
}

#[test]
fn two_risers_that_meet_at_the_centre_of_a_spiral_are_not_climbed_at_once() {
    let spiral = Scene::floor().with(
        "spiral",
        "at = [0, 0, 0]; radius = 2.5; inner_radius = 0; steps = 9; rise = 0.38; turn = 25",
    );
    let level = spiral.clone().spawn([9.0, 0.0, 9.0]).level();
    let mut climbs = 0;
    for yaw in (0..360).step_by(6).map(f64::from) {
        for aside in [-0.4, -0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3, 0.4] {
            let start = heading(yaw + 90.0) * aside - heading(yaw) * 3.0;
            let place = format!("place {} 0 {}", start.x, start.z);
            let script = spiral.clone().command(&place).walk(yaw, 4.0).script();
            // At this rate a tick is one substep.
            let run = Run::of(&level, &script, Kind::Corrected, 120);
            run.each_tick("a rise of one step at most", |before, game| {
                moved(before, game).y < 0.5
            });
            climbs += u32::from(run.highest() > 0.7);
        }
    }
    assert!(climbs > 5, "{climbs}");
}
