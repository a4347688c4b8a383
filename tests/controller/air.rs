//! Ledges, jumps, ceilings, coyote time and the jump buffer.

use surefoot::collision::{Vector, heading};
use surefoot::controller::Kind;

use crate::support::scene::{Scene, moved};

const STILL: Vector = Vector::new(0.0, 0.0, 0.0);

/// A body on a block of this height whose edge is a metre ahead.
fn ledge(scene: Scene, height: f64) -> Scene {
    scene.kerb(-9.0, 1.0, height).spawn([0.0, height, 0.0])
}

#[test]
fn a_body_stands_still_with_its_centre_half_a_radius_past_an_edge() {
    Scene::every_rate(|scene| {
        for limit in [30, 45, 70] {
            let scene = ledge(scene.clone(), 3.0).player(&format!("max_slope = {limit}"));
            scene
                .clone()
                .spawn([0.0, 3.0, -1.175])
                .rest(2.0)
                .run()
                .rests_for(1.5)
                .expect("not moved", |run| run.end().z == -1.175);
            scene
                .speed(0.5)
                .walk(0.0, 1.16)
                .rest(1.0)
                .run()
                .stays_grounded()
                .rests_for(1.0);
        }
    });
}

#[test]
fn a_drop_deeper_than_a_step_is_a_fall_that_nothing_hurries() {
    Scene::every_way(|scene| {
        for height in [0.42, 3.0] {
            let run = ledge(scene.clone(), height).walk(0.0, 2.0).rest(1.0).run();
            run.expect("a fall", |run| {
                run.seconds_airborne() > 0.1 && run.end().y < 0.02
            });
            run.each_tick("no lower than a free fall from the edge", |_, game| {
                let falling = (game.time() - 1.0 / scene.speed).max(0.0);
                game.body.feet().y >= height + 0.01 - 12.5 * falling * falling - 0.002
            });
        }
        ledge(scene, 0.4)
            .walk(0.0, 2.0)
            .run()
            .stays_grounded()
            .keeps_pace_and_heading();
    });
}

#[test]
fn the_top_of_a_ramp_throws_nobody_upward() {
    Scene::every_way(|scene| {
        let run = scene
            .with("ramp", "at = [0, 0, -1]; width = 9; length = 3; height = 2")
            .walk(0.0, 7.0)
            .rest(1.0)
            .run();
        run.each_tick("no rise in the air", |before, game| {
            before.body.is_grounded() || moved(before, game).y <= 0.0
        });
    });
}

#[test]
fn a_held_jump_peaks_at_the_jump_height_from_floors_ramps_and_stairs() {
    Scene::every_way(|scene| {
        let ramp = scene.clone().ramp(30.0, 2.0).walk(0.0, 3.0);
        let stairs = scene.clone().stairs(6, 0.2, 0.4).walk(0.0, 2.0);
        for (scene, yaw) in [
            (scene, 0.0),
            (ramp.clone(), 0.0),
            (ramp, 180.0),
            (stairs.clone(), 0.0),
            (stairs, 180.0),
        ] {
            let run = scene.jump(0.4, heading(yaw)).run();
            let start = run
                .ticks
                .iter()
                .rfind(|game| game.body.is_grounded())
                .unwrap()
                .body
                .feet()
                .y;
            run.expect("a peak of 1.4 m", |run| {
                (run.highest() - start - 1.4).abs() < 0.005
            });
        }
    });
}

#[test]
fn all_three_controllers_jump_alike_and_a_tap_is_a_hop() {
    Scene::every_rate(|scene| {
        for kind in Kind::ALL {
            scene
                .clone()
                .jump(1.0, STILL)
                .run_with(kind)
                .expect("1.4 m", |run| (run.highest() - 1.41).abs() < 0.005);
            scene
                .clone()
                .jump(0.03, STILL)
                .rest(1.0)
                .run_with(kind)
                .expect("a hop", |run| (0.4..0.7).contains(&run.highest()));
        }
    });
}

#[test]
fn the_smallest_jump_is_not_snapped_back_to_the_ground() {
    Scene::every_rate(|scene| {
        scene
            .player("jump_height = 0.1")
            .jump(0.5, heading(0.0))
            .run()
            .expect("0.1 m", |run| (run.highest() - 0.11).abs() < 0.003);
    });
}

#[test]
fn a_ceiling_ends_the_rise_at_once() {
    Scene::every_way(|scene| {
        for roll in [0, 30] {
            let run = scene
                .clone()
                .with(
                    "box",
                    &format!("at = [0, 2.3, 0]; size = [3, 1, 30]; roll = {roll}"),
                )
                .jump(0.6, heading(0.0))
                .run();
            let peak = run
                .ticks
                .iter()
                .position(|game| game.body.feet().y == run.highest())
                .unwrap();
            run.expect("falling on the next tick", |run| {
                run.highest() < 0.5 && run.ticks[peak + 1].body.feet().y < run.highest()
            });
            run.keeps_pace_and_heading();
        }
    });
}

#[test]
fn a_jump_reaches_a_ledge_of_its_own_height_and_not_one_much_higher() {
    Scene::every_way(|scene| {
        let onto = |height: f64| {
            scene
                .clone()
                .kerb(0.36, 30.0, height)
                .jump(1.0, heading(0.0))
                .hold(1.0, heading(0.0), false)
                .run()
        };
        if scene.speed > 1.0 {
            onto(1.4).expect("on top", |run| run.end().y > 1.4);
        }
        onto(1.55).expect("back on the floor", |run| run.end().y < 0.02);
    });
}

