//! Flat ground, slopes and steeper faces.

use surefoot::Footing;
use surefoot::collision::{Vector, heading};

use crate::support::scene::{Scene, asked, moved};

#[test]
fn seams_between_flush_tiles_are_not_felt() {
    Scene::every_way(|scene| {
        let row = |scene: Scene, x: i32| {
            scene.with(
                "box",
                &format!("at = [{x}, -1, 1]; size = [1, 1, 1]; repeat = {{ count = 7, offset = [0, 0, -1] }}"),
            )
        };
        let tiles = (-5..2)
            .fold(scene.without_floor(), row)
            .spawn([0.5, 0.0, 0.5]);
        for yaw in [0.0, 1.0, 45.0] {
            let run = tiles.clone().walk(yaw, 4.0).run();
            run.stays_grounded()
                .stays_level()
                .keeps_pace_and_heading()
                .expect("a skin of at most 0.02 m", |run| run.end().y <= 0.02);
        }
    });
}

#[test]
fn gaps_between_planks_are_walked_over() {
    Scene::every_way(|scene| {
        let planks = "at = [0, -0.1, 0]; size = [9, 0.1, 0.4]; repeat = { count = 12, offset = [0, 0, -0.5] }";
        scene
            .without_floor()
            .with("box", planks)
            .walk(15.0, 4.0)
            .run()
            .stays_grounded()
            .keeps_pace_and_heading();
    });
}

#[test]
fn a_hill_is_walked_up_over_and_down_on_one_heading() {
    Scene::every_way(|scene| {
        for (limit, degrees, keys) in [
            (45, 10, ""),
            (45, 45, ""),
            (60, 59, ""),
            (30, 29, "max_step = 0"),
            (45, 40, "radius = 0.15; height = 0.3"),
        ] {
            let side = format!(
                "at = [0, 0, -1]; width = 60; length = 2; angle = {degrees}; repeat = {{ count = 2, turn = 180, about = [0, 0, -3] }}"
            );
            let hill = scene
                .clone()
                .player(&format!("max_slope = {limit}; {keys}"))
                .with("ramp", &side);
            let run = hill.walk(30.0, 11.0).run();
            run.stays_grounded()
                .keeps_heading()
                .never_speeds()
                .expect("down the far side", |run| {
                    run.end().z < -5.3 && run.end().y < 0.02
                });
        }
    });
}

#[test]
fn the_speed_along_a_slope_is_the_speed_asked_in_every_direction() {
    Scene::every_way(|scene| {
        for yaw in [0.0, 50.0, 90.0, 180.0, 230.0] {
            let run = scene
                .clone()
                .ramp(40.0, 20.0)
                .spawn([0.0, 9.0 * 40_f64.to_radians().tan(), -10.0])
                .walk(yaw, 3.0)
                .run();
            run.stays_grounded().keeps_heading();
            run.each_tick("the speed asked", |before, game| {
                (moved(before, game).norm() / asked(game).norm() - 1.0).abs() < 1e-6
            });
        }
    });
}

#[test]
fn a_body_that_stops_on_a_slope_neither_flies_nor_creeps() {
    Scene::every_way(|scene| {
        _ = scene
            .ramp(44.0, 9.0)
            .walk(0.0, 3.0)
            .rest(2.0)
            .run()
            .stays_grounded()
            .rests_for(2.0)
    });
}

#[test]
fn a_steep_face_is_a_wall_from_the_floor() {
    Scene::every_way(|scene| {
        for (limit, degrees) in [(45, 46.0), (45, 70.0), (45, 89.0), (25, 27.0), (60, 62.0)] {
            let face = scene
                .clone()
                .player(&format!("max_slope = {limit}"))
                .ramp(degrees, 4.0);
            face.clone()
                .walk(40.0, 3.0)
                .run()
                .stays_grounded()
                .stays_level()
                .keeps_pace_along(Vector::x());
            face.walk(0.0, 1.0)
                .hold(1.0, heading(0.0), false)
                .run()
                .stays_level()
                .rests_for(0.5);
        }
    });
}

