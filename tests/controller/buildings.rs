//! What real buildings are made of: doors, decks, trims, tight flights, roofs and machines.

use surefoot::collision::{Vector, flat, heading};
use surefoot::game::GameState;

use crate::support::scene::{Scene, moved};

const STILL: Vector = Vector::new(0.0, 0.0, 0.0);

#[test]
fn a_door_of_ordinary_size_is_passed_however_the_jamb_is_brushed() {
    Scene::every_way(|scene| {
        let door = scene
            .block([0.45, 0.0, -1.0], [5.0, 4.0, -1.2])
            .block([-0.45, 0.0, -1.0], [-5.0, 4.0, -1.2])
            .block([-5.0, 2.1, -1.0], [5.0, 4.0, -1.2]);
        for threshold in [0.02, 0.25] {
            for x in [-0.38, -0.15, 0.1, 0.25] {
                let run = door
                    .clone()
                    .kerb(1.0, 1.2, threshold)
                    .spawn([x, 0.0, 0.0])
                    .walk(0.0, 3.0)
                    .run();
                run.stays_grounded()
                    .never_speeds()
                    .expect("through", |run| run.end().z < -2.0);
            }
        }
        let run = door.spawn([0.15, 0.0, 0.0]).walk(0.0, 3.0).run();
        run.stays_level()
            .expect("through, and hardly slowed", |run| run.end().z < -2.9);
    });
}

#[test]
fn a_wall_that_ends_on_a_steps_nose_is_slid_around() {
    Scene::every_way(|scene| {
        let run = scene
            .kerb(2.0, 30.0, 0.25)
            .block([0.14, 0.0, -2.0], [5.0, 4.0, -2.2])
            .walk(0.0, 4.0)
            .run();
        run.stays_grounded()
            .never_speeds()
            .expect("up and past", |run| {
                run.end().z < -3.5 && run.end().y > 0.25
            });
    });
}

#[test]
fn stairs_are_climbed_while_leaning_on_a_wall_with_a_stringer() {
    Scene::every_way(|scene| {
        let stringer =
            "from = [-0.45, 0.2, -0.7]; to = [-0.45, 2.2, -3.7]; width = 0.1; thickness = 0.5";
        let walled = scene
            .stairs(10, 0.2, 0.3)
            .block([-0.45, 0.0, 2.0], [-1.0, 6.0, -40.0]);
        let run = walled.with("plank", stringer).walk(11.0, 6.0).run();
        run.stays_grounded()
            .never_speeds()
            .expect("along the landing", |run| {
                run.end().z < -5.6 && run.highest() < 2.02
            });
    });
}

#[test]
fn a_deck_with_gaps_under_a_radius_wide_is_walked_as_a_floor() {
    Scene::every_way(|scene| {
        for (plank, gap) in [(0.15, 0.03), (0.02, 0.2), (0.1, 0.34)] {
            let pitch = plank + gap;
            let planks = format!(
                "at = [0, -0.1, 0]; size = [12, 0.1, {plank}]; repeat = {{ count = 25, offset = [0, 0, -{pitch}] }}"
            );
            for yaw in [0.0, 60.0] {
                let deck = scene.clone().without_floor().with("box", &planks);
                deck.walk(yaw, 3.5)
                    .run()
                    .stays_grounded()
                    .keeps_pace_and_heading();
            }
        }
    });
}

#[test]
fn a_flight_is_walked_both_ways_with_the_centre_past_its_open_side() {
    Scene::every_way(|scene| {
        let flight = scene.with(
            "stairs",
            "at = [0, 0, 0]; width = 2; steps = 10; rise = 0.2; run = 0.3; landing = 3",
        );
        for x in [1.02, 1.17] {
            let run = flight
                .clone()
                .spawn([x, 1.99, -4.0])
                .rest(0.1)
                .walk(180.0, 5.0)
                .walk(0.0, 5.0)
                .run();
            run.each_tick("grounded", |_, game| {
                game.time() < 0.1 || game.body.is_grounded()
            });
            run.keeps_pace_and_heading()
                .expect("back on top", |run| run.end().y > 1.9);
        }
    });
}