#[test]
fn a_jump_works_just_after_the_edge_and_not_later() {
    Scene::every_rate(|scene| {
        let late = |seconds: f64| {
            ledge(scene.clone(), 9.0)
                .speed(10.0)
                .walk(0.0, 1.0 + 10.0 * seconds)
                .jump(0.4, STILL)
                .run()
        };
        late(0.06).expect("a jump", |run| run.highest() > 10.0);
        late(0.2).expect("no jump", |run| run.highest() < 9.1);
    });
}

#[test]
fn a_press_just_before_the_landing_jumps_and_an_earlier_one_does_not() {
    Scene::every_rate(|scene| {
        // The fall takes 0.4 s.
        let early = |seconds: f64| {
            scene
                .clone()
                .spawn([0.0, 2.01, 0.0])
                .rest(0.4 - seconds)
                .jump(0.4 + seconds, STILL)
                .run()
        };
        early(0.06).expect("a jump", |run| run.end().y > 1.0);
        early(0.2).expect("no jump", |run| run.end().y < 0.02);
    });
}

#[test]
fn full_speed_and_rest_each_take_the_acceleration_time() {
    Scene::every_rate(|scene| {
        let run = scene
            .player("acceleration_time = 0.5")
            .hold(1.0, heading(0.0), false)
            .rest(1.0)
            .run();
        run.each_tick("a straight ramp of speed", |_, game| {
            let share = (game.time() / 0.5)
                .min((1.5 - game.time()) / 0.5)
                .clamp(0.0, 1.0);
            (game.body.velocity().norm() - 7.0 * share).abs() < 1e-6
        });
    });
}

#[test]
fn a_switch_in_mid_air_keeps_position_and_velocity() {
    let leap = Scene::floor().jump(0.2, heading(30.0));
    let plain = leap.clone().jump(0.3, heading(30.0)).run();
    for kind in ["naive", "raycast"] {
        let run = leap
            .clone()
            .command(&format!("controller {kind}"))
            .jump(0.3, heading(30.0))
            .run();
        run.expect("the same arc", |run| {
            run.last().kind().name() == kind && (run.end() - plain.end()).norm() < 1e-9
        });
    }
}

#[test]
fn a_press_just_before_a_landing_jumps_however_near_the_far_edge_that_is() {
    Scene::every_rate(|scene| {
        // The fall takes 0.4 s, and covers 4 m.
        let mut landings = 0;
        for edge in (0..40).map(|n| 3.6 + 0.01 * f64::from(n)) {
            let leap = scene
                .clone()
                .speed(10.0)
                .kerb(1.0, edge, 3.0)
                .spawn([0.0, 5.01, 0.0]);
            let unpressed = leap.clone().walk(0.0, 4.5).run();
            if unpressed.last().body.velocity().y < -5.0 {
                continue;
            }
            landings += 1;
            leap.walk(0.0, 3.6)
                .jump(0.35, heading(0.0))
                .run()
                .expect("a jump", |run| run.end().y > 4.0);
        }
        assert!(landings > 5, "{landings}");
    });
}

#[test]
fn a_fall_that_grazes_an_edge_slips_past_it_and_falls_on_as_it_was() {
    Scene::every_rate(|scene| {
        let fall = |past_edge: f64| {
            let block = scene.clone().kerb(-9.0, 1.0, 5.0);
            block.spawn([0.0, 11.0, -1.0 - past_edge]).rest(1.5).run()
        };
        let free = fall(0.5).seconds_airborne();
        for past_edge in [0.26, 0.3, 0.34] {
            fall(past_edge)
                .expect("down beside the block", |run| {
                    run.end().y < 0.02 && run.end().z > -1.6
                })
                .expect("hardly later", |run| run.seconds_airborne() < free + 0.04);
        }
    });
}

#[test]
fn a_jump_slips_past_an_eave_that_only_just_covers_the_head_and_loses_no_height() {
    Scene::every_rate(|scene| {
        let under = |cover: f64| {
            let eave = scene
                .clone()
                .block([-9.0, 2.3, cover - 0.35], [9.0, 2.45, -9.0]);
            eave.jump(0.4, STILL)
        };
        for cover in [0.01, 0.05, 0.1] {
            under(cover)
                .run()
                .expect("a whole jump", |run| (run.highest() - 1.41).abs() < 0.005)
                .expect("moved only clear", |run| {
                    (run.end().z - cover - 0.01).abs() < 0.002
                });
        }
        for cover in [0.13, 0.3, 2.0] {
            under(cover).run().expect("a ceiling", |run| {
                run.highest() < 0.65 && run.end().z == 0.0
            });
        }
        under(0.1)
            .block([-9.0, 0.0, 0.36], [9.0, 9.0, 2.0])
            .run()
            .expect("no room to slip", |run| {
                run.highest() < 0.65 && run.last().body.is_grounded()
            });
    });
}

#[test]
fn a_jump_slips_out_of_the_corner_of_two_eaves() {
    Scene::every_rate(|scene| {
        scene
            .block([-9.0, 2.1, -0.27], [9.0, 2.3, -9.0])
            .block([0.29, 2.1, -9.0], [9.0, 2.3, 9.0])
            .jump(0.4, STILL)
            .run()
            .expect("a whole jump", |run| (run.highest() - 1.41).abs() < 0.005);
    });
}