#[test]
fn repeated_jumps_climb_neither_a_steep_face_nor_a_ladder_of_narrow_treads() {
    Scene::every_way(|scene| {
        let ladder = scene.clone().stairs(20, 0.3, 0.08);
        let others = ["radius = 0.2", "max_slope = 60"].map(|keys| ladder.clone().player(keys));
        for steep in [scene.clone().ramp(47.0, 9.0), scene.ramp(75.0, 9.0), ladder]
            .into_iter()
            .chain(others)
        {
            let run = steep.walk(0.0, 1.0).hop(8, heading(10.0)).rest(2.0).run();
            run.expect("no higher than one jump", |run| run.highest() < 1.43)
                .expect("back on the floor", |run| run.end().y < 0.02);
        }
    });
}

#[test]
fn a_body_that_lands_on_a_steep_face_slides_down_however_it_pushes() {
    Scene::every_way(|scene| {
        let run = scene
            .ramp(50.0, 9.0)
            .spawn([0.0, 5.5, -5.0])
            .hold(2.0, heading(0.0), false)
            .run();
        run.each_tick("no gain of height", |before, game| {
            moved(before, game).y < 1e-9
        });
        run.each_tick("grounded only on the floor", |_, game| {
            game.body.is_grounded() == (game.body.feet().y < 0.0101)
        });
        run.expect("a slide", |run| {
            run.ticks
                .iter()
                .any(|game| matches!(game.body.footing(), Footing::Sliding(_)))
        })
        .rests_for(0.5);
    });
}

#[test]
fn a_groove_is_ground_to_stand_walk_and_jump_in() {
    Scene::every_way(|scene| {
        let sides = "at = [0, 1, 0]; yaw = 90; width = 40; height = 3; angle = 60; repeat = { count = 2, turn = 180 }";
        let groove = scene.with("ramp", sides);
        groove
            .clone()
            .spawn([0.9, 3.5, 0.0])
            .rest(2.0)
            .run()
            .rests_for(1.0);
        let inside = groove.spawn([0.0, 1.36, 0.0]).rest(0.2);
        let run = inside.clone().walk(20.0, 3.0).run();
        run.each_tick("grounded", |_, game| {
            game.time() < 0.2 || game.body.is_grounded()
        })
        .keeps_pace_along(Vector::z());
        inside
            .jump(1.0, Vector::zeros())
            .run()
            .expect("a whole jump", |run| run.highest() > 2.74);
    });
}

#[test]
fn a_funnel_of_steep_faces_holds_the_body_still() {
    Scene::every_rate(|scene| {
        for (count, degrees) in [(3, 70), (5, 55)] {
            let sides = format!(
                "at = [0, 1, 0]; width = 12; height = 5; angle = {degrees}; repeat = {{ count = {count}, turn = {} }}",
                360 / count
            );
            let funnel = scene
                .clone()
                .with("ramp", &sides)
                .spawn([0.3, 5.0, 0.2])
                .rest(2.0);
            funnel
                .clone()
                .hold(1.0, heading(25.0), false)
                .run()
                .rests_for(1.5);
            funnel
                .jump(0.5, Vector::zeros())
                .run()
                .expect("a jump out", |run| run.end().y > 2.3);
        }
    });
}

#[test]
fn a_groove_too_steep_along_its_length_is_slid_down() {
    Scene::every_rate(|scene| {
        let side =
            |roll: i32| format!("at = [0, 0, 0]; size = [9, 0.1, 30]; pitch = 52; roll = {roll}");
        let run = scene
            .with("box", &side(40))
            .with("box", &side(-40))
            .spawn([0.0, 7.0, -4.0])
            .rest(3.0)
            .run();
        run.expect("at the bottom", |run| run.end().y < 0.1)
            .rests_for(0.5);
    });
}