#[test]
fn the_whole_step_limit_is_cleared_at_the_top_of_a_slope_and_no_more() {
    Scene::every_way(|scene| {
        for degrees in [15.0_f64, 35.0, 44.0] {
            let top = 2.0 * degrees.to_radians().tan();
            let ramp = scene.clone().with(
                "ramp",
                &format!("at = [0, 0, -1]; width = 9; length = 2; angle = {degrees}"),
            );
            let run = ramp
                .clone()
                .kerb(3.0, 30.0, top + 0.4)
                .walk(0.0, 5.0)
                .walk(180.0, 5.0)
                .run();
            run.stays_grounded()
                .expect("on top", |run| run.highest() > top + 0.4);
            let run = ramp.kerb(3.0, 30.0, top + 0.41).walk(0.0, 5.0).run();
            run.stays_grounded()
                .expect("stopped", |run| run.end().z > -2.7);
        }
    });
}

#[test]
fn a_flight_is_walked_both_ways_under_a_soffit_that_the_body_can_just_roll_beneath() {
    Scene::every_way(|scene| {
        let soffit = "points = [[-2, 2.05, -0.7], [2, 2.05, -0.7], [-2, 3.43, -2.5], [2, 3.43, -2.5], [-2, 4, -0.7], [2, 4, -0.7]]";
        let run = scene
            .stairs(5, 0.23, 0.3)
            .with("hull", soffit)
            .walk(0.0, 3.5)
            .walk(180.0, 3.5)
            .run();
        run.stays_grounded()
            .keeps_pace_and_heading()
            .expect("on top", |run| run.highest() > 1.15);
    });
}

#[test]
fn narrow_treads_are_walked_down_as_they_are_walked_up() {
    Scene::every_way(|scene| {
        for radius in [0.2, 0.35, 0.5] {
            for tread in [0.1, 0.18] {
                let flight = scene
                    .clone()
                    .player(&format!("radius = {radius}"))
                    .stairs(10, 0.22, tread);
                let run = flight.walk(0.0, 3.5).walk(180.0, 3.5).run();
                run.stays_grounded()
                    .keeps_pace_and_heading()
                    .expect("on top", |run| run.highest() > 2.2);
            }
        }
    });
}

#[test]
fn battens_do_not_make_a_steep_face_climbable() {
    Scene::every_way(|scene| {
        for proud in [0.01, 0.03] {
            let battens = format!(
                "at = [0, 0.24575, -1.17207]; size = [30, {proud}, 0.04]; pitch = 55; repeat = {{ count = 31, offset = [0, 0.24575, -0.17207] }}"
            );
            let run = scene
                .clone()
                .ramp(55.0, 8.0)
                .with("box", &battens)
                .walk(0.0, 1.0)
                .hop(7, heading(0.0))
                .run();
            run.expect("no higher than a step and a jump", |run| {
                run.highest() < 1.82
            });
        }
    });
}

#[test]
fn a_jump_up_the_steepest_ramp_leaves_it_at_any_speed() {
    Scene::every_way(|scene| {
        for degrees in [40.0_f64, 45.0] {
            let run = scene
                .clone()
                .ramp(degrees, 30.0)
                .walk(0.0, 3.0)
                .jump(0.5, heading(0.0))
                .run();
            let slope = degrees.to_radians();
            let height_over_ramp = |game: &GameState| {
                let feet = game.body.feet();
                feet.y + (feet.z + 1.0) * slope.tan() - (0.36 / slope.cos() - 0.35)
            };
            run.expect("a fifth of a second in the air", |run| {
                run.seconds_airborne() >= 0.19
            });
            run.expect("clear of the ramp", |run| {
                run.ticks
                    .iter()
                    .any(|game| !game.body.is_grounded() && height_over_ramp(game) > 0.14)
            });
        }
    });
}

#[test]
fn stairs_never_stall_a_jump() {
    Scene::every_way(|scene| {
        for lead in [1.5, 1.6, 1.7] {
            let run = scene
                .clone()
                .stairs(40, 0.2, 0.3)
                .walk(0.0, lead)
                .jump(0.8, heading(0.0))
                .run();
            run.keeps_pace_and_heading()
                .expect("a jump", |run| run.seconds_airborne() > 0.1);
        }
    });
}

#[test]
fn a_late_jump_peaks_where_it_would_have_from_the_edge_even_off_a_lift() {
    Scene::every_rate(|scene| {
        for lift in [0.0_f64, 3.0] {
            let deck = format!(
                "from = [-5, 8, 5]; to = [5, 9, -1]; motion = {{ by = [0, {}, 0], seconds = 10 }}",
                lift * 10.0
            );
            let run = scene
                .clone()
                .with("box", &deck)
                .spawn([0.0, 9.0, 0.0])
                .speed(10.0)
                .walk(0.0, 1.6)
                .jump(0.6, STILL)
                .run();
            let last_stand = run
                .ticks
                .iter()
                .rposition(|game| game.body.is_grounded())
                .unwrap();
            let edge = run.ticks[last_stand].body.feet().y;
            let height = (70.0_f64.sqrt() + lift).powi(2) / 50.0;
            run.expect("a fall first", |run| {
                !run.ticks[last_stand + 1].body.is_jumping()
            });
            run.expect("the whole jump", |run| {
                run.highest() - edge > height - 0.005
            });
            run.expect("no more than the lift gave meanwhile", |run| {
                run.highest() - edge < height + lift / 30.0 + 0.005
            });
        }
    });
}

#[test]
fn a_slide_leaves_a_roof_at_the_velocity_that_it_had_on_it() {
    Scene::every_rate(|scene| {
        let roof = scene
            .without_floor()
            .with("ramp", "at = [0, 10, 0]; width = 6; length = 6; angle = 50");
        let run = roof.spawn([0.0, 16.2, -5.0]).rest(1.2).run();
        run.each_tick("no leap in velocity", |before, game| {
            let change = game.body.velocity() - before.body.velocity();
            game.time() < 0.2 || change.norm() < 1.1 * 25.0 / f64::from(game.rate)
        });
        run.expect("flying outward, under the eaves", |run| {
            run.end().y < 9.0 && flat(run.last().body.velocity()).norm() > 10.5
        });
    });
}

#[test]
fn a_moving_wall_pushes_a_body_up_a_step_and_crushes_it_only_against_more() {
    Scene::every_rate(|scene| {
        let pusher = scene.with(
            "box",
            "from = [-5, -0.5, 1]; to = [5, 4, 2]; motion = { by = [0, 0, -6], seconds = 6 }",
        );
        for height in [0.2, 0.37, 0.4] {
            let run = pusher.clone().kerb(1.0, 30.0, height).rest(2.5).run();
            run.expect("alive, on the step", |run| {
                run.last().progress.falls == 0 && run.end().y > height
            });
        }
        let run = pusher.kerb(1.0, 30.0, 0.5).rest(1.5).run();
        run.expect("crushed", |run| run.last().progress.falls > 0);
    });
}

#[test]
fn no_hazard_and_no_coin_is_run_over_at_any_speed() {
    Scene::every_rate(|scene| {
        for controller in ["naive", "raycast", "corrected"] {
            for speed in [10.0, 100.0] {
                let lane = scene
                    .clone()
                    .speed(speed)
                    .command(&format!("controller {controller}"))
                    .with("coin", "at = [0, 1, -5.85]");
                let strip = "from = [-5, -0.5, -10.4]; to = [5, 0.002, -10.42]; hazard = true";
                let run = lane.with("box", strip).walk(0.0, 14.0).run();
                run.expect("the coin taken, and sent back", |run| {
                    run.last().progress.coins() == 1 && run.last().progress.falls == 1
                });
            }
        }
        let kerb = "from = [-5, 0, -10.4]; to = [5, 0.1, -11.2]; hazard = true";
        let run = scene.speed(100.0).with("box", kerb).walk(0.0, 14.0).run();
        run.expect("sent back", |run| run.last().progress.falls == 1);
    });
}

#[test]
fn a_floor_of_two_centimetre_triangles_is_walked_as_one_box_is() {
    let strips = "at = [0, -0.02, 0.5]; size = [0.02, 0.02, 0.02]; repeat = { count = 150, offset = [0, 0, -0.02] }";
    let mut floor = Scene::empty();
    floor.mesh = true;
    for column in -5..5 {
        floor = floor.with(
            "box",
            &strips.replace(
                "[0, -0.02,",
                &format!("[{}, -0.02,", f64::from(column) * 0.02),
            ),
        );
    }
    let run = floor.walk(1.0, 2.0).walk(181.0, 2.0).run();
    run.stays_grounded().keeps_pace_and_heading();
    run.each_tick("level", |before, game| moved(before, game).y.abs() < 1e-9);
}
